"""A paragraph that the GM picks out for the players. The asides in it stay the GM's."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.reading.audiences import lead_ins
from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.flat_text import fill, runs_of, span_of, where
from rules.reading.audiences.lines import cut_at
from rules.reading.audiences.model import Span
from rules.reading.markdown.inline import TextRun, words_of
from rules.reading.markdown.lines import Line

_SAME = re.compile(rb"\x00+|\x01+")
_NO_WORDS = re.compile(r"^[\W_]+")


def _asides_in(audiences: Audiences, whole: Span) -> bytearray:
    """A byte for each letter. Only the plainer shapes count, as the GM reads the rest first."""
    text = audiences.flat.text[whole.start : whole.end]
    held = bytearray(len(text))
    first = len(text) - len(_NO_WORDS.sub("", text))
    last = len(_NO_WORDS.sub("", text[::-1]))

    def hold(start: int, end: int) -> None:
        # An aside that covers all of it is what the GM has picked.
        if start > first or end < last:
            fill(held, Span(start, end), 1)

    signs = (sign[:2] for sign in audiences.signs_in(whole))
    for start, end in (*where(audiences.private, whole, 1), *signs):
        hold(start - whole.start, end - whole.start)
    for start, end in lead_ins.bracketed_sentences(text):
        hold(start, end)
    is_a_note = audiences.private[whole.start] and not any(held)
    if ":" in text and lead_ins.is_confiding(text) and not is_a_note:
        rest = "".join(" " if is_held else each for each, is_held in zip(text, held, strict=True))
        hold(next(filter(None, lead_ins.confidences(rest)), 0), len(text))
    return held


def parted(audiences: Audiences, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """Its text and its asides."""
    whole = Span(lines[0].at, span_of(lines[-1]).end)
    held = _asides_in(audiences, whole)
    if not any(held):
        return list(lines), []
    parts: tuple[list[Line], list[Line]] = [], []
    for line in lines:
        runs: tuple[list[TextRun], list[TextRun]] = [], []
        own_held = held[line.at - whole.start :][: len(line.text)]
        starts = [each.start() for each in _SAME.finditer(own_held)]
        for start, cut in zip(starts, cut_at(runs_of(line), 0, starts[1:]), strict=True):
            is_aside = own_held[start]
            runs[is_aside].extend(run for run in (*cut, TextRun(" " * is_aside)) if run.text)
        for part, own in zip(parts, runs, strict=True):
            part += [replace(line, runs=own, text=words_of(own))] if words_of(own) else []
    return parts if parts[0] else (list(lines), [])
