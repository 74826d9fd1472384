"""A connection to the file, on a thread of its own."""

import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

import aiosqlite

from bot.store import schema
from rules.base.values import T

Job = Callable[[sqlite3.Connection], T]


class StoreUnavailable(Exception):
    """The disk is full, or the file is locked or damaged. Nothing was written."""


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path, *, writer: bool) -> None:
        super().__init__(partial(schema.connect, path, writer=writer), iter_chunk_size=64)

    async def run(self, job: Job[T]) -> T:
        """A whole job in one trip to the connection's thread, instead of one for each statement."""
        try:
            return cast("T", await self._execute(job, self._conn))  # type: ignore[no-untyped-call]
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
                raise
            raise StoreUnavailable(getattr(error, "sqlite_errorname", "unknown")) from None
