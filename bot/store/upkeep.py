"""What an operator does to the file from outside the bot: lock, inspect, back up and restore."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import filelock

from bot.store import schema, sizes
from bot.store.schema import UnusableDatabase

_LARGEST = 5
_FIRST_FORMAT_WITH_SIZES = 2


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The operating system drops the lock when its process dies, so it never goes stale."""
    real = database.resolve()
    lock = filelock.FileLock(real.with_name(f"{real.name}.lock"), timeout=0, mode=0o600)
    try:
        real.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except filelock.Timeout:
        raise UnusableDatabase(
            f"A bot is already running on {database}, so stop it first."
        ) from None
    except OSError as error:
        raise UnusableDatabase(
            f"The database {database} cannot be written ({error.strerror}), so check DATABASE_PATH."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _existing(path: Path) -> Iterator[sqlite3.Connection]:
    """For reading: a database of ours that passes SQLite's integrity check."""
    if not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}.")
    try:
        with closing(schema.read_only(path, timeout=10)) as db:
            if schema.format_of(db, path) == 0:
                raise UnusableDatabase(f"{path} is empty.")
            if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise UnusableDatabase(f"{path} is damaged: it fails SQLite's integrity check.")
            yield db
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{path} cannot be used or copied ({error}).") from None


@dataclass(frozen=True)
class Health:
    format: int
    running_games: int
    undelivered: int
    closed_mailboxes: int
    largest_servers: Sequence[sizes.ServerUse] = ()
    largest_games: Sequence[sizes.StoredGame] = ()


def inspect(database: Path) -> Health:
    with _existing(database) as db:
        counts = db.execute(
            """SELECT (SELECT count(*) FROM games WHERE ended_at IS NULL),
            (SELECT count(*) FROM outbox), (SELECT count(*) FROM mailboxes WHERE closed)"""
        ).fetchone()
        health = Health(schema.format_of(db, database), *counts)
        if health.format < _FIRST_FORMAT_WITH_SIZES:
            return health
        return replace(
            health,
            largest_servers=sizes.largest_servers(db, _LARGEST),
            largest_games=sizes.largest_games(db, _LARGEST),
        )


def stamped(database: Path, label: str) -> Path:
    stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
    return database.with_name(f"{database.stem}-{label}-{stamp}{database.suffix}")


def backup(database: Path, target: Path) -> None:
    """Safe while the bot runs. The copy gets its name only once it is whole."""
    if target.exists():
        raise UnusableDatabase(f"{target} exists already, so choose another name.")
    with _existing(database) as db:
        try:
            target.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise UnusableDatabase(
                f"The folder {target.parent} cannot be made ({error.strerror})."
            ) from None
        _copy_whole(db, target)


def _copy_whole(db: sqlite3.Connection, target: Path) -> None:
    partial = stamped(target, "partial")
    try:
        schema.copy(db, partial)
        partial.replace(target)
    finally:
        if partial.exists():
            partial.unlink()


def restore(source: Path, database: Path) -> Path | None:
    """Gives the place to which the old file was moved. It may be damaged, so it is not opened."""
    database = database.resolve()  # A link stays, and the file that it points to is replaced.
    if source.resolve() == database:
        raise UnusableDatabase(f"{source} is the live database, not a backup.")
    with sole_use(database), _existing(source) as db:
        incoming, aside = stamped(database, "incoming"), stamped(database, "replaced")
        _copy_whole(db, incoming)
        # Whatever the backup had yet to send has most likely been sent since.
        with closing(schema.writing(incoming)) as restored:
            restored.execute("DELETE FROM outbox")
        had_one = database.exists()
        for ending in ("", "-wal", "-shm"):
            if (old := database.with_name(database.name + ending)).exists():
                old.replace(aside.with_name(aside.name + ending))
        incoming.replace(database)
        return aside if had_one else None
