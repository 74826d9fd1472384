"""Draining the outbox: one task for each lane with mail, so that none holds up another."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot import cards, faults
from bot.courier import Courier, Failure
from bot.pipeline import Pipeline
from bot.recent import Recent
from bot.store import outbox
from bot.store.connection import StoreUnavailable
from bot.store.database import Database
from bot.store.outbox import Batch, Lane, Posted, Queued
from rules.action import Action
from rules.events import TABLE, Entry
from rules.replies import Refusal
from rules.table.mail import ReportTableTrouble
from rules.table.notes import ReportDelivery

_BACK_OFF = (1, 6, 15, 30, 60)
_TROUBLE = {
    Failure.FORBIDDEN: ReportTableTrouble("permission"),
    Failure.NO_CHANNEL: ReportTableTrouble("deleted"),
    Failure.REJECTED: ReportTableTrouble("blocked"),
}
Attempt = tuple[Batch, Posted | Failure]


class Delivery:
    def __init__(self, database: Database, pipeline: Pipeline, courier: Courier) -> None:
        self._db = database
        self._pipeline = pipeline
        self._courier = courier
        self._tasks: dict[Lane, asyncio.Task[None]] = {}
        self._woken: set[Lane] = set()
        self._troubled: Recent[Lane, Failure] = Recent(4096)
        self._stopped = False
        pipeline.after_commit.append(lambda _, queued: self.wake(queued))

    async def resume(self) -> None:
        self.wake(dict.fromkeys(await self._db.read(outbox.lanes)))

    def wake(self, queued: Queued) -> None:
        for lane in () if self._stopped else sorted(queued):
            self._woken.add(lane)
            if lane not in self._tasks:
                self._tasks[lane] = asyncio.create_task(self._drain(lane, queued[lane]))

    def is_busy(self, lane: Lane) -> bool:
        return lane in self._tasks

    async def drained(self, lane: Lane, patience: float) -> bool:
        if task := self._tasks.get(lane):
            await asyncio.wait([task], timeout=patience)
        return not self.is_busy(lane)

    async def stop(self, patience: float) -> None:
        """What is not sent by then stays in the outbox for the next start."""
        self._stopped = True
        tasks = [task for task in self._tasks.values() if not task.done()]
        if tasks and patience:
            await asyncio.wait(tasks, timeout=patience)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _drain(self, lane: Lane, claimed: Batch | None) -> None:
        failures = 0
        last: Attempt | None = None
        try:
            while True:
                self._woken.discard(lane)
                try:
                    batch = claimed or await self._claim(lane, last)
                    claimed = None
                    last = (batch, await self._send(lane, batch)) if batch else None
                except StoreUnavailable as error:
                    faults.log.warning("Delivery must wait for the database: %s", error)
                else:
                    if last is None or _must_wait_for_the_gm(lane, last[1]):
                        if lane not in self._woken:
                            return
                        continue
                    if last[1] not in (Failure.TEMPORARY, Failure.START_OVER):
                        failures = 0
                        continue
                    if last[1] is Failure.START_OVER and not failures:
                        failures = 1  # Once is routine, and needs no wait.
                        continue
                await asyncio.sleep(_BACK_OFF[min(failures, len(_BACK_OFF) - 1)])
                failures += 1
        except Exception as error:
            faults.report("draining the outbox", error)
        finally:
            del self._tasks[lane]

    async def _claim(self, lane: Lane, last: Attempt | None) -> Batch | None:
        # Actions that are already waiting go first, so that their results can share a message.
        await self._pipeline.caught_up(lane.game)
        return await self._db.write(partial(_next, lane, last))

    async def _send(self, lane: Lane, batch: Batch) -> Posted | Failure:
        try:
            result = await self._courier.send(lane, batch)
        except StoreUnavailable:
            raise
        except Exception as error:
            faults.report("sending a message", error)
            result = Failure.REJECTED
        if result is Failure.TEMPORARY:
            faults.log.warning("Discord did not take a message. It will be tried again.")
        elif result is not Failure.START_OVER:
            await self._tell_gm(lane, batch, result)
        return result

    async def _tell_gm(self, lane: Lane, batch: Batch, result: Posted | Failure) -> None:
        delivered = isinstance(result, Posted)
        reports: list[Action] = [
            ReportDelivery(entry.card, lane.audience, delivered)
            for entry in batch.entries
            if entry.event.tracked
        ]
        if isinstance(result, Posted):
            self._troubled.drop(lane)
        elif lane.audience == TABLE and result in _TROUBLE and self._troubled.get(lane) != result:
            self._troubled.put(lane, result)
            reports.append(_TROUBLE[result])
        for report in reports:
            with suppress(Refusal):  # The game has ended.
                await self._pipeline.act(lane.game, None, report)


def _must_wait_for_the_gm(lane: Lane, result: Posted | Failure) -> bool:
    """The table's mail keeps until the channel works again, and is tried when there is more."""
    return lane.audience == TABLE and result in (Failure.FORBIDDEN, Failure.NO_CHANNEL)


def _next(lane: Lane, last: Attempt | None, db: sqlite3.Connection) -> Batch | None:
    if last:
        batch, result = last
        if result is Failure.START_OVER:
            outbox.start_over(db, lane, batch)
        elif result is not Failure.TEMPORARY and not _must_wait_for_the_gm(lane, result):
            outbox.complete(db, lane, batch, result if isinstance(result, Posted) else None)
    return outbox.claim(db, lane, _how_many_merge)


def _how_many_merge(entries: Sequence[Entry]) -> int:
    try:
        return cards.how_many_merge(entries)
    except Exception:
        return 1  # A card that cannot be drawn then fails alone, and does not block its lane.
