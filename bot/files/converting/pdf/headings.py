"""Which paragraphs are headings. Each begins a page of the mission, so there must not be many."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from bot.files.converting.pdf.cues import has_bullet
from bot.files.converting.pdf.model import Paragraph, Style
from rules.missions.document.model import PAGE_TEXT, PAGES

_LONGEST = 90
_LARGER = 1.12
_LONG_SECTION, _SHORT_SECTION = 1_500, 250
"""In characters, on average. Bold lines may divide long sections, but not into short ones."""
_MOST_REPEATS = 3


class _Look(NamedTuple):
    """The greater is the higher heading."""

    size: int
    bold: bool
    upright: bool


def mark_headings(paragraphs: list[Paragraph], body: Style) -> None:
    looks: defaultdict[_Look, list[Paragraph]] = defaultdict(list)
    repeats = Counter(paragraph.text for paragraph in paragraphs)
    for paragraph, following in pairwise(paragraphs):
        line = paragraph.lines[0]
        is_large = line.size >= _LARGER * body.size
        is_bold = (
            _stands_out(paragraph, following, body) and repeats[paragraph.text] <= _MOST_REPEATS
        )
        if _is_titular(paragraph) and (is_large or is_bold):
            looks[_Look(round(line.size), line.style.bold, not line.style.italic)].append(paragraph)
    characters = sum(len(paragraph.text) for paragraph in paragraphs)
    room, count = PAGES - 10 - characters / (0.7 * PAGE_TEXT), 0
    for rank, look in enumerate(sorted(looks, reverse=True), 1):
        more = count + len(looks[look])
        is_needed = count < 2 or _LONG_SECTION * (count + 1) < characters > _SHORT_SECTION * more
        if more <= room and (is_needed or looks[look][0].lines[0].size >= _LARGER * body.size):
            count = more
            for paragraph in looks[look]:
                paragraph.level = 2 * rank
    _settle_empty(paragraphs)
    _close_ranks([paragraph for paragraph in paragraphs if paragraph.level])


def _is_titular(paragraph: Paragraph) -> bool:
    text, first = paragraph.text, paragraph.lines[0]
    is_short = len(text) <= _LONGEST and len(paragraph.lines) <= 4
    is_sentence = text[-1] in ",;" or (text[-1] == "." and len(text.split()) > 6)
    is_other = first.is_row or has_bullet(first) or paragraph.interrupts
    return is_short and not (is_sentence or is_other) and bool(re.search(r"[^\W\d]{2}", text))


def _stands_out(paragraph: Paragraph, following: Paragraph, body: Style) -> bool:
    """Without being larger. In another font than the body's, it only heads a box or a table."""
    first, after = paragraph.lines[0], following.lines[0]
    is_bold = all(word.style.bold for line in paragraph.lines for word in line.words)
    is_marked = (is_bold and not body.bold) or paragraph.text.isupper()
    heads_text = not (after.is_row or after.boxed) and abs(after.style.size / body.size - 1) < 0.07
    is_plain = paragraph.text[-1] not in ".:" and len(paragraph.lines) <= 2
    return is_marked and is_plain and heads_text and first.size >= 0.95 * body.size


def _settle_empty(paragraphs: list[Paragraph]) -> None:
    """`Act 1` straight above its like is over it. A cover's lines and a map's labels are text."""
    following = 0
    for paragraph in reversed(paragraphs):
        if following and paragraph.level >= following:
            paragraph.level = following - 1 if paragraph.level == following else 0
        following = paragraph.level


def _close_ranks(headings: list[Paragraph]) -> None:
    """Only a first heading that is larger than all the others is the document's title."""
    above: list[int] = []
    has_title = bool(headings) and all(each.level > headings[0].level for each in headings[1:])
    for heading in headings:
        above = [*(level for level in above if level < heading.level), heading.level]
        heading.level = min(6, len(above) + (not has_title))
