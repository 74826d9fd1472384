"""Calls that are owed to one message: its ✅, or its deletion. Either may be repeated.

They wait in the outbox, in a lane for each kind and channel. A row's `card` is the message's id.
"""

import sqlite3

from bot.store.outbox import Lane, Posted

CHECK_MARK, DELETION = "✅", "❌"


def owe(db: sqlite3.Connection, game: str, kind: str, to: Posted) -> Lane:
    lane = Lane(game, f"{kind}{to.channel}")
    query = """INSERT OR IGNORE INTO outbox (game, audience, card)
        SELECT id, ?2, ?3 FROM games WHERE id = ?1"""
    db.execute(query, (*lane, to.message))
    return lane


def is_their_lane(lane: Lane) -> bool:
    return lane.audience.startswith((CHECK_MARK, DELETION))


def next_owed(db: sqlite3.Connection, lane: Lane) -> Posted | None:
    query = "SELECT card FROM outbox WHERE game = ? AND audience = ? ORDER BY id LIMIT 1"
    row = db.execute(query, lane).fetchone()
    return Posted(int(lane.audience[1:]), int(row[0])) if row else None


def note_done(db: sqlite3.Connection, lane: Lane, to: Posted) -> None:
    query = "DELETE FROM outbox WHERE game = ? AND audience = ? AND card = ?"
    db.execute(query, (*lane, str(to.message)))
