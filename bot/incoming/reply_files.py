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
from bot.incoming.responder import Sent
from bot.outgoing import pictures
from bot.outgoing.calls import with_retries
from bot.outgoing.outcomes import Failed, Failure, cause_for_files
from bot.outgoing.uplink import Uplink
from bot.store.outbox import FilesSent, Posted


@dataclass(eq=False)
class PrivateMessage:
    """One message of a reply. Later presses change it, even while an upload to it is running."""

    interaction: discord.Interaction
    game: str
    cards: Sequence[Card]
    sent: Sent
    is_blank: bool = False
    """It is still a deferral."""
    successor: "PrivateMessage | None" = None

    @property
    def latest(self) -> "PrivateMessage":
        version = self
        while version.successor:
            version = version.successor
        return version

    def wants(self, names: tuple[str, ...]) -> bool:
        return self.successor is None or names == attachments.names(self.latest.cards)

    async def edit(self, cards: Sequence[Card], files: Sequence[discord.File]) -> None:
        view = components.Layout(cards, self.game)
        await self.sent.edit(view=view, attachments=files, allowed_mentions=components.NO_PINGS)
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


Upload = Callable[[], Awaitable[str]]
"""Gives what to tell the person, if it failed."""


class ReplyFiles:
    def __init__(self, uplink: Uplink) -> None:
        self._uplink = uplink
        self._sent: Recent[int, FilesSent] = Recent(1024)
        self._latest: WeakValueDictionary[int, PrivateMessage] = WeakValueDictionary()
        """Only an upload that waits or runs keeps a message here."""

    def still_there(self, message: int, cards: Sequence[Card]) -> FilesSent | None:
        """What became of these very files, if that message has had them."""
        sent = self._sent.get(message)
        return sent if sent and sent.names == attachments.names(cards) else None

    def note_shown(self, message: PrivateMessage, kept: FilesSent | None) -> Upload | None:
        """Gives the upload that it still needs, if any."""
        if earlier := self._latest.get(message.sent.id):
            earlier.successor = message
        self._latest[message.sent.id] = message
        if kept:
            return None
        self._sent.drop(message.sent.id)
        return partial(self._send, message) if attachments.names(message.cards) else None

    async def _send(self, message: PrivateMessage) -> str:
        async with self._uplink.turn(message.game, message.cards, asked_for=True):
            if message.successor or self.still_there(message.sent.id, message.cards):
                return ""  # The page has been turned meanwhile, or has got its picture.
            result = await self._uplink.upload(message.cards, message)
            if isinstance(result, Failed) and result.kind is Failure.TEMPORARY:
                result = await self._uplink.upload(message.cards, message)
            if not isinstance(result, Failed):
                self._sent.put(message.sent.id, result)
            elif result.kind is not Failure.START_OVER:
                return await self._give_up(message, result)
            await self._catch_up(message)
            return ""

    async def _give_up(self, message: PrivateMessage, failed: Failed) -> str:
        faults.log.warning("A reply's file was not delivered: %s", failed.detail)
        refused = FilesSent(attachments.names(message.cards), refused=True)
        self._sent.put(message.sent.id, refused)
        if not message.successor:
            await message.redraw(refused)
        await self._catch_up(message)
        called = attachments.called(message.cards)
        return file_not_sent(called, cause_for_files(failed.kind), failed.detail)

    async def _catch_up(self, drawn: PrivateMessage) -> None:
        """An upload overwrites the answer to any press that was made while it ran."""
        while drawn.successor:
            drawn = drawn.latest
            if not (kept := self.still_there(drawn.sent.id, drawn.cards)):
                self._sent.drop(drawn.sent.id)
            await drawn.redraw(kept)
