"""Whether a Discord nickname makes a good name as it is, and what it may hide if not."""

import unicodedata
from collections.abc import Iterator

import regex

from rules.base import limits
from rules.reading.full_names import TITLES, name_in_nickname, split_name

_WORD = r"\p{L}[\p{L}\p{M}]*(?:['\u2019-]\p{L}[\p{L}\p{M}]*)*"
_PLAIN = regex.compile(rf"{_WORD}\.?(?: {_WORD}\.?)*")
_FRAMED = regex.compile(r"(?<!\p{L})(?:xX|Xx(?=\p{Lu}))|(?:Xx|xX)(?!\p{L})")
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_NOISE = {
    "xx", "xxx", "ttv", "yt", "tv", "its", "im", "real", "afk", "of", "and",
    "she", "her", "hers", "he", "him", "his", "they", "them", "it", "any", "all",
}  # fmt: skip
_COMFORTABLE = 12


def is_plain(nickname: str) -> bool:
    """Only words, or a citizen's full name, with a first name that needs no cutting."""
    words = split_name(unicodedata.normalize("NFKC", nickname)).name
    name = name_in_nickname(nickname).name
    is_tidy = bool(_PLAIN.fullmatch(words)) and not _FRAMED.search(words)
    return is_tidy and 0 < len(name) <= limits.NAME


def names_in(nickname: str) -> Iterator[str]:
    """Words of it that would do as a name, the likeliest first."""
    for text in (name_in_nickname(nickname).name, unicodedata.normalize("NFKC", nickname)):
        for word in regex.findall(_WORD, _FRAMED.sub(" ", split_name(text).name)):
            for part in _HUMP.split(word) if len(word) > _COMFORTABLE else [word]:
                is_a_word = len(part) > 1 or not part.isascii()
                if is_a_word and len(part) <= limits.NAME and part.lower() not in _NOISE | TITLES:
                    yield part.capitalize() if part.islower() else part
