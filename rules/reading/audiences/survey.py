"""The one pass over a GM's notes, which finds what is marked as theirs and what may be."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, groupby

from rules.base.replies import Refusal
from rules.reading.audiences import lead_ins
from rules.reading.audiences.enclosed import enclosed_signs
from rules.reading.audiences.flat_text import FlatText, Section, fill, runs_of, span_of, where
from rules.reading.audiences.marks import Marks
from rules.reading.audiences.model import ForPlayers, Shape, Sign, Span
from rules.reading.markdown.containers import is_private_container
from rules.reading.markdown.inline import TextRun
from rules.reading.markdown.lines import Line

MOST_ASIDES = 8_000
"""With the colons in text for players. The longest real adventures have a few hundred."""
_ENDS_IN_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]$")


class Survey:
    def __init__(self, sections: Iterable[Section] = ()) -> None:
        self.flat = flat = FlatText(sections)
        self.marks = marks = Marks(flat)
        self.private, self._waived = bytearray(len(flat.text)), bytearray(len(flat.text))
        for span in marks.private:
            self.withhold(span)
        for span in marks.waived:
            fill(self._waived, span, 1)
        by_shape = groupby(sorted(marks.signs, key=lambda s: (s.shape, s)), lambda s: s.shape)
        found = chain((list(signs) for _, signs in by_shape), enclosed_signs(flat))
        self._signs = [(s, list(accumulate((each.end for each in s), max))) for s in found if s]
        self._emphasis, self.struck = _styles_of(flat)
        self._asides = 0
        self._count(len(marks.private) + sum(len(signs) for signs, _ in self._signs))

    def _count(self, asides: int) -> None:
        self._asides += asides
        if self._asides > MOST_ASIDES:
            raise Refusal(
                "That text has too many asides and labels to read, in the thousands. Split it."
            )

    def withhold(self, span: Span) -> None:
        fill(self.private, span, 1)

    def unmarked(self, line: Line) -> Line:
        """With spaces for what is marked as the GM's, which is in `aside`."""
        if self.private.find(1, line.at, line.at + len(line.text)) < 0:
            return line
        text, notes = list(line.text), []
        for start, end in where(self.private, span_of(line), 1):
            notes.append(self.flat.text[start:end].strip())
            text[start - line.at : end - line.at] = " " * (end - start)
        kept = "".join(text).rstrip()
        at = line.at + len(kept) - len(kept.lstrip())
        return replace(line, text=kept.lstrip(), at=at, aside=[TextRun(" ".join(notes))])

    def ends_in_a_note(self, line: Line) -> bool:
        """Whether its last words are the GM's, and not in brackets."""
        is_private = line.text and self.private[line.at + len(line.text) - 1]
        return bool(is_private) and not _ENDS_IN_BRACKETS.search(line.text[-400:])

    def is_set_apart(self, line: Line) -> bool:
        """Whether a mark, or a container with a private name, covers the end of the line."""
        end = line.at + len(line.text)
        return bool(self.private[end - 1] or is_private_container(line.source.veil))

    def signs_in(self, span: Span, *overlooked: Shape) -> Iterator[Sign]:
        """The asides that have their own ends, cut to the span."""
        for signs, ends in self._signs:
            for sign in map(signs.__getitem__, range(bisect_right(ends, span.start), len(signs))):
                if sign.start >= span.end:
                    break
                if sign.end > span.start and sign.shape not in overlooked:
                    yield sign._replace(
                        start=max(sign.start, span.start), end=min(sign.end, span.end)
                    )

    def labels(self, span: Span) -> Iterator[lead_ins.Label]:
        for label in lead_ins.labels_in(*self.visible([span])):
            yield label._replace(start=span.start + label.start, end=span.start + label.end)

    def visible(self, spans: Sequence[Span]) -> tuple[str, bytes]:
        """The text and its emphasis, blank wherever it is private or between the spans."""
        start, size = spans[0].start, spans[-1].end - spans[0].start
        text, emphasis = [" "] * size, bytearray(size)
        for span in spans:
            for a, b in where(self.private, span, 0):
                text[a - start : b - start] = self.flat.text[a:b]
                emphasis[a - start : b - start] = self._emphasis[a:b]
            for a, b in where(self._waived, span, 1):
                text[a - start : b - start] = " " * (b - a)
                fill(emphasis, Span(a - start, b - start), 0)
            if span.start > start:
                text[span.start - start - 1] = "\n"
        self._count(text.count(":") + text.count("\uff1a"))
        return "".join(text), bytes(emphasis)

    def title(self, heading: Line) -> ForPlayers:
        """Of a scene, a form or a person. Nobody is asked: what may be an aside is left out."""
        span = span_of(heading)
        asides = [
            (sign.start, sign.end)
            for sign in self.signs_in(span)
            if (sign.start, sign.end) != span[:2] or sign.shape in ("spoiler", "struck")
        ]
        if ":" in heading.text:
            labels = (each for each in self.labels(span) if lead_ins.is_confiding(each.words))
            asides += ((each.start, span.end) for each in labels if each.start > span.start)
        kept = list(heading.text)
        for start, end in (*asides, *where(self.private, span, 1)):
            kept[start - span.start : end - span.start] = " " * (end - start)
        return ForPlayers(" ".join("".join(kept).split()))


def _styles_of(flat: FlatText) -> tuple[bytearray, bytearray]:
    """For each character, its emphasis and whether it is struck."""
    emphasis, struck = bytearray(len(flat.text)), bytearray(len(flat.text))
    for line in flat.lines:
        at, end = line.at, line.at + len(line.text)
        for run in runs_of(line) if any(run.marks for run in line.runs) else ():
            span, stars = Span(at, at := min(end, at + len(run.text))), run.marks.count("*")
            if run.marks:
                fill(emphasis, span, lead_ins.BOLD * (stars > 1) + lead_ins.ITALIC * (stars % 2))
                fill(struck, span, "~~" in run.marks)
    return emphasis, struck
