"""A card's pictures and files: fetching them for an upload, and showing it without one."""

from collections.abc import Sequence

import discord
from msgspec.structs import replace

from bot.base.long_work import in_thread
from bot.cards import attachments
from bot.cards.card import Card, File, Image, Part
from bot.cards.text import small
from bot.files.picture_metadata import without_metadata
from bot.store.games import Games
from bot.store.outbox import FilesSent
from rules.kernel.shelf import StoredFile


def as_things_stand(
    cards: Sequence[Card], sent: FilesSent | None
) -> tuple[Sequence[Card], Sequence[discord.File]]:
    """The cards, and the `attachments`, of an edit that uploads nothing."""
    if sent and sent.are_on_it:
        return cards, discord.utils.MISSING  # An edit keeps what it does not name.
    return attachments.stand_ins(cards, refused=bool(sent and sent.refused)), []


async def loaded(games: Games, game_id: str, shown: Sequence[Card]) -> list[Card]:
    async def with_content(part: Part) -> Part:
        if not isinstance(part, Image):
            return part
        content = await games.answer(game_id, StoredFile(part.picture.digest))
        if isinstance(content, bytes):
            return Image(
                part.picture, await in_thread(without_metadata, content, part.picture.type)
            )
        return small("This picture is no longer kept.")

    async def whole(card: Card) -> Card:
        parts = [await with_content(part) for part in card.parts]
        files = [await _written(file) for file in card.files]
        return replace(card, parts=tuple(parts), files=tuple(files))

    return [await whole(card) if card.needs_loading else card for card in shown]


async def _written(file: File) -> File:
    return File(file.name, await in_thread(file.write)) if file.write else file
