"""Marks that say outright that what follows is the GM's, and how far each one reaches."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.reading.audiences.flat_text import FlatText, span_of
from rules.reading.audiences.lead_ins import ASIDE, GM, GM_ELSEWHERE, KIND, ROLE, WHOSE
from rules.reading.audiences.model import Passage, Sign, Span
from rules.reading.markdown.lines import Line

_FOR_THE_GM = rf"(?:(?:notes? (?:to|for)|for) (?:the )?)?{GM}{WHOSE}(?:{KIND})?"
_FIRST = r"^[^\w\n()\[\]]{0,4}"
_MARK = rf"(?<![\w-]){_FOR_THE_GM} ?[:\uff1a]|{_FIRST}(?:{ASIDE} ?:|{GM}{WHOSE}{KIND}\.?$)"
_IN_A_READING = rf"{_FIRST}(?:(?:{GM}|{GM_ELSEWHERE}){WHOSE}(?:{KIND})?|{ASIDE}) ?(?::|$)"
"""Elsewhere, a Warden is somebody."""
_OPENERS, _CLOSERS = "([{\uff08\u3010", ")]}\uff09\u3011"
_TOKEN = re.compile(
    rf"(?im)(?P<mark>{_MARK})|(?P<in_a_reading>{_IN_A_READING})|(?P<form>\{{ ?form ?:[^{{}}]*\}})"
    rf"|(?P<label>(?<=[.!?;|·] ){ASIDE} ?:)|(?<=[^\W\d]) ?[:\uff1a](?!//)"
    rf"|[{re.escape(_OPENERS + _CLOSERS)}]"
)
_BEGINS_WITH_MARK = re.compile(rf"(?i){_MARK}|{_IN_A_READING}")
_PRIVATE_TITLE = re.compile(
    rf"(?i)^\W*(?:{_FOR_THE_GM}|secrets?|spoilers?|private|hidden|for one player)\W*(?:$|:)"
    rf"|\b{ROLE}{WHOSE}{KIND}\b"
)
_TRUTH = re.compile(r"(?i)\btruth ?:$")
_NO_WORDS = re.compile(r"\W{0,9}")


def begins_with_mark(text: str) -> bool:
    """Of a line that would otherwise be read aloud."""
    return _BEGINS_WITH_MARK.match(text) is not None


def is_private_title(text: str) -> bool:
    """Of a heading or a callout."""
    return _PRIVATE_TITLE.search(text[:200]) is not None


@dataclass
class _Bracket:
    start: int
    paragraph: int
    end: int = 0
    """0 while it is open."""


@dataclass
class Marks:
    """Finds them in the whole text, as it is made."""

    flat: FlatText
    private: list[Span] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)
    """What turned up on the way that may be an aside too."""
    passages: dict[int, list[tuple[Span, Passage]]] = field(default_factory=dict)
    """By the number of the line on which each begins."""
    waived: list[Span] = field(default_factory=list)
    """What looks like a label and is none: `{form: …}`, or a mark that the GM has overruled."""
    truths: list[Span] = field(default_factory=list)
    """In brackets, from `Truth:` or a mark on. After an item's name, that is its truth."""

    def __post_init__(self) -> None:
        # Nothing inside an aside is followed to its end again, or that would take quadratic time.
        self._reached = self._callout_reached = self._truth_reached = self._label_reached = 0
        for _, indexes in self.flat.sections:
            for index in indexes:
                self._whole_line(index)
            self._reached = 0
            for token, bracket in list(self._tokens(indexes)):
                self._token(token, bracket)

    def _whole_line(self, index: int) -> None:
        line = self.flat.lines[index]
        is_kept = line.source.is_kept
        if line.at < self._reached or not (line.callout or is_kept):
            return
        if is_kept:
            self._keep(self._paragraph(index), Span(line.at, line.at), whole=True)
        elif is_private_title(line.callout) or is_private_title(line.text.partition(": ")[2]):
            self._keep(self._paragraph(index), span_of(line))
        elif line.at >= self._callout_reached:
            self._callout_reached = self._paragraph(index).end
            self.signs.append(Sign(line.at, self._callout_reached, "callout", line.callout))

    def _paragraph(self, index: int) -> Span:
        line, last = self.flat.lines[index], self.flat.last_of_paragraph(index)
        last = self._short_of_a_list(index, last) if line.marked else last
        return Span(line.at, self.flat.end_of(last))

    def _tokens(self, indexes: range) -> Iterator[tuple[re.Match[str], _Bracket | None]]:
        """Each mark and colon, with the bracket that it is in."""
        flat, stack, closed = self.flat, list[_Bracket](), None
        paragraph = indexes.start
        for index in indexes:
            line = flat.lines[index]
            paragraph = index if _begins_paragraph(line, flat.lines[paragraph]) else paragraph
            for token in _TOKEN.finditer(flat.text, line.at, flat.end_of(index)):
                if token[0] in _OPENERS:
                    stack.append(_Bracket(token.start(), paragraph))
                elif token[0] not in _CLOSERS:
                    yield token, stack[-1] if stack and stack[-1].paragraph == paragraph else None
                elif stack:
                    closed = stack.pop()
                    closed.end = token.end()
                elif closed and closed.paragraph == paragraph:
                    closed.end = token.end()  # What closed it was a `1)` or a smile.

    def _token(self, token: re.Match[str], bracket: _Bracket | None) -> None:
        span, index = Span(*token.span()), self.flat.index_at(token.start())
        is_mark = bool(token["mark"] or (token["in_a_reading"] and self.flat.lines[index].quote))
        if span.start < self._reached:
            return
        if token["form"]:
            self.waived.append(span)
        elif bracket:
            self._in_brackets(span, bracket, is_mark=is_mark)
        elif is_mark:
            self._note(index, span)
        elif token["label"] and span.start >= self._label_reached:
            # It may shield the stats after it, which their readers would take one by one.
            self._label_reached = self.flat.end_of_sentence(index)
            self.signs.append(Sign(span.start, self._label_reached, "label"))

    def _in_brackets(self, label: Span, bracket: _Bracket, *, is_mark: bool) -> None:
        flat, text = self.flat, self.flat.text
        truth = _TRUTH.search(text, max(0, label.end - len("truth :")), label.end)
        if not is_mark and label.start < (self._truth_reached if truth else self._label_reached):
            return
        end = bracket.end or flat.end_of(flat.last_of_paragraph(flat.index_at(label.start)))
        whole = Span(bracket.start - (text[bracket.start - 1] == " "), end)
        is_all = is_mark and _NO_WORDS.fullmatch(text, bracket.start, label.start)
        if not is_all and label.start >= self._label_reached:
            self.signs.append(Sign(whole.start, end, "bracket"))
            self._label_reached = end
        start = truth.start() if truth and not is_mark else label.start
        aside = whole if is_all else Span(start, end - 1 if bracket.end else end)
        if is_mark:
            self._keep(aside, label)
        if (is_mark or truth) and start >= self._truth_reached:
            self.truths.append(aside)
            self._truth_reached = aside.end

    def _note(self, index: int, mark: Span) -> None:
        flat, line = self.flat, self.flat.lines[index]
        if mark.start == line.at and line.source.given_to:
            self.waived.append(mark)
            return
        is_bare = (
            not (line.heading or line.callout)
            and not flat.text[mark.end : flat.end_of(index)].strip()
        )
        last = flat.last_of_paragraph(index, to_entry=not is_bare)
        if line.marked:
            last = self._short_of_a_list(index, last)
        elif not line.heading:
            last = self._over_next_block(index, last, is_bare=is_bare)
        self._keep(Span(mark.start, flat.end_of(last)), mark)

    def _short_of_a_list(self, first: int, last: int) -> int:
        """A list right under a quote may lack its `>`, or be no part of it."""
        flat = self.flat
        for index in range(first + 1, last + 1):
            if flat.lines[index].bullet and not flat.lines[index].marked:
                self.signs.append(Sign(flat.lines[index].at, flat.end_of(last), "after"))
                return index - 1
        return last

    def _over_next_block(self, first: int, last: int, *, is_bare: bool) -> int:
        """A mark alone introduces what follows it. After a note with words, that is in doubt."""
        flat, after = self.flat, self.flat.following(last)
        if after is None:
            return last
        is_list = after.depth > flat.lines[first].depth
        if is_bare and (last == first or (is_list and after.tight)):
            is_its_own = not (after.tight or is_list) and flat.begins_entry(last + 1)
            return last if is_its_own else flat.last_of_next_block(last)
        if (is_list or after.marked) and (after.tight or flat.lines[last].text.endswith(":")):
            self.signs.append(Sign(after.at, flat.end_of(flat.last_of_next_block(last)), "after"))
        return last

    def _keep(self, span: Span, mark: Span, *, whole: bool = False) -> None:
        flat, line = self.flat, self.flat.line_at(mark.start)
        key = "" if whole else flat.key(mark.start, span.end)
        words = flat.text[span.start : min(span.end, span.start + 100)].strip()
        passage = Passage(
            key, "only me", words, line.number, line.source.end, in_line=span.start > line.at
        )
        if f"players {key}" in line.source.choices:
            self.waived.append(mark)
            passage = replace(passage, audience="players")
        else:
            self.private.append(span)
            self._reached = span.end
        self.passages.setdefault(line.number, []).append((span, passage))


def _begins_paragraph(line: Line, first: Line) -> bool:
    return line.opens and not (line.block and line.block == first.block)
