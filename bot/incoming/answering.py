"""Answering one interaction: in private, in time, and once."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot import components
from bot.base import faults, timeouts
from bot.cards import card
from bot.cards.card import NEW_MESSAGE, PUBLIC, Card
from bot.cards.messages import as_messages
from bot.outgoing.outcomes import NETWORK_ERRORS, is_temporary
from rules.base.replies import Form, Receipt

_DEFER_AFTER = 1.5
_QUICK_UPLOAD = 2**20
_RETRY_AFTER = (0.2, 0.6)
_ALREADY_ANSWERED = 40060
_FLEETING_FOR = 15
_removals: set[asyncio.Task[None]] = set()


async def with_retries(send: Callable[[], Awaitable[object]], upload: int = 0) -> Exception | None:
    """For a reply that somebody is waiting for. Gives the error at which it gave up, if it did."""
    for pause in (*_RETRY_AFTER, None):
        try:
            async with timeouts.for_each_request(upload):
                await send()
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            if pause is None or not is_temporary(error):
                return error
            await asyncio.sleep(pause)
        else:
            break
    return None


class Answer:
    """Defers by itself if the work is slow. Discord gives the first response three seconds."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.from_menu = False
        """Whether a menu led here. Discord ignores a repeated choice until it is redrawn."""
        self.leaves_a_message = False
        self._redrawn = False
        self._upload = 0
        self._deferral: asyncio.Task[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(_DEFER_AFTER, self._start_deferring)

    def _start_deferring(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Without `thinking`, the later edit would land on the public card that was pressed.
        with suppress(discord.HTTPException, *NETWORK_ERRORS):
            async with timeouts.for_each_request():
                await self._interaction.response.defer(ephemeral=True, thinking=True)

    async def give(self, content: Sequence[Card] | Form, game: str, origin: str) -> bool:
        """Gives whether Discord accepted it. With no cards, a press is only acknowledged."""
        self._alarm.cancel()
        self._upload = 0 if isinstance(content, Form) else components.upload_size(content)
        if not self._deferral and self._upload > _QUICK_UPLOAD:
            self._start_deferring()  # The upload itself may take the three seconds.
        if self._deferral:
            await self._deferral
        self.leaves_a_message = bool(self._deferral or (content and not isinstance(content, Form)))
        if isinstance(content, Form):
            return await self._with_retries(partial(self._send, content, game, origin))
        first, *rest = as_messages(content)
        taken = await self._with_retries(partial(self._send, first, game, origin))
        for more in rest if taken else ():
            await self._with_retries(partial(self._follow_up, more, game))
        is_fleeting = content and all(each.fleeting for each in content)
        if taken and is_fleeting and not (rest or self._redrawn):
            asyncio.get_running_loop().call_later(_FLEETING_FOR, self._start_removing)
            self.leaves_a_message = False
        return taken

    def _start_removing(self) -> None:
        task = asyncio.create_task(self._remove())
        _removals.add(task)
        task.add_done_callback(_removals.discard)

    async def _remove(self) -> None:
        # A bot that has been closed meanwhile has no session, and the receipt simply stays.
        with suppress(discord.HTTPException, *NETWORK_ERRORS):
            if not self._interaction.client.is_closed():
                await self._interaction.delete_original_response()

    async def _with_retries(self, send: Callable[[], Awaitable[None]]) -> bool:
        error = await with_retries(send, self._upload)
        if getattr(error, "code", 0) == _ALREADY_ANSWERED:
            return self._deferral is None  # An earlier try arrived after all.
        if error:
            faults.log.warning("A reply was lost: %s", faults.describe(error))
        return error is None

    def _spent_menu(self) -> discord.ui.LayoutView | None:
        """The private reply whose menu was used, as it stands. The outbox redraws a DM."""
        source = self._interaction.message
        if not (self.from_menu and source and source.flags.ephemeral):
            return None
        view = discord.ui.LayoutView.from_message(source, timeout=None)
        view.stop()
        return view

    async def _follow_up(self, content: Sequence[Card], game: str) -> None:
        if content:
            await self._interaction.followup.send(
                view=components.Layout(content, game),
                files=components.files(content) or discord.utils.MISSING,
                ephemeral=True,
                allowed_mentions=components.NO_PINGS,
            )

    async def _send(self, content: Sequence[Card] | Form, game: str, origin: str) -> None:
        response = self._interaction.response
        if self._redrawn:
            assert not isinstance(content, Form)
            await self._follow_up(content, game)
        elif response.is_done():
            if isinstance(content, Form):
                content = [card.render(Receipt("That took too long to open a form. Try again."))]
            content = content or [card.render(Receipt("Done."))]
            await self._interaction.edit_original_response(
                view=components.Layout(content, game),
                attachments=components.files(content),
                allowed_mentions=components.NO_PINGS,
            )
        elif isinstance(content, Form):
            await response.send_modal(
                components.Modal(content, game, origin, from_menu=self.from_menu)
            )
            if menu := self._spent_menu():
                # In case they close the form. Discord's documentation does not promise this edit.
                with suppress(discord.HTTPException, *NETWORK_ERRORS):
                    await self._interaction.edit_original_response(
                        view=menu, allowed_mentions=components.NO_PINGS
                    )
        elif (not content or origin == NEW_MESSAGE) and (menu := self._spent_menu()):
            await response.edit_message(view=menu, allowed_mentions=components.NO_PINGS)
            self._redrawn = True
            await self._follow_up(content, game)
        elif not content:
            await response.defer()
        elif origin not in (NEW_MESSAGE, PUBLIC):
            view = components.Layout(content, game)
            await response.edit_message(
                view=view,
                attachments=components.files(content),
                allowed_mentions=components.NO_PINGS,
            )
        else:
            await response.send_message(
                view=components.Layout(content, game),
                files=components.files(content) or discord.utils.MISSING,
                ephemeral=origin != PUBLIC,
                allowed_mentions=components.NO_PINGS,
            )
