"""Which quotes, boxes and paragraphs are meant to be read to players."""

import re
from itertools import groupby, pairwise

from rules.reading.audiences.marks import begins_with_mark
from rules.reading.markdown.inline import TextRun, after, words_of
from rules.reading.markdown.lines import Line
from rules.reading.statlines import labels
from rules.reading.statlines.findings import Findings

_ALOUD = r"read[ -]?(?:aloud|out)(?: text)?|boxed[ -]?text"
_LABEL = re.compile(rf"(?i)\s*(?:{_ALOUD}|(for one player(?: only)?)) ?(?::\s*|$)")
_CALLOUT = re.compile(r"\s*\[!([\w -]{1,30})(?:\|[\w |-]{0,40})?\][+-]?\s*")
_FOR_THE_TABLE = re.compile(rf"(?i){_ALOUD}|quote|cite|read|boxed|descripti(on|ve)|narration")
_ENDS_IT = re.compile(r"(?i)(?:tension|location|cast) ?:")
_A_CLOCK = re.compile(r"(?i)clocks? ?:.*, ?[0-9]")
_RUNS_ON = "This is read aloud too. If it is your own note, put an empty line before it."


def begins_a_reading(text: str, *, alone: bool = False) -> bool:
    """Whether it begins with a label such as `Read aloud:`, or with `alone`, is only that."""
    return (_LABEL.fullmatch(text) if alone else _LABEL.match(text)) is not None


def settle_quotes(lines: list[Line], findings: Findings) -> None:
    """Afterwards `Line.quote` marks what is bound for players, and `Line.whisper` for a few."""
    for block, group in groupby(lines, lambda line: line.block):
        if block:
            _settle(list(group))
    _quote_labelled(lines, findings)
    for quote, group in groupby(lines, lambda line: line.quote):
        if quote:
            _follow_choices(list(group))


def _follow_choices(reading: list[Line]) -> None:
    """The GM's choice holds from its line to the next one. Each change begins another reading."""
    first, given_to, is_marked = None, "", False
    for line in reading:
        given_to, is_marked = line.source.given_to or given_to, is_marked or line.whisper
        line.whisper = given_to == "one player" if given_to else is_marked
        first = first if first and first.whisper == line.whisper else line
        line.quote = first.row + 1


def _has_title(callout: Line) -> bool:
    return bool(callout.text) and not (_LABEL.match(callout.text) or callout.source.given_to)


def _strip(line: Line, label: re.Pattern[str]) -> None:
    line.runs = after(line.runs, label)
    line.text = words_of(line.runs)


def _settle(lines: list[Line]) -> None:
    is_stat_block = lines[0].heading and any(line.kind == "cells" for line in lines)
    is_private, in_callout = bool(is_stat_block) and not lines[0].source.given_to, False
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        if line.marked and (callout := _CALLOUT.match(line.text)):
            _open_callout(line, callout[1].lower(), following, is_private=is_private)
            is_private, in_callout = bool(line.callout), True
        label = _LABEL.match(line.text) if line.quote and not is_private else None
        if label and (label[1] or line is lines[0]):
            _strip(line, _LABEL)
            line.whisper, in_callout = line.whisper or bool(label[1]), True
        line.in_callout = in_callout
        if is_private:
            line.runs = [TextRun(line.text, "**")] if line.heading else line.runs
            line.quote, line.heading = 0, 0
    # It holds over a missing `>` too, which makes another reading of the rest.
    for before, line in pairwise(lines):
        line.whisper |= before.whisper


def _open_callout(line: Line, kind: str, following: Line | None, *, is_private: bool) -> None:
    _strip(line, _CALLOUT)
    is_ours = kind == "whisper" or _FOR_THE_TABLE.fullmatch(kind) or _LABEL.match(line.text)
    line.whisper = kind == "whisper"
    if is_private or not (is_ours or line.source.given_to):
        line.runs = [TextRun(kind.capitalize(), "**"), TextRun(": "), *line.runs]
        line.text, line.callout = words_of(line.runs), kind
    elif following and following.quote and _has_title(line):
        # A title says when or how to read it out. A sentence may be its first line.
        is_sentence = line.text.endswith((".", "!", "?", '"', "\u201d")) or following.glue
        line.quote, line.heading = (line.quote, 6) if is_sentence else (0, 0)


def _quote_labelled(lines: list[Line], findings: Findings) -> None:
    """A paragraph that begins `Read aloud:`, or the one after that label, with its list."""
    first: Line | None = None
    waiting = may_run_on = False
    for before, line in zip([None, *lines], lines, strict=False):
        label = None if line.marked or line.is_withdrawn else _LABEL.match(line.text)
        if line.quote or line.heading or line.kind == "rule":
            if first and before and first.whisper and (line.tight or before.text[-1:] in ("", ":")):
                line.whisper = True
            first = None
        elif label or (line.source.given_to and line.glue is None):
            _strip(line, _LABEL)
            first, waiting = line, not line.text
            line.quote, line.opens, line.block = line.row + 1, True, 0
            line.whisper, line.bullet = bool(label and label[1]), "" if label else line.bullet
            may_run_on = not waiting
        elif first and _goes_on(line, first.depth, waiting=waiting):
            line.quote, waiting = first.quote, False
            is_more = line.text and line.glue is None and not _A_CLOCK.match(line.text)
            if may_run_on and is_more and line.depth == first.depth:
                may_run_on = False
                findings.tell(line.number, _RUNS_ON)
        else:
            first = None


def _goes_on(line: Line, depth: int, *, waiting: bool) -> bool:
    if line.marked or begins_with_mark(line.text) or _ENDS_IT.match(labels.unbulleted(line.text)):
        return False
    return waiting or not line.opens or line.depth > depth
