"""Opening the file, and bringing an older one up to date."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

APPLICATION_ID = 0x46433231
"""Marks the file as ours."""

MIGRATIONS = tuple(
    script.read_text(encoding="utf-8")
    for script in sorted(files("bot.store").iterdir(), key=lambda script: script.name)
    if script.name.endswith(".sql")
)


class UnusableDatabase(Exception):
    """The text is one sentence for the operator."""


def create_private(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    path.touch(mode=0o600)


def read_only(path: Path, timeout: float) -> sqlite3.Connection:
    """Every connection but the writer. It cannot checkpoint, not even as it closes."""
    address = f"file:{quote(os.fsencode(path), safe='')}?mode=ro"
    return sqlite3.connect(address, uri=True, isolation_level=None, timeout=timeout)


def writing(path: Path, timeout: float = 5) -> sqlite3.Connection:
    """Every connection that writes. On macOS only `fullfsync` empties the drive's cache."""
    db = sqlite3.connect(path, isolation_level=None, timeout=timeout)
    try:
        db.executescript(
            "PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON; PRAGMA synchronous = FULL;"
        )
    except BaseException:
        db.close()
        raise
    return db


def format_of(db: sqlite3.Connection, path: Path, newest: int = len(MIGRATIONS)) -> int:
    """Refuses, without writing to it, a file that is not ours or is from a newer release."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if version > newest:
        raise UnusableDatabase(
            f"{path} was written by a newer release of Friend Computer, so upgrade the bot."
        )
    if not ours and (version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise UnusableDatabase(f"{path} is not a Friend Computer database, so choose another.")
    return version


def copy(db: sqlite3.Connection, target: Path) -> None:
    """A consistent copy in one file, even while another process writes."""
    create_private(target)
    with closing(writing(target)) as destination:
        db.backup(destination)
        destination.execute("PRAGMA journal_mode = DELETE")


def migrate(db: sqlite3.Connection, path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
    version = format_of(db, path, len(migrations))
    if 0 < version < len(migrations):
        copy(db, path.with_name(f"{path.name}.format-{version}.backup"))
    for number, script in enumerate(migrations[version:], start=version + 1):
        try:
            db.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {number}; COMMIT;"
            )
        finally:
            db.rollback()


def connect(path: Path, *, writer: bool) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < (3, 35):
        raise UnusableDatabase(
            "This Python's SQLite is older than 3.35, so install a newer Python."
        )
    try:
        if not writer:
            return read_only(path, timeout=2)
        create_private(path)
        db = writing(path, timeout=2)
        try:
            _prepare(db, path)
        except BaseException:
            db.close()
            raise
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnusableDatabase(
            f"The database {path} cannot be used ({cause}), so check DATABASE_PATH."
        ) from None
    return db


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    migrate(db, path)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA wal_autocheckpoint = 4000")  # Only a backstop: see checkpoints.py.
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute("PRAGMA cache_size = -8000")  # KiB. A commit of many tables outgrows the default.
    # Find out now, and not at the first roll, if the file cannot be written.
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
