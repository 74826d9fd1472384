"""A reply that is too long for one message, continued over several. Nothing is cut."""

import textwrap
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.cards.card import CARD_CHARACTERS, MERGED_COMPONENTS, Card, Divider, Part, fits
from bot.cards.text import small
from rules.base.text import length

CONTINUED = small("Continued below.")
_LONGEST_LINE = 1500
_OPEN_QUOTE = ">>> "


def as_messages(cards: Sequence[Card]) -> list[list[Card]]:
    whole = [replace(card.whole, files=card.files) if card.whole else card for card in cards]
    if fits(whole):
        return [whole]
    messages: list[list[Card]] = [[]]
    for piece in (piece for card in whole for piece in _pieces(card)):
        if messages[-1] and not _has_room([*messages[-1], piece]):
            messages[-1].append(Card((CONTINUED,), colour=None))
            messages.append([])
        messages[-1].append(piece)
    return messages


def _has_room(cards: list[Card]) -> bool:
    return fits(cards, CARD_CHARACTERS, MERGED_COMPONENTS)


def _pieces(card: Card) -> Iterator[Card]:
    parts: list[Part] = []
    for part in card.parts:
        for bit in _paragraphs(part) if isinstance(part, str) else [part]:
            if parts and not _has_room([replace(card, parts=(*parts, bit))]):
                yield replace(card, parts=tuple(parts), files=())
                parts = []
            if parts or not isinstance(bit, Divider):
                parts.append(bit)
    yield replace(card, parts=tuple(parts))


def _paragraphs(text: str) -> Iterator[str]:
    """Each as long as a message allows, broken between lines or else between words."""
    held = ""
    for line in text.split("\n"):
        for bit in textwrap.wrap(line, _LONGEST_LINE, break_on_hyphens=False) or [""]:
            if length(held) + length(bit) >= CARD_CHARACTERS:
                yield held
                held = _OPEN_QUOTE + bit if f"\n{_OPEN_QUOTE}" in f"\n{held}" else bit
            else:
                held = f"{held}\n{bit}" if held else bit
    if held.strip():
        yield held
