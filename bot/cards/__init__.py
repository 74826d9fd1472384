"""How events and replies look. A renderer sees only what its reader may know."""

import importlib
import pkgutil
import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.cards.card import (
    MERGED_CHARACTERS,
    MERGED_COMPONENTS,
    Card,
    fits,
    of_entry,
)
from bot.cards.text import plain, small
from rules.base.text import clip
from rules.kernel.events import Entry

_BLOCK = re.compile(r"^(>|#+ |- |↩️|✅|❌)", re.MULTILINE)
"""A quotation, heading, list, correction or result, which needs a box of its own."""


def how_many_merge(entries: Sequence[Entry]) -> int:
    """How many of the first entries can share one message, with room left for later edits."""
    merged: list[Card] = []
    for count, entry in enumerate(entries if len(entries) > 1 else ()):
        card = of_entry(entry)
        merged = joined([*merged, card])
        if card.alone or not fits(merged, MERGED_CHARACTERS, MERGED_COMPONENTS):
            return max(1, count)
    return len(entries)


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


# Importing a module registers its renderers.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
