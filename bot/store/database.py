"""One writer and two readers. Writes that arrive together share a commit, and so one flush."""

import asyncio
import sqlite3
from functools import partial
from pathlib import Path
from typing import Any

from bot.base import long_work
from bot.store.checkpoints import Checkpoints
from bot.store.connection import Connection, Job, StoreUnavailable
from rules.base.values import T

_SLICE_WEIGHT = 15
"""A slice adds as much to the write-ahead log as about this many actions."""
_MOST_GIVING_WAY = 20


class Database:
    def __init__(self, path: Path) -> None:
        self._writer = Connection(path, writer=True)
        self._reader = Connection(path, writer=False)
        self._scanner = Connection(path, writer=False)
        self._checkpoints = Checkpoints(path, self._writer)
        self._queue: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._reads_in_hand = 0
        self._last_write: asyncio.Future[Any] | None = None

    async def open(self) -> None:
        await self._writer
        await self._reader
        await self._scanner
        await self._checkpoints.open()

    async def close(self) -> None:
        if self._flusher:
            await asyncio.wait([self._flusher])
        await self._checkpoints.close()
        await self._scanner.close()
        await self._reader.close()
        await self._writer.close()

    async def read(self, job: Job[T]) -> T:
        self._reads_in_hand += 1
        try:
            return await self._reader.run(job)
        finally:
            self._reads_in_hand -= 1

    async def give_way_to_reads(self) -> None:
        """Go to the back of their queue until it is empty, but not for ever."""
        for _ in range(_MOST_GIVING_WAY):
            if not self._reads_in_hand:
                return
            await self.read(lambda _: None)

    async def scan(self, job: Job[T]) -> T:
        """A read that may be long, on a connection for which no ordinary action waits."""
        with long_work.sharing():
            return await self._scanner.run(job)

    async def write(self, job: Job[T]) -> T:
        """Run the job whole or not at all. When this returns, its changes are on disk."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append((job, done))
        self._last_write = done
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        return await done

    async def write_slice(self, job: Job[T]) -> T:
        """One piece of a long write. Other tables' writes go in between."""
        with long_work.sharing():
            result = await self.write(job)
        self._checkpoints.count_commit(_SLICE_WEIGHT)
        return result

    async def caught_up(self, patience: float) -> None:
        """Wait for the writes that are in hand now, and not for any later ones."""
        await asyncio.sleep(0)  # An action that has just gone ahead is about to ask for its own.
        if self._last_write and not self._last_write.done():
            await asyncio.wait([self._last_write], timeout=patience)

    async def scrub(self) -> bool:
        """Empty the write-ahead log, which may still hold what was just deleted.

        False if that must wait, as it does for a backup. It is then done as soon as it can be.
        """
        return await self._checkpoints.truncate()

    async def _flush(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            try:
                results = await self._writer.run(partial(_transact, [job for job, _ in batch]))
            except Exception as error:
                results = [error] * len(batch)
            for (_, done), result in zip(batch, results, strict=True):
                if done.cancelled():
                    continue
                if isinstance(result, Exception):
                    done.set_exception(result)
                else:
                    done.set_result(result)
            self._checkpoints.count_commit()


def _transact(jobs: list[Job[Any]], db: sqlite3.Connection) -> list[Any]:
    """Each job's result or error. If one fails, all are rolled back and run again one by one."""
    db.execute("BEGIN IMMEDIATE")
    try:
        results = [job(db) for job in jobs]
        db.execute("COMMIT")
    except Exception as error:
        db.rollback()
        if isinstance(error, sqlite3.OperationalError) or len(jobs) == 1:
            raise
        return [_alone(job, db) for job in jobs]
    return results


def _alone(job: Job[Any], db: sqlite3.Connection) -> Any:
    try:
        return _transact([job], db)[0]
    except sqlite3.OperationalError as error:
        return StoreUnavailable(error.sqlite_errorname)
    except Exception as error:
        return error
