"""Putting one batch on Discord, and sorting the ways in which that fails."""

import asyncio
import zlib
from collections.abc import Sequence
from enum import Enum, auto

import aiohttp
import discord
from discord.http import handle_message_parameters

from bot import cards, components
from bot.cards.card import Card, fits
from bot.components import NO_PINGS
from bot.store.commit import recipient
from bot.store.games import Games
from bot.store.mailboxes import Mailbox, Mailboxes
from bot.store.outbox import Batch, Lane, Posted
from rules.events import TABLE

_SEND_TIMEOUT = 20
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_OPENING_DMS_TOO_FAST, _ARCHIVED_THREAD = 40003, 50083
_CLOSED_DMS = (50007, 50278)
NETWORK_ERRORS = (OSError, TimeoutError, aiohttp.ClientError)


class Failure(Enum):
    TEMPORARY = auto()
    START_OVER = auto()
    NOBODY = auto()
    FORBIDDEN = auto()
    NO_CHANNEL = auto()
    REJECTED = auto()


def is_temporary(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return (
            error.status in (401, 429) or error.status >= 500 or error.code == _OPENING_DMS_TOO_FAST
        )
    return isinstance(error, NETWORK_ERRORS)


def _sorted(error: Exception) -> Failure:
    if is_temporary(error):
        return Failure.TEMPORARY
    assert isinstance(error, discord.HTTPException)
    if error.code in (_UNKNOWN_MESSAGE, _ARCHIVED_THREAD):
        return Failure.START_OVER
    if error.code == _UNKNOWN_CHANNEL:
        return Failure.NO_CHANNEL
    refused = error.status == 403 and error.code < 200_000
    return Failure.FORBIDDEN if refused or error.code in _CLOSED_DMS else Failure.REJECTED


class Courier:
    def __init__(self, client: discord.Client, games: Games, mailboxes: Mailboxes) -> None:
        self._client = client
        self._games = games
        self._mailboxes = mailboxes

    async def send(self, lane: Lane, batch: Batch) -> Posted | Failure:
        game = await self._games.peek(lane.game)
        shown = [cards.of_entry(entry) for entry in batch.entries]
        if game and lane.audience == TABLE:
            return await self._attempt(lane, batch, shown, game.channel)
        if game and (user := recipient(game, lane.audience)):
            return await self._to_person(lane, batch, [*shown, cards.postmark(game.title)], user)
        return Failure.NOBODY

    async def _to_person(
        self, lane: Lane, batch: Batch, shown: list[Card], user: int
    ) -> Posted | Failure:
        channel = (await self._mailboxes.get(user)).channel or await self._open_dm(user)
        if isinstance(channel, Failure):
            await self._mailboxes.put(user, Mailbox(closed=channel is Failure.FORBIDDEN))
            return channel
        game = await self._games.peek(lane.game)
        if game is None or recipient(game, lane.audience) != user:
            return Failure.START_OVER  # The seat changed hands while we looked for them.
        result = await self._attempt(lane, batch, shown, channel)
        known = None if result is Failure.NO_CHANNEL else channel
        await self._mailboxes.put(user, Mailbox(known, closed=result is Failure.FORBIDDEN))
        return result

    async def _open_dm(self, user: int) -> int | Failure:
        try:
            async with asyncio.timeout(_SEND_TIMEOUT):
                return (await self._client.create_dm(discord.Object(user))).id
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            return Failure.TEMPORARY if is_temporary(error) else Failure.FORBIDDEN

    async def _attempt(
        self, lane: Lane, batch: Batch, shown: Sequence[Card], channel_id: int
    ) -> Posted | Failure:
        if batch.posted and (
            batch.posted.channel != channel_id or (len(batch.entries) > 1 and not fits(shown))
        ):
            return Failure.START_OVER
        try:
            async with asyncio.timeout(_SEND_TIMEOUT):
                return await self._call(lane, batch, shown, channel_id)
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            return _sorted(error)

    async def _call(self, lane: Lane, batch: Batch, shown: Sequence[Card], channel: int) -> Posted:
        """Below `channel.send`, which would parse each message back only for us to drop it."""
        http, view = self._client.http, components.Layout(shown, lane.game)
        if batch.posted:
            with handle_message_parameters(view=view, allowed_mentions=NO_PINGS) as edit:
                await http.edit_message(*batch.posted, params=edit)
            return batch.posted
        silent = lane.audience != TABLE and not any(card.notify for card in shown)
        with handle_message_parameters(
            view=view,
            files=components.files(shown) or discord.utils.MISSING,
            allowed_mentions=NO_PINGS,
            flags=discord.MessageFlags(suppress_notifications=silent),
            # A nonce is per bot, and a batch may be readdressed by a move or a handover.
            nonce=f"{batch.nonce}{zlib.crc32(str(channel).encode()) & 0xFFFFFF:06x}",
        ) as post:
            return Posted(channel, int((await http.send_message(channel, params=post))["id"]))
