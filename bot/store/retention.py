"""Deleting what is no longer needed."""

import sqlite3
from collections.abc import Collection

from rules.base.values import HOUR

DAY = 24 * HOUR
KEEP_ENDED = 90 * DAY
KEEP_ORPHANED = 30 * DAY
_DISCORD_EPOCH = 1_420_070_400_000
_EXPIRED = "SELECT id FROM games WHERE (ended_at <= ? OR orphaned_at <= ?)"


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
