"""Turning a file into text, however it was saved."""

import re

import chardet

from rules.base.replies import Refusal

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_GARBLED = re.compile(
    r"(?i)(?<![A-Za-z\xc0-\xff])(?!(.)\1)[\xc0-\xff]{4,}(?![A-Za-z])|\w{1,9}[¹³¿][^\W\d]+"
)
"""A word of Cyrillic, Greek, Hebrew or Polish, as it comes out in Windows-1252.

Offering their encodings too would have Western texts taken for them.
"""
_PADDING = "\x1a\x00"
"""Old DOS tools end a file with Ctrl-Z."""


def decode(data: bytes, *, may_garble: bool = False) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, and end every line with a plain newline."""
    unpadded = data.rstrip(_PADDING.encode())
    # In UTF-16 and UTF-32, a zero at the end may be part of a letter.
    sample = data if b"\0" in unpadded else unpadded
    found = chardet.detect(sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    try:
        text = data.decode(found["encoding"] or "utf-8").lstrip("\ufeff").rstrip(_PADDING)
    except UnicodeDecodeError:
        raise _not_text() from None
    if "\x00" in text:
        raise _not_text()
    if found["encoding"] == "Windows-1252" and not may_garble and (word := _GARBLED.search(text)):
        raise Refusal(
            f"That file is in an old encoding for another alphabet, such as Windows-1251: I read "
            f"“{word[0][:20]}”. Save it again as UTF-8 (in Notepad: Save as > Encoding)."
        )
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _not_text() -> Refusal:
    return Refusal("That is not a text file. Save it as plain text, in UTF-8 if you can choose.")
