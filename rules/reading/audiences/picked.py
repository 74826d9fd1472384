"""A paragraph that the GM picks out for the players. The asides in it stay the GM's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rules.reading.audiences import lead_ins
from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.flat_text import fill, runs_of, span_of, where
from rules.reading.audiences.model import Span
from rules.reading.markdown.inline import TextRun, split_runs, words_of
from rules.reading.markdown.lines import Line


def _asides_in(audiences: Audiences, whole: Span) -> Iterator[tuple[int, int]]:
    """Only the plainer shapes, as the GM reads the rest before it is sent."""
    yield from where(audiences.private, whole, 1)
    yield from (sign[:2] for sign in audiences.signs_in(whole))
    text = audiences.flat.text[whole.start : whole.end]
    for start, end in lead_ins.bracketed_sentences(text):
        yield whole.start + start, whole.start + end
    for start in lead_ins.confidences(text):
        yield whole.start + start, whole.end


def parted(audiences: Audiences, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """Its text and its asides. One that covers all of it is what the GM has picked."""
    whole = Span(lines[0].at, span_of(lines[-1]).end)
    text, held = audiences.flat.text, bytearray(whole.end - whole.start)
    for start, end in _asides_in(audiences, whole):
        if any(map(str.isalnum, text[whole.start : start] + text[end : whole.end])):
            fill(held, Span(start - whole.start, end - whole.start), 1)
    if not any(held):
        return list(lines), []
    parts: tuple[list[Line], list[Line]] = [], []
    for line in lines:
        runs: tuple[list[TextRun], list[TextRun]] = [], []
        rest, at = runs_of(line), line.at - whole.start
        for is_aside, letters in groupby(held[at : at + len(line.text)]):
            first, rest = split_runs(rest, len(list(letters)))
            runs[is_aside].extend([*first, TextRun(" " * is_aside)])
        for part, own in zip(parts, runs, strict=True):
            part += [replace(line, runs=own, text=words_of(own))] if words_of(own) else []
    return parts if parts[0] else (list(lines), [])
