"""A message typed in a DM, from its arrival to the commit that owes it a ✅.

One that is held is kept by Discord alone: its buttons name it, and a tap fetches it again.
"""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot import components
from bot.base import faults, timeouts
from bot.cards.card import IN_PLACE, Card, render
from bot.cards.replies import refused
from bot.errands import GameWays, HeldMessage, SendHeld
from bot.flood import FloodGuard
from bot.incoming.door import Door, explained
from bot.incoming.visit import NO_GAME_YET, Visit
from bot.outgoing import footers
from bot.outgoing.calls import with_retries
from bot.outgoing.dm_views import DmViews
from bot.outgoing.outcomes import NETWORK_ERRORS
from bot.pipeline import Pipeline, fresh_token
from bot.store import typed_messages
from bot.store.chores import CHECK_MARK
from bot.store.commit import AlreadyApplied, recipient
from bot.store.connection import StoreUnavailable
from bot.store.database import Database
from bot.store.games import Games
from bot.store.outbox import Posted
from rules.base import limits
from rules.base.replies import Receipt, Refusal, Reply, Suggestions
from rules.base.values import SECOND
from rules.engine import Outcome
from rules.kernel.events import GM
from rules.kernel.game import Game
from rules.kernel.turn import Caller
from rules.reading.names import clean_text
from rules.typed.ways import ListWays, SendTyped, Shown

_COMMAND = re.compile(r"\s*/[^\W\d]")
_EDITED = Receipt(
    f"An edit sends nothing, and a message with a {CHECK_MARK} stays as it was sent. "
    "Type a new one."
)
_AN_OLD_EDIT = timedelta(minutes=5)
_WARNINGS_AT_ONCE, _WARNING_EVERY = 5, 10 * SECOND


class _Setting(NamedTuple):
    """What a message replies to, and so which games it may be for."""

    games: Sequence[Game]
    cards: Shown = ()
    unclear: bool = False
    """It replies to something that is no card, so the writer must say where it goes."""


