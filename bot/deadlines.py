"""Waking games when their deadlines come. The deadlines themselves are stored in the games."""

import asyncio

from bot.base import clock, faults
from bot.pipeline import Pipeline
from bot.store.connection import StoreUnavailable
from bot.store.games import Games
from rules.admin.clock import Tick
from rules.base.replies import Refusal
from rules.base.values import MINUTE, SECOND
from rules.kernel.game import Game

_RETRY = 10 * SECOND
_RETRY_AFTER_A_BUG = 15 * MINUTE


class Deadlines:
    def __init__(self, games: Games, pipeline: Pipeline) -> None:
        self._games = games
        self._pipeline = pipeline
        self._alarms: dict[str, asyncio.TimerHandle] = {}
        self._firing: set[asyncio.Task[None]] = set()
        self._stopped = False
        pipeline.after_commit.append(lambda game, _: self._follow(game))

    async def wind_up(self) -> None:
        """Set every alarm afresh. The event loop's clock stands still while a laptop sleeps."""
        for game_id in await self._games.with_deadlines():
            self._ring(game_id)

    def _follow(self, game: Game) -> None:
        self._set(game.id, game.next_deadline)

    def _set(self, game_id: str, due: int | None) -> None:
        if alarm := self._alarms.pop(game_id, None):
            alarm.cancel()
        if due is not None and not self._stopped:
            wait = max(0, due - clock.now()) / SECOND
            self._alarms[game_id] = asyncio.get_running_loop().call_later(wait, self._ring, game_id)

    def _ring(self, game_id: str) -> None:
        """Fire what is due, if anything, and set the game's next alarm."""
        self._set(game_id, None)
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
            self._set(game_id, clock.now() + _RETRY)
        except Exception as error:
            faults.report("firing a deadline", error)
            self._set(game_id, clock.now() + _RETRY_AFTER_A_BUG)

    async def stop(self) -> None:
        self._stopped = True
        for alarm in self._alarms.values():
            alarm.cancel()
        await asyncio.gather(*self._firing, return_exceptions=True)
