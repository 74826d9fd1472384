"""Words typed in a private thread, which the game's channel is about to be shown."""

from rules.base.replies import Refusal
from rules.kernel.events import TABLE
from rules.kernel.turn import Turn
from rules.kernel.walking import words_in


class WouldBePublic(Refusal):
    """The shell asks the person, and may then try the same action again with their consent."""

    def __init__(self) -> None:
        super().__init__(
            "This thread is private, but what you typed would be shown in the game's channel, to "
            "everyone there. Nothing has been done yet."
        )


def require_consent(turn: Turn) -> None:
    """Open and sealed actions count too: their words are shown when they are rolled."""
    caller = turn.caller
    if not (caller and caller.in_private_thread and turn.typed):
        return
    if caller.channels and caller.channels[0] == turn.game.channel:
        return
    announced = tuple(entry.event for entry in turn.entries if entry.audience == TABLE)
    bound_for_table = words_in((announced, turn.play.open, turn.play.round))
    if any(words is typed for words in bound_for_table for typed in turn.typed):
        raise WouldBePublic
