"""Writing paragraphs as Markdown."""

import re
from dataclasses import replace
from itertools import groupby

from bot.files.converting.pdf.cues import has_bullet
from bot.files.converting.pdf.hyphens import Spelling
from bot.files.converting.pdf.model import Line, Paragraph, Word, cells_of, text_of
from bot.files.converting.plain_text import escaped, escaped_start, escaped_words

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\xad\ud800-\uf8ff\ufffd-\uffff]")
_RUNS_ON = re.compile(r"\S[-\u2013\u2014/\xad]$")


def markdown_of(paragraph: Paragraph, spelling: Spelling) -> str:
    rows = _rows(paragraph, spelling)
    if paragraph.lines[0].is_row:
        return _table(rows)
    if paragraph.level:
        title = _printable(" ".join(map(text_of, rows)))
        return f"{'#' * paragraph.level} {escaped(title)}"
    marker, first = "", rows[0][0]
    if has_bullet(paragraph.lines[0]):
        marker, rows[0][0] = "- ", replace(first, text=first.text[1:])
    # Numbers stay as text: in a Markdown list, room `4.` after room `1.` would become `2.`.
    lines = [line for row in rows if (line := escaped_start(_styled(row)))]
    return marker + f"  \n{' ' * len(marker)}".join(lines) if lines else ""


def _rows(paragraph: Paragraph, spelling: Spelling) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for index, line in enumerate(paragraph.lines):
        if not index or index in paragraph.breaks:
            rows.append(list(line.words))
        else:
            _carry_on(rows[-1], line, spelling)
    return rows


def _carry_on(words: list[Word], line: Line, spelling: Spelling) -> None:
    end = text_of(words[-8:])
    if spelling.is_one_word(end, line.text):
        words[-1] = replace(words[-1], text=words[-1].text[:-1])
    words += [replace(line.words[0], spaced=not _RUNS_ON.search(end)), *line.words[1:]]


def _printable(text: str) -> str:
    # PDFium gives a character beyond the first 65,536 as two halves.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return " ".join(_UNPRINTABLE.sub("", whole).split())


def _styled(words: list[Word]) -> str:
    """Each word has one style, so that no mark lands where Markdown would not read it."""
    whole: list[list[Word]] = []
    for word in words:
        if word.spaced or not whole:
            whole.append([])
        whole[-1].append(word)
    runs = []
    for marks, run in groupby(whole, _marks):
        text = escaped_words(_printable(text_of(word for each in run for word in each)))
        runs.append(f"{marks}{text}{marks}" if re.search(r"\w", text) else text)
    return " ".join(filter(None, runs))


def _marks(parts: list[Word]) -> str:
    style = max(parts, key=lambda part: len(part.text)).style
    return "**" * style.bold + "*" * style.italic


def _table(rows: list[list[Word]]) -> str:
    """Without a header that fits every row, each row is a line."""
    table = [cells_of(row) for row in rows]
    header = rows[0]
    stands_out = text_of(header).isupper() or all(w.style.bold or w.style.italic for w in header)
    if not (stands_out and len(table) > 1 and len(set(map(len, table))) == 1):
        return "  \n".join(escaped_start(" · ".join(map(_styled, cells))) for cells in table)
    texts = [[escaped_words(_printable(text_of(cell))) for cell in cells] for cells in table]
    texts.insert(1, ["---"] * len(texts[0]))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in texts)
