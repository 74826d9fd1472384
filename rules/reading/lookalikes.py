"""Whether two names look the same, by Unicode's data on confusable characters (UTS #39)."""

import unicodedata
from functools import cache, lru_cache

from confusable_homoglyphs.confusables import confusables_data

from rules.reading.names import fold, visible


def look_alike(first: str, second: str) -> bool:
    return any(a == b for a, b in zip(_looks(first), _looks(second), strict=True))


@lru_cache(maxsize=1024)
def _looks(name: str) -> tuple[str, ...]:
    """One form for each letter case. Mixing them would match Ian with Lan, as I looks like l."""
    shown = " ".join(visible(name).split())
    cases = (shown, shown.upper(), fold(shown))
    return tuple(visible(case.translate(_prototypes())) for case in cases)


@cache
def _prototypes() -> dict[int, str]:
    """One representative for each set of confusable characters, by code point."""
    twins = {
        _bare(text): [_bare(glyph["c"]) for glyph in glyphs]
        for text, glyphs in confusables_data.items()
    }

    def plainness(text: str) -> tuple[int, bool, str]:
        return -len(twins[text]), len(text) == 1, text

    return {
        ord(text): unicodedata.normalize("NFKD", min(text, *others, key=plainness))
        for text, others in twins.items()
        if len(text) == 1
    }


def _bare(text: str) -> str:
    """Without the direction marks that the library puts round right-to-left letters."""
    return text.strip("\u200e")
