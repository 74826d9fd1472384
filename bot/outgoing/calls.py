"""One call to Discord: how it ended, and the nonce that makes it safe to repeat."""

import zlib
from collections.abc import Awaitable

import discord

from bot.base import timeouts
from bot.outgoing.outcomes import NETWORK_ERRORS, Failed, Failure, failure_of
from bot.store.outbox import Lane
from rules.base.values import T
from rules.kernel.events import TABLE


async def attempt(
    call: Awaitable[T], lane: Lane, *, editing: bool = False, upload: int = 0
) -> T | Failed:
    try:
        async with timeouts.for_each_request(upload):
            return await call
    except (discord.HTTPException, *NETWORK_ERRORS) as error:
        return failure_of(error, in_dm=lane.audience != TABLE, editing=editing)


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
