"""Comments, which are left off the pages. The bot writes two kinds of its own."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

END_OF_FILE = "<!-- end of file -->"
"""Follows each of several files that were joined, so that its syntax ends with it."""
WHO_READS = re.compile(r"(?i) ?<!-- ?who reads: ?([\w ]{1,40}?) ?-->")

_ENDS = {
    "<!--": "-->",
    "%%": "%%",
    "<style": "</style>",
    "<script": "</script>",
    "{% comment %}": "{% endcomment %}",
}
_START = re.compile(r"<!--|(?<![0-9])%%|<style\b|<script\b|\{% comment %\}")
_CODE = re.compile(r"(?m)^[> ]*```[^`\n]*\n[^`]*^[> ]*```|`[^`\n]+`")
_HEADING = re.compile(r"(?m)^#{1,6} ")


class Comment(NamedTuple):
    start: int
    end: int
    certain: bool = True
    """False if it may be no comment, or may end elsewhere."""


def comments_in(file: str) -> Iterator[Comment]:
    text = _CODE.sub(lambda code: code[0].replace("%", " "), file) if "%%" in file else file
    last_ends = {start: text.rfind(end) for start, end in _ENDS.items()}
    headings, done = [found.start() for found in _HEADING.finditer(text)], 0
    for start in _START.finditer(text):
        if start.start() < done:
            continue
        if last_ends[start[0]] < start.end():
            yield Comment(start.start(), len(text), certain=False)
            continue
        closer = _ENDS[start[0]]
        done = text.index(closer, start.end()) + len(closer)
        yield Comment(start.start(), done)
        passed = bisect_right(headings, done)
        if closer == "%%" and passed > bisect_left(headings, start.start()):
            # It may have been left open, and closed by the start of the next. Files that an
            # earlier release joined have no END_OF_FILE to tell by.
            next_heading = headings[passed] if passed < len(headings) else len(text)
            if (other := text.find("%%", done, next_heading)) > 0:
                yield Comment(done, other + len(closer), certain=False)
                done = other + len(closer) if other == last_ends[closer] else done
