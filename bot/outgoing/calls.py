"""One call to Discord: how it ended, and the nonce that makes it safe to repeat."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable

import discord

from bot.base import timeouts
from bot.outgoing.outcomes import NETWORK_ERRORS, Failed, Failure, failure_of, is_temporary
from bot.store.outbox import Lane, Posted
from rules.base.values import T
from rules.kernel.events import TABLE

_RETRY_AFTER = (0.2, 0.6)


async def attempt(
    call: Awaitable[T], lane: Lane, *, editing: bool = False, upload: int = 0
) -> T | Failed:
    try:
        async with timeouts.for_each_request(upload):
            return await call
    except (discord.HTTPException, *NETWORK_ERRORS) as error:
        return failure_of(error, in_dm=lane.audience != TABLE, editing=editing)


async def with_retries(send: Callable[[], Awaitable[object]]) -> Exception | None:
    """For a reply that somebody is waiting for. Gives the error at which it gave up, if it did."""
    for pause in (*_RETRY_AFTER, None):
        try:
            async with timeouts.for_each_request():
                await send()
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            if pause is None or not is_temporary(error):
                return error
            await asyncio.sleep(pause)
        else:
            break
    return None


def nonce_in(nonce: str, channel: int, purpose: str = "") -> str:
    """Includes the channel: Discord would drop a readdressed batch whose nonce it has seen."""
    return f"{nonce}{zlib.crc32(str(channel).encode()) & 0xFFFFFF:06x}{purpose}"


def why_no_access(client: discord.Client, channel_id: int) -> Failure:
    """Discord gives one error code for several causes, so the channel's kind decides which."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return Failure.NOT_IN_VOICE
    if isinstance(channel, discord.Thread) and channel.is_private():
        return Failure.NOT_IN_THREAD
    # A private thread that the bot is not in is not known to it at all.
    return Failure.FORBIDDEN if channel else Failure.NO_ACCESS


def message_at(client: discord.Client, posted: Posted) -> discord.PartialMessage:
    return client.get_partial_messageable(posted.channel).get_partial_message(posted.message)