class TypedMessages:
    def __init__(
        self, database: Database, games: Games, pipeline: Pipeline, door: Door, views: DmViews
    ) -> None:
        self._db = database
        self._games = games
        self._pipeline = pipeline
        self._door = door
        self._views = views
        self._warnings = FloodGuard(_WARNINGS_AT_ONCE, _WARNING_EVERY)
        self._in_order: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def receive(self, message: discord.Message) -> None:
        if not (_is_typed_in_a_dm(message) and self._door.is_new(message.id)):
            return
        user, view = message.author.id, self._views[message.channel.id]
        view.note_action()
        view.cover()
        with self._door.serving(user):
            try:
                self._door.require_open()
                self._door.limit(user, busy=True)  # Nobody waits for a ✅ before typing on.
                async with self._in_order.setdefault(user, asyncio.Lock()):
                    game, reply = await self._take(message)
            except AlreadyApplied:
                return
            except Exception as error:
                why = explained(error, "taking a typed message", saved=False)
                await self._warn(message, Receipt(f"Not sent. {why.text}"))
            else:
                if not (isinstance(reply, Receipt) and reply.fleeting):
                    await self._say(message, render(reply), game)

    async def notice_edit(self, message: discord.Message) -> None:
        """A link's preview or a pin is an update too, but brings no new time of editing."""
        at = message.edited_at
        is_fresh = at is not None and discord.utils.utcnow() - at < _AN_OLD_EDIT
        if is_fresh and _is_typed_in_a_dm(message) and self._door.is_new((message.id, at)):
            await self._warn(message, _EDITED)

    async def release(self, visit: Visit) -> Reply | None:
        """A tap says where a held message goes. It goes as it now stands."""
        tap = visit.action
        assert isinstance(tap, SendHeld)
        message = await _fetch(visit.interaction, int(tap.message))
        # The store forgets a message's id after a day, and Discord keeps the mark.
        if any(each.me and each.emoji == CHECK_MARK for each in message.reactions):
            raise AlreadyApplied
        setting = await self._setting(message)
        if visit.game_id not in (game.id for game in setting.games):
            raise Refusal("That message can no longer go there. Type it again.")
        reply = visit.note(await self._send(message, setting, visit.game_id, tap.way))
        assert isinstance(reply, Receipt)
        visit.origin = IN_PLACE
        return Receipt(reply.text)

    async def _take(self, message: discord.Message) -> tuple[str, Reply]:
        if not clean_text(message.content, limits.NOTE, "A message"):
            raise Refusal(
                "I take only typed words: no file, sticker, voice message or forward. "
                "A GM loads notes with /mission, and shows a picture with /say."
            )
        setting = await self._setting(message)
        choices = await self._choices(message, setting)
        doubt, (first, *others) = _doubt(message, setting), choices
        if doubt or others or len(first.ways) > 1:
            return first.game, HeldMessage(message.id, doubt, tuple(choices))
        outcome = await self._send(message, setting, first.game, first.ways[0].value)
        assert outcome.reply
        return first.game, outcome.reply

    async def _setting(self, message: discord.Message) -> _Setting:
        user, reference, follows_up = message.author.id, message.reference, False
        earlier = reference.resolved if reference else None
        if isinstance(earlier, discord.Message) and earlier.author.id == user:
            # It may go on with that conversation, or be a remark on it.
            reference, follows_up = earlier.reference, True
        answered = reference.message_id if reference else None
        games = []
        for game_id in await self._games.of_user(user):
            if (game := await self._games.peek(game_id)) is None:
                continue
            if answered and (cards := await self._cards_in(game, user, answered)):
                return _Setting([game], cards, follows_up)
            games.append(game)
            if game.ended_at is not None and not answered:
                break  # The rest have ended too.
        return _Setting(games, unclear=answered is not None)

    async def _cards_in(self, game: Game, user: int, message: int) -> Shown:
        own = [each for each in (GM, *game.seats) if recipient(game, each) == user]
        return await self._db.scan(lambda db: typed_messages.cards_in(db, game.id, own, message))

    async def _choices(self, message: discord.Message, setting: _Setting) -> list[GameWays]:
        """From each game that would take it. If none would, the first says why."""
        choices, refusals = [], []
        question = ListWays(setting.cards, setting.unclear)
        for game in setting.games:
            try:
                ways = (await self._pipeline.act(game.id, _caller(message), question)).reply
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                assert isinstance(ways, Suggestions)
                choices.append(
                    GameWays(game.id, game.title, game.seats[game.gm].name, ways.options)
                )
        if not choices:
            raise refusals[0] if refusals else Refusal(NO_GAME_YET)
        return choices

    async def _send(
        self, message: discord.Message, setting: _Setting, game: str, way: str
    ) -> Outcome:
        action = SendTyped(way, message.content, setting.cards, setting.unclear)
        typed = Posted(message.channel.id, message.id)
        return await self._pipeline.act(game, _caller(message), action, typed=typed)

    async def _warn(self, message: discord.Message, warning: Receipt) -> None:
        """Anyone may write to the bot, so each reason is repeated to them only so often."""
        with suppress(Refusal):
            self._warnings.charge(hash((message.author.id, warning.text)))
            await self._say(message, refused(warning))

    async def _say(self, message: discord.Message, line: Card, game_id: str = "") -> None:
        """It belongs to no game's journal, so it cannot wait in the outbox."""
        user, shown = message.author.id, [line]
        with suppress(StoreUnavailable):
            game_id = game_id or next(iter(await self._games.of_user(user)), "")
            if game := await self._games.peek(game_id):
                shown += footers.for_dm(game, user, shown)
        send = partial(
            message.channel.send,
            view=components.Layout(shown, game_id),
            reference=message.to_reference(fail_if_not_exists=False),
            nonce=fresh_token(),
            silent=True,
        )
        if error := await with_retries(send):
            faults.log.info("A reply to a typed message was lost: %s", faults.describe(error))
        self._views[message.channel.id].cover()


def _is_typed_in_a_dm(message: discord.Message) -> bool:
    by_hand = message.type in (discord.MessageType.default, discord.MessageType.reply)
    return by_hand and not message.author.bot and isinstance(message.channel, discord.DMChannel)


def _caller(message: discord.Message) -> Caller:
    author = message.author
    return Caller(
        author.id, author.display_name, account=author.name, channels=(message.channel.id,)
    )


def _doubt(message: discord.Message, setting: _Setting) -> str:
    """Why to ask, even if the message has only one place to go."""
    if _COMMAND.match(message.content):
        return "That is text, not a command. For a command, type / and pick it from the list."
    if message.content.strip().casefold() == "help":
        return "For my help, type /help and pick it from the list."
    if message.attachments or message.stickers or message.message_snapshots or message.poll:
        return "I can pass on only the words, and nothing that is attached."
    return "I cannot tell whom that answers." if setting.unclear else ""


async def _fetch(interaction: discord.Interaction, message: int) -> discord.Message:
    try:
        async with timeouts.for_each_request():
            dm = await interaction.client.create_dm(interaction.user)
            return await dm.fetch_message(message)
    except discord.NotFound:
        raise Refusal("That message has been deleted, so this sent nothing.") from None
    except (discord.HTTPException, *NETWORK_ERRORS):
        raise Refusal("Discord would not show me that message just now. Tap again.") from None
