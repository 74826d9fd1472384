"""Turning a file into text, however it was saved."""

import chardet

from rules.base.replies import Refusal

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_PADDING = "\x1a\x00"
"""Old DOS tools end a file with Ctrl-Z."""


def decode(data: bytes) -> str:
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
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _not_text() -> Refusal:
    return Refusal("That is not a text file. Save it as plain text, in UTF-8 if you can choose.")
