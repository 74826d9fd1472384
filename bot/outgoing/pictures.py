"""Fetching the pictures on cards and writing their files, just before the cards are sent."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.base.long_work import in_thread
from bot.cards.card import Card, File, Image, Part
from bot.cards.text import small
from bot.files.picture_metadata import without_metadata
from bot.store.games import Games
from rules.kernel.shelf import StoredFile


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
