"""The pictures and files of private replies, which follow their text."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import discord

from bot import components
from bot.base import faults
from bot.base.recent import Recent
from bot.cards import attachments
from bot.cards.admin.undelivered import file_not_sent
from bot.cards.card import Card
from bot.incoming.responder import Sent
from bot.outgoing import pictures
from bot.outgoing.calls import with_retries
from bot.outgoing.outcomes import Failed, Failure, cause_for_files, is_worth_retrying
from bot.outgoing.uplink import Uplink
from bot.store.outbox import FilesSent, Posted


@dataclass(eq=False)
class PrivateMessage:
    """One version of a reply's message. A press makes the next, even while an upload is running."""

    interaction: discord.Interaction
    game: str
    cards: Sequence[Card]
    sent: Sent
    successor: "PrivateMessage | None" = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Its versions share one, so that they catch up one at a time."""
    below: discord.WebhookMessage | None = None

    def wants(self, names: tuple[str, ...]) -> bool:
        latest = self
        while latest.successor:
            latest = latest.successor
        return latest is self or names == attachments.names(latest.cards)

    async def edit(self, cards: Sequence[Card], files: Sequence[discord.File]) -> None:
        view = components.Layout(cards, self.game)
        await self.sent.edit(view=view, attachments=files, allowed_mentions=components.NO_PINGS)

    async def redraw(self, sent: FilesSent | None) -> Exception | None:
        return await with_retries(partial(self.edit, *pictures.as_things_stand(self.cards, sent)))

    async def post_below(self, cards: Sequence[Card], files: list[discord.File]) -> Posted:
        self.below = await self.interaction.followup.send(
            view=components.Layout(
                attachments.alone(cards, attachments.labelled(cards)), self.game
            ),
            files=files,
            ephemeral=True,
            wait=True,
            allowed_mentions=components.NO_PINGS,
        )
        return Posted(self.interaction.channel_id or 0, self.below.id)


CatchUp = Callable[[], Awaitable[str]]
"""Gives what to tell the person, if it failed."""


class ReplyFiles:
    """All by the message's id."""

    def __init__(self, uplink: Uplink) -> None:
        self._uplink = uplink
        self._sent: Recent[int, FilesSent] = Recent(1024)
        self._below: Recent[int, discord.WebhookMessage] = Recent(256)
        self._last_interaction: Recent[int, int] = Recent(1024)
        self._behind: dict[int, PrivateMessage] = {}
        """The latest version of each message that has yet to catch up."""

    def is_behind(self, message: int) -> bool:
        return message in self._behind

    def still_there(self, message: int, cards: Sequence[Card]) -> FilesSent | None:
        """What became of these very files, if that message has had them."""
        sent = self._sent.get(message)
        return sent if sent and sent.names == attachments.names(cards) else None

    def note_shown(
        self, message: PrivateMessage, kept: FilesSent | None, *, crossed: bool
    ) -> CatchUp | None:
        """Gives what is left to do. `crossed` is whether an upload may have overwritten it."""
        key = message.sent.id
        if (self._last_interaction.get(key) or 0) > message.interaction.id:
            return None  # Discord's answer was so late that the next press has been answered.
        self._last_interaction.put(key, message.interaction.id)
        if not kept:
            self._sent.drop(key)
        if earlier := self._behind.get(key):
            earlier.successor, message.lock, crossed = message, earlier.lock, True
        if not crossed and (
            kept or not (attachments.are_among(message.cards) or self._below.get(key))
        ):
            return None
        self._behind[key] = message
        return partial(self._catch_up, message, crossed=crossed)

    async def _catch_up(self, message: PrivateMessage, *, crossed: bool) -> str:
        try:
            async with message.lock:
                if crossed and not message.successor:
                    await self._draw_again(message)
                has_them = self.still_there(message.sent.id, message.cards)
                if not (message.successor or has_them):
                    await self._clear_below(message.sent.id)
                if message.successor or has_them or not attachments.are_among(message.cards):
                    return ""
                return await self._upload(message)
        finally:
            if not message.successor:
                del self._behind[message.sent.id]

    async def _draw_again(self, message: PrivateMessage) -> None:
        kept = self.still_there(message.sent.id, message.cards)
        if not kept or await message.redraw(kept):
            self._sent.drop(message.sent.id)
            await message.redraw(None)

    async def _clear_below(self, message: int) -> None:
        """An earlier page's picture. After 15 minutes Discord refuses this, and it stays."""
        if below := self._below.get(message):
            self._below.drop(message)
            await with_retries(below.delete)

    async def _upload(self, message: PrivateMessage) -> str:
        async with self._uplink.turn(message.game, message.cards, asked_for=True):
            if message.successor:
                return ""  # The page has been turned during the wait.
            result = await self._uplink.upload(message.cards, message)
            if is_worth_retrying(result):
                result = await self._uplink.upload(message.cards, message)
        if isinstance(result, Failed):
            return "" if result.kind is Failure.START_OVER else await self._give_up(message, result)
        self._sent.put(message.sent.id, result)
        if message.below:
            self._below.put(message.sent.id, message.below)
        return ""

    async def _give_up(self, message: PrivateMessage, failed: Failed) -> str:
        faults.log.warning("A reply's file was not delivered: %s", failed.detail)
        refused = FilesSent(attachments.names(message.cards), refused=True)
        if failed.kind is not Failure.TEMPORARY:  # After that, the next press tries again.
            self._sent.put(message.sent.id, refused)
        if not message.successor:
            await message.redraw(refused)
        called = attachments.called(message.cards)
        return file_not_sent(called, cause_for_files(failed.kind), failed.detail)
