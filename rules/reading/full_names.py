"""The parts of a citizen's name, `Vic-B-ZAP-4`, and the name in a Discord nickname, `[EU] Tom`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from rules.base.values import CLEARANCES, Clearance
from rules.reading.names import fold

CLEARANCE_LETTERS: dict[str, Clearance] = {
    **{name[0]: name for name in CLEARANCES},
    "IR": "Infrared",
    "UV": "Ultraviolet",
}
CLEARANCE_SPELLINGS = {**CLEARANCE_LETTERS, **{name.upper(): name for name in CLEARANCES}}
_DASH = " ?[-\u2010-\u2014] ?"
_SPELT_OUT = "|".join(CLEARANCES)
SUFFIX = re.compile(
    rf"(?i:{_DASH}(?P<clearance>IR|UV|[ROYGBIVU]|(?:{_SPELT_OUT})(?=-(?-i:[A-Z]{{3}})))"
    rf"(?:{_DASH}(?P<sector>[^\W\d_]{{3}})(?![^\W\d])|\b)"
    rf"|(?-i:-(?P<infrared>[A-Z]{{3}})\b))(?:(?(sector)(?:{_DASH})?|{_DASH})(?P<clone>[1-9][0-9]?)\b)?"
)
_LONGEST_SUFFIX = len(" - Ultraviolet - ZAP - 99")
_LONGEST_REMEMBERED = 100
_HYPHENATED = re.compile(
    r"(?<![\w-])[^\W\d_][\w'\u2019]{0,19}(?:[-\u2010\u2011\u2013]\w{1,20}){2,4}"
)
_TAG = regex.compile(r"\p{Ps}[^\p{Ps}\p{Pe}]*\p{Pe}|<[^<>]*>")
_SEPARATOR = regex.compile(r"[|/,·•]")
_CORE = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}])?[\p{M}--\p{Variation_Selector}]*", regex.V1)
TITLES = {
    "dr", "mr", "mrs", "ms", "mx", "miss", "prof", "sir", "dame", "lord", "lady", "capt", "cpt",
    "captain", "sgt", "lt", "citizen", "the", "gm", "dm",
}  # fmt: skip


class FullName(NamedTuple):
    name: str
    clearance: Clearance | None = None
    sector: str = ""
    clone: int | None = None


def split_name(typed: str) -> FullName:
    """An Infrared has no letter, as in `Pat-KEY-1`. Any other name is left whole."""
    return _split_before(typed) if len(typed) <= _LONGEST_REMEMBERED else _split(typed)


def _split(typed: str) -> FullName:
    text = re.sub(r"(?<=-[0-9])\.$", "", typed.strip())  # A phone's full stop.
    for start in range(max(1, len(text) - _LONGEST_SUFFIX), len(text)):
        found = SUFFIX.fullmatch(text, start)
        if found and (found["sector"] or found["infrared"] or _is_plainly_a_letter(found)):
            clearance = CLEARANCE_SPELLINGS[(found["clearance"] or "IR").upper()]
            sector = (found["sector"] or found["infrared"] or "").upper()
            clone = int(found["clone"]) if found["clone"] else None
            return FullName(text[:start], clearance, sector, clone)
    return FullName(typed.strip())


_split_before = lru_cache(maxsize=4096)(_split)
"""One page card compares each order's name with each player's, several times."""


def full_names_in(prose: str) -> Iterator[tuple[int, str]]:
    """Each with its place. `Anti-PLC` and `Pick-u-pal` are none."""
    for found in _HYPHENATED.finditer(prose):
        name = re.sub("[\u2010\u2011\u2013]", "-", found[0])
        full = split_name(name)
        is_plain = full.clone or (full.clearance != "Infrared" and name.endswith(full.sector))
        if full.sector and is_plain and name[0].isupper():
            yield found.start(), name


def _is_plainly_a_letter(suffix: re.Match[str]) -> bool:
    """`Sue-G`, but neither `Unit-b` nor `Bot-R-2`."""
    return suffix["clearance"].isupper() and not suffix["clone"]


def name_in_nickname(nickname: str) -> FullName:
    """The first word that is no tag, ornament or title. With no such word, the name is empty."""
    text = unicodedata.normalize("NFKC", nickname)
    for version in (_TAG.sub("|", text), text):
        parts = [split_name(_core(part)) for part in _SEPARATOR.split(version)]
        # `Sam | Eva-R-EST-1` is a person and then a character.
        parts.sort(key=lambda part: not part.sector)
        words = [(_core(word), part) for part in parts for word in part.name.split()]
        words = [(word, part) for word, part in words if fold(word)]
        words.sort(key=lambda found: fold(found[0]) in TITLES or found[0].isdigit())
        if words:
            return words[0][1]._replace(name=words[0][0])
    return FullName("")


def _core(text: str) -> str:
    found = _CORE.search(text)
    return found[0] if found else ""
