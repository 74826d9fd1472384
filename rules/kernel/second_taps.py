"""A button that is pressed twice acts once, whatever its action."""

from rules.base.action import Action
from rules.base.replies import Refusal
from rules.kernel.game import Game
from rules.kernel.queries import CurrentCard
from rules.kernel.turn import Turn


class PressedTwice(Refusal):
    """The shell asks the person, and may then try the same action again as a new one."""

    def __init__(self) -> None:
        super().__init__("That was your last tap too, so it has not been done a second time.")


def refuse_repeat(before: Game, turn: Turn, action: Action) -> None:
    """The rule has run first, as it may have a better refusal, or nothing more to do."""
    seat, press = turn.seat, turn.caller and turn.caller.press
    is_repeat = seat and press and seat.pressed == press and not action.may_repeat
    if is_repeat and (turn.play != before.play or _says_anything_new(turn)):
        raise PressedTwice


def _says_anything_new(turn: Turn) -> bool:
    for entry in turn.entries:
        shown = turn.recall(CurrentCard(entry.audience, entry.card))
        if shown is None or shown.struck or shown.event != entry.event:
            return True
    return False
