"""Games as they now stand, with the last used kept in memory."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.base.long_work import in_thread
from bot.base.recent import Recent
from bot.store import erasures, incomplete_games, journal, lookups, outbox, shelves, sizes, uploads
from bot.store.codec import decode_game, encode
from bot.store.commit import Commit, users_of, write_commit
from bot.store.connection import StoreUnavailable
from bot.store.database import Database
from bot.store.mission_cache import ParsedMissions
from bot.store.outbox import Lane, Queued
from bot.store.quotas import Quotas
from rules.kernel.events import Entry
from rules.kernel.game import Game
from rules.kernel.mission_text import ParsedMission, ShelvedMission, SlowWork
from rules.kernel.queries import Marks, Query, ReportedChat, RolledNotes, StoredPack
from rules.reading.pack.schema import Pack
from rules.reading.pack_file.reader import default_pack, digest

_CACHED_GAMES = 512
_CACHED_PACKS = 16
_CACHED_LINKS = 4096
_ENTRIES_BETWEEN_AUDITS = 256
_FEW_MARKS = 200


def _may_be_long(query: Query[Any]) -> bool:
    many_marks = isinstance(query, Marks) and query.limit > _FEW_MARKS
    return many_marks or isinstance(query, ReportedChat | RolledNotes)


class Games:
    def __init__(self, database: Database, quotas: Quotas | None = None) -> None:
        self._db = database
        self._quotas = quotas or Quotas()
        self._audited: Recent[str, int] = Recent(_CACHED_LINKS)
        self._games: Recent[str, Game] = Recent(_CACHED_GAMES)
        self._packs: Recent[str, Pack] = Recent(_CACHED_PACKS)
        self._readings = ParsedMissions(database)
        self._channels: Recent[int, str] = Recent(_CACHED_LINKS)
        self._last_used: Recent[int, str] = Recent(_CACHED_LINKS)
        self._running: Recent[int, list[str]] = Recent(_CACHED_LINKS)
        self._membership_changes = 0

    async def peek(self, game_id: str) -> Game | None:
        if game := self._games.get(game_id):
            return game
        query = "SELECT document FROM states WHERE game = ?"
        row = await self._db.read(lambda db: db.execute(query, (game_id,)).fetchone())
        return self._games.get(game_id) or (decode_game(row[0]) if row else None)

    async def load(self, game_id: str) -> Game | None:
        """Only under the game's lock: any other reader could cache a state that is out of date."""
        if game := await self.peek(game_id):
            self._games.put(game_id, game)
        return game

    def evict(self, game_id: str) -> None:
        self._games.drop(game_id)

    async def save(self, commit: Commit) -> Queued:
        """If it has forgotten anyone, `erase` must follow."""
        game, files = commit.outcome.game, commit.outcome.files
        commit = replace(commit, quotas=self._quotas, erase_later=True)
        if commit.interaction is not None and not (commit.outcome.forgotten or game.ended_at):
            await self._audit(game, len(commit.outcome.entries))
        try:
            await shelves.store_ahead(self._db, files)
            queued = await self._db.write(lambda db: write_commit(db, commit))
        except BaseException:
            self._games.drop(game.id)
            await self._drop_spare_files(files)
            raise
        self._games.put(game.id, game)
        for user in users_of(game) ^ users_of(commit.before):
            self._last_used.drop(user)
            self._forget_running(user)
        for user in users_of(game) if game.ended_at else ():
            self._forget_running(user)
        if files or commit.outcome.shelf:
            await self._drop_spare_files(files)
        return queued

    async def _audit(self, game: Game, new_entries: int) -> None:
        """Every so many entries, measure the game, and refuse more if there is no room."""
        period = (game.entries - new_entries) // _ENTRIES_BETWEEN_AUDITS
        if new_entries and period > (self._audited.get(game.id) or 0):
            await self._db.write(partial(sizes.measure, game=game.id))
            await self._db.read(partial(self._quotas.check_history, game=game.id, guild=game.guild))
            self._audited.put(game.id, period)

    async def _drop_spare_files(self, fresh: Iterable[str]) -> None:
        with suppress(StoreUnavailable):  # The daily purge finds them too.
            if fresh:
                await self._db.write(partial(shelves.loosen, digests=fresh))
            await shelves.drop_loose(self._db)

    async def erase(self, game_id: str) -> None:
        await erasures.finish(self._db, game_id)

    async def stage(self, game: Game, rows: Iterable[journal.Row]) -> None:
        await incomplete_games.stage(self._db, game, rows)

    async def purge(self, game_id: str) -> None:
        """Call under the game's lock. The first commit hides the game; later ones delete rows."""
        users = users_of(await self.peek(game_id))
        await self._db.write(partial(incomplete_games.abandon, game=game_id))
        self.evict(game_id)
        for user in users:
            self._forget_running(user)
        await incomplete_games.clear(self._db, game_id)

    async def require_room_for_game(self, guild: int, size: int = 1) -> None:
        """Asked before the work begins. The commit checks again."""
        await self._db.read(partial(self._quotas.check_games, guild=guild, more=1))
        await self.require_room(guild, size)

    async def require_room(self, guild: int, size: int = 1) -> None:
        await self._db.read(partial(self._quotas.check_bytes, guild=guild, more=size))

    async def require_room_for_upload(self, by: uploads.Uploader, *, mission: bool) -> None:
        # A mission takes the place of the one that waits in its game.
        if not (mission and await self._db.read(partial(uploads.has_mission, by=by))):
            await self._db.read(partial(self._quotas.check_uploads, user=by.user, more=1))
            await self.require_room(by.guild)

    async def on_server(self, guild: int) -> list[sizes.StoredGame]:
        return await self._db.scan(partial(sizes.games_on, guild=guild))

    def _forget_running(self, user: int) -> None:
        self._running.drop(user)
        self._membership_changes += 1

    async def queue_again(self, lanes: Sequence[Lane], message: int) -> Queued:
        return await self._db.write(lambda db: outbox.queue_message(db, lanes, message))

    async def answer(self, game_id: str, query: Query[Any]) -> object:
        if isinstance(query, ParsedMission):
            return await self._readings.answer(query, await self._pack_named(query.pack))
        if isinstance(query, ShelvedMission):
            return await self._readings.shelved(game_id, query, await self._pack_named(query.pack))
        if isinstance(query, SlowWork):
            return await in_thread(query.function, *query.arguments)
        read = self._db.scan if _may_be_long(query) else self._db.read
        return await read(lambda db: lookups.answer(db, game_id, query))

    async def entries_before(self, game_id: str, seq: int) -> list[Entry]:
        return await self._db.scan(lambda db: journal.page_before(db, game_id, seq))

    async def rows_before(self, game_id: str, seq: int) -> list[journal.Row]:
        return await self._db.scan(lambda db: journal.rows_before(db, game_id, seq))

    async def pack(self, game: Game) -> Pack:
        return await self._pack_named(game.pack)

    async def _pack_named(self, name: str) -> Pack:
        if not name:
            return default_pack()
        pack = self._packs.get(name) or await self.answer("", StoredPack(name))
        assert isinstance(pack, Pack)
        self._packs.put(name, pack)
        return pack

    async def unconfirmed_packs(self, game_id: str, user: int) -> list[Pack]:
        names = await self._db.read(partial(uploads.packs_of, game=game_id, user=user))
        packs = [await self.answer("", StoredPack(name)) for name in names]
        return [pack for pack in packs if isinstance(pack, Pack)]

    async def keep_pack(self, pack: Pack, now: int, by: uploads.Uploader | None = None) -> str:
        row = (digest(pack), now, encode(pack))

        def keep(db: sqlite3.Connection) -> None:
            db.execute("REPLACE INTO packs VALUES (?, ?, ?)", row)
            if by:
                uploads.add_pack(db, by, row[0], now)
                self._quotas.check_uploads(db, by.user)
                self._quotas.check_bytes(db, by.guild)

        await self._db.write(keep)
        return row[0]

    async def in_channel(self, channel: int) -> str | None:
        cached = self._channels.get(channel)
        game = self._games.get(cached) if cached else None
        if game and game.channel == channel and game.ended_at is None:
            return game.id
        query = "SELECT id FROM games WHERE channel = ? AND ended_at IS NULL"
        row = await self._db.read(lambda db: db.execute(query, (channel,)).fetchone())
        if row is None:
            return None
        self._channels.put(channel, row[0])
        return str(row[0])

    async def of_user(self, user: int) -> list[str]:
        """Running games before ended ones, and the last used first."""
        query = """SELECT game FROM members JOIN games ON games.id = game
            WHERE user = ? ORDER BY ended_at IS NOT NULL, used DESC"""
        return await self._db.read(lambda db: [row[0] for row in db.execute(query, (user,))])

    async def has_others(self, user: int, game_id: str) -> bool:
        """Whether this person is in any running game but that one."""
        if (running := self._running.get(user)) is None:
            query = """SELECT game FROM members JOIN games ON games.id = game
                WHERE user = ? AND ended_at IS NULL LIMIT 2"""
            changes = self._membership_changes
            running = await self._db.read(lambda db: [r[0] for r in db.execute(query, (user,))])
            if changes == self._membership_changes:
                self._running.put(user, running)
        return any(other != game_id for other in running)

    async def mark_used(self, user: int, game_id: str) -> None:
        if self._last_used.get(user) == game_id:
            return
        query = """UPDATE members SET used = (SELECT max(used) + 1 FROM members WHERE user = ?1)
            WHERE user = ?1 AND game = ?2"""
        await self._db.write(lambda db: db.execute(query, (user, game_id)).close())
        self._last_used.put(user, game_id)

    async def with_deadlines(self) -> list[str]:
        query = "SELECT id FROM games WHERE due IS NOT NULL"
        return await self._db.read(lambda db: [row[0] for row in db.execute(query)])
