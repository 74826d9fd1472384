"""What a line's own words and type say about its place in a paragraph."""

import re
from itertools import pairwise

from bot.files.converting.pdf.lines import BULLET, NUMBER
from bot.files.converting.pdf.model import Line

ENDED = re.compile(
    r"(?<!\bp)(?<!\b(?:pp|pg|Mr|Dr|St|vs))(?<!\bMrs)[.!?:…。][\"'\u201d\u2019»)\]]*$"
)
UNFINISHED = re.compile(r"([,&\xad]|\w-|\b(an?|and|as|at|by|for|from|in|of|or|the|to|with))$")
LABEL = re.compile(r"[A-Z][\w&'\u2019/-]*(?: [\w&'\u2019/-]+){0,2}:(?: |$)")
_LOWER = re.compile(r"[(\"'\u201c\u2018]?([^\W\d])(?![.)] )")


def is_item(line: Line) -> bool:
    return has_bullet(line) or bool(len(line.words) > 1 and NUMBER.fullmatch(line.words[0].text))


def has_bullet(line: Line) -> bool:
    """A dash or a star needs its space."""
    first = line.words[0].text
    is_sure = first[0] not in "-*\u2013\u2014»" or (len(first) == 1 and line.text[1:2] == " ")
    return bool(BULLET.match(first)) and is_sure and line.text[-2:].strip() != first[0]


def is_lower(line: Line) -> bool:
    return bool((first := _LOWER.match(line.text)) and first[1].islower())


def is_like(one: Line, other: Line) -> bool:
    is_same_font = not {w.style.family for w in one.words}.isdisjoint(
        w.style.family for w in other.words
    )
    return one.is_sized_like(other) and is_same_font and one.boxed == other.boxed


def is_set_apart(above: Line, line: Line) -> bool:
    """Whether one is wholly bold or italic, and the other does not carry that on."""
    return any(
        getattr(above.words[-1].style, kind) != getattr(line.words[0].style, kind)
        and any(all(getattr(word.style, kind) for word in each.words) for each in (above, line))
        for kind in ("bold", "italic")
    )


def has_lead_in(line: Line) -> bool:
    last = next((word for word, after in pairwise(line.words) if not after.style.bold), None)
    return bool(last and last.style.bold and last.text[-1] in ".:")
