"""Clearing text for players. What is marked is left out, and what is in doubt is asked about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from rules.reading.audiences import lead_ins
from rules.reading.audiences.flat_text import Section, fill, span_of, where
from rules.reading.audiences.model import (
    NOTHING,
    Choice,
    Cleared,
    ForPlayers,
    Passage,
    Shape,
    Sign,
    Span,
)
from rules.reading.audiences.survey import Survey
from rules.reading.markdown.lines import Line

_DOUBTS_IN_A_LINE = 3
"""Any more are taken as one, so that a page has room for them."""
_CHOICES: tuple[Choice, ...] = ("only me", "own order", "players")


class Reader(IntEnum):
    """Of one character of the text. All of it is the GM's until it is cleared."""

    GM = 0
    PLAYERS = 1
    IN_DOUBT = 2
    STAT = 3
    """Cleared as a name or a thing. The page gives it no sign, as its label says who knows it."""


class Audiences(Survey):
    def __init__(self, sections: Iterable[Section] = ()) -> None:
        super().__init__(sections)
        self.readers = bytearray(len(self.flat.text))
        self.passages: defaultdict[int, list[tuple[Span, Passage]]] = defaultdict(list)
        """By the index of each line that they are on."""
        self.is_speaker: lead_ins.IsSpeaker = lambda _: False

    def prose(
        self, spans: Sequence[Span], place: str, signs: Iterable[Sign] = (), *, asks: bool = False
    ) -> Cleared:
        """Sentences for the players, a line for each span. `signs` are the reader's own doubts.

        With `asks` it is a question on a form, which may begin with a label.
        """
        if not spans:
            return Cleared(NOTHING)
        whole, line = Span(spans[0].start, spans[-1].end), self.flat.line_at(spans[0].start)
        enclosed = list(self.signs_in(whole))
        found = [*signs, *enclosed, *self._running(spans, enclosed, asks=asks)]
        found += self._once_kept(whole, found)
        cleared = self.clear(spans, found, place)
        # If it is all one aside, the choice about that is the one to change.
        if cleared.text and not any(s.start <= whole.start and s.end == whole.end for s in found):
            audience: Choice = "one player" if line.whisper and not place else "players"
            passage = Passage("", audience, cleared.text[:100], line.number, line.source.end, place)
            self.passages[self.flat.index_at(whole.start)].append((whole, passage))
        return cleared

    def _running(
        self, spans: Sequence[Span], enclosed: list[Sign], *, asks: bool
    ) -> Iterator[Sign]:
        """One that begins inside another aside ends with it."""
        start, end = spans[0].start, spans[-1].end
        inside = bytearray(end - start)
        for sign in (each for each in enclosed if each.shape != "label"):
            fill(inside, Span(sign.start - start, sign.end - start), 1)
        is_chosen = bool(self.flat.line_at(start).source.given_to)
        known = self.is_speaker, lambda name: name in self._proper_names
        text, emphasis = self.visible(spans)
        for first, last in lead_ins.bracketed_sentences(text):
            yield Sign(start + first, start + last, "apart")
        for at, shape, words in lead_ins.running_signs(text, emphasis, *known):
            self._count(shape == "lead-in")  # A label has been counted, by its colon.
            if at or not (is_chosen or (asks and not lead_ins.is_confiding(words))):
                outside = inside.find(0, at) if inside[at] else -1
                yield Sign(start + at, end if outside < 0 else start + outside, shape)

    def _once_kept(self, whole: Span, signs: list[Sign]) -> list[Sign]:
        """From a line where the GM kept an aside that an edit has since made look like the rest."""
        flat = self.flat
        for index in range(flat.index_at(whole.start), flat.index_at(whole.end - 1) + 1):
            line = flat.lines[index]
            keys = {each for each in line.source.choices if each.startswith("only me ")}
            if not keys or line.source.given_to or flat.end_of(index) > whole.end:
                continue
            known = (*self.passages.get(index, ()), *self.marks.passages.get(line.number, ()))
            if keys - {f"only me {passage.key}" for _, passage in known} and not any(
                flat.line_at(s.start).number <= line.number <= flat.line_at(s.end - 1).number
                for s in (*signs, *self.signs_in(span_of(line)))
            ):
                return [Sign(max(line.at, whole.start), whole.end, "once kept")]
        return []

    @cached_property
    def _proper_names(self) -> set[str]:
        return lead_ins.proper_names(self.flat.text)

    def name(self, span: Span, place: str, signs: Iterable[Sign]) -> Cleared:
        cleared = self.clear([span], signs, place)
        self.take_as_stat(span)
        return cleared

    def take_as_stat(self, span: Span) -> None:
        for start, end in list(where(self.readers, span, Reader.PLAYERS)):
            fill(self.readers, Span(start, end), Reader.STAT)

    def forget(self, spans: Sequence[Span]) -> None:
        """These go to no player after all, so there is nothing to ask or to show."""
        for span in spans:
            fill(self.readers, span, Reader.GM)
            for index in range(self.flat.index_at(span.start), self.flat.index_at(span.end) + 1):
                here = self.passages[index]
                here[:] = [(s, p) for s, p in here if s.end <= span.start or s.start >= span.end]

    def is_sent(self, line: Line) -> bool:
        return self.readers.find(Reader.PLAYERS, line.at, line.at + len(line.text)) >= 0

    def is_cleared(self, line: Line) -> bool:
        """Whether a reader has taken any of it for the players, or asked about it."""
        return self.readers.count(Reader.GM, line.at, line.at + len(line.text)) < len(line.text)

    def is_judged(self, line: Line) -> bool:
        """Also if the GM has since kept all of it for themself."""
        return self.is_cleared(line) or bool(self.passages.get(self.flat.index_at(line.at)))

    def clear(self, spans: Sequence[Span], signs: Iterable[Sign], place: str) -> Cleared:
        first = spans[0].start
        readers = bytearray(spans[-1].end - first)
        for span in spans:
            for start, end in where(self.private, span, 0):
                fill(readers, Span(start - first, end - first), Reader.PLAYERS)
        withheld: dict[Choice | None, list[str]] = {None: [], "only me": []}
        choice = None
        for doubt, among in list(self._doubts(signs, readers, first)):
            if (choice := self._ask(doubt, among, place)) in withheld:
                here = Span(doubt.start - first, doubt.end - first)
                for start, end in list(where(readers, here, Reader.PLAYERS)):
                    fill(readers, Span(start, end), Reader.GM if choice else Reader.IN_DOUBT)
                    withheld[choice].append(self.flat.text[first + start : first + end])
        for start, end, _ in spans:
            self.readers[start:end] = readers[start - first : end - first]
        lines = ((span.bullet, " ".join(self.cleared_in(span).split())) for span in spans)
        text = "\n".join(bullet + words for bullet, words in lines if words)
        return Cleared(
            ForPlayers(text), " ".join(withheld[None]), choice, " ".join(withheld["only me"])
        )

    def cleared_in(self, span: Span) -> ForPlayers:
        """Plain text has no other way to stay struck than by its marks."""
        parts = []
        for first, end in where(self.readers, span, Reader.PLAYERS):
            at = first
            for start, stop in where(self.struck, Span(at, end), 1):
                struck = self.flat.text[start:stop]
                words = struck.strip()
                parts += [self.flat.text[at:start], struck.replace(words, words and f"~~{words}~~")]
                at = stop
            parts.append(self.flat.text[at:end])
        return ForPlayers("".join(parts))

    def _doubts(
        self, signs: Iterable[Sign], readers: bytearray, first: int
    ) -> Iterator[tuple[Span, list[Sign]]]:
        """Signs that overlap are one doubt. `readers` are those of the text from `first` on."""
        among: list[Sign] = []
        reached = line_end = in_line = 0
        for sign in sorted(signs, key=lambda sign: (sign.start, -sign.end)):
            parts = where(readers, Span(sign.start - first, sign.end - first), Reader.PLAYERS)
            at = next(
                (a + first for a, b in parts if self.flat.text[a + first : b + first].strip()), -1
            )
            if at < 0:
                continue
            if among and at >= reached and (in_line < _DOUBTS_IN_A_LINE or at > line_end):
                yield Span(among[0].start, reached), among
                among = []
            if not among:
                in_line = in_line + 1 if at < line_end else 1
                line_end = self.flat.end_of(self.flat.index_at(at))
            among.append(sign._replace(start=at))
            reached = max(reached, sign.end)
        if among:
            yield Span(among[0].start, reached), among

    def _ask(self, doubt: Span, signs: list[Sign], place: str) -> Choice | None:
        """Records the doubt. Gives the GM's answer, if the Markdown has one."""
        flat, key = self.flat, self.flat.key(doubt.start, doubt.end)
        line, first = flat.line_at(doubt.start), signs[0]
        choice = next((c for c in _CHOICES if f"{c} {key}" in line.source.choices), None)
        inner = (s.shape for s in signs if s.start > first.start + 1 or s.end < first.end)
        words = flat.text[doubt.start : min(doubt.end, doubt.start + 100)].strip()
        passage = Passage(
            key,
            choice or "in doubt",
            words,
            line.number,
            line.source.end,
            place,
            tuple(dict.fromkeys([first.shape, *inner])),
            first.detail,
            in_line=bool(flat.text[line.at : doubt.start].strip()) or line.glue is not None,
        )
        for index in range(flat.index_at(doubt.start), flat.index_at(doubt.end - 1) + 1):
            self.passages[index].append((doubt, passage))
        return choice


def title_alone(text: str) -> ForPlayers:
    """What players may have of a title that is on no line of the document."""
    line = Line(0, 0, [], text)
    return Audiences([Section([line])]).title(line)


@dataclass
class Prose:
    spans: list[Span] = field(default_factory=list)
    line: int = 0
    _doubt: tuple[int, Shape, str] | None = None

    def add(self, line: Line, span: Span, doubt: Shape | None = None, detail: str = "") -> None:
        """With a doubt, the reader is not sure that this and all that follows belongs to it."""
        self.line = self.line or line.number
        if span.end > span.start:
            self.spans.append(span)
            self._doubt = self._doubt or (doubt and (span.start, doubt, detail))

    def cleared(self, audiences: Audiences, place: str, *, asks: bool = False) -> Cleared:
        if self._doubt is None:
            return audiences.prose(self.spans, place, asks=asks)
        start, shape, detail = self._doubt
        sign = Sign(start, self.spans[-1].end, shape, detail)
        return audiences.prose(self.spans, place, [sign], asks=asks)
