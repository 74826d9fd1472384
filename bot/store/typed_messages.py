"""Messages typed in a DM: taking each once, and what it replies to."""

import sqlite3
from collections.abc import Sequence

from bot.store import chores
from bot.store.outbox import Lane, Posted


def take(db: sqlite3.Connection, game: str, typed: Posted) -> Lane | None:
    """Gives the lane of its ✅, or None if this game or any other has taken it before."""
    once = "INSERT OR IGNORE INTO applied VALUES (?, '', 'typed')"
    if not db.execute(once, (typed.message,)).rowcount:
        return None
    return chores.owe(db, game, chores.CHECK_MARK, typed)


def cards_in(
    db: sqlite3.Connection, game: str, audiences: Sequence[str], message: int
) -> tuple[tuple[str, str], ...]:
    """What one message shows. It reads all these audiences' cards, of which there may be many."""
    query = """SELECT audience, card FROM cards
        WHERE game = ? AND audience = ? AND message = ? ORDER BY seq"""
    return tuple(row for each in audiences for row in db.execute(query, (game, each, message)))
