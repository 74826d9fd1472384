"""Applying the retention rules to the running bot's store."""

from collections.abc import Collection
from functools import partial

from bot import clock, faults
from bot.pipeline import Pipeline
from bot.store import retention
from bot.store.connection import StoreUnavailable
from bot.store.database import Database
from bot.store.games import Games


class Housekeeping:
    def __init__(self, database: Database, games: Games, pipeline: Pipeline) -> None:
        self._db = database
        self._games = games
        self._pipeline = pipeline

    async def server_left(self, guild: int) -> None:
        await self._db.write(partial(retention.set_orphaned, guild=guild, since=clock.now()))

    async def server_joined(self, guild: int) -> None:
        await self._db.write(partial(retention.set_orphaned, guild=guild, since=None))

    async def reconcile(self, present: Collection[int]) -> None:
        await self._db.write(partial(retention.reconcile, present=present, now=clock.now()))

    async def purge(self) -> None:
        now = clock.now()
        try:
            expired = await self._db.read(partial(retention.expired_games, now=now))
            for game_id in expired:
                async with self._pipeline.lock(game_id):
                    await self._db.write(partial(retention.purge, game=game_id))
                    self._games.evict(game_id)
            await self._db.write(partial(retention.sweep, now=now))
            if expired:
                await self._db.scrub()
                faults.log.info("Purged %d old games.", len(expired))
        except StoreUnavailable as error:
            faults.log.warning("The purge must wait until tomorrow: %s", error)
