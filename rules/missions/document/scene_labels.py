"""Finding Location, Tension and Cast on a line, before anything is made of their values."""

import re
from collections.abc import Container, Iterator

from rules.reading.audiences.flat_text import span_of
from rules.reading.audiences.model import Span
from rules.reading.clocks import ends_with_length
from rules.reading.markdown.lines import Line
from rules.reading.statlines import labels
from rules.reading.statlines.findings import Findings

_FIRST = re.compile(
    r"(?i)(?:location|tension(?: level)?|cast) ?[:=]|tension [0-9]+(?:$|[.,;] ?)|npcs?: ?\S"
)
_LABEL = re.compile(
    r"(?i)(?<![\w(])(location|tension|cast|npcs?)(?:(?: level)? ?[:=]|(?<=tension)(?= [0-9]))"
    r"|(?<=[.,;|·] )(clock)s?(?: ?\(\w+\))? ?:"
)
_A_CLOCK = re.compile(r"(?i)clocks?(?: ?\(\w+\))? ?:")
_A_BREAK = re.compile(r"[.,;|·] ")
_BURIED = re.compile(r"(?i)[.,;|·] (tension(?=(?: level)? ?[:=] ?[0-9])|(?:location|cast)(?= ?:))")
TENSION = re.compile(r"([-\u2212]?[0-9]{1,9})(?:$|[.,;]? (?!of\b|to\b|[0-9])|\.$)")
Placed = tuple[str, str, Span]
"""A label, its value, and where that is."""


def _labelled(line: Line) -> Iterator[tuple[str, str]]:
    return ((label, value) for label, value, _ in placed_labels(line))


def labels_after_a_clock(text: str) -> int | None:
    """Where a scene's labels begin in a clock's text. In `At 4, Tension: 9` they do not."""
    for mark in _A_BREAK.finditer(text):
        if _FIRST.match(text, mark.end()):
            is_apart = mark[0] != ", " or ends_with_length(text[: mark.start()])
            return mark.end() if is_apart else None
    return None


def _labels_from(line: Line, begin: int) -> Iterator[Placed]:
    found = list(_LABEL.finditer(line.text, begin))
    for label, following in zip(found, [*found[1:], None], strict=False):
        value = line.text[label.end() : following.start() if following else None].strip(" ,;|·:")
        start = line.text.index(value, label.end())
        yield (label[1] or label[2]).lower(), value, span_of(line, start, start + len(value))


def placed_labels(line: Line) -> Iterator[Placed]:
    if not line.quote and _FIRST.match(labels.unbulleted(line.text)):
        yield from _labels_from(line, 0)


def on_a_clocks_line(line: Line) -> list[Placed]:
    """Stored missions have had these as a note, so they only fill in what a scene leaves unsaid.

    A Location by itself may be the bomb's, which the table must not be told.
    """
    is_a_clock = not line.quote and _A_CLOCK.match(labels.unbulleted(line.text))
    begin = labels_after_a_clock(line.text) if is_a_clock else None
    found = list(_labels_from(line, begin)) if begin else []
    return [] if all(each[0] in ("location", "clock") for each in found) else found


def tell_of_buried_label(line: Line, findings: Findings, wanted: Container[str]) -> None:
    """As in `Time: noon, Tension: 5`, where it may as well belong to what comes before it."""
    found = () if line.quote or line.heading else _BURIED.findall(line.text)
    if label := next((each.title() for each in found if each.lower() in wanted), None):
        how = f"For it to count, begin a line with {label}:"
        findings.tell(line.number, f"{label} follows other words, so it is kept as a note. {how}")


def sets_the_scene(line: Line) -> bool:
    return any(_labelled(line))


def sets_tension(lines: list[Line]) -> bool:
    found = (pair for line in lines if "tension" in line.text.lower() for pair in _labelled(line))
    return any(label == "tension" and TENSION.match(value) for label, value in found)


def has_tension_after_a_clock(lines: list[Line]) -> bool:
    found = (each for line in lines for each in on_a_clocks_line(line))
    return any(label == "tension" and TENSION.match(value) for label, value, _ in found)


def tell_of_stray_labels(lines: list[Line], findings: Findings) -> None:
    for line in lines:
        for label, _ in _labelled(line):
            how = "a heading that begins with Scene, or a Tension from 0 to 20"
            label = "cast" if label.startswith("npc") else label
            findings.tell(line.number, f"{label.title()} is kept as a note. A scene needs {how}.")
            return
        tell_of_buried_label(line, findings, ["tension"])
