"""Packs and missions that wait for Confirm, and whose they are."""

import sqlite3
from typing import NamedTuple

from bot.store import shelves, sizes
from rules.kernel.game import Game
from rules.kernel.shelf import UNCONFIRMED_FOR, Shelf

_MISSION = ""


class Uploader(NamedTuple):
    user: int
    game: str
    guild: int


def add_pack(db: sqlite3.Connection, by: Uploader, digest: str, now: int) -> None:
    db.execute(
        """INSERT INTO uploads VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET user = ?3, expires = ?4""",
        (by.game, digest, by.user, now + UNCONFIRMED_FOR),
    )
    sizes.measure(db, by.game)


def use_pack(db: sqlite3.Connection, game: Game) -> None:
    """The game's other previews are out of date now."""
    db.execute("UPDATE games SET pack = nullif(?, '') WHERE id = ?", (game.pack, game.id))
    db.execute("DELETE FROM uploads WHERE game = ? AND pack != ?", (game.id, _MISSION))


def follow_shelf(db: sqlite3.Connection, game: Game, shelf: Shelf) -> int | None:
    """Record the shelf's unconfirmed mission. Returns the uploader if that mission is new."""
    key, waiting = (game.id, _MISSION), shelf.unconfirmed
    query = "DELETE FROM uploads WHERE game = ? AND pack = ? RETURNING user, expires"
    before = db.execute(query, key).fetchall()
    if not (waiting and (user := game.seats[waiting.by].user)):
        return None
    db.execute("INSERT INTO uploads VALUES (?, ?, ?, ?)", (*key, user, waiting.until))
    return None if before == [(user, waiting.until)] else user


def has_mission(db: sqlite3.Connection, by: Uploader) -> bool:
    query = "SELECT 1 FROM uploads WHERE (game, pack, user) = (?, ?, ?)"
    return bool(db.execute(query, (by.game, _MISSION, by.user)).fetchall())


def packs_of(db: sqlite3.Connection, game: str, user: int) -> list[str]:
    query = "SELECT pack FROM uploads WHERE game = ? AND user = ? AND pack != ?"
    return [pack for (pack,) in db.execute(query, (game, user, _MISSION))]


def games_with(db: sqlite3.Connection, *, user: int = 0, expired_by: int = 0) -> list[str]:
    query = "SELECT DISTINCT game FROM uploads WHERE user = ? OR expires <= ?"
    return [game for (game,) in db.execute(query, (user, expired_by))]


def discard(db: sqlite3.Connection, game: str, *, user: int = 0, expired_by: int = 0) -> None:
    query = "DELETE FROM uploads WHERE game = ? AND (user = ? OR expires <= ?) RETURNING pack"
    if (_MISSION,) in db.execute(query, (game, user, expired_by)).fetchall():
        shelves.drop_unconfirmed(db, game)
    sizes.measure(db, game)
