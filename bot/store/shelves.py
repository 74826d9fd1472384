"""Missions and pictures. A file is stored once, and deleted when no shelf names it."""

import sqlite3
from collections.abc import Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from bot.base.long_work import in_thread
from bot.base.recent import Recent
from bot.store.codec import decode_shelf, encode
from bot.store.database import Database
from rules.base.replies import Refusal
from rules.kernel.mission_text import ParsedMission
from rules.kernel.shelf import Shelf
from rules.missions.document.model import Document
from rules.missions.document.reader import read_mission
from rules.reading.pack.schema import Pack

_SMALL_FILE = 2**16
_CACHED_MISSIONS = 32


def shelf_of(db: sqlite3.Connection, game: str) -> Shelf:
    row = db.execute("SELECT document FROM shelves WHERE game = ?", (game,)).fetchone()
    return decode_shelf(row[0]) if row else Shelf()


def file_of(db: sqlite3.Connection, game: str, digest: str) -> bytes | None:
    """Knowing a digest is not enough to read another game's file."""
    query = "SELECT content FROM shelved JOIN files USING (digest) WHERE game = ? AND digest = ?"
    row = db.execute(query, (game, digest)).fetchone()
    return row[0] if row else None


def save(db: sqlite3.Connection, game: str, shelf: Shelf, fresh: Mapping[str, bytes]) -> None:
    """`fresh` has the content of each file that the shelf names for the first time."""
    db.execute(
        "INSERT INTO shelves VALUES (?1, ?2) ON CONFLICT DO UPDATE SET document = ?2",
        (game, encode(shelf)),
    )
    held = dict(db.execute("SELECT digest, expires FROM shelved WHERE game = ?", (game,)))
    named = shelf.files
    for digest in held.keys() - named.keys():
        db.execute("DELETE FROM shelved WHERE game = ? AND digest = ?", (game, digest))
    for digest, expires in named.items():
        if digest not in held and digest in fresh:
            _store((digest, fresh[digest]), db)
            db.execute("INSERT INTO shelved VALUES (?, ?, ?)", (game, digest, expires))
        elif held.get(digest, expires) != expires:
            change = "UPDATE shelved SET expires = ? WHERE game = ? AND digest = ?"
            db.execute(change, (expires, game, digest))


def drop_unconfirmed(db: sqlite3.Connection, game: str) -> None:
    save(db, game, replace(shelf_of(db, game), unconfirmed=None), {})


async def store_ahead(database: Database, files: Mapping[str, bytes]) -> None:
    """Large files, one to a commit, ahead of the commit that names them."""
    for row in files.items():
        if len(row[1]) > _SMALL_FILE:
            await database.write_slice(partial(_store, row))


def _store(row: tuple[str, bytes], db: sqlite3.Connection) -> None:
    if not db.execute("SELECT 1 FROM files WHERE digest = ?", row[:1]).fetchone():
        db.execute("INSERT INTO files VALUES (?, ?)", row)


def loosen(db: sqlite3.Connection, digests: Iterable[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO loose_files VALUES (?)", zip(digests))


def strays(db: sqlite3.Connection) -> list[str]:
    """Files that were stored ahead of a commit that never came."""
    query = "SELECT digest FROM files WHERE digest NOT IN (SELECT digest FROM shelved)"
    return [digest for (digest,) in db.execute(query)]


async def drop_loose(database: Database) -> None:
    """One to a commit, because a deleted file is overwritten."""
    loose = await database.read(lambda db: db.execute("SELECT digest FROM loose_files").fetchall())
    for (digest,) in loose:
        await database.write_slice(partial(_drop_unless_shelved, digest))


def _drop_unless_shelved(digest: str, db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM loose_files WHERE digest = ?", (digest,))
    db.execute(
        """DELETE FROM files WHERE digest = ?1
        AND NOT EXISTS (SELECT 1 FROM shelved WHERE digest = ?1)""",
        (digest,),
    )


def reading_of(source: str, pack: Pack) -> Document | Refusal:
    try:
        return read_mission(source, pack)
    except Refusal as refusal:
        return refusal.with_traceback(None)


class MissionCache:
    def __init__(self) -> None:
        self._read: Recent[ParsedMission, Document | Refusal] = Recent(_CACHED_MISSIONS)

    async def answer(self, query: ParsedMission, pack: Pack) -> Document | Refusal:
        found = self._read.get(query) or await in_thread(reading_of, query.source, pack)
        self._read.put(query, found)
        return found
