"""A button that is pressed twice acts once, whatever its action."""

from rules.base.action import Action
from rules.base.replies import Refusal
from rules.base.values import SECOND
from rules.kernel.game import Game
from rules.kernel.queries import CurrentCard
from rules.kernel.turn import Turn

_A_MOMENT = 60 * SECOND


class PressedTwice(Refusal):
    """The shell asks the person, and may then try the same action again as a new one."""

    def __init__(self) -> None:
        super().__init__("You pressed that a moment ago, so it has not been done a second time.")


def refuse_repeat(before: Game, turn: Turn, action: Action) -> None:
    """The rule has run first, as it may have a better refusal, or nothing more to do."""
    seat, press = turn.seat, turn.caller and turn.caller.press
    if not (seat and press and seat.pressed == press) or action.may_repeat:
        return
    is_recent = turn.now - (seat.acted_at or 0) <= _A_MOMENT
    if is_recent and (turn.play != before.play or turn.new_shelf or _says_anything_new(turn)):
        raise PressedTwice


def _says_anything_new(turn: Turn) -> bool:
    for entry in turn.entries:
        shown = turn.recall(CurrentCard(entry.audience, entry.card))
        if shown is None or shown.struck or shown.event != entry.event:
            return True
    return False
