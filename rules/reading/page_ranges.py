"""The pages of a book, as people write them: `12-40`, `12 to 40`, `p. 12`, `12-`."""

import re

from rules.base.replies import Refusal
from rules.reading.names import quoted

_PAST_ANY_BOOK = 1_000_000
_NUMBER = r"(?:(?:pp?|pgs?|pages?)\.? ?)?([0-9]{1,5})"
_RANGE = re.compile(
    rf"(?i)(?:from )?(?:{_NUMBER})? ?"
    rf"(?:([-\u2010-\u2015\u2212]+|\.\.+|to|through) ?(?:{_NUMBER}|(?:the )?end)?)?"
)


def page_range(typed: str) -> range:
    """Counted from 1. With no last page, it runs far past the end."""
    found = _RANGE.fullmatch(" ".join(typed.split()))
    if not found or not (found[1] or found[3]):
        raise Refusal(f"{quoted(typed)} is not a run of pages. Write one such as 12-40, 12 or 12-.")
    first = int(found[1] or 1)
    last = int(found[3] or _PAST_ANY_BOOK) if found[2] else first
    if not (first and last):
        raise Refusal("Pages are counted from 1, as a PDF viewer counts them.")
    if last < first:
        raise Refusal(f"Pages {first} to {last} run backwards. Give the first, then the last.")
    return range(first, last + 1)
