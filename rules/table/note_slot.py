"""A rest from notes, for the GM."""

from rules.action import Action
from rules.events import TableEvent
from rules.names import within
from rules.replies import (
    Receipt,
    Reply,
)
from rules.turn import Turn
from rules.values import MINUTE, Moment


class NoteSlot(TableEvent, frozen=True):
    lasting = True
    closed_until: Moment | None


class CloseNotes(Action, frozen=True):
    minutes: int = 10

    def apply(self, turn: Turn) -> Reply:
        within(self.minutes, 0, 24 * 60, "The minutes")
        until = turn.now + self.minutes * MINUTE
        turn.set_game(notes_closed_until=until)
        turn.announce(NoteSlot(until if self.minutes else None))
        if self.minutes:
            return Receipt(f"The note slot is closed for {self.minutes} min.")
        return Receipt("The note slot is open.")
