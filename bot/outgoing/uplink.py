"""Uploading a message's pictures and files, once its text is there. They take turns on the line."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from io import BytesIO
from typing import Protocol, cast

import discord

from bot import components
from bot.base import clock, timeouts
from bot.base.long_work import LongWork
from bot.cards import attachments
from bot.cards.card import Card
from bot.outgoing import pictures
from bot.outgoing.outcomes import NETWORK_ERRORS, Failed, Failure, failure_of_upload, is_temporary
from bot.store.games import Games
from bot.store.outbox import FilesSent, Posted
from rules.base.values import HOUR, T

_AT_ONCE = 2
"""More would crowd out text on a slow line. With one, a call that hangs would stop them all."""
_NO_LARGER_THAN_TEXT = _PIECE = 2**15
_TRY_EDITS_AGAIN_AFTER = HOUR


class Destination(Protocol):
    """The message that waits for them."""

    game: str

    def wants(self, names: tuple[str, ...]) -> bool:
        """False once it shows something else, as after an undo or a turn of the page."""

    async def edit(self, cards: Sequence[Card], files: list[discord.File]) -> object: ...

    async def post_below(self, cards: Sequence[Card], files: list[discord.File]) -> Posted: ...


class Uplink:
    def __init__(self, games: Games | None = None) -> None:
        """Without `games`, cards must come with their pictures' content."""
        self._games = games
        self._turns = LongWork(_AT_ONCE)
        self._edit_refused_at: dict[tuple[type, str], int] = {}

    def turn(
        self, game: str, cards: Sequence[Card], *, asked_for: bool
    ) -> AbstractAsyncContextManager[None]:
        """A game has two places in the queue, so that a page does not wait for a handout's copies.

        Pictures are fetched only within a turn, so a long queue takes no memory.
        """
        is_large = attachments.size(cards) > _NO_LARGER_THAN_TEXT
        return self._turns.slot((game, asked_for)) if is_large else nullcontext()

    async def upload(self, cards: Sequence[Card], to: Destination) -> FilesSent | Failed:
        """By an edit or, as Discord is reported to refuse that at times, as a new message.

        It fails with START_OVER if the message is gone, or no longer wants them.
        """
        whole = await pictures.loaded(self._games, to.game, cards) if self._games else cards
        names, way = attachments.names(cards), (type(to), attachments.called(cards))
        is_lost, is_wanted = not attachments.names(whole), partial(to.wants, names)
        failed = None
        if is_lost or clock.now() - self._edit_refused_at.get(way, 0) > _TRY_EDITS_AGAIN_AFTER:
            failed = await attempt_upload(to.edit, whole, is_wanted)
            if not isinstance(failed, Failed):
                return FilesSent(names)
            if is_lost or failed.kind is not Failure.REJECTED:
                return failed
        below = await attempt_upload(to.post_below, whole, is_wanted, insist=True)
        if isinstance(below, Failed):
            return below
        if failed:
            self._edit_refused_at[way] = clock.now()
        return FilesSent(names, apart=below)


class _Withdrawable(BytesIO):
    """Breaks off its own upload. To cancel the call instead could leave discord.py blocked."""

    def __init__(self, content: bytes, is_wanted: Callable[[], bool]) -> None:
        super().__init__(content)
        self._size, self._is_wanted = len(content), is_wanted

    @property
    def has_gone(self) -> bool:
        return self.tell() == self._size

    def read(self, size: int | None = -1, /) -> bytes:
        if not (self.has_gone or self._is_wanted()):
            raise ConnectionAbortedError
        return super().read(size and min(size, _PIECE))


async def attempt_upload(
    send: Callable[[Sequence[Card], list[discord.File]], Awaitable[T]],
    cards: Sequence[Card],
    is_wanted: Callable[[], bool],
    *,
    insist: bool = False,
) -> T | Failed:
    """With `insist`, a call that may have arrived is made again, wanted or not.

    Discord then answers with the message that it made, which could not otherwise be taken back.
    """
    files = components.files(cards, partial(_Withdrawable, is_wanted=is_wanted))
    try:
        async with timeouts.for_each_request(components.upload_size(cards)):
            return await send(cards, files)
    except (discord.HTTPException, *NETWORK_ERRORS) as error:
        has_gone = all(cast("_Withdrawable", file.fp).has_gone for file in files)
        if not (insist and has_gone and is_temporary(error)):
            return failure_of_upload(error) if is_wanted() else Failed(Failure.START_OVER)
    finally:
        for file in files:
            file.close()
            file.fp.close()  # discord.py leaves it in a cycle, which would keep its megabytes.
    return await attempt_upload(send, cards, lambda: True)
