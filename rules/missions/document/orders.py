"""Secret orders: for a character, for a society, or for anyone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise

from msgspec.structs import replace

from rules.base import limits
from rules.missions.document.addressees import Addressee, Addressees
from rules.missions.document.model import WrittenOrder
from rules.missions.document.outline import OutlinePart
from rules.missions.document.quarrels import is_quarrel, tell_of_unknown_blank
from rules.missions.document.sections import addressed
from rules.reading.audiences.audiences import Prose
from rules.reading.audiences.flat_text import span_of, tail_of
from rules.reading.audiences.lead_ins import is_confiding
from rules.reading.audiences.model import NOTHING, Shape, Span, joined, without
from rules.reading.markdown.lines import Line, sentences
from rules.reading.names import fold, quoted
from rules.reading.spelling import NameIndex
from rules.reading.statlines import labels
from rules.reading.statlines.findings import Findings, wrong
from rules.reading.statlines.gear import read_enclosed, split_off_enclosed
from rules.reading.statlines.model import StatBlock

MOST_ORDERS = 300


_ADDRESS = re.compile(r"^(?:- )?[^:]{0,100}?(?::| [-\u2013\u2014] |\n)")


@dataclass
class _Piece:
    """An order's words up to the next name in it, which may begin somebody else's."""

    name: str = ""
    prose: Prose = field(default_factory=Prose)
    enclosed: list[Span] = field(default_factory=list)


@dataclass
class _Written:
    to: str
    line: Line
    pieces: list[_Piece] = field(default_factory=lambda: [_Piece()])
    doubt: Shape | None = None
    """About whatever is added next."""


def _cut(line: Line, span: Span, cuts: list[int]) -> Iterator[Span]:
    """Its parts, without the marks between them."""
    for start, end in pairwise([span.start, *cuts, span.end]):
        kept = line.text[start - line.at : end - line.at]
        size = len(kept if end == span.end else kept.rstrip(" |/·"))
        yield Span(start, start + size, span.bullet if start == span.start else "")


class OrderReader:
    def __init__(
        self, characters: tuple[StatBlock, ...], names: NameIndex, findings: Findings
    ) -> None:
        self._characters, self._findings = characters, findings
        self._addressees = Addressees(characters, names, findings)

    def read(self, parts: list[OutlinePart]) -> tuple[WrittenOrder, ...]:
        orders = [
            WrittenOrder("character", c.name, c.orders, c.line, c.enclosed, c.orders_wait)
            for c in self._characters
            if c.orders or c.orders_wait
        ]
        written = (
            each
            for part in parts
            if part.section == "orders" and not is_quarrel(part)
            for each in self._written(part)
        )
        orders += islice(
            (order for each in written for order in self._orders(each)), MOST_ORDERS + 1
        )
        if orders[MOST_ORDERS:]:
            cause = f"A mission has at most {MOST_ORDERS} orders."
            self._findings.refuse_or_tell(orders.pop().line, cause)
        for order in orders:
            tell_of_unknown_blank(order.text, order.line, self._findings)
        return tuple(orders)

    def _written(self, part: OutlinePart) -> list[_Written]:
        assert part.heading
        audiences = self._findings.survey_if_new([part.heading, *part.lines])
        is_note = labels.label_alone(part.title) == "notes"
        lines = [] if is_note else sentences(part.lines)
        lines = [line for line in lines if line.kind != "header" and line is not part.heading]
        first = next((line for line in map(audiences.unmarked, lines) if line.text), None)
        if first is None:
            return []
        is_group = self._addressees.find(self._address(first)[0]) and not self._addressees.find(
            part.title
        )
        found = [] if part.begins_section or is_group else [_Written(part.title, part.heading)]
        doubt: Shape | None = "unmarked" if self._is_unmarked(part) else None
        for order in found:
            order.doubt = "struck" if order.line.is_withdrawn else doubt
        is_headed, current = bool(found), found[0] if found else None
        rule = next((line.row for line in part.lines if line.kind == "rule"), lines[-1].row)
        for whole in lines:
            self._findings.count(whole.number)
            is_apart = rule < whole.row or self._findings.converted
            if current and is_headed and first.row < min(rule, whole.row) and is_apart:
                current.doubt = current.doubt or "more"
            if (line := audiences.unmarked(whole)).text:
                # Beside a quote, prose is the GM's own, as it is everywhere else.
                current = self._take(
                    line, current, doubt, is_headed=is_headed, in_full=not first.quote
                )
                found += [current] if current and current.line is line else []
            if current and audiences.ends_in_a_note(whole):
                current.doubt = "after"
        return found

    def _is_unmarked(self, part: OutlinePart) -> bool:
        """A book's `Secret society missions` are as often told to the GM as to the player."""
        titles = (each.title for each in (*part.under, part) if each.section == "orders")
        return self._findings.converted and "orders" not in fold(next(titles))

    def _take(
        self,
        line: Line,
        order: _Written | None,
        doubt: Shape | None,
        *,
        is_headed: bool,
        in_full: bool,
    ) -> _Written | None:
        """Gives the order that the line is part of: the one above, a new one or none.

        `doubt` is about any new one.
        """
        to, text = self._address(line)
        is_enclosure = labels.label_alone(to) == "enclosed"
        is_more = order and ((is_headed and in_full) or self._is_within(line, "", order))
        if order and is_enclosure:
            order.pieces[-1].enclosed.append(tail_of(line, text))
        elif to and not (is_headed or is_enclosure or (order and self._is_within(line, to, order))):
            order = _Written(to, line, doubt=self._doubt_about(to, line) or doubt)
            self._add(order, line, text)
        elif order and (is_more or not (line.opens or order.doubt == "after")):
            order.doubt = order.doubt or (None if is_more else "more")
            self._add(order, line, line.text)
        else:
            cause = "is for nobody, and is kept as a note"
            self._findings.tell(line.number, f"{quoted(line.text)} {cause}.")
            return None
        return order

    def _address(self, line: Line) -> tuple[str, str]:
        """A known name may also stand on a line of its own, with its order below."""
        alone = labels.unbulleted(line.text)
        return (
            (alone, "")
            if line.opens and not line.bullet and self._addressees.find(alone)
            else addressed(line)
        )

    def _doubt_about(self, to: str, line: Line) -> Shape | None:
        """A name that is not known may be the label of a note, or a label within one."""
        if line.is_withdrawn:
            return "struck"
        if self._addressees.find(to):
            return None
        audiences, above = self._findings.audiences, line.at - 2
        is_chosen = audiences.flat.line_at(above).source.is_kept
        follows_a_note = not (line.opens or is_chosen) and audiences.private[above]
        return "label" if is_confiding(to) else "after" if follows_a_note else None

    def _add(self, order: _Written, line: Line, text: str) -> None:
        """`text` ends the line. A name with a colon in it begins another piece."""
        words, listing = split_off_enclosed(labels.unbulleted(text))
        bullet = line.bullet if line is not order.line else ""
        start = line.text.index(words, len(line.text) - len(text))
        span = span_of(line, start, start + len(words), bullet)
        names = {
            label.start: label.words
            for label in self._findings.audiences.labels(span)
            if label.may_be_a_name or self._addressees.find(label.words)
        }
        to, rest = self._address(line)
        if line is not order.line and (addressee := self._addressees.find(to)):
            names[span.start] = to
            if addressee == self._addressees.find(order.to):  # It only says again whose it is.
                del names[span.start]
                span = span._replace(start=tail_of(line, rest).start)
        first, *others = _cut(line, span, sorted(names))
        order.pieces[-1].prose.add(line, first, order.doubt)
        for part in others:
            order.pieces.append(piece := _Piece(names[part.start]))
            shape: Shape = "addressee" if self._addressees.find(piece.name) else "name"
            piece.prose.add(line, part, shape, piece.name)
        if listing:
            order.pieces[-1].enclosed.append(tail_of(line, listing))

    def _is_within(self, line: Line, to: str, order: _Written) -> bool:
        """Whether the line is more of the order above: its text, its list or its quote."""
        if to and self._addressees.find(to):
            return False
        if line.depth > order.line.depth or line.quote > order.line.quote:
            return True
        return not to and not order.pieces[-1].prose.spans

    def _orders(self, written: _Written) -> list[WrittenOrder]:
        """The order itself, and those that the GM has said are written inside it."""
        audiences, place = self._findings.audiences, f"the order for {written.to}"
        drafts = [WrittenOrder("character", written.to, NOTHING, written.line.number)]
        is_empty = not written.line.aside and not any(p.prose.spans for p in written.pieces)
        for piece in written.pieces:
            text, held, choice, _ = piece.prose.cleared(audiences, place)
            listed = [self._findings.cleared_list(span, place) for span in piece.enclosed]
            numbers = (audiences.flat.line_at(span.start).number for span in piece.enclosed)
            things = [
                thing
                for each, number in zip(listed, numbers, strict=True)
                for thing in read_enclosed(each.text, number, self._findings)
            ]
            waits = bool(held) or any(each.held for each in listed)
            if piece.name and choice == "own order":
                own = without(text, _ADDRESS), piece.prose.line, tuple(things), waits
                drafts.append(WrittenOrder("character", piece.name, *own))
                continue
            if piece.name and held:  # Theirs waits too, or they would be sent one for anyone.
                drafts.append(
                    WrittenOrder("character", piece.name, NOTHING, piece.prose.line, waits=True)
                )
            if not (piece.name and choice == "only me"):
                main = drafts[0]
                text, enclosed = joined([main.text, text]), (*main.enclosed, *things)
                drafts[0] = replace(main, text=text, enclosed=enclosed, waits=main.waits or waits)
        if len(drafts[0].text) > limits.NOTE:
            audiences.forget(written.pieces[0].prose.spans)
        if is_empty:
            self._findings.tell(drafts[0].line, f"There is no order after {quoted(written.to)}.")
        return [o for draft in drafts if draft.text or draft.waits for o in self._addressed(draft)]

    def _addressed(self, draft: WrittenOrder) -> list[WrittenOrder]:
        orders = []
        for typed in self._addressees.each_of(draft.to):
            known = self._addressees.find(typed)
            if len(draft.text) > limits.NOTE:
                cause = f"An order may be at most {limits.NOTE:,} characters."
                if known and self._findings.strict:
                    raise wrong(draft.line, cause)
                self._findings.tell(draft.line, f"{cause} This is kept as a note.")
                continue
            if not known and draft.text:
                self._findings.tell(
                    draft.line,
                    f"{quoted(typed)} is no character or society here. The order goes only to "
                    "a player who has exactly that name or society.",
                )
            kind, to = known or Addressee("character", typed)
            is_respelt = kind == "society" and fold(typed) != fold(to)
            orders.append(replace(draft, kind=kind, to=to, written=typed if is_respelt else ""))
        return orders
