"""Audiences within one line of plain text that is part of no document.

Mostly for released functions that took a string, and that other programs may import.
"""

from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.flat_text import Section, span_of
from rules.reading.audiences.model import ForPlayers
from rules.reading.markdown.inline import words_of
from rules.reading.markdown.lines import Line


def _read(text: str) -> tuple[Line, Audiences]:
    line = Line(0, 0, [], text)
    return line, Audiences([Section([line])])


def cleared(text: str) -> tuple[ForPlayers, str]:
    """What players may have, and the rest."""
    line, audiences = _read(text)
    kept = audiences.prose([span_of(line)], "")
    return kept.text, f"{kept.held} {words_of(audiences.unmarked(line).aside)}".strip()


def title(text: str) -> ForPlayers:
    line, audiences = _read(text)
    return audiences.title(line)


def split_at_note(text: str) -> tuple[str, str]:
    line, audiences = _read(text)
    if not audiences.ends_in_a_note(line):
        return text, ""
    start = audiences.marks.private[-1].start - line.at
    return text[:start].rstrip(" ;|·"), text[start:].partition(":")[2].strip()
