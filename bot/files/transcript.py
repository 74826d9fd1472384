"""Cards as plain text, for exports and the terminal."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from bot.cards.card import Card, of_entry
from bot.cards.debriefing.dossiers import mark_line
from rules.kernel.events import REPEAT, Entry, Mark

_MARKUP = re.compile(
    r"\\(.)|\*\*|`|^(?:-#|#{1,3}) |^>>(?=> )|\u200b|<t:([0-9]+):([RTf])>|<(/[a-z ]+):[0-9]+>",
    re.MULTILINE,
)
_TIMES = {"R": "at %H:%M:%S", "T": "%H:%M:%S UTC", "f": "%Y-%m-%d at %H:%M UTC"}


def timestamp(seconds: float, pattern: str = "%Y-%m-%d %H:%M:%S UTC") -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime(pattern)


def without_markup(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        if found[2]:
            return timestamp(int(found[2]), _TIMES[found[3]])
        return found[1] or found[4] or ""

    return _MARKUP.sub(plain, text).replace("\u00a0", " ")


def card_text(card: Card) -> str:
    return without_markup("\n".join(part for part in card.parts if isinstance(part, str)))


def entry_text(entry: Entry, readers: str) -> str:
    if isinstance(entry.event, Mark):
        readers = "dossier, undone" if entry.struck else "dossier"
        body = without_markup(mark_line(entry.event, named=True))
    else:
        body = card_text(of_entry(entry))
    # Indented, so that nothing typed can pass for the start of another entry.
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    return f"[{timestamp(entry.at / 1000)}] {readers}\n{lines}\n"


def latest_versions(newest_first: Iterable[Entry], seen: set[tuple[str, str]]) -> list[Entry]:
    """Each card once. `seen` carries over from one page of the journal to the next."""
    kept = []
    for entry in newest_first:
        if (entry.audience, entry.card) not in seen and not entry.card.endswith(REPEAT):
            kept.append(entry)
            seen.add((entry.audience, entry.card))
    return kept
