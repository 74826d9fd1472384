"""A document flattened into the lines that a reader sees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from typing import Literal

from markdown_it.token import Token

from rules.base.text import length
from rules.reading.markdown import tables
from rules.reading.markdown.containers import is_private_container
from rules.reading.markdown.inline import (
    ImageLink,
    Inline,
    TextRun,
    markdown_of,
    split_lines,
    split_runs,
    with_veils,
    words_of,
)
from rules.reading.markdown.parser import Parser
from rules.reading.markdown.rows import CONTINUED, SourceRow

LABEL = re.compile(r"[^\W\d][\w&'\u2019 -]{0,29}:(?!//)")
_UNFINISHED = re.compile(r"(,|\b(an?|and|as|at|by|for|from|in|of|on|or|that|the|to|with))$")
_TIGHT_HEADING = re.compile(r"(#{2,6}(?=\w)|#(?=[A-Z][^#]*$))(.+)")
_NOT_A_TITLE = re.compile(r"(?i)\.$|^(tension|location|cast|gm|read aloud):")
_ADDRESS = re.compile(r"[/#]|\.\w{2,4}$")
_PLAIN = re.compile(r"[^\\*_~`\[<&]*")
LONGEST_LINE = 2_300
_SHORTEST_WRAPPED = 40
_ROWS_AT_ONCE, _TEXT_AT_ONCE = 40, 4_000


@dataclass(slots=True)
class Line:
    row: int
    number: int
    runs: list[TextRun]
    text: str
    """Its words, with no formatting."""
    images: list[ImageLink] = field(default_factory=list)
    kind: Literal["text", "code", "header", "cells", "rule"] = "text"
    heading: int = 0
    quote: int = 0
    """The same for every line of one block quote, and 0 outside any."""
    depth: int = 0
    """How many lists it is in."""
    bullet: str = ""
    opens: bool = False
    """Whether it begins a paragraph."""
    glue: str | None = None
    """What joins it to the line before, if it only carries on that line's sentence."""
    aside: list[TextRun] = field(default_factory=list)
    """The GM's note in it, where that has been taken out of `text`."""
    source: SourceRow = SourceRow(0, 0, "")  # noqa: RUF009
    block: int = 0
    """Like `quote`, but it stays when a quote is not read aloud, and runs over a missing `>`."""
    marked: bool = False
    """Whether a `>` or a box puts it in that block."""
    tight: bool = False
    """Whether it follows the line before with no empty line between."""
    callout: str = ""
    """The kind of callout that it begins."""
    in_callout: bool = False
    """Whether a callout or a label in its quote says that it is read aloud."""
    whisper: bool = False
    """Whether it is for chosen players, and never for the table."""
    may_be_heading: bool = False
    """Whether it begins with a `#` that was not taken for a heading's."""
    former_title: str = ""
    """If an earlier release began a page here."""
    is_unsure: bool = False
    """Whether it may be the GM's, though it follows on from text for players."""
    at: int = -1
    """Where `text` is among all the document's words, once they have been given audiences."""
    written: str | None = field(default=None, init=False)
    """In Discord's Markdown, once a page has needed that. A changed copy does not inherit it."""

    @property
    def is_withdrawn(self) -> bool:
        """Whether it begins struck out or hidden, so that a mark there is no mark."""
        first = next((run for run in self.runs if run.text.strip()), TextRun(""))
        return "~~" in first.marks or (first.veiled and is_private_container(self.source.veil))

    @property
    def bold(self) -> bool:
        return bool(self.text) and all("**" in r.marks for r in self.runs if r.text.strip(" :"))


