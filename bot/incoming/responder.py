"""The calls that answer one interaction. Which of Discord's is right depends on those before."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from bot.components import NO_PINGS
from bot.outgoing.calls import with_retries
from bot.outgoing.outcomes import NETWORK_ERRORS, is_temporary
from rules.base.values import T

_ALREADY_ANSWERED = 40060
_EXPIRED = (10015, 10062)


class Sent(NamedTuple):
    id: int
    edit: Callable[..., Awaitable[object]]
    """It takes discord.py's keywords."""
    delete: Callable[[], Awaitable[object]]


def is_refusal(error: Exception | None) -> bool:
    """Whether the interaction may yet take something else."""
    if not isinstance(error, discord.HTTPException):
        return False
    return not is_temporary(error) and error.code not in _EXPIRED


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.has_responded = False
        self.is_thinking = False
        """A deferral's message is there, and has yet to be filled."""
        self._may_have_responded = False

    async def attempt(self, call: Callable[[], Awaitable[object]]) -> Exception | None:
        error = await with_retries(call)
        self._may_have_responded |= error is not None and is_temporary(error)
        return error

    async def _first(self, call: Awaitable[T]) -> T | None:
        """Gives None if an earlier try of this very call arrived after all."""
        try:
            response = await call
        except discord.HTTPException as error:
            self.has_responded = error.code == _ALREADY_ANSWERED
            if self._may_have_responded or not self.has_responded:
                raise
            return None
        self.has_responded = True
        return response

    async def defer(self, *, thinking: bool) -> None:
        """Without `thinking`, a later edit lands on the message that was pressed."""
        await self._first(self._interaction.response.defer(ephemeral=True, thinking=thinking))
        self.is_thinking = thinking

    async def open(self, form: discord.ui.Modal) -> None:
        await self._first(self._interaction.response.send_modal(form))

    async def update(self, **parts: Any) -> Sent:
        """Edit the message that was pressed."""
        interaction = self._interaction
        assert interaction.message
        if self.has_responded:
            await interaction.edit_original_response(**parts, allowed_mentions=NO_PINGS)
        else:
            await self._first(interaction.response.edit_message(**parts, allowed_mentions=NO_PINGS))
        return self._original(interaction.message.id)

    async def send(self, *, public: bool = False, **parts: Any) -> Sent:
        """A new message. Only a first response can be public."""
        interaction = self._interaction
        parts["allowed_mentions"] = NO_PINGS
        if self.is_thinking:
            filled = await interaction.edit_original_response(**parts)
            self.is_thinking = False
            return self._original(filled.id)
        if self.has_responded:
            sent = await interaction.followup.send(**parts, ephemeral=True, wait=True)
            return Sent(sent.id, sent.edit, sent.delete)
        first = interaction.response.send_message(**parts, ephemeral=not public)
        response = await self._first(first)
        made = response.message_id if response else await self._find_original()
        return self._original(made or interaction.id)

    def _original(self, message: int) -> Sent:
        asked = self._interaction
        return Sent(message, asked.edit_original_response, asked.delete_original_response)

    async def _find_original(self) -> int | None:
        with suppress(discord.HTTPException, *NETWORK_ERRORS):
            return (await self._interaction.original_response()).id
        return None
