"""The GM refusing players' notes for a while."""

from rules.base.action import Action
from rules.base.replies import Offer, Receipt, Reply
from rules.base.values import MINUTE, Moment, duration
from rules.kernel.events import TableEvent
from rules.kernel.turn import Turn
from rules.reading.names import within

_SPANS_IN_MINUTES = (10, 30, 120, 24 * 60, 0)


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
        if not self.minutes:
            return Receipt("The note slot is open.", fleeting=True)
        others = (
            Offer(
                duration(minutes * 60) if minutes else "Open it", CloseNotes(minutes), in_place=True
            )
            for minutes in _SPANS_IN_MINUTES
            if minutes != self.minutes
        )
        return Receipt(f"The note slot is closed for {duration(self.minutes * 60)}.", tuple(others))