class Flattener:
    def __init__(self, rows: list[SourceRow]) -> None:
        self.lines: list[Line] = []
        self.unclosed_fence = 0
        """The line of a code fence that is never closed."""
        self._rows = rows
        self._parser = Parser()
        self._quotes: list[int] = []
        self._lists: list[int | None] = []
        self._bullet = ""
        self._heading: Token | None = None
        self.repeated_references: list[int] = []
        ends = [index for index, row in enumerate(rows, 1) if row.ends_file]
        files = [self._blocks(start, end) for start, end in pairwise([0, *ends, len(rows)])]
        for token in chain(*files):
            self._take(token)

    def _blocks(self, start: int, end: int) -> list[Token]:
        """Of one file. A fence that it leaves open ends with it."""
        tokens = self._parser.blocks("".join(f"{row.text}\n" for row in self._rows[start:end]))
        for token in tokens:
            token.map = token.map and [start + row for row in token.map]
        repeats = self._parser.env.pop("duplicate_refs", [])
        self.repeated_references += [
            self._rows[start + repeat["map"][0]].number for repeat in repeats
        ]
        return tokens

    def _take(self, token: Token) -> None:
        start, end = token.map or (0, 0)
        match token.type:
            case "blockquote_open" | "blockquote_close":
                self._quotes = (
                    [*self._quotes, start + 1] if token.nesting > 0 else self._quotes[:-1]
                )
            case "bullet_list_open" | "ordered_list_open":
                self._lists.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
            case "bullet_list_close" | "ordered_list_close":
                self._lists.pop()
            case "list_item_open" | "list_item_close":
                self._bullet = self._next_bullet() if token.nesting > 0 else ""
            case "heading_open" | "heading_close":
                self._heading = token if token.nesting > 0 else None
            case "hr":
                self._add(start, Inline([], []), opens=True).kind = "rule"
            case "fence":
                self._fence(start, end, token.content.split("\n")[:-1])
            case "definition" if not _ADDRESS.search(token.meta["url"]):
                self._not_a_definition(start, end)
            case "inline":
                self._paragraph(start, token.content.split("\n"))

    def _not_a_definition(self, start: int, end: int) -> None:
        """To Markdown, `[Otis]: Halt!` defines a link, and shows nothing."""
        for row in range(start, end):
            text = self._rows[row].text.replace(CONTINUED, "").lstrip("> ")
            self._add(row, Inline([TextRun(text)], []), opens=row == start)

    def _next_bullet(self) -> str:
        number = self._lists[-1]
        self._lists[-1] = None if number is None else number + 1
        return "- " if number is None else f"{number}. "

    def _add(self, row: int, inline: Inline, *, opens: bool) -> Line:
        source, before = self._rows[row], self.lines[-1] if self.lines else None
        runs = with_veils(inline.runs, veiled=source.begins_veiled) if source.veil else inline.runs
        line = Line(row, source.number, runs, words_of(runs), inline.images, source=source)
        line.quote = line.block = source.box or (self._quotes[0] if self._quotes else 0)
        line.marked = bool(line.quote)
        if before:
            line.tight = not any(each.is_gap for each in self._rows[before.row + 1 : row])
            # A box has its own end, and a heading ends a quote.
            if line.tight and not (source.box or before.source.box or self._is_in_title):
                line.block = before.block or line.block
        line.depth, line.bullet, line.opens = len(self._lists), self._bullet, opens
        self._bullet = ""
        self.lines.append(line)
        return line

    @property
    def _is_in_title(self) -> bool:
        return bool(self._heading and self._heading.markup.startswith("#") and not self._quotes)

    def _fence(self, start: int, end: int, texts: list[str]) -> None:
        if len(texts) == end - start - 1:
            self.unclosed_fence = self.unclosed_fence or self._rows[start].number
        for row, text in enumerate(texts, start + 1):
            inline = Inline([TextRun(text.replace(CONTINUED, ""))], [])
            self._add(row, inline, opens=row == start + 1).kind = "code"

    def _paragraph(self, start: int, texts: list[str]) -> None:
        ruler = next((n for n, text in enumerate(texts) if n and tables.is_ruler(text)), None)
        prose = texts if ruler is None else texts[: ruler - 1]
        for index, inline in enumerate(self._inlines(prose)):
            line = self._add(start + index, inline, opens=not index)
            if index:
                self._relate(line, self.lines[-2])
            self._mark_heading(line, prose[index], last=index == len(prose) - 1)
        if ruler is not None:
            self._table(start + ruler - 1, texts[ruler - 1 :])

    def _relate(self, line: Line, before: Line) -> None:
        source, earlier = self._rows[line.row].text, self._rows[before.row].text
        if source.startswith(CONTINUED):
            line.glue = " " if earlier.endswith(" ") else ""
        elif not (before.heading or earlier.endswith(("  ", "\\"))) and _wraps(before, line):
            line.glue = " "
        if line.glue is None and source[:1].strip(" \t>"):
            line.depth = 0
        # Markdown would keep an unmarked line in the quote, to be read to the table.
        if line.quote and not (source.lstrip().startswith(">") or self._rows[line.row].box):
            line.quote, line.marked = before.quote if line.glue is not None else 0, False

    def _mark_heading(self, line: Line, source: str, *, last: bool) -> None:
        if self._heading and self._heading.markup.startswith("#"):
            line.heading = int(self._heading.tag[1])
        elif self._heading:
            # A line of dashes under a sentence was meant as a divider.
            apart = line.opens and last and not (line.row and self._rows[line.row - 1].text.strip())
            titled = apart and len(line.text) < 80 and not _NOT_A_TITLE.search(line.text)
            line.heading = int(self._heading.tag[1]) if titled else 0
        elif not line.depth and source[:1] == "#" and (tight := _TIGHT_HEADING.match(line.text)):
            line.heading, line.text = len(tight[1]), tight[2]
            line.runs = split_runs(line.runs, len(tight[1]))[1]

    def _inlines(self, texts: list[str]) -> Iterator[Inline]:
        """One for each text. They are parsed together because a style can run over lines."""
        start = size = 0
        for end, text in enumerate(texts, 1):
            size += len(text)
            if end == len(texts) or end - start == _ROWS_AT_ONCE or size > _TEXT_AT_ONCE:
                batch = texts[start:end]
                together = self._parse("\n".join(batch))
                whole = len(together) == len(batch)
                yield from together if whole else (self._parse(each)[0] for each in batch)
                start, size = end, 0

    def _parse(self, text: str) -> list[Inline]:
        if _PLAIN.fullmatch(text):
            return [Inline([TextRun(each)], []) for each in text.replace(CONTINUED, "").split("\n")]
        return split_lines(self._parser.inline(text))

    def _table(self, start: int, texts: list[str]) -> None:
        header: list[str] = []
        for row, text in enumerate(texts, start):
            if row > start and tables.is_ruler(text):
                continue
            if row > start and ("|" not in text or text.startswith(CONTINUED)):
                self._relate(self._add(row, self._parse(text)[0], opens=False), self.lines[-2])
                continue
            parsed = [split_lines(self._parser.inline(cell))[0] for cell in tables.cells_of(text)]
            cells = [cell.runs for cell in parsed]
            images = [image for cell in parsed for image in cell.images]
            if row == start:
                header = [words_of(cell) for cell in cells]
                self._add(
                    row, Inline(tables.header_runs(cells), images), opens=True
                ).kind = "header"
            else:
                runs = tables.row_runs(header, cells)
                # A wide table's labels can make a row too long for a page.
                runs = [TextRun(text)] if length(markdown_of(runs)) > LONGEST_LINE else runs
                line = self._add(row, Inline(runs, images), opens=False)
                line.kind, line.bullet, line.depth = "cells", "- ", line.depth + 1


def _wraps(before: Line, line: Line) -> bool:
    """Whether an editor broke the line here, in the middle of a sentence."""
    if len(before.text) < _SHORTEST_WRAPPED or LABEL.match(line.text):
        return False
    if _UNFINISHED.search(before.text[-6:]):
        return True
    return line.text[:1].islower() and before.text[-1] not in ".!?)0123456789"


def sentences(lines: list[Line]) -> list[Line]:
    """The lines that have words, with those that an editor broke put together again."""
    groups: list[list[Line]] = []
    for line in lines:
        if line.glue is not None and groups and groups[-1][-1].row == line.row - 1:
            groups[-1].append(line)
        elif line.text:
            groups.append([line])
    return [_joined(group) for group in groups]


def _joined(group: list[Line]) -> Line:
    first = group[0]
    if len(group) == 1:
        return first
    text = first.text + "".join(f"{line.glue}{line.text}" for line in group[1:])
    return replace(first, text=text)
