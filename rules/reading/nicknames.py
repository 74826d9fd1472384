"""Whether the name in a Discord nickname is a good one, and what it may hide if not."""

import unicodedata
from collections.abc import Iterator

import regex

from rules.base import limits
from rules.reading.full_names import TITLES, name_in_nickname, split_name

_WORD = r"\p{L}[\p{L}\p{M}]*(?:['\u2019-]\p{L}[\p{L}\p{M}]*)*"
_SAYABLE = regex.compile(rf"{_WORD}(?:[_.]{_WORD})?(?:[_.-]?\d\d?)?")
_FRAMED = regex.compile(r"(?<!\p{L})(?:xX|Xx(?=\p{Lu}))|(?:Xx|xX)(?!\p{L})")
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_NOISE = {
    "xx", "xxx", "ttv", "yt", "tv", "its", "im", "real", "afk", "of", "and",
    "she", "her", "hers", "he", "him", "his", "they", "them", "it", "any", "all",
}  # fmt: skip
_COMFORTABLE = 12


def is_good(name: str) -> bool:
    """Whether the table can say and type it: `Ann`, `Player1` or `ann_99`, but not `tom1987`."""
    is_sayable = _SAYABLE.fullmatch(name) and not _FRAMED.search(name)
    return bool(is_sayable) and len(name) <= limits.NAME


def names_in(nickname: str) -> Iterator[str]:
    """Words of it that would do as a name, the likeliest first."""
    for text in (name_in_nickname(nickname).name, unicodedata.normalize("NFKC", nickname)):
        for word in regex.findall(_WORD, _FRAMED.sub(" ", split_name(text).name)):
            for part in _HUMP.split(word) if len(word) > _COMFORTABLE else [word]:
                is_a_word = len(part) > 1 or not part.isascii()
                if is_a_word and len(part) <= limits.NAME and part.lower() not in _NOISE | TITLES:
                    yield part.capitalize() if part.islower() else part
