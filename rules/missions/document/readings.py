"""Clearing a heading's read-aloud texts. Where one stands can put it in doubt too."""

import re
from itertools import groupby
from typing import NamedTuple

from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.flat_text import span_of
from rules.reading.audiences.lead_ins import SPEECH, has_initials
from rules.reading.audiences.model import Shape, Sign
from rules.reading.markdown.lines import Line, sentences

_FOR_SOME = re.compile(
    r"(?i)\b(chosen players|(that|this|one) player (alone|only)|(only to|for) (that|one) player"
    r"|in private|privately|(do not|don['\u2019]t) read)\b[^.!?]*[:.]?$"
    r"|^(whisper|tell only|only)\b[^.!?]*:$|^(for|to) [^.!?]* (only|alone) ?:$"
)
_MARKUP = re.compile(r"(?:[!?+%$@=;]{2,}|[\\@]\w|#\+|\[\[?/?\w+\]|\{+[^{}]*\}|<[^<>]+>).{0,40}")
_A_SHORT_LABEL = re.compile(r"(?:\S+ ){0,4}\S+ ?:")
_A_HABIT = 3


class Habits(NamedTuple):
    """How a document marks most of its readings. A quote that differs may be something else."""

    boxes: bool = False
    """As in GM Binder, where a quote is a sidebar."""
    callouts: bool = False
    upright: bool = False


def habits_of(lines: list[Line]) -> Habits:
    readings = [list(group) for quote, group in groupby(lines, lambda line: line.quote) if quote]
    plain = [each for each in readings if _is_plain_quote(each)]
    boxes = sum(bool(each[0].source.box) for each in readings)
    callouts = sum(each[0].in_callout for each in readings)
    upright = sum(not _is_italic(each) for each in plain)
    return Habits(
        boxes > len(plain),
        callouts >= max(_A_HABIT, sum(not _is_speech(each) for each in plain)),
        upright >= max(_A_HABIT, len(plain) // 3),
    )


def _is_plain_quote(reading: list[Line]) -> bool:
    return reading[0].marked and not (reading[0].source.box or reading[0].in_callout)


def _is_speech(reading: list[Line]) -> bool:
    return any(
        SPEECH.match(line.text.rpartition(": ")[2]) or SPEECH.match(line.text) for line in reading
    )


def _is_italic(reading: list[Line]) -> bool:
    runs = (run for line in reading for run in line.runs if run.text.strip())
    return all(run.marks.count("*") % 2 for run in runs) and not _is_speech(reading)


def clear_readings(
    lines: list[Line], audiences: Audiences, habits: Habits, *, private: bool = False
) -> None:
    """`private` is for a page of orders or a character's, where no text is for the whole table."""
    before: Line | None = None
    is_first = True
    for quote, group in groupby(lines, lambda line: line.quote):
        reading = list(group)
        is_taken = bool(quote) and any(map(audiences.is_judged, reading))  # As an order, say.
        if quote and not is_taken and (spans := [span_of(line) for line in sentences(reading)]):
            is_chosen = any(line.source.given_to == "players" for line in reading)
            for line in reading:
                line.whisper |= private and not is_chosen
            doubt = _doubt(reading, before, habits, is_first=is_first)
            is_settled = is_chosen or reading[0].whisper
            signs = [Sign(spans[0].start, spans[-1].end, doubt)] if doubt and not is_settled else []
            audiences.prose(spans, "", signs)
        if quote and (is_taken or not any(map(audiences.is_cleared, reading))):
            for line in reading:
                line.quote, line.marked = 0, not is_taken
        last = next((line for line in reversed(reading) if line.text), None)
        before, is_first = None if quote else last or before, is_first and not last


def _doubt(
    reading: list[Line], before: Line | None, habits: Habits, *, is_first: bool
) -> Shape | None:
    if before and says_it_is_private(before.text[-200:]):
        return "introduced"
    if before and not before.source.veil and _MARKUP.fullmatch(before.text):
        return "container"
    if not _is_plain_quote(reading) or reading[0].heading:
        return None
    if habits.boxes or (habits.callouts and not _is_speech(reading)):
        return "sidebar"
    return "epigraph" if is_first and habits.upright and _is_italic(reading) else None


def says_it_is_private(text: str) -> bool:
    return bool(_FOR_SOME.search(text) or (_A_SHORT_LABEL.fullmatch(text) and has_initials(text)))
