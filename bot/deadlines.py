"""Waking games when their deadlines come. The deadlines themselves are stored in the games."""

import asyncio

from bot import clock, faults
from bot.pipeline import Pipeline
from bot.store.database import StoreUnavailable
from rules.game import Game
from rules.replies import Refusal
from rules.table.clock import Tick
from rules.values import SECOND

_RETRY = 10 * SECOND
# The event loop's clock stands still while a laptop sleeps, so long waits are taken in parts.
_LONGEST_NAP = 15 * 60 * SECOND


class Deadlines:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._firing: set[asyncio.Task[None]] = set()
        self._stopped = False
        pipeline.after_commit.append(lambda game, _: self._follow(game))

    def _follow(self, game: Game) -> None:
        self.set(game.id, game.next_deadline)

    def set(self, game_id: str, due: int | None) -> None:
        if alarm := self._alarms.pop(game_id, None):
            alarm.cancel()
        if due is not None and not self._stopped:
            wait = max(0, min(due - clock.now(), _LONGEST_NAP)) / SECOND
            self._alarms[game_id] = asyncio.get_running_loop().call_later(wait, self._ring, game_id)

    def _ring(self, game_id: str) -> None:
        self._alarms.pop(game_id, None)
        task = asyncio.create_task(self._fire(game_id))
        self._firing.add(task)
        task.add_done_callback(self._firing.discard)

    async def _fire(self, game_id: str) -> None:
        try:
            self._follow((await self._pipeline.act(game_id, None, Tick())).game)
        except Refusal:
            pass  # The game has been purged.
        except StoreUnavailable as error:
            faults.log.warning("A deadline must wait for the database: %s", error)
            self.set(game_id, clock.now() + _RETRY)
        except Exception as error:
            faults.report("firing a deadline", error)
            self.set(game_id, clock.now() + _LONGEST_NAP)

    async def stop(self) -> None:
        self._stopped = True
        for alarm in self._alarms.values():
            alarm.cancel()
        await asyncio.gather(*self._firing, return_exceptions=True)
