"""Draining the outbox: one task for each lane with mail, so that none holds up another."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.base import faults
from bot.base.recent import Recent
from bot.cards.messages import how_many_merge, may_share
from bot.outgoing.chores import do_next
from bot.outgoing.courier import Courier
from bot.outgoing.outcomes import (
    Bare,
    Failed,
    Failure,
    NextStep,
    Pushed,
    SendResult,
    cause_of,
    is_worth_retrying,
    next_step,
)
from bot.outgoing.porter import Porter
from bot.pipeline import Pipeline
from bot.store import card_files, chores, outbox, threads
from bot.store.connection import StoreUnavailable
from bot.store.database import Database
from bot.store.outbox import Batch, Lane, Posted, Queued
from rules.admin.undelivered import ReportTableTrouble, TableUnreachable
from rules.base.action import Action
from rules.base.replies import Refusal
from rules.kernel.events import GM, TABLE, Entry
from rules.notes.posting import Letter
from rules.notes.writing import ReportDelivery
from rules.scenes.threads import LeaveThread

_BACK_OFF = (1, 6, 15, 30, 60)
_ROUTINE = (Failure.START_OVER, Failure.NOBODY, Failure.NO_CHANNEL)
_READERS = {TABLE: "the table", GM: "the GM"}


class SendAttempt(NamedTuple):
    batch: Batch
    result: SendResult
    step: NextStep


class Delivery:
    def __init__(self, database: Database, pipeline: Pipeline, courier: Courier) -> None:
        self._db = database
        self._pipeline = pipeline
        self._courier = courier
        self._porter = Porter(database, courier, self._wake_lanes, self._apply)
        self.uplink = courier.uplink
        self.dm_views = courier.attention.views
        self._tasks: dict[Lane, asyncio.Task[None]] = {}
        self._woken: set[Lane] = set()
        self._troubled: Recent[Lane, Failure] = Recent(4096)
        self._stopped = False
        pipeline.after_commit.append(lambda _, queued: self.wake(queued))

    async def resume(self) -> None:
        self._wake_lanes(await self._db.read(outbox.lanes))

    def _wake_lanes(self, lanes: Iterable[Lane]) -> None:
        self.wake(dict.fromkeys(lanes))

    def wake(self, queued: Queued) -> None:
        for lane in () if self._stopped else sorted(queued):
            self._woken.add(lane)
            if lane not in self._tasks:
                self._tasks[lane] = asyncio.create_task(self._drain(lane, queued[lane]))

    async def send_files_again(self, cards: Sequence[tuple[Lane, str]]) -> bool:
        """Gives whether any of the cards still lacked them."""
        lanes = await self._db.write(partial(card_files.try_again, cards=cards))
        self._wake_lanes(lanes)
        return bool(lanes)

    def is_busy(self, lane: Lane) -> bool:
        return lane in self._tasks

    def is_troubled(self, lane: Lane) -> bool:
        """Whether Discord refused the last that it was sent, other than for closed DMs."""
        return self._troubled.get(lane) is not None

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
        await self._courier.attention.sounds.stop()

    async def _drain(self, lane: Lane, claimed: Batch | None) -> None:
        failures = 0
        last: SendAttempt | None = None
        try:
            while True:
                self._woken.discard(lane)
                try:
                    if chores.is_their_lane(lane):
                        step = await do_next(self._db, self._courier, lane)
                    elif card_files.is_their_lane(lane):
                        step = await self._porter.carry_next(lane)
                    else:
                        batch = claimed or await self._claim(lane, last)
                        claimed = last = None
                        last = await self._attempt(lane, batch) if batch else None
                        step = last.step if last else NextStep.HOLD
                except StoreUnavailable as error:
                    faults.log.warning("Delivery must wait for the database: %s", error)
                    step = NextStep.RETRY
                if step is NextStep.HOLD and lane not in self._woken:
                    return
                # To start over once is routine, and needs no wait.
                if step is NextStep.RETRY or (step is NextStep.START_OVER and failures):
                    await asyncio.sleep(_BACK_OFF[min(failures, len(_BACK_OFF) - 1)])
                if step in (NextStep.RETRY, NextStep.START_OVER):
                    failures += 1
                elif step is not NextStep.SHOW_CARD:
                    failures = 0
        except Exception as error:
            faults.report("draining the outbox", error)
        finally:
            del self._tasks[lane]

    async def _claim(self, lane: Lane, last: SendAttempt | None) -> Batch | None:
        # Actions that are already waiting go first, so that their results can share a message.
        await self._pipeline.caught_up(lane.game)
        batch, owed = await self._db.write(partial(_next, lane, last))
        self._wake_lanes(owed)
        return batch

    async def _attempt(self, lane: Lane, batch: Batch) -> SendAttempt:
        batch = await self._joined(lane, batch)
        result = await self._send(lane, batch)
        self._porter.note_shown(lane, batch, result)
        step = next_step(lane, batch, result)
        if isinstance(result, Failed):
            _log(lane, batch, result, step)
            if step not in (NextStep.RETRY, NextStep.HOLD):
                step = await self._clear_away(lane, batch, result, step)
        if step in (NextStep.COMPLETE, NextStep.ANNOUNCE, NextStep.HOLD):
            await self._tell_gm(lane, batch, result, step)
        if step is NextStep.LEAVE_THREAD and batch.thread and isinstance(result, Failed):
            await self._apply(lane.game, LeaveThread(batch.thread, cause_of(result.kind)))
        return SendAttempt(batch, result, step)

    async def _joined(self, lane: Lane, batch: Batch) -> Batch:
        """Any try at a post makes the newest message unknown, so a retry never joins one."""
        if newest := await self._courier.attention.joinable(lane, batch):
            join = partial(outbox.join, lane=lane, batch=batch, may_share=_may_share)
            return await self._db.write(partial(join, posted=newest.posted, cards=newest.cards))
        return batch

    async def _send(self, lane: Lane, batch: Batch) -> SendResult:
        try:
            return await self._courier.send(lane, batch)
        except StoreUnavailable:
            raise
        except Exception as error:
            return Failed(Failure.BUG, f"reference {faults.report('sending a message', error)}")

    async def _clear_away(
        self, lane: Lane, batch: Batch, failed: Failed, step: NextStep
    ) -> NextStep:
        """Announce a card that is given up, and leave no bare push text. Both may need a retry."""
        mishap = None
        if step is NextStep.ANNOUNCE:
            if (mishap := await self._courier.announce(lane, batch, failed)) is None:
                return step
            _log_mishap("announce a card of", lane, mishap)
        withdrawable = batch.pushed if not is_worth_retrying(mishap) else None
        if withdrawable and (mishap := await self._courier.withdraw(lane, withdrawable)):
            _log_mishap("delete a push text of", lane, mishap)
        return NextStep.RETRY if is_worth_retrying(mishap) else step

    async def _tell_gm(self, lane: Lane, batch: Batch, result: SendResult, step: NextStep) -> None:
        reports: list[Action] = [
            ReportDelivery(entry.card, lane.audience, delivered=False)
            for entry in batch.entries
            if isinstance(entry.event, Letter) and isinstance(result, Failed)
        ]
        if not isinstance(result, Failed):
            self._troubled.drop(lane)
        elif step is not NextStep.COMPLETE and self._is_news(lane, batch, result):
            self._troubled.put(lane, result.kind)
            reports.append(ReportTableTrouble(cause_of(result.kind), result.detail, lane.audience))
        for report in reports:
            await self._apply(lane.game, report)

    async def _apply(self, game: str, action: Action) -> None:
        with suppress(Refusal):  # The game has ended.
            await self._pipeline.act(game, None, action)

    def _is_news(self, lane: Lane, batch: Batch, failed: Failed) -> bool:
        """Whether to report this failure: not if it was reported before, or is of a report."""
        is_report = isinstance(batch.entries[0].event, TableUnreachable)
        return not is_report and self._troubled.get(lane) is not failed.kind


def _log(lane: Lane, batch: Batch, failed: Failed, step: NextStep) -> None:
    is_closed_dm = failed.kind is Failure.FORBIDDEN and lane.audience != TABLE
    level = logging.INFO if is_closed_dm or failed.kind in _ROUTINE else logging.WARNING
    faults.log.log(
        logging.DEBUG if batch.afresh and step is NextStep.START_OVER else level,
        "%s for %s in game %s was not delivered: %s (%s). Next step: %s.",
        ", ".join(dict.fromkeys(type(entry.event).__name__ for entry in batch.entries)),
        _READERS.get(lane.audience, "a player"),
        lane.game,
        failed.detail,
        failed.kind.name,
        step.name,
    )


def _log_mishap(doing: str, lane: Lane, failed: Failed) -> None:
    level = logging.INFO if failed.kind in _ROUTINE else logging.WARNING
    faults.log.log(level, "Could not %s game %s: %s.", doing, lane.game, failed.detail)


def _next(
    lane: Lane, last: SendAttempt | None, db: sqlite3.Connection
) -> tuple[Batch | None, list[Lane]]:
    """The next batch, and the other lanes that the last one has left something to."""
    owed = []
    match last:
        case SendAttempt(batch, Pushed(at), NextStep.SHOW_CARD):
            outbox.note_push(db, lane, batch, at)
        case SendAttempt(batch, _, NextStep.START_OVER | NextStep.SPLIT as step):
            outbox.start_over(db, lane, batch, alone=step is NextStep.SPLIT)
        case SendAttempt(batch, _, NextStep.LEAVE_THREAD):
            threads.leave(db, lane.game, batch.thread)
            outbox.start_over(db, lane, batch)
        case SendAttempt(batch, result, NextStep.COMPLETE | NextStep.ANNOUNCE):
            owed = _complete(db, lane, batch, result)
    return outbox.claim(db, lane, _how_many_merge), owed


def _complete(db: sqlite3.Connection, lane: Lane, batch: Batch, result: SendResult) -> list[Lane]:
    owed = []
    if isinstance(result, Bare):
        owed = card_files.renew(db, lane, batch.entries[0].card, result.to_follow)
        result = result.at
    posted = result if isinstance(result, Posted) else None
    outbox.complete(db, lane, batch, posted)
    standing = batch.posted or batch.pushed
    if posted and standing and posted != standing:
        owed.append(chores.owe(db, lane.game, chores.DELETION, standing))
    return owed


def _how_many_merge(entries: Sequence[Entry]) -> int:
    try:
        return how_many_merge(entries)
    except Exception:
        return 1  # A card that cannot be rendered then fails alone, and does not block its lane.


def _may_share(entries: Sequence[Entry]) -> bool:
    try:
        return may_share(entries)
    except Exception:
        return False
