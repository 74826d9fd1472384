"""Missions and pictures. A file is stored once, and deleted when no shelf names it."""

import sqlite3
from collections.abc import Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from bot.store.codec import decode_shelf, encode
from bot.store.database import Database
from rules.kernel.shelf import Shelf

_SMALL_FILE = 2**16


def shelf_of(db: sqlite3.Connection, game: str) -> Shelf:
    row = db.execute("SELECT document FROM shelves WHERE game = ?", (game,)).fetchone()
    return decode_shelf(row[0]) if row else Shelf()


def file_of(db: sqlite3.Connection, game: str, digest: str) -> bytes | None:
    """Knowing a digest is not enough to read another game's file."""
    query = "SELECT content FROM shelved JOIN files USING (digest) WHERE game = ? AND digest = ?"
    row = db.execute(query, (game, digest)).fetchone()
    return row[0] if row else None


def size_of(db: sqlite3.Connection, game: str, digest: str) -> int | None:
    query = """SELECT length(content) FROM shelved JOIN files USING (digest)
        WHERE game = ? AND digest = ?"""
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
