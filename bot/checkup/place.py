"""Test messages in one channel or DM, sent by the outbox's own calls, and then removed."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord

from bot.cards import attachments
from bot.cards.card import Card
from bot.findings import WORKS, Cause, Finding
from bot.outgoing import writing
from bot.outgoing.calls import attempt, why_no_access
from bot.outgoing.dm_views import DmViews
from bot.outgoing.outcomes import Failed, Failure, cause_for_files, cause_of, is_worth_retrying
from bot.outgoing.uplink import attempt_upload
from bot.pipeline import fresh_token
from bot.store.outbox import Lane
from rules.base.values import T
from rules.kernel.events import GM, TABLE

_Send = Callable[[], Awaitable[discord.Message | Failed]]
_Write = Callable[[Sequence[Card], list[discord.File]], Awaitable[discord.Message]]
_GONE = (Failure.START_OVER, Failure.NO_CHANNEL)


class Place:
    """No call is ever cancelled: during a global 429 that would block the bot for good."""

    def __init__(
        self, client: discord.Client, views: DmViews, user: int, channel: int | None = None
    ) -> None:
        """Without a channel, it is that person's DM."""
        self._client = client
        self._views = views
        self.user, self._channel = user, channel
        self._is_dm = channel is None
        self._lane = Lane("", GM if self._is_dm else TABLE)
        self._posted: list[int] = []
        self._unanswered: list[_Send] = []
        """Posts that may have arrived. Sending the same nonce again finds the message."""

    @property
    def has_posted(self) -> bool:
        return bool(self._posted or self._unanswered)

    async def post_card(self, shown: Card) -> discord.Message | Finding:
        nonce = fresh_token()
        return await self._post(
            self._carrying(
                shown, lambda cards, files: writing.post_cards(self._there, cards, "", nonce, files)
            )
        )

    async def post_text(self, text: str, *, silent: bool) -> discord.Message | Finding:
        nonce = fresh_token()
        return await self._post(
            lambda: attempt(
                writing.post_push_text(self._there, text, nonce, [self.user], silent=silent),
                self._lane,
            )
        )

    async def edit(self, message: int, shown: Card) -> discord.Message | Finding:
        target = self._there.get_partial_message(message)
        send = self._carrying(
            shown, lambda cards, files: writing.edit_into(target, cards, "", files, [self.user])
        )
        edited = await _twice(send)
        return self._finding(edited) if isinstance(edited, Failed) else edited

    async def react(self, message: int, emoji: str) -> Finding:
        target = self._there.get_partial_message(message)
        failed = await self._call(partial(target.add_reaction, emoji))
        return self._finding(failed) if failed else WORKS

    async def clear(self) -> Finding:
        """Remove all that was posted, newest first. Gives the first failure. Safe to repeat."""
        failures = [await self._delete(message) for message in self._posted[::-1]]
        for send in list(self._unanswered):
            found = await self._send(send)
            failures.append(found if isinstance(found, Failed) else await self._delete(found.id))
        left = (self._finding(each) for each in failures if each and each.kind not in _GONE)
        return next(left, WORKS)

    async def _delete(self, message: int) -> Failed | None:
        failed = await self._call(self._there.get_partial_message(message).delete)
        if not failed or failed.kind in _GONE:
            self._posted.remove(message)
        return failed

    async def _post(self, send: _Send) -> discord.Message | Finding:
        if self._channel is None:
            opened = await self._call(partial(self._client.create_dm, discord.Object(self.user)))
            if isinstance(opened, Failed):
                return self._finding(opened)
            self._channel = opened.id
        self._unanswered.append(send)
        sent = await self._send(send)
        return self._finding(sent) if isinstance(sent, Failed) else sent

    async def _send(self, send: _Send) -> discord.Message | Failed:
        self._cover()
        sent = await _twice(send)
        self._cover()
        if not is_worth_retrying(sent):
            self._unanswered.remove(send)
        if not isinstance(sent, Failed):
            self._posted.append(sent.id)
        return sent

    def _carrying(self, shown: Card, write: _Write) -> _Send:
        if attachments.are_among([shown]):
            return partial(attempt_upload, write, [shown], lambda: True)
        return lambda: attempt(write([shown], []), self._lane)

    async def _call(self, call: Callable[[], Awaitable[T]]) -> T | Failed:
        return await _twice(lambda: attempt(call(), self._lane))

    def _finding(self, failed: Failed) -> Finding:
        return Finding("failed", failed.detail, self._cause(failed.kind))

    def _cause(self, kind: Failure) -> Cause:
        if kind is Failure.TEMPORARY:
            return "unanswered"
        if kind is Failure.START_OVER:
            return "vanished"
        if (for_files := cause_for_files(kind)) != "file":
            return for_files
        if self._is_dm and kind in (Failure.FORBIDDEN, Failure.NO_CHANNEL):
            return "closed"
        if kind is Failure.NO_ACCESS and self._channel:
            kind = why_no_access(self._client, self._channel)
        return cause_of(kind)

    def _cover(self) -> None:
        """So that the outbox adds nothing to a message that is no longer the last."""
        if self._is_dm:
            self._views[self._there.id].cover()

    @property
    def _there(self) -> discord.PartialMessageable:
        assert self._channel
        return self._client.get_partial_messageable(self._channel)


async def _twice(call: Callable[[], Awaitable[T]]) -> T:
    """A game would try again too, so one hiccup is no failure."""
    result = await call()
    return await call() if is_worth_retrying(result) else result
