"""Deleting from the running bot's store: by the retention rules, and on request."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from bot.base import clock, faults
from bot.pipeline import Pipeline
from bot.store import erasures, retention, shelves, uploads
from bot.store.connection import StoreUnavailable
from bot.store.database import Database
from bot.store.games import Games
from rules.admin.privacy import Forget
from rules.base.replies import Refusal
from rules.kernel.turn import Caller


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
            expired = await self._db.scan(partial(retention.expired_games, now=now))
            for game_id in expired:
                async with self._pipeline.lock(game_id):
                    # It may have been an import, which has finished meanwhile.
                    if await self._db.read(partial(retention.is_expired, game=game_id, now=now)):
                        await self._games.purge(game_id)
            await self.discard_uploads(expired_by=now)
            strays = await self._db.scan(shelves.strays)
            await self._db.write(partial(shelves.loosen, digests=strays))
            finished = await self.finish_deletions()
            while await self._db.write_slice(partial(retention.sweep, now=now)):
                pass
            if expired or finished:
                await self._db.scrub()
            if expired:
                faults.log.info("Purged %d old games.", len(expired))
        except StoreUnavailable as error:
            faults.log.warning("The purge must wait until tomorrow: %s", error)

    async def delete_game(self, game_id: str) -> bool:
        """Returns whether the game is gone from the write-ahead log too."""
        async with self._pipeline.lock(game_id):
            await self._games.purge(game_id)
        return await self._db.scrub()

    async def discard_uploads(self, *, user: int = 0, expired_by: int = 0) -> None:
        found = await self._db.scan(partial(uploads.games_with, user=user, expired_by=expired_by))
        for game_id in found:
            async with self._pipeline.lock(game_id):
                discard = partial(uploads.discard, game=game_id, user=user, expired_by=expired_by)
                await self._db.write_slice(discard)
        await shelves.drop_loose(self._db)

    async def forget(self, user: int) -> bool:
        """Take someone out of all their games. False if some of it is still on the disk."""
        await self._db.write(partial(erasures.add_leaver, user=user))
        try:
            await self._unlink(user)
            await self._finish_erasures()
        except StoreUnavailable as error:
            faults.log.warning("A deletion must wait for the database: %s", error)
            return False
        return await self._db.scrub()

    async def finish_deletions(self) -> bool:
        """Finish deletions that a crash or a full disk cut short. Returns whether any were."""
        leavers = await self._db.read(erasures.leavers)
        for user in leavers:
            await self._unlink(user)
        return await self._finish_erasures() or bool(leavers)

    async def _unlink(self, user: int) -> None:
        for game_id in await self._games.of_user(user):
            with suppress(Refusal):  # The game is gone, or they have since become its GM.
                await self._pipeline.act(game_id, Caller(user, ""), Forget())
        await self._db.write(partial(erasures.remove_leaver, user=user))

    async def _finish_erasures(self) -> bool:
        unfinished = await self._db.read(erasures.unfinished)
        for game_id in unfinished:
            async with self._pipeline.lock(game_id):
                await self._games.erase(game_id)
        await shelves.drop_loose(self._db)
        return bool(unfinished)
