"""Telling text from what comes out of a font that does not say which letters it draws."""

import re
import unicodedata

_NO_LETTER = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_ENOUGH_TO_JUDGE = 150


def is_garbage(text: str) -> bool:
    text = unicodedata.normalize("NFKD", text.replace(" ", "")).lower()
    if len(_NO_LETTER.findall(text)) > max(10, len(text) / 4):
        return True
    latin = re.findall("[a-z]", text)
    if len(text) < _ENOUGH_TO_JUDGE:
        return False
    if len(re.findall(r"[!\"#$%&'*;<=>?@\\^`{}~]", text)) > len(text) / 3:
        return True
    # Letters that are swapped for others lose their vowels.
    is_latin = len(latin) > max(_ENOUGH_TO_JUDGE, len(text) / 2)
    return is_latin and sum(letter in "aeiouy" for letter in latin) < 0.22 * len(latin)
