"""Loading a game, and saving an action's outcome in one transaction."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.recent import Recent
from bot.store import journal, outbox
from bot.store.codec import decode_game, encode
from bot.store.database import Database
from bot.store.outbox import Lane
from rules.engine import Outcome
from rules.events import GM, TABLE, Entry, Mark
from rules.game import Game
from rules.pack.reader import default_pack, digest
from rules.pack.schema import Pack
from rules.queries import Query, StoredPack
from rules.replies import Refusal

_CACHED_GAMES = 512
_CACHED_PACKS = 16
_CACHED_LINKS = 4096


class AlreadyApplied(Exception):
    """Discord sent the same interaction twice."""


@dataclass(frozen=True)
class Commit:
    before: Game | None
    """None for a game that is new."""
    outcome: Outcome
    interaction: int | None = None
    action: str = ""
    imported: Sequence[Entry] = ()


def recipient(game: Game, audience: str) -> int | None:
    """The user behind a private audience at this moment."""
    seat = game.seats.get(game.gm if audience == GM else audience)
    return seat.user if seat else None


class Games:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._games: Recent[str, Game] = Recent(_CACHED_GAMES)
        self._packs: Recent[str, Pack] = Recent(_CACHED_PACKS)
        self._channels: Recent[int, str] = Recent(_CACHED_LINKS)
        self._last_used: Recent[int, str] = Recent(_CACHED_LINKS)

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

    async def save(self, commit: Commit) -> set[Lane]:
        """Gives the lanes that now have something to send."""
        game = commit.outcome.game
        try:
            lanes = await self._db.write(lambda db: write_commit(db, commit))
        except BaseException:
            self._games.drop(game.id)
            raise
        self._games.put(game.id, game)
        for user in _users(game) ^ _users(commit.before):
            self._last_used.drop(user)
        return lanes

    async def answer(self, game_id: str, query: Query[Any]) -> object:
        return await self._db.read(lambda db: journal.answer(db, game_id, query))

    async def entries_before(self, game_id: str, seq: int) -> list[Entry]:
        return await self._db.read(lambda db: journal.page_before(db, game_id, seq))

    async def pack(self, game: Game) -> Pack:
        if not game.pack:
            return default_pack()
        pack = self._packs.get(game.pack) or await self.answer(game.id, StoredPack(game.pack))
        assert isinstance(pack, Pack)
        self._packs.put(game.pack, pack)
        return pack

    async def keep_pack(self, pack: Pack, now: int) -> str:
        row = (digest(pack), now, encode(pack))
        await self._db.write(
            lambda db: db.execute("REPLACE INTO packs VALUES (?, ?, ?)", row).close()
        )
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


def _users(game: Game | None) -> set[int]:
    return {seat.user for seat in game.seats.values() if seat.user} if game else set()


def write_commit(db: sqlite3.Connection, commit: Commit) -> set[Lane]:
    before, outcome, game = commit.before, commit.outcome, commit.outcome.game
    if commit.interaction is not None:
        row = (commit.interaction, game.id, commit.action)
        if not db.execute("INSERT OR IGNORE INTO applied VALUES (?, ?, ?)", row).rowcount:
            raise AlreadyApplied
    _save_state(db, before, game)
    _save_snapshots(db, before, game)
    journal.append(db, game.id, commit.imported)
    if outcome.forgotten:
        journal.blank(db, game.id, outcome.forgotten)
    shown = [] if outcome.strike_from is None else journal.strike(db, game.id, outcome.strike_from)
    journal.append(db, game.id, outcome.entries)
    shown += [(e.audience, e.card) for e in outcome.entries if not isinstance(e.event, Mark)]
    lanes = set()
    for audience, card in dict.fromkeys(shown):
        if audience == TABLE or recipient(game, audience):
            lanes.add(Lane(game.id, audience))
            outbox.enqueue(db, Lane(game.id, audience), card)
    return lanes


def _index_row(game: Game) -> tuple[str, int, int, int | None, int | None]:
    return game.id, game.guild, game.channel, game.next_deadline, game.ended_at


def _save_state(db: sqlite3.Connection, before: Game | None, game: Game) -> None:
    if before is None or _index_row(before) != _index_row(game):
        try:
            db.execute(
                """INSERT INTO games (id, guild, channel, due, ended_at) VALUES (?1, ?2, ?3, ?4, ?5)
                ON CONFLICT (id) DO UPDATE SET channel = ?3, due = ?4, ended_at = ?5""",
                _index_row(game),
            )
        except sqlite3.IntegrityError:
            raise Refusal(
                "This channel has a game already. Use another channel, or /game end this one."
            ) from None
    db.execute(
        "INSERT INTO states VALUES (?1, ?2) ON CONFLICT DO UPDATE SET document = ?2",
        (game.id, encode(game)),
    )
    old, new = _users(before), _users(game)
    for user in new - old:
        db.execute("INSERT INTO members (user, game) VALUES (?, ?)", (user, game.id))
    for user in old - new:
        db.execute("DELETE FROM members WHERE user = ? AND game = ?", (user, game.id))


def _save_snapshots(db: sqlite3.Connection, before: Game | None, game: Game) -> None:
    if before is None:
        return
    old, new = ({step.id for step in each.history} for each in (before, game))
    for step in old - new:
        db.execute("DELETE FROM snapshots WHERE game = ? AND step = ?", (game.id, step))
    for step in new - old:
        db.execute("INSERT INTO snapshots VALUES (?, ?, ?)", (game.id, step, encode(before.play)))
