"""Messages typed in a DM: taking each once, the ✅ that is owed for it, and what it replies to.

A ✅ waits in the outbox, in a lane of its own for each DM channel. Its `card` is the message's id.
"""

import sqlite3
from collections.abc import Sequence

from bot.store.outbox import Lane, Posted

CHECK_MARK = "✅"


def take(db: sqlite3.Connection, game: str, typed: Posted) -> Lane | None:
    """Gives the lane of its ✅, or None if this game or any other has taken it before."""
    once = "INSERT OR IGNORE INTO applied VALUES (?, '', 'typed')"
    if not db.execute(once, (typed.message,)).rowcount:
        return None
    lane = Lane(game, f"{CHECK_MARK}{typed.channel}")
    db.execute("INSERT INTO outbox (game, audience, card) VALUES (?, ?, ?)", (*lane, typed.message))
    return lane


def is_for_marks(lane: Lane) -> bool:
    return lane.audience.startswith(CHECK_MARK)


def next_unmarked(db: sqlite3.Connection, lane: Lane) -> Posted | None:
    query = "SELECT card FROM outbox WHERE game = ? AND audience = ? ORDER BY id LIMIT 1"
    row = db.execute(query, lane).fetchone()
    return Posted(int(lane.audience.removeprefix(CHECK_MARK)), int(row[0])) if row else None


def note_marked(db: sqlite3.Connection, lane: Lane, typed: Posted) -> None:
    query = "DELETE FROM outbox WHERE game = ? AND audience = ? AND card = ?"
    db.execute(query, (*lane, str(typed.message)))


def cards_in(
    db: sqlite3.Connection, game: str, audiences: Sequence[str], message: int
) -> tuple[tuple[str, str], ...]:
    """What one message shows. It reads all these audiences' cards, of which there may be many."""
    query = """SELECT audience, card FROM cards
        WHERE game = ? AND audience = ? AND message = ? ORDER BY seq"""
    return tuple(row for each in audiences for row in db.execute(query, (game, each, message)))
