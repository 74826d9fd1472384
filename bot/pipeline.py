"""The one way through: action -> rules -> one transaction -> delivery and deadlines."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakValueDictionary

from bot import clock
from bot.dice import Replay
from bot.store.commit import Commit
from bot.store.games import Games
from bot.store.outbox import Queued
from rules import engine
from rules.action import Action
from rules.dice import Dice
from rules.engine import Outcome
from rules.events import Entry
from rules.game import Game
from rules.queries import NeedsRecords, Query
from rules.replies import Refusal
from rules.turn import Caller, Context

Listener = Callable[[Game, Queued], None]


def fresh_token() -> str:
    return secrets.token_hex(6)


class Pipeline:
    def __init__(self, games: Games, dice: Dice) -> None:
        self._games = games
        self._dice = dice
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.after_commit: list[Listener] = []

    def lock(self, game_id: str) -> asyncio.Lock:
        """Actions on one game run one at a time. It is never held across a Discord call."""
        return self._locks.setdefault(game_id, asyncio.Lock())

    async def caught_up(self, game_id: str) -> None:
        """Wait for the actions that this game has in hand now, and not for any later ones."""
        async with self.lock(game_id):
            return

    async def act(
        self, game_id: str, caller: Caller | None, action: Action, interaction: int | None = None
    ) -> Outcome:
        """When this returns, the outcome is on disk. When it raises, nothing has changed."""
        async with self.lock(game_id):
            game = await self._games.load(game_id)
            if game is None:
                raise Refusal("That game no longer exists. /game start begins a new one.")
            outcome = await self._decide(game, caller, action)
            if outcome.changed:
                await self._commit(Commit(game, outcome, interaction, type(action).__name__))
            return outcome

    async def create(
        self, game: Game, gm: Caller, first: Action, imported: Sequence[Entry] = ()
    ) -> Outcome:
        outcome = await self._decide(game, gm, first)
        await self._commit(Commit(None, outcome, imported=imported))
        return outcome

    async def _decide(self, game: Game, caller: Caller | None, action: Action) -> Outcome:
        dice = Replay(self._dice)
        records: dict[Query[Any], Any] = {}
        pack = await self._games.pack(game)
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
