"""The calls that put a message in a channel or a DM. `/game check` tries these very ones."""

from collections.abc import Iterable, Sequence

import discord
from discord.utils import MISSING

from bot import components
from bot.cards.card import Card
from bot.components import NO_PINGS


async def post_cards(
    place: discord.PartialMessageable,
    cards: Sequence[Card],
    game: str,
    nonce: str,
    files: Sequence[discord.File] = (),
) -> discord.Message:
    view = components.Layout(cards, game)
    return await place.send(
        view=view, files=files or MISSING, silent=True, nonce=nonce, allowed_mentions=NO_PINGS
    )


async def post_push_text(
    place: discord.PartialMessageable,
    text: str,
    nonce: str,
    pinged: Iterable[int],
    *,
    silent: bool = False,
) -> discord.Message:
    return await place.send(text, silent=silent, nonce=nonce, allowed_mentions=_pings(pinged))


async def edit_into(
    message: discord.PartialMessage,
    cards: Sequence[Card],
    game: str,
    files: Sequence[discord.File],
    pinged: Iterable[int] = (),
) -> discord.Message:
    view = components.Layout(cards, game)
    return await message.edit(
        content=None, view=view, attachments=files, allowed_mentions=_pings(pinged)
    )


def _pings(pinged: Iterable[int]) -> discord.AllowedMentions:
    users = [discord.Object(user) for user in pinged]
    return discord.AllowedMentions(users=users) if users else NO_PINGS
