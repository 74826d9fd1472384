"""Cutting what is under a heading into pages that each fit a card and a form."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from rules.base import limits
from rules.base.text import length
from rules.missions.document.model import (
    PAGE_BLOCKS,
    PAGE_SOURCE,
    PAGE_TEXT,
    Block,
    GmText,
    Handout,
    InDoubt,
    ReadAloud,
)
from rules.missions.document.readings import Habits, clear_readings
from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.flat_text import Section
from rules.reading.audiences.lines import AloudLine, Divided, divided, is_for_few, reading_of
from rules.reading.audiences.model import Passage
from rules.reading.markdown.inline import TextRun, is_on_web
from rules.reading.markdown.lines import LONGEST_LINE, Line
from rules.reading.markdown.rows import SourceRow
from rules.reading.markdown.writing import markdown_of_line, markdown_of_lines, prefix_of

_AROUND_A_LINE = 12
"""A blank line, quote marks, or a code fence."""
_AROUND_A_PICTURE = _AROUND_A_DOUBT = 150
_LONGEST_PICTURE_NAME = 300


class Size(NamedTuple):
    source: int = 0
    text: int = 0
    blocks: int = 0

    @property
    def fits(self) -> bool:
        return self.source <= PAGE_SOURCE and self.text <= PAGE_TEXT and self.blocks <= PAGE_BLOCKS


class ShownRow(NamedTuple):
    """One row of the source, and what it shows."""

    row: SourceRow
    source: int
    line: Line | None
    markdown: str
    aside: str
    """What is left out of it, if it is read aloud, and what is in doubt."""
    parts: Divided = Divided()
    handouts: tuple[Handout, ...] = ()


@dataclass
class PageBody:
    """A page without its heading."""

    first: SourceRow
    pieces: list[ShownRow] = field(default_factory=list)
    size: Size = field(default_factory=Size)
    last: Line | None = None

    @property
    def lines(self) -> list[Line]:
        return [piece.line for piece in self.pieces if piece.line]

    def size_with(self, pieces: list[ShownRow]) -> tuple[Size, Line | None]:
        source, text, blocks = self.size
        last, earlier = self.last, self.pieces[-1].parts.doubts if self.pieces else ()
        has_aside = self._has_aside()
        for piece in pieces:
            source += piece.source
            if piece.line and (piece.markdown or piece.aside):
                text += length(piece.markdown + piece.aside) + len(prefix_of(piece.line))
                new = [each for each, _ in piece.parts.doubts if each not in dict(earlier)]
                text += _AROUND_A_LINE + _AROUND_A_DOUBT * len(new)
                if last is None or last.quote != piece.line.quote:
                    blocks, last, has_aside = blocks + 1, piece.line, False
                # What is left out of a reading is one more block, however often it is.
                if last.quote and piece.parts.notes and not has_aside:
                    blocks, has_aside = blocks + 1, True
                earlier = piece.parts.doubts
            if piece.handouts:
                text += _AROUND_A_PICTURE * len(piece.handouts)
                blocks += len(piece.handouts)
                last = None
        return Size(source, text, blocks), last

    def _has_aside(self) -> bool:
        """In the reading that it ends with."""
        quote = self.last.quote if self.last else 0
        return bool(quote) and any(
            p.parts.notes and p.line and p.line.quote == quote for p in self.pieces
        )

    def add(self, pieces: list[ShownRow]) -> bool:
        size, last = self.size_with(pieces)
        if size.fits or (len(pieces) == 1 and not self.pieces):
            self.size, self.last = size, last
            self.pieces += pieces
            return True
        return False


def sheets_of(
    source: str,
    rows: list[SourceRow],
    span: range,
    lines: list[Line],
    audiences: Audiences | None = None,
) -> Iterator[PageBody]:
    """A paragraph or a quote is kept on one page if it fits on one."""
    if audiences is None:
        clear_readings(lines, audiences := Audiences([Section(lines)]), Habits())
    sheet = PageBody(rows[span.start])
    for chunk in _chunks(_pieces(source, rows, span, lines, audiences)):
        if sheet.add(chunk):
            continue
        fresh = PageBody(chunk[0].row)
        if sheet.size.blocks and fresh.add(chunk):
            yield sheet
            sheet = fresh
            continue
        for piece in chunk:
            if not sheet.add([piece]):
                yield sheet
                sheet = PageBody(piece.row)
                sheet.add([piece])
    yield sheet


def _pieces(
    source: str, rows: list[SourceRow], span: range, lines: list[Line], audiences: Audiences
) -> Iterator[ShownRow]:
    shown, after_sent = {line.row: line for line in lines}, False
    for index in span:
        row, line = rows[index], shown.get(index)
        end = rows[index + 1].offset if index + 1 < len(rows) else len(source)
        size = length(source[row.offset : end])
        if line is None:
            yield ShownRow(row, size, None, "", "")
            continue
        parts = divided(audiences, line, after_sent=after_sent)
        if length("".join(texts := _texts(parts))) > LONGEST_LINE:  # By long link addresses.
            plain = replace(line, runs=[TextRun(line.text)])
            texts = _texts(parts := divided(audiences, plain, after_sent=after_sent))
        if line.text:
            is_stat = after_sent and audiences.is_cleared(line)
            after_sent = not line.quote and (audiences.is_sent(line) or is_stat)
        handouts = handouts_in(line, whisper=bool(line.images) and is_for_few(audiences, line))
        yield ShownRow(row, size, line, texts[0], "".join(texts[1:]), parts, tuple(handouts))


def _texts(parts: Divided) -> list[str]:
    lines = (parts.aloud, parts.notes, *(line for _, line in parts.doubts))
    return [markdown_of_line(line) for line in lines if line] or [""]


def _chunks(pieces: Iterator[ShownRow]) -> Iterator[list[ShownRow]]:
    chunk: list[ShownRow] = []
    quote = 0
    for piece in pieces:
        if line := piece.line:
            if chunk and (line.quote != quote or (line.opens and not quote)):
                yield chunk
                chunk = []
            quote = line.quote
        chunk.append(piece)
    yield chunk


@dataclass
class _Gathered:
    """A reading or some notes, and what was taken out of them, which is shown afterwards."""

    quote: int = 0
    aloud: list[AloudLine] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    doubts: dict[Passage, list[Line]] = field(default_factory=dict)
    handouts: tuple[Handout, ...] = ()

    def add(self, parts: Divided) -> None:
        self.aloud += filter(None, [parts.aloud])
        self.notes += filter(None, [parts.notes])
        for doubt, line in parts.doubts:
            self.doubts.setdefault(doubt, []).append(line)

    def blocks(self) -> Iterator[Block]:
        if self.aloud:
            yield ReadAloud(reading_of(self.aloud), self.aloud[0].whisper)
        doubts = [InDoubt(markdown_of_lines(lines), each) for each, lines in self.doubts.items()]
        notes = [GmText(markdown_of_lines(self.notes))] if self.notes else []
        yield from doubts if self.quote else notes
        yield from notes if self.quote else doubts
        yield from self.handouts


def _gathered(sheet: PageBody) -> Iterator[_Gathered]:
    gathered = _Gathered()
    for piece in sheet.pieces:
        if piece.line and (piece.markdown or piece.aside):
            if gathered.quote != piece.line.quote:
                yield gathered
                gathered = _Gathered(piece.line.quote)
            gathered.add(piece.parts)
        if piece.handouts:
            yield replace(gathered, handouts=piece.handouts)
            gathered = _Gathered()
    yield gathered


def blocks_of(sheet: PageBody) -> tuple[Block, ...]:
    return tuple(_with_notes_joined([b for each in _gathered(sheet) for b in each.blocks()]))


def readings_by_row(sheet: PageBody) -> dict[int, int]:
    readings = (each.aloud for each in _gathered(sheet) if each.aloud)
    return {line.row: number for number, lines in enumerate(readings) for line in lines}


def _with_notes_joined(blocks: list[Block]) -> Iterator[Block]:
    for are_notes, same in groupby(blocks, lambda block: isinstance(block, GmText)):
        if are_notes:
            yield GmText("\n\n".join(each.markdown for each in same if isinstance(each, GmText)))
        else:
            yield from same


def handouts_in(line: Line, *, whisper: bool = False) -> list[Handout]:
    return [
        Handout(
            image.target[:_LONGEST_PICTURE_NAME] or f"picture on line {line.number}",
            image.caption[: limits.LINE],
            line.number,
            is_on_web(image.target),
            whisper,
        )
        for image in line.images
    ]
