"""The name in a Discord nickname: `🌸 Lina 🌸`, `[EU] Tom`, `Dr. Nolan`, `Eva-R-EST-1`."""

import unicodedata

import regex

from rules.reading.full_names import FullName, split_name
from rules.reading.names import fold

_TAG = regex.compile(r"\p{Ps}[^\p{Ps}\p{Pe}]*\p{Pe}|<[^<>]*>")
_SEPARATOR = regex.compile(r"[|/,·•]")
_CORE = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}])?[\p{M}--\p{Variation_Selector}]*", regex.V1)
_TITLES = {
    "dr", "mr", "mrs", "ms", "mx", "miss", "prof", "sir", "dame", "lord", "lady", "capt", "cpt",
    "captain", "sgt", "lt", "citizen", "the", "gm", "dm",
}  # fmt: skip


def name_in_nickname(nickname: str) -> FullName:
    """The first word that is no tag, ornament or title. With no such word, the name is empty."""
    text = unicodedata.normalize("NFKC", nickname)
    for version in (_TAG.sub("|", text), text):
        parts = [split_name(_core(part)) for part in _SEPARATOR.split(version)]
        # `Sam | Eva-R-EST-1` is a person and then a character.
        parts.sort(key=lambda part: not part.sector)
        words = [(_core(word), part) for part in parts for word in part.name.split()]
        words = [(word, part) for word, part in words if fold(word)]
        words.sort(key=lambda found: fold(found[0]) in _TITLES or found[0].isdigit())
        if words:
            return words[0][1]._replace(name=words[0][0])
    return FullName("")


def _core(text: str) -> str:
    found = _CORE.search(text)
    return found[0] if found else ""
