"""The one way through: action -> rules -> one transaction -> delivery and deadlines."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from bot.base import clock
from bot.base.dice import Replay
from bot.base.long_work import LongWork
from bot.flood import KnockGuard
from bot.store.commit import Commit
from bot.store.connection import StoreUnavailable
from bot.store.games import Games
from bot.store.journal import Row
from bot.store.outbox import Posted, Queued
from rules import engine
from rules.base.action import Action, Lookup
from rules.base.replies import Refusal
from rules.engine import Outcome
from rules.kernel.dice import Dice
from rules.kernel.events import Entry
from rules.kernel.game import Game
from rules.kernel.queries import NeedsRecords, Query
from rules.kernel.turn import Caller, Context
from rules.reading.pack.schema import Pack
from rules.seats.joining import JoinRequest

Listener = Callable[[Game, Queued], None]
NO_SUCH_GAME = "That game no longer exists. /game start begins a new one."


def fresh_token() -> str:
    return secrets.token_hex(6)


class Pipeline:
    def __init__(self, games: Games, dice: Dice) -> None:
        self._games = games
        self._dice = dice
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._knocks = KnockGuard()
        self.long_work = LongWork()
        """For imports and exports."""
        self.uploading = LongWork()
        """For missions and packs, which need not wait for those."""
        self.converting = LongWork(at_once=2)
        """For Word files, web pages and PDFs, which may take a minute."""
        self.after_commit: list[Listener] = []

    def lock(self, game_id: str) -> asyncio.Lock:
        """Actions on one game run one at a time. It is never held across a Discord call."""
        return self._locks.setdefault(game_id, asyncio.Lock())

    async def caught_up(self, game_id: str) -> None:
        """Wait for the actions that this game has in hand now, and not for any later ones."""
        if lock := self._locks.get(game_id):
            async with lock:
                return

    async def act(
        self,
        game_id: str,
        caller: Caller | None,
        action: Action,
        interaction: int | None = None,
        typed: Posted | None = None,
    ) -> Outcome:
        """When this returns, the outcome is on disk. When it raises, nothing has changed."""
        async with self.lock(game_id):
            game = await self._load(game_id)
            outcome = await self._decide(game, caller, action)
            if not outcome.changed:
                return outcome
            knocker = caller.user if caller and any(map(_is_a_knock, outcome.entries)) else None
            if knocker:
                self._knocks.check(knocker, game_id)
            await self._commit(
                Commit(game, outcome, interaction, type(action).__name__, typed=typed)
            )
            if knocker:
                self._knocks.count(knocker, game_id)
            if outcome.forgotten:
                with suppress(StoreUnavailable):  # It is noted, and will be finished later.
                    await self._games.erase(game_id)
            return outcome

    @asynccontextmanager
    async def frozen(self, game_id: str, caller: Caller, lookup: Lookup) -> AsyncIterator[Outcome]:
        """Answer a lookup, and keep the game as it is while more of it is read."""
        async with self.lock(game_id):
            yield await self._decide(await self._load(game_id), caller, lookup)

    async def create(
        self, game: Game, gm: Caller, first: Action, imported: Sequence[Entry] = ()
    ) -> Outcome:
        outcome = await self._decide(game, gm, first)
        await self._commit(Commit(None, outcome, imported=imported))
        return outcome

    async def restore(
        self, game: Game, gm: Caller, first: Action, pack: Pack | None, rows: Iterable[Row]
    ) -> Outcome:
        """Create a game with a journal of any length. It exists only with the last commit."""
        async with self.lock(game.id):
            try:
                await self._games.stage(game, rows)
                outcome = await self._decide(game, gm, first, pack)
                await self._commit(Commit(None, outcome, pack=pack))
            except Exception:
                with suppress(StoreUnavailable):  # The daily purge finds it too.
                    await self._games.purge(game.id)
                raise
            return outcome

    async def _load(self, game_id: str) -> Game:
        if game := await self._games.load(game_id):
            return game
        raise Refusal(NO_SUCH_GAME)

    async def _decide(
        self, game: Game, caller: Caller | None, action: Action, pack: Pack | None = None
    ) -> Outcome:
        dice = Replay(self._dice)
        records: dict[Query[Any], Any] = {}
        pack = pack or await self._games.pack(game)
        context = Context(caller, dice, clock.now(), fresh_token(), pack, records)
        while True:
            try:
                return engine.apply(game, action, context)
            except NeedsRecords as need:
                records[need.query] = await self._games.answer(game.id, need.query)
                dice.rewind()

    async def _commit(self, commit: Commit) -> None:
        queued = await self._games.save(commit)
        for listener in self.after_commit:
            listener(commit.outcome.game, queued)


def _is_a_knock(entry: Entry) -> bool:
    return isinstance(entry.event, JoinRequest) and entry.event.waiting
