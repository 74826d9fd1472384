"""Tables, which Discord cannot draw: each row becomes an item of a list.

They are split here because markdown-it drops the cells of a row that is wider than its header.
"""

import re
from itertools import chain, repeat

from rules.reading.markdown.inline import TextRun, words_of

_BAR = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,100}\]\])")
_LONGEST_LABEL = 40


def is_ruler(text: str) -> bool:
    """Whether this is the line of dashes under a table's header."""
    return "|" in text and "-" in text and not text.strip("|-: \t")


def cells_of(text: str) -> list[str]:
    return [cell.strip() for cell in _BAR.split(text.strip().removeprefix("|").removesuffix("|"))]


def header_runs(header: list[list[TextRun]]) -> list[TextRun]:
    between = ": " if len(header) == 2 else " · "
    return [TextRun(between.join(filter(None, map(words_of, header))), "*")]


def row_runs(header: list[str], cells: list[list[TextRun]]) -> list[TextRun]:
    """`**Otis**: mayor` for two columns, and `**Otis** · Job: mayor · Age: 40` for more."""
    first = words_of(cells[0])
    pair = len(cells) == 2 and not (first.isdigit() and words_of(cells[1]).isdigit())
    if pair:
        return [TextRun(first, "**"), TextRun(": " if first else ""), *cells[1]]
    numbered = first[:1].isdigit() and header[0]
    runs = [TextRun(f"{header[0][:_LONGEST_LABEL]}: " if numbered else ""), TextRun(first, "**")]
    for label, cell in zip(chain(header[1:], repeat("")), cells[1:], strict=False):
        if words_of(cell):
            runs += [TextRun(f" · {label[:_LONGEST_LABEL]}: " if label else " · "), *cell]
    return runs
