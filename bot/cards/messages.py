"""Fitting cards into messages: several in one, or one over several. Nothing is cut."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.cards.attachments import are_among, stand_ins
from bot.cards.card import (
    CARD_CHARACTERS,
    MERGED_CHARACTERS,
    MERGED_COMPONENTS,
    MESSAGE_CHARACTERS,
    MESSAGE_COMPONENTS,
    Card,
    Divider,
    Part,
    fits,
    of_entry,
)
from bot.cards.text import plain, small
from rules.base.text import clip, length
from rules.kernel.events import Entry

CONTINUED = small("Continued below.")
_LONGEST_LINE, _PLAIN_CHARACTERS = 1500, 1990
_MOST_SCANNED, _SCANNED_CHARACTERS, _SCANNED_COMPONENTS = 6, 1600, 32
"""Well short of Discord's limits, as any of the cards may be edited later."""
_OPEN_QUOTE = ">>> "
_BLOCK = re.compile(r"^(>|#+ |- |↩️|✅|❌)", re.MULTILINE)
"""A quotation, heading, list, correction or result, which needs a box of its own."""


def how_many_merge(entries: Sequence[Entry]) -> int:
    """How many of the first entries can share one message, with room left for later edits."""
    merged: list[Card] = []
    for count, entry in enumerate(entries if len(entries) > 1 else ()):
        card = of_entry(entry)
        merged = joined([*merged, card])
        if _stands_alone(card) or not fits(merged, MERGED_CHARACTERS, MERGED_COMPONENTS):
            return max(1, count)
    return len(entries)


def may_share(entries: Sequence[Entry]) -> bool:
    """Whether these can stand in one message that grows, and are few enough to scan.

    All are settled, except that a decision may follow those of its own kind.
    """
    is_one_kind = len({type(entry.event) for entry in entries}) == 1
    must_be_settled = entries[:-1] if is_one_kind else entries
    if len(entries) > _MOST_SCANNED or not all(map(_is_settled, must_be_settled)):
        return False
    shown = [of_entry(entry) for entry in entries]
    if any(map(_stands_alone, shown)):
        return False
    return fits(shown, _SCANNED_CHARACTERS, _SCANNED_COMPONENTS)


def _stands_alone(card: Card) -> bool:
    return card.alone or are_among([card])


def _is_settled(entry: Entry) -> bool:
    return entry.event.brief and (entry.struck or not entry.event.waiting)


def is_routine(entry: Entry) -> bool:
    """Whether it needs no message of its own."""
    return entry.event.brief and not entry.event.is_notable


def joined(shown: Iterable[Card]) -> list[Card]:
    """Runs of short notices in one colour, as one card: twelve deaths need no twelve boxes."""
    cards: list[Card] = []
    for card in shown:
        if (
            cards
            and _is_notice(card)
            and _is_notice(last := cards[-1])
            and last.colour == card.colour
        ):
            cards[-1] = replace(last, parts=(f"{last.parts[0]}\n{card.parts[0]}",))
        else:
            cards.append(card)
    return cards


def _is_notice(card: Card) -> bool:
    first, *rest = card.parts
    return isinstance(first, str) and not (rest or card.files or _BLOCK.search(first))


def postmark(title: str) -> Card:
    """Under a DM, to say which game it is from."""
    return Card((small(plain(f"Game: {clip(title, 100)}")),), colour=None, notify=False)


def as_messages(cards: Sequence[Card]) -> list[list[Card]]:
    whole = [replace(card.whole, files=card.files) if card.whole else card for card in cards]
    if _fits_either_way(whole, MESSAGE_CHARACTERS, MESSAGE_COMPONENTS):
        return [whole]
    messages: list[list[Card]] = [[]]
    for piece in (piece for card in whole for piece in _pieces(card)):
        if messages[-1] and not _has_room([*messages[-1], piece]):
            messages[-1].append(Card((CONTINUED,), colour=None))
            messages.append([])
        messages[-1].append(piece)
    return messages


def _has_room(cards: list[Card]) -> bool:
    return _fits_either_way(cards, CARD_CHARACTERS, MERGED_COMPONENTS)


def _fits_either_way(cards: list[Card], characters: int, components: int) -> bool:
    """With their pictures and files, and with the lines that stand in for those."""
    if are_among(cards) and not fits(stand_ins(cards, refused=True)):
        return False
    return fits(cards, characters, components)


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


def as_plain_text(heading: str, cards: Sequence[Card]) -> list[str]:
    """Their words alone, as messages that are not cards."""
    texts = [part for card in cards for part in card.parts if isinstance(part, str)]
    return list(_paragraphs("\n\n".join([heading, *map(_closed, texts)]), _PLAIN_CHARACTERS))


def _closed(text: str) -> str:
    """An open quotation would run on into the texts after it, so each line gets its own mark."""
    before, opening, quoted = f"\n{text}".partition(f"\n{_OPEN_QUOTE}")
    lines = [f"> {line}" for line in quoted.split("\n")] if opening else []
    return "\n".join([before, *lines])[1:]


def _paragraphs(text: str, most: int = CARD_CHARACTERS) -> Iterator[str]:
    """Each as long as a message allows, broken between lines or else between words."""
    held = ""
    for line in text.split("\n"):
        for bit in textwrap.wrap(line, _LONGEST_LINE, break_on_hyphens=False) or [""]:
            if length(held) + length(bit) >= most:
                yield held
                held = _OPEN_QUOTE + bit if f"\n{_OPEN_QUOTE}" in f"\n{held}" else bit
            else:
                held = f"{held}\n{bit}" if held else bit
    if held.strip():
        yield held
