"""Blanking someone's words in a journal of any length.

The commit that unlinks them also notes what is to be blanked. Blanking twice does no harm, so
after a crash it simply begins again.
"""

import sqlite3
from functools import partial

from bot.store import journal
from bot.store.database import Database
from rules.kernel.game import Game

_DONE = "DELETE FROM erasures WHERE game = ?"


def note(db: sqlite3.Connection, before: Game, ids: frozenset[str]) -> None:
    for key in ids:
        seat = before.seats.get(key)
        since = (seat.stranger_since or 0) if seat else 0
        db.execute("REPLACE INTO erasures VALUES (?, ?, ?)", (before.id, key, since))


def unfinished(db: sqlite3.Connection) -> list[str]:
    return [game for (game,) in db.execute("SELECT DISTINCT game FROM erasures")]


async def finish(database: Database, game: str) -> None:
    """Only under the game's lock, so that no rule reads or copies what is about to go."""
    query = "SELECT id, since FROM erasures WHERE game = ?"
    noted = await database.read(lambda db: dict(db.execute(query, (game,))))
    page = partial(journal.blanked_page, game=game, ids=frozenset(noted))
    since = min(noted.values(), default=0)
    while noted and (events := await database.scan(partial(page, since=since))):
        await database.write_slice(partial(journal.rewrite, game=game, events=events))
        since = max(events) + 1
    await database.write(lambda db: db.execute(_DONE, (game,)).close())


def add_leaver(db: sqlite3.Connection, user: int) -> None:
    db.execute("REPLACE INTO leavers VALUES (?)", (user,))


def remove_leaver(db: sqlite3.Connection, user: int) -> None:
    db.execute("DELETE FROM mailboxes WHERE user = ?", (user,))
    db.execute("DELETE FROM leavers WHERE user = ?", (user,))


def leavers(db: sqlite3.Connection) -> list[int]:
    """Those who have confirmed a deletion, and may still be in some of their games."""
    return [user for (user,) in db.execute("SELECT user FROM leavers")]
