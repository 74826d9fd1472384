"""Test messages in one channel or DM, sent as the outbox sends its own, and then removed."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import discord

from bot import components
from bot.base import timeouts
from bot.cards import attachments
from bot.cards.card import Card
from bot.components import NO_PINGS
from bot.findings import WORKS, Cause, Finding
from bot.outgoing.calls import attempt, why_no_access
from bot.outgoing.dm_views import DmViews
from bot.outgoing.outcomes import (
    NETWORK_ERRORS,
    Failed,
    Failure,
    cause_for_files,
    cause_of,
    failure_of_upload,
)
from bot.pipeline import fresh_token
from bot.store.outbox import Lane
from rules.base.values import T
from rules.kernel.events import GM, TABLE

Send = Callable[[], Awaitable[discord.Message]]
_GONE = (Failure.START_OVER, Failure.NO_CHANNEL)


class Address(NamedTuple):
    """A server's channel, or else the DM of the person who asked."""

    user: int
    channel: int | None = None


class Place:
    """No call is ever cancelled: during a global 429 that would block the bot for good."""

    def __init__(self, client: discord.Client, views: DmViews, address: Address) -> None:
        self._client = client
        self._views = views
        self.user, self._channel = address
        self.is_dm = address.channel is None
        self._posted: list[int] = []
        self._unanswered: list[Send] = []
        """Posts that may have arrived. Sending the same nonce again finds the message."""

    @property
    def has_posted(self) -> bool:
        return bool(self._posted or self._unanswered)

    async def post_card(self, shown: Card) -> discord.Message | Finding:
        nonce = fresh_token()
        return await self._post(
            lambda: self._messageable.send(
                view=components.Layout([shown], ""),
                files=components.files([shown]),
                silent=True,
                nonce=nonce,
                allowed_mentions=NO_PINGS,
            ),
            upload=bool(attachments.names([shown])),
        )

    async def post_text(self, text: str, *, silent: bool) -> discord.Message | Finding:
        nonce = fresh_token()
        return await self._post(
            lambda: self._messageable.send(
                text, silent=silent, nonce=nonce, allowed_mentions=self._pings
            )
        )

    async def edit(self, message: int, shown: Card) -> discord.Message | Finding:
        return await self._call(
            lambda: self._messageable.get_partial_message(message).edit(
                content=None,
                view=components.Layout([shown], ""),
                attachments=components.files([shown]),
                allowed_mentions=self._pings,
            ),
            upload=bool(attachments.names([shown])),
        )

    async def react(self, message: int, emoji: str) -> Finding:
        target = self._messageable.get_partial_message(message)
        return await self._call(partial(target.add_reaction, emoji)) or WORKS

    async def clear(self) -> Finding:
        """Remove all that was posted. Gives the first failure, and can be called again."""
        failures = [await self._delete(message) for message in list(self._posted)]
        for send in list(self._unanswered):
            found = await attempt(send(), self._lane)
            self._cover()
            if isinstance(found, Failed) and found.kind not in _GONE:
                failures.append(self._finding(found))
                continue
            self._unanswered.remove(send)
            if not isinstance(found, Failed):
                self._posted.append(found.id)
                failures.append(await self._delete(found.id))
        return next(filter(None, failures), WORKS)

    async def _delete(self, message: int) -> Finding | None:
        failed = await self._twice(self._messageable.get_partial_message(message).delete)
        if failed and failed.kind not in _GONE:
            return self._finding(failed)
        self._posted.remove(message)
        return None

    async def _post(self, send: Send, *, upload: bool = False) -> discord.Message | Finding:
        if self._channel is None:
            opened = await self._call(partial(self._client.create_dm, discord.Object(self.user)))
            if isinstance(opened, Finding):
                return opened
            self._channel = opened.id
        self._cover()
        sent = await self._attempt(send, upload=upload)
        if _is_temporary(sent):
            self._unanswered.append(send)
            sent = await self._attempt(send, upload=upload)
        self._cover()
        if isinstance(sent, Failed):
            return self._finding(sent)
        if send in self._unanswered:
            self._unanswered.remove(send)
        self._posted.append(sent.id)
        return sent

    async def _call(self, call: Callable[[], Awaitable[T]], *, upload: bool = False) -> T | Finding:
        result = await self._twice(call, upload=upload)
        return self._finding(result) if isinstance(result, Failed) else result

    async def _twice(self, call: Callable[[], Awaitable[T]], *, upload: bool = False) -> T | Failed:
        """A game would try again too, so one hiccup is no failure."""
        result = await self._attempt(call, upload=upload)
        return await self._attempt(call, upload=upload) if _is_temporary(result) else result

    async def _attempt(self, call: Callable[[], Awaitable[T]], *, upload: bool) -> T | Failed:
        if not upload:
            return await attempt(call(), self._lane)
        try:
            async with timeouts.for_each_request():
                return await call()
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            return failure_of_upload(error)

    def _finding(self, failed: Failed) -> Finding:
        return Finding("failed", failed.detail, self._cause(failed.kind))

    def _cause(self, kind: Failure) -> Cause:
        if kind is Failure.TEMPORARY:
            return "unanswered"
        if kind is Failure.START_OVER:
            return "vanished"
        if (for_files := cause_for_files(kind)) != "file":
            return for_files
        if self.is_dm and kind in (Failure.FORBIDDEN, Failure.NO_CHANNEL):
            return "closed"
        if kind is Failure.NO_ACCESS and self._channel:
            kind = why_no_access(self._client, self._channel)
        return cause_of(kind)

    def _cover(self) -> None:
        """So that the outbox adds nothing to a message that is no longer the last."""
        if self.is_dm and self._channel:
            self._views[self._channel].cover()

    @property
    def _messageable(self) -> discord.PartialMessageable:
        assert self._channel
        return self._client.get_partial_messageable(self._channel)

    @property
    def _pings(self) -> discord.AllowedMentions:
        return discord.AllowedMentions(users=[discord.Object(self.user)])

    @property
    def _lane(self) -> Lane:
        return Lane("", GM if self.is_dm else TABLE)


def _is_temporary(result: object) -> bool:
    return isinstance(result, Failed) and result.kind is Failure.TEMPORARY
