"""Keeping the write-ahead log short, without making a commit wait for it."""

import asyncio
import sqlite3
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.store.connection import Connection, StoreUnavailable

_COMMITS_BETWEEN_CHECKPOINTS = 40
"""Few, because a commit's flush queues on the disk behind the checkpoint's."""
_PASSES = 3


class Checkpoints:
    """Copies the write-ahead log into the file on a thread of its own.

    SQLite would do that inside some unlucky commit, and it takes longer in a larger file.
    """

    def __init__(self, path: Path, writer: Connection) -> None:
        self._copier = Connection(path, writer=False)
        self._writer = writer
        self._commits = 0
        self._one_at_a_time = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        await self._copier

    async def close(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
        await self._copier.close()

    def count_commit(self) -> None:
        self._commits += 1
        if self._commits >= _COMMITS_BETWEEN_CHECKPOINTS and (not self._task or self._task.done()):
            self._commits = 0
            self._task = asyncio.create_task(self._copy())

    async def _copy(self) -> None:
        async with self._one_at_a_time:
            with suppress(StoreUnavailable):  # The log keeps everything until the next try.
                # SQLite flushes the file only in a pass that no commit overtakes. Later ones are
                # shorter, so one of them is likely to.
                for _ in range(_PASSES):
                    await self._copier.run(partial(_checkpoint, "PASSIVE"))
                # The few pages written meanwhile, without which the log could never start afresh.
                await self._writer.run(partial(_checkpoint, "PASSIVE"))

    async def truncate(self) -> None:
        async with self._one_at_a_time:
            await self._writer.run(partial(_checkpoint, "TRUNCATE"))


def _checkpoint(mode: str, db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA wal_checkpoint({mode})").fetchall()
