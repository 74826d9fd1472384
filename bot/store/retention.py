"""Deleting what is no longer needed, and games that are half imported or half purged."""

import sqlite3
from collections.abc import Collection, Iterable
from functools import partial

from bot.store import journal, shelves, sizes
from bot.store.database import Database
from bot.store.journal import Row
from rules.base.values import HOUR
from rules.kernel.game import Game

DAY = 24 * HOUR
KEEP_ENDED = 90 * DAY
KEEP_ORPHANED = 30 * DAY
_DISCORD_EPOCH = 1_420_070_400_000
_EXPIRED = "SELECT id FROM games WHERE (ended_at <= ? OR orphaned_at <= ?)"
_ROWS_IN_A_SLICE = 1000
_SLICES = (
    "DELETE FROM journal WHERE rowid IN (SELECT rowid FROM journal WHERE game = ?1 LIMIT ?2)",
    """DELETE FROM cards WHERE game = ?1 AND (audience, card) IN
    (SELECT audience, card FROM cards WHERE game = ?1 ORDER BY audience, card LIMIT ?2)""",
)


def set_orphaned(db: sqlite3.Connection, guild: int, since: int | None) -> None:
    """Start a server's countdown, unless it is running, or with None stop it."""
    db.execute(
        """UPDATE games SET orphaned_at = ?2
        WHERE guild = ?1 AND (orphaned_at IS NULL) != (?2 IS NULL)""",
        (guild, since),
    )


def reconcile(db: sqlite3.Connection, present: Collection[int], now: int) -> None:
    """Catch up on servers that removed the bot, or added it again, while it was down."""
    for (guild,) in db.execute("SELECT DISTINCT guild FROM games").fetchall():
        set_orphaned(db, guild, None if guild in present else now)


def expired_games(db: sqlite3.Connection, now: int) -> list[str]:
    return [game for (game,) in db.execute(_EXPIRED, (now - KEEP_ENDED, now - KEEP_ORPHANED))]


def is_expired(db: sqlite3.Connection, game: str, now: int) -> bool:
    values = (now - KEEP_ENDED, now - KEEP_ORPHANED, game)
    return bool(db.execute(_EXPIRED + " AND id = ?", values).fetchall())


def purge(db: sqlite3.Connection, game: str) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game,))


def sweep(db: sqlite3.Connection, now: int) -> int:
    """Some old interaction ids, DM channels of people in no game, and packs that no game uses.

    Gives how many went. Until that is none, there may be more.
    """
    yesterday = now - DAY
    old_ids = """DELETE FROM applied WHERE interaction IN
        (SELECT interaction FROM applied WHERE interaction < ? LIMIT 5000)"""
    old_pack = """DELETE FROM packs
        WHERE digest = (SELECT digest FROM unused_packs WHERE stored_at < ?)"""
    return (
        db.execute(old_ids, ((yesterday - _DISCORD_EPOCH) << 22,)).rowcount
        or db.execute(old_pack, (yesterday,)).rowcount
        or db.execute("DELETE FROM mailboxes WHERE user NOT IN (SELECT user FROM members)").rowcount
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
