"""Bold, italics, links and hidden text, written a line at a time.

Editors cut a sentence into runs at random. Marks and escapes that were written for each run would
not always be read back, and text that was struck or hidden would then pass for plain.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import quote

from bot.files.converting.plain_text import escaped_start, escaped_words, visible

_RUN = re.compile("\x02([0-9]+):([^\x03]*)\x03")
_RUNS = re.compile(r"(# |\| )?((?:\x02[^\x03]*\x03)+)")
_BOUNDARY = re.compile(r"""[\s.,;:!?()"'\u2018-\u201d\u2013\u2014/-]?""")
_SPACES = re.compile(r"\s+")
_MARKS = {"s": "~~", "b": "**", "i": "*"}


class Style(NamedTuple):
    tags: str = ""
    """Any of `s`, `b` and `i`."""
    link: str = ""
    hidden: bool = False


def hidden(markdown: str) -> str:
    """The reader of missions sends players nothing that is between such tags."""
    return f'<span class="hidden">{markdown}</span>'


class StyledText:
    """Put `run`s in the Markdown in place of all its words, and then have it `written`."""

    def __init__(self) -> None:
        self._styles: dict[Style, int] = {}

    def run(self, words: str, style: Style) -> str:
        number = self._styles.setdefault(style, len(self._styles))
        return f"\x02{number}:{_SPACES.sub(' ', visible(words))}\x03"

    def written(self, markdown: str) -> str:
        styles = list(self._styles)

        def line(found: re.Match[str]) -> str:
            runs = [(styles[int(number)], words) for number, words in _RUN.findall(found[2])]
            return (found[1] or "") + _line(runs, begins=not found[1])

        return _RUNS.sub(line, markdown)


def _merged(runs: list[tuple[Style, str]]) -> Iterator[tuple[Style, str]]:
    """Each has a style of its own, and no space at its ends. Spaces come between them."""
    style, text = Style(), ""
    for new, words in runs:
        if words.strip() and new != style:
            yield from [(style, " ".join(text.split()))] if text.strip() else []
            yield from [(Style(), " ")] if text.endswith(" ") or words.startswith(" ") else []
            style, text = new, ""
        text += words
    yield style, " ".join(text.split())


def _line(runs: list[tuple[Style, str]], *, begins: bool) -> str:
    pieces = list(_merged(runs))
    pieces = pieces[1:] if pieces[0][1] == " " else pieces
    # With no style and no text at its edges, a piece is safe beside any marks.
    edges = ["", *("x" if style != Style() else words for style, words in pieces), ""]
    written = []
    for index, (style, words) in enumerate(pieces):
        text = escaped_words(words)
        if begins and not index and style == Style():
            text = escaped_start(text)
        if text.endswith("!") and pieces[index + 1 :] and pieces[index + 1][0].link:
            text = f"{text[:-1]}\\!"
        is_apart = all(map(_BOUNDARY.fullmatch, (edges[index][-1:], edges[index + 2][:1])))
        written.append((style.hidden, _marked(text, style, is_apart=is_apart)))
    parts = (
        (veiled, "".join(text for _, text in same))
        for veiled, same in groupby(written, itemgetter(0))
    )
    return "".join(hidden(text) if veiled else text for veiled, text in parts)


def _marked(text: str, style: Style, *, is_apart: bool) -> str:
    if style.link and text:
        # `[quote]` would open a forum's box, even as the words of a link.
        words = f"{text} " if re.match("(?i)quote|readaloud|boxed|descripti", text) else text
        text = f"[{words}]({quote(style.link, safe=':/?#&=%+,;!$@').replace('%%', '%25%')})"
    for tag in reversed(style.tags if text else ""):
        text = f"{_MARKS[tag]}{text}{_MARKS[tag]}" if is_apart else f"<{tag}>{text}</{tag}>"
    return text
