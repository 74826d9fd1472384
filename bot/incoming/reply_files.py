"""The pictures and files of private replies, which follow their text."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot import components
from bot.base import faults
from bot.base.recent import Recent
from bot.cards import attachments
from bot.cards.admin.undelivered import file_not_sent
from bot.cards.card import Card
from bot.incoming.responder import Edit
from bot.outgoing import pictures
from bot.outgoing.calls import with_retries
from bot.outgoing.outcomes import Failed, Failure, cause_for_files
from bot.outgoing.uplink import Uplink
from bot.store.outbox import FilesSent, Posted


@dataclass(eq=False)
class PrivateMessage:
    """One version of one message of a reply."""

    interaction: discord.Interaction
    game: str
    cards: Sequence[Card]
    change: Edit
    id: int
    is_blank: bool = False
    """It is still a deferral."""

    async def edit(self, cards: Sequence[Card], files: Sequence[discord.File]) -> None:
        view = components.Layout(cards, self.game)
        await self.change(view=view, attachments=files, allowed_mentions=components.NO_PINGS)
        self.is_blank = False

    async def redraw(self, sent: FilesSent | None) -> None:
        await with_retries(partial(self.edit, *pictures.as_things_stand(self.cards, sent)))

    async def post_below(self, cards: Sequence[Card], files: list[discord.File]) -> Posted:
        if self.is_blank:
            await self.redraw(None)  # Or Discord would take the follow-up for an edit.
        sent = await self.interaction.followup.send(
            view=components.Layout(cards if self.is_blank else attachments.alone(cards), self.game),
            files=files,
            ephemeral=True,
            wait=True,
            allowed_mentions=components.NO_PINGS,
        )
        return Posted(self.interaction.channel_id or 0, sent.id)


@dataclass
class _Versions:
    latest: PrivateMessage


Upload = Callable[[], Awaitable[str]]
"""Gives what to tell the person, if it failed."""


class ReplyFiles:
    def __init__(self, uplink: Uplink) -> None:
        self._uplink = uplink
        self._sent: Recent[int, FilesSent] = Recent(1024)
        self._versions: WeakValueDictionary[int, _Versions] = WeakValueDictionary()
        """Only of the messages for which an upload waits or runs."""

    def still_there(self, message: int, cards: Sequence[Card]) -> FilesSent | None:
        """What became of these very files, if that message has had them."""
        sent = self._sent.get(message)
        return sent if sent and sent.names == attachments.names(cards) else None

    def note_shown(self, message: PrivateMessage, kept: FilesSent | None) -> Upload | None:
        """Gives the upload that it still needs, if any."""
        versions = self._versions.get(message.id)
        if versions:
            versions.latest = message
        if kept:
            return None
        self._sent.drop(message.id)
        if not attachments.names(message.cards):
            return None
        versions = self._versions.setdefault(message.id, _Versions(message))
        return partial(self._send, message, versions)

    async def _send(self, message: PrivateMessage, versions: _Versions) -> str:
        async with self._uplink.turn(message.interaction.user.id, message.cards):
            if versions.latest is not message or self.still_there(message.id, message.cards):
                return ""  # The page has been turned meanwhile, or has got its picture.
            result = await self._uplink.upload(message.cards, message)
            if isinstance(result, Failed) and result.kind is Failure.TEMPORARY:
                result = await self._uplink.upload(message.cards, message)
            if not isinstance(result, Failed):
                self._sent.put(message.id, result)
                await self._catch_up(versions, message)
                return ""
            faults.log.warning("A reply's file was not delivered: %s", result.detail)
            if result.kind is Failure.START_OVER:  # They have dismissed the message.
                return ""
            self._sent.put(message.id, FilesSent(attachments.names(message.cards), refused=True))
            await self._catch_up(versions, None)
            called = attachments.called(message.cards)
            return file_not_sent(called, cause_for_files(result.kind), result.detail)

    async def _catch_up(self, versions: _Versions, drawn: PrivateMessage | None) -> None:
        """An upload overwrites the answer to any press that was made while it ran."""
        while drawn is not versions.latest:
            drawn = versions.latest
            if not (kept := self.still_there(drawn.id, drawn.cards)):
                self._sent.drop(drawn.id)
            await drawn.redraw(kept)
