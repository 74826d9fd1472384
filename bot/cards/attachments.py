"""Cards with pictures or files: how they look until those arrive, and those by themselves."""

import zlib
from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.card import Card, Image, Part
from bot.cards.text import small
from rules.base.text import clip

_PICTURE = "🖼️"
_LONGEST_LABEL = 150


def are_among(cards: Sequence[Card]) -> bool:
    """Asked of every message, and most have none, so it is quick."""
    return any(card.files or Image in map(type, card.parts) for card in cards)


def names(cards: Sequence[Card]) -> tuple[str, ...]:
    """What they carry. Equal names mean that nothing need be uploaded again."""
    if not are_among(cards):
        return ()
    pictures = [image.filename for card in cards for image in card.images]
    files = [f"{file.name} {zlib.crc32(file.content)}" for card in cards for file in card.files]
    return tuple(sorted({*pictures, *files}))


def size(cards: Sequence[Card]) -> int:
    """Known before the pictures are fetched. A file that is yet to be written counts nothing."""
    pictures = sum(image.picture.size for card in cards for image in card.images)
    return pictures + sum(len(file.content) for card in cards for file in card.files)


def called(cards: Sequence[Card]) -> str:
    return "picture" if any(card.images for card in cards) else "file"


def stand_ins(cards: Sequence[Card], *, refused: bool = False) -> list[Card]:
    """The words stay true if the picture has to come as a message of its own."""
    if not are_among(cards):
        return list(cards)
    fate = "could not be sent" if refused else "follows"
    shared_fate = fate if refused else "follow"

    def bare(card: Card) -> Card:
        # Only the first is explained, as a full card has little room to grow.
        told = f"The pictures {shared_fate}." if card.images[1:] else f"The picture {fate}."
        lines = iter([small(told)])
        parts: list[Part] = [
            next(lines, _PICTURE) if isinstance(part, Image) else part for part in card.parts
        ]
        parts += [small(f"The file {fate}.")] if card.files else []
        return replace(card, parts=tuple(parts), files=())

    return [bare(card) if card.images or card.files else card for card in cards]


def alone(cards: Sequence[Card], heading: str = "") -> list[Card]:
    return [
        Card((*filter(None, [heading]), *card.images), card.colour, files=card.files)
        for card in cards
        if card.images or card.files
    ]


def belonging_to(guild: int | None, channel: int, message: int) -> str:
    """Other messages may have come between. With no `guild`, it is in a DM."""
    link = f"[this card](https://discord.com/channels/{guild or '@me'}/{channel}/{message})"
    return small(f"Goes with {link}" if guild else f"🔒 In private, with {link}")


def labelled(cards: Sequence[Card]) -> str:
    """A private reply cannot be linked to, so its first line stands for it."""
    first = next((part for card in cards for part in card.parts if isinstance(part, str)), "")
    return small("Goes with: " + clip(first.partition("\n")[0].lstrip("-# "), _LONGEST_LABEL))
