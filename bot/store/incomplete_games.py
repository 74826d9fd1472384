"""Games that are half imported or half purged."""

import sqlite3
from collections.abc import Iterable
from functools import partial

from bot.store import journal, shelves, sizes
from bot.store.database import Database
from bot.store.journal import Row
from bot.store.retention import purge
from rules.kernel.game import Game

_ROWS_IN_A_SLICE = 1000
_SLICES = (
    "DELETE FROM journal WHERE rowid IN (SELECT rowid FROM journal WHERE game = ?1 LIMIT ?2)",
    """DELETE FROM cards WHERE game = ?1 AND (audience, card) IN
    (SELECT audience, card FROM cards WHERE game = ?1 ORDER BY audience, card LIMIT ?2)""",
)


async def stage(database: Database, game: Game, rows: Iterable[Row]) -> None:
    """Write a journal ahead of the commit that creates its game."""
    for page in journal.in_pages(rows):
        await database.write_slice(partial(_stage_page, game, page))


def _stage_page(game: Game, page: list[Row], db: sqlite3.Connection) -> None:
    db.execute(
        "INSERT OR IGNORE INTO games (id, guild, channel, ended_at) VALUES (?, ?, ?, 0)",
        (game.id, game.guild, game.channel),
    )
    journal.append(db, game.id, map(journal.to_entry, page))
    sizes.measure_history(db, game.id)


def abandon(db: sqlite3.Connection, game: str) -> None:
    for table in ("states", "members", "outbox", "snapshots", "shelves", "shelved", "erasures"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))  # noqa: S608
    db.execute("UPDATE games SET ended_at = 0, due = NULL, pack = NULL WHERE id = ?", (game,))


async def clear(database: Database, game: str) -> None:
    for statement in _SLICES:
        while await database.write_slice(partial(_delete_some, statement, game)):
            pass
    await database.write(partial(purge, game=game))
    await shelves.drop_loose(database)


def _delete_some(statement: str, game: str, db: sqlite3.Connection) -> int:
    return db.execute(statement, (game, _ROWS_IN_A_SLICE)).rowcount
