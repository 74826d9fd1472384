"""Quarrels: under Orders, two orders that collide, for whichever two players they are dealt to."""

import re

from rules.base import limits
from rules.missions.document.model import Quarrel
from rules.missions.document.outline import OutlinePart
from rules.missions.document.sections import addressed
from rules.reading.audiences.audiences import Prose
from rules.reading.audiences.flat_text import tail_of
from rules.reading.audiences.model import Span
from rules.reading.markdown.lines import Line, sentences
from rules.reading.names import fold, quoted
from rules.reading.statlines import labels
from rules.reading.statlines.findings import Findings, wrong
from rules.reading.statlines.gear import read_enclosed
from rules.reading.statlines.model import GearLine

_HEADING = re.compile(r"(?i)quarrel ?: ?(?=\S)")
_SIDES = ("first", "second")


def is_quarrel(part: OutlinePart) -> bool:
    return part.section == "orders" and _HEADING.match(part.title) is not None


def begins_a_side(line: Line) -> bool:
    return fold(addressed(line)[0]) in _SIDES


def read_quarrels(parts: list[OutlinePart], findings: Findings) -> tuple[Quarrel, ...]:
    found: dict[str, Quarrel] = {}
    for part in filter(is_quarrel, parts):
        quarrel = _quarrel(part, findings)
        if found.setdefault(fold(quarrel.title), quarrel) is not quarrel:
            raise wrong(quarrel.line, f"There is a quarrel called {quoted(quarrel.title)} above.")
    return tuple(found.values())


def _quarrel(part: OutlinePart, findings: Findings) -> Quarrel:
    assert part.heading
    audiences = findings.survey_if_new([part.heading, *part.lines])
    sides = {side: Prose() for side in _SIDES}
    lists: dict[str, list[Span]] = {side: [] for side in _SIDES}
    current = ""
    kept = set()
    for whole in sentences([line for line in part.lines if line is not part.heading]):
        findings.count(whole.number)
        line = audiences.unmarked(whole)
        label, text = addressed(line)
        kept |= {fold(addressed(whole)[0])} if line.aside else set()
        if fold(label) in _SIDES:
            current = fold(label)
            sides[current].add(line, tail_of(line, text))
        elif current and labels.label_alone(label) == "enclosed":
            lists[current].append(tail_of(line, text))
        elif current and not line.opens:
            sides[current].add(line, tail_of(line, labels.unbulleted(line.text), line.bullet))
        elif line.text:
            # A later paragraph may be the GM's notes, and must not go out with the order above.
            current = ""
            cause = "is in neither order, and is kept as a note"
            findings.tell(line.number, f"{quoted(line.text)} {cause}.")
        current = "" if audiences.ends_in_a_note(whole) else current
    cleared = {side: each.cleared(audiences, f"the {side} order") for side, each in sides.items()}
    first, second = (cleared[side].text for side in _SIDES)
    listed = {side: _enclosed(spans, side, findings) for side, spans in lists.items()}
    waiting = tuple(side for side in _SIDES if cleared[side].held or listed[side] is None)
    enclosed = {side: things for side, things in listed.items() if things}
    number = part.heading.number
    if not all(sides[side].spans or side in kept for side in _SIDES):
        raise wrong(number, "A quarrel needs two orders: one after First: and one after Second:")
    if max(len(first), len(second)) > limits.NOTE:
        raise wrong(number, f"An order may be at most {limits.NOTE:,} characters.")
    tell_of_unknown_blank(first + second, number, findings)
    return Quarrel(_HEADING.sub("", part.title, count=1), first, second, number, waiting, enclosed)


def _enclosed(spans: list[Span], side: str, findings: Findings) -> tuple[GearLine, ...] | None:
    """None if some of the list is in doubt."""
    lists = [(span, findings.cleared_list(span, f"the {side} order")) for span in spans]
    things = tuple(
        thing
        for span, each in lists
        for thing in read_enclosed(
            each.text, findings.audiences.flat.line_at(span.start).number, findings
        )
    )
    return None if any(each.held for _, each in lists) else things


def tell_of_unknown_blank(order: str, line: int, findings: Findings) -> None:
    if blank := re.search(r"\{(?!rival\})\w{1,20}\}", order):
        findings.tell(line, f"{blank[0]} is sent as it is. Only {{rival}} is filled in.")
