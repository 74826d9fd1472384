"""In play by post, reminding the GM once of each note that has waited a day."""

from rules.base.values import Who
from rules.kernel.events import GM, GmEvent
from rules.kernel.turn import Turn
from rules.notes.posting import REMIND_AFTER, NoteToGm
from rules.views import mail


class NotesOverdue(GmEvent, frozen=True):
    lasting = True

    senders: tuple[Who, ...]
    """One for each note, oldest first."""


def remind(turn: Turn) -> None:
    due = turn.game.note_reminder_at
    if due is None or due > turn.now:
        return
    waiting = [e.event for e in reversed(mail.waiting(turn, GM)) if e.event.waiting]
    # Any note that was due before this reminder has had its own.
    notes = [n for n in waiting if isinstance(n, NoteToGm) and n.sent_at + REMIND_AFTER >= due]
    overdue = [note.sender for note in notes if note.sent_at + REMIND_AFTER <= turn.now]
    later = [at for note in notes if (at := note.sent_at + REMIND_AFTER) > turn.now]
    if overdue and turn.settings.pace == "slow":
        turn.report(NotesOverdue(tuple(overdue)))
    turn.set_game(note_reminder_at=min(later, default=None))
