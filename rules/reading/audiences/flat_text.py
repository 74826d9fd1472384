"""A document's words as one text, so that an aside can be followed over its lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from rules.base.fingerprints import key_of
from rules.reading.audiences.model import Span
from rules.reading.markdown.inline import TextRun, evenly_spaced, words_of
from rules.reading.markdown.lines import Line

_RUNS = [re.compile(re.escape(bytes([value])) + b"+") for value in range(4)]


class Section(NamedTuple):
    """A heading and its lines. No aside runs past the end of one."""

    lines: list[Line]
    begins_entry: Callable[[Line], bool] = lambda _: False
    """Whether a line is plainly the next stat, order or label, and so ends a note above it."""
    under_mark: bool = False
    """Whether its heading, or one above it, says that it is for the GM."""


def span_of(line: Line, start: int = 0, end: int | None = None, bullet: str = "") -> Span:
    return Span(line.at + start, line.at + (len(line.text) if end is None else end), bullet)


def tail_of(line: Line, text: str, bullet: str = "") -> Span:
    """Of `text`, with which the line ends."""
    return span_of(line, len(line.text) - len(text), bullet=bullet)


def fill(marks: bytearray, span: Span, value: int) -> None:
    """`marks` has a byte for each character of the text."""
    marks[span.start : span.end] = bytes([value]) * (span.end - span.start)


def where(marks: bytearray, span: Span, value: int) -> Iterator[tuple[int, int]]:
    return (run.span() for run in _RUNS[value].finditer(marks, span.start, span.end))


def runs_of(line: Line) -> list[TextRun]:
    """With offsets that are those of its text."""
    if "".join(run.text for run in line.runs) == line.text:
        return line.runs
    return evenly_spaced(line.runs) if words_of(line.runs) == line.text else [TextRun(line.text)]


class FlatText:
    def __init__(self, sections: Iterable[Section]) -> None:
        """Sets each line's `at`. A sentence that an editor broke is in one piece here."""
        self.lines: list[Line] = []
        self.sections: list[tuple[Section, range]] = []
        self._section_of: list[int] = []
        parts, size = [], 0
        for section in sections:
            first = len(self.lines)
            for line in section.lines:
                parts += ["\n" if line.glue is None else line.glue, line.text]
                line.at = size + len(parts[-2])
                size = line.at + len(line.text)
            self.lines += section.lines
            self._section_of += [len(self.sections)] * len(section.lines)
            self.sections.append((section, range(first, len(self.lines))))
        self.text = "".join(parts)
        self._starts = [line.at for line in self.lines]
        self._contexts: dict[int, str] = {}

    def index_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def line_at(self, position: int) -> Line:
        return self.lines[self.index_at(position)]

    def end_of(self, index: int) -> int:
        return self.lines[index].at + len(self.lines[index].text)

    def end_of_sentence(self, index: int) -> int:
        """Of the line, with those that an editor broke off it."""
        while (line := self.following(index)) and line.glue is not None:
            index += 1
        return self.end_of(index)

    def key(self, start: int, end: int) -> str:
        """Of these words and their line, so that the same words elsewhere are another matter."""
        number = self.line_at(start).number
        if number not in self._contexts:
            first = bisect_left(self.lines, number, key=attrgetter("number"))
            last = bisect_right(self.lines, number, key=attrgetter("number"))
            words = "".join(row.text for row in self.lines[first:last])
            self._contexts[number] = key_of(words.replace(" ", ""))
        return key_of(self.text[start:end].strip(), self._contexts[number])

    def following(self, index: int) -> Line | None:
        """The next line under the same heading."""
        last = self.sections[self._section_of[index]][1][-1]
        return self.lines[index + 1] if index < last else None

    def begins_entry(self, index: int) -> bool:
        section, line = self.sections[self._section_of[index]][0], self.lines[index]
        return line.glue is None and not line.marked and section.begins_entry(line)

    def last_of_paragraph(self, index: int, *, to_entry: bool = True) -> int:
        """Of the paragraph, list item, quote or callout that this line is in."""
        first = self.lines[index]
        while (line := self.following(index)) and _is_with(first, line):
            if to_entry and line.depth <= first.depth and self.begins_entry(index + 1):
                break
            index += 1
        return index

    def last_of_next_block(self, index: int) -> int:
        """Of the paragraph, whole list or quote after this line. Itself, if there is none."""
        before, first = self.lines[index], self.following(index)
        if first is None or (first.bullet and first.depth <= before.depth):
            return index
        index = self.last_of_paragraph(index + 1, to_entry=bool(first.depth))
        while (line := self.following(index)) and _is_in_list(first, line):
            index = self.last_of_paragraph(index + 1)
        return index


def _is_in_list(first: Line, line: Line) -> bool:
    same_kind = line.bullet[:1].isdigit() == first.bullet[:1].isdigit()
    return 0 < first.depth < line.depth or (0 < first.depth == line.depth and same_kind)


def _is_with(first: Line, line: Line) -> bool:
    if line.glue is not None:
        return True
    if first.marked:
        return line.block == first.block
    if first.heading or line.heading or (line.bullet and line.depth <= first.depth):
        return False
    return not line.opens or 0 < first.depth <= line.depth
