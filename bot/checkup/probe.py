"""Every kind of call in one place. Five posts and three edits fit a channel's rate limit."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from io import BytesIO
from typing import Any

import discord

from bot import components
from bot.base import clock, faults
from bot.cards.admin import check_samples as samples
from bot.cards.card import COMPUTER, Card
from bot.checkup.place import Place
from bot.findings import WORKS, Call, Finding, Findings
from bot.store.chores import CHECK_MARK
from rules.base.values import SECOND, T

_LAST_CALL_AFTER = 25 * SECOND
"""What is left of the minute is for a call that hangs, and for clearing up."""
_UNANSWERED = Finding("failed", "no answer in time", "unanswered")
_ABOUT_ONE_MESSAGE = ("blocked", "automod", "unanswered", "bug")


class _Stopped(Exception):
    pass


class Probe:
    def __init__(self, place: Place) -> None:
        self._place = place
        self._found: dict[Call, Finding] = {}
        self._last_call_at = clock.now() + _LAST_CALL_AFTER

    @property
    def findings(self) -> Findings:
        """As they stand. Until the run has ended, nothing can be said to have been removed."""
        left = {Call.DELETE: _UNANSWERED} if self._place.has_posted else {}
        return left | self._found

    def stop(self) -> None:
        """Begin no further call, except to clear up."""
        self._last_call_at = 0

    async def run(self) -> None:
        with suppress(_Stopped):
            first = await self._first_card()
            await self._push_text()
            await self._post(Call.PICTURE, _with_picture(samples.plain_card("A picture")))
            await self._post(Call.FILE, samples.file_card())
            if first:
                await self._edit(
                    Call.PICTURE_BY_EDIT,
                    first,
                    _with_picture(samples.plain_card("A picture by an edit")),
                )
            # It fills several screens, so it is the last to come and the first to go.
            await self._post(Call.LARGEST, samples.largest_card())
        if self._place.has_posted:
            self._found[Call.DELETE] = await _guarded(self._place.clear)

    async def _first_card(self) -> int | None:
        if message := await self._post(Call.CARD, samples.plain_card("A card")):
            await self._edit(Call.EDIT, message, samples.plain_card("An edit"))
            await self._try(Call.REACTION, partial(self._place.react, message, CHECK_MARK))
        elif self._found[Call.CARD].cause not in _ABOUT_ONE_MESSAGE:
            raise _Stopped  # The place refuses everything, and Discord counts refusals.
        return message

    async def _push_text(self) -> None:
        user = self._place.user
        post = partial(self._place.post_text, samples.mention(user), silent=True)
        message = await self._try(Call.MENTION, post, partial(_mentions, user))
        if message:
            await self._edit(Call.PUSH_TO_CARD, message, samples.mention_card(user))

    async def _post(self, call: Call, shown: Card) -> int | None:
        return await self._try(call, partial(self._place.post_card, shown), partial(_shows, shown))

    async def _edit(self, call: Call, message: int, shown: Card) -> None:
        await self._try(call, partial(self._place.edit, message, shown), partial(_shows, shown))

    async def _try(
        self,
        call: Call,
        make: Callable[[], Awaitable[discord.Message | Finding]],
        is_right: Callable[[discord.Message], bool] = bool,
    ) -> int | None:
        """Gives the message, if Discord took it."""
        if clock.now() >= self._last_call_at:
            raise _Stopped
        self._found[call] = _UNANSWERED
        answer = await _guarded(make)
        if isinstance(answer, Finding):
            self._found[call] = answer
            return None
        altered = Finding("failed", "HTTP 200, with a part missing or changed", "altered")
        self._found[call] = WORKS if is_right(answer) else altered
        return answer.id


async def _guarded(make: Callable[[], Awaitable[T]]) -> T | Finding:
    """An answer that the library cannot read is a finding too, and the rest goes on."""
    try:
        return await make()
    except Exception as error:
        return Finding("failed", f"reference {faults.report('checking Discord', error)}", "bug")


def _mentions(user: int, message: discord.Message) -> bool:
    return [each.id for each in message.mentions] == [user]


def _shows(shown: Card, message: discord.Message) -> bool:
    """Whether Discord's copy has every part and every word, and no push text above them."""
    returned = [component.to_dict() for component in message.components]
    sent = components.message([shown], "")
    return not message.content and list(_outline(returned)) == list(_outline(sent))


def _outline(parts: Sequence[Any]) -> Iterator[tuple[int, str, int]]:
    for part in parts:
        yield part["type"], part.get("content", ""), len(part.get("items", ()))
        yield from _outline(part.get("components", ()))


def _with_picture(shown: Card) -> Card:
    return samples.with_picture(shown, _png())


@cache
def _png() -> bytes:
    """A few hundred bytes, so that the slowest line carries it."""
    from PIL import Image

    drawn = BytesIO()
    Image.new("RGB", (160, 40), f"#{COMPUTER:06x}").save(drawn, "png")
    return drawn.getvalue()
