"""Understanding names and numbers as people type them, and telling which names look alike."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import regex
from confusable_homoglyphs.confusables import confusables_data
from rapidfuzz import fuzz, process

from rules.base.replies import Refusal
from rules.base.values import T
from rules.reading import numbers

_LISTED = 12
_LONGEST_COMPARED = 400
"""Longer than any name. It bounds the work, and the size of the cache."""
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\N{BRAILLE PATTERN BLANK}]")
_SAME_KEY = str.maketrans({"\u2019": "'", "\u2018": "'", "\u2013": "-", "\u2212": "-", "_": " "})


def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, odd spaces or spelling variants."""
    return _folded(text[:_LONGEST_COMPARED])


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    letters = visible(text.translate(_SAME_KEY))
    return " ".join(letters.casefold().split()).replace("armor", "armour")


def visible(text: str) -> str:
    """The bare letters: no accents, and none of the characters that are drawn as nothing."""
    letters = _INVISIBLE.sub("", unicodedata.normalize("NFKD", text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def clean_text(text: str, limit: int, what: str, *, lines: bool = False) -> str:
    """Typed text without control characters, refused if it is too long."""
    if len(text.strip()) > limit:
        raise Refusal(f"{what} may be at most {limit:,} characters long.")
    # Direction overrides could make one person's text rearrange the card around it.
    text = re.sub(r"[\x00-\x08\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "", text)
    return "\n".join(text.strip().splitlines()) if lines else " ".join(text.split())


def quoted(typed: str) -> str:
    return f"“{typed[:40]}…”" if len(typed) > 40 else f"“{typed}”"


def listed(names: Iterable[object]) -> str:
    shown = [str(name) for name in names]
    more = f" and {len(shown) - _LISTED} more" if len(shown) > _LISTED else ""
    return ", ".join(shown[:_LISTED]) + more


def closest(typed: str, names: Iterable[str]) -> str | None:
    best = process.extractOne(typed, list(names), scorer=fuzz.ratio, processor=fold)
    return best[0] if best and best[1] >= 65 else None


def exact(typed: str, names: Iterable[str]) -> str | None:
    wanted = fold(typed)
    return next((name for name in names if fold(name) == wanted), None)


def candidates(typed: str, items: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """The items with exactly that name or, failing that, with a name that begins so."""
    wanted = fold(typed)
    if not wanted:
        return []
    known = [(item, [fold(name) for name in names(item)]) for item in items]
    return [item for item, folded in known if wanted in folded] or [
        item for item, folded in known if any(name.startswith(wanted) for name in folded)
    ]


def only(typed: str, found: list[T], known: Iterable[str], what: str) -> T:
    """The one candidate, or a refusal that helps the next try."""
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quoted(typed)} could be {listed(found)}. Type more of the name.")
    names = list(known)
    if guess := closest(typed, names):
        hint = f"Did you mean {guess}?"
    else:
        hint = f"Choose from {listed(names)}." if names else "There are none yet."
    raise Refusal(f"No {what} matches {quoted(typed)}. {hint}")


def choose(typed: str, names: Iterable[T], what: str) -> T:
    """The one name that was meant, also by a later word of it: pistol for Laser pistol."""
    known = list(names)
    for name in known:
        if name == typed:
            return name
    found = candidates(typed, known, lambda name: [str(name)]) or candidates(
        typed, known, lambda name: str(name).split()[1:]
    )
    return only(typed, found, map(str, known), what)


def within(number: int, low: int, high: int, what: str) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}.")
    return number


def whole_number(typed: str, low: int, high: int, what: str) -> int:
    if (number := numbers.read_whole(typed)) is None:
        advice = numbers.advice(typed)
        raise Refusal(f"{what} must be a whole number from {low:,} to {high:,}.{advice}")
    return within(number, low, high, what)


def adjusted(typed: str, now: int, low: int, high: int, what: str) -> int:
    """`12` is the new value, and `+2` or `-2` changes the present one."""
    change = numbers.read_whole(typed)
    if change is None or not numbers.is_signed(typed):
        return whole_number(typed, low, high, what)
    if not low <= now + change <= high:
        raise Refusal(
            f"{what} must be from {low:,} to {high:,}. It is {now:,}, so {change:+,} would make "
            f"it {now + change:,}."
        )
    return now + change


def name_hash(name: str) -> str:
    """Eight characters that stand for a name, whatever its case and accents."""
    return hashlib.blake2s(fold(name).encode(), digest_size=4).hexdigest()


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
