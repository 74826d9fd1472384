"""Deciding which lines are read aloud. A line that could be either stays the GM's note."""

import re
from itertools import groupby, pairwise

from rules.markdown.inline import TextRun, after, split_runs, words_of
from rules.markdown.lines import Line
from rules.statlines import labels
from rules.statlines.findings import Findings

_ALOUD = r"read[ -]?(?:aloud|out)(?: text)?|boxed[ -]?text"
_READ_ALOUD = re.compile(rf"(?i)\s*(?:{_ALOUD}) ?(?::\s*|$)")
_CALLOUT = re.compile(r"\s*\[!([\w -]{1,30})(?:\|[\w |-]{0,40})?\][+-]?\s*")
_FOR_THE_TABLE = re.compile(rf"(?i){_ALOUD}|quote|cite|read|boxed|descripti(on|ve)|narration")
_FOR_THE_GM = re.compile(
    r"(?i)\W{0,4}(?:(?:gm|dm|keeper|referee|warden)(?:['\u2019]s)?(?:[ -](?:notes?|only|tips?|eyes"
    r" only|secrets?|info))?|notes?(?: (?:to|for) (?:the )?[gd]m)?|secrets?|truth|tip|spoilers?)"
    r" ?(?::|$)"
)
_ASIDE = re.compile(r"[(\[]?\b[GD]M(?:(?:['\u2019]s)? (?i:notes?|only))?:")
_ENDS_IT = re.compile(r"(?i)(?:tension|location|cast) ?:")
_RUNS_ON = "This is read aloud too. If it is your own note, put an empty line before it."


def settle_quotes(lines: list[Line], findings: Findings) -> None:
    """Afterwards `Line.quote` marks exactly what is read aloud."""
    for quote, group in groupby(lines, lambda line: line.quote):
        if quote:
            _settle(list(group), findings)
    _quote_labelled(lines, findings)
    for line in lines:
        if line.quote and (aside := _ASIDE.search("".join(run.text for run in line.runs))):
            _cut_aside(line, aside.start())
            findings.tell(line.number, "What follows GM: is your note, and is not read aloud.")
    # A long line has several rows, and the note runs to its end.
    for before, line in pairwise(lines):
        if line.quote and line.glue is not None and (before.aside or not before.quote):
            line.quote = 0


def _cut_aside(line: Line, start: int) -> None:
    line.runs, line.aside = split_runs(line.runs, start)
    line.text = words_of(line.runs)


def _strip(line: Line, label: re.Pattern[str]) -> None:
    line.runs = after(line.runs, label)
    line.text = words_of(line.runs)


def _settle(lines: list[Line], findings: Findings) -> None:
    first = lines[0]
    for_table = not any(line.kind == "cells" for line in lines) or not first.heading
    if callout := _CALLOUT.match(first.text):
        _strip(first, _CALLOUT)
        for_table = bool(_FOR_THE_TABLE.fullmatch(callout[1]) or _READ_ALOUD.match(first.text))
        if not for_table:
            first.runs = [TextRun(callout[1].capitalize(), "**"), TextRun(": "), *first.runs]
            first.text = words_of(first.runs)
    if for_table:
        _strip(first, _READ_ALOUD)
    private = not for_table
    for line in lines:
        if not private and (_FOR_THE_GM.match(line.text) or _CALLOUT.match(line.text)):
            private = True
            if line is not first:
                findings.tell(line.number, "From here on, this quote is kept as your note.")
        if private:
            line.runs = [TextRun(line.text, "**")] if line.heading else line.runs
            line.quote, line.heading = 0, 0


def _quote_labelled(lines: list[Line], findings: Findings) -> None:
    """A paragraph that begins `Read aloud:`, or the one after that label, with its list."""
    quote = depth = 0
    waiting = may_run_on = False
    for line in lines:
        if line.quote or line.heading or line.kind == "rule":
            quote = 0
        elif _READ_ALOUD.match(line.text):
            _strip(line, _READ_ALOUD)
            quote, depth, waiting = line.row + 1, line.depth, not line.text
            line.quote, line.bullet, line.opens = quote, "", True
            may_run_on = not waiting
        elif quote and _goes_on(line, depth, waiting=waiting):
            line.quote, waiting = quote, False
            if may_run_on and line.text and line.glue is None and line.depth == depth:
                may_run_on = False
                findings.tell(line.number, _RUNS_ON)
        else:
            quote = 0


def _goes_on(line: Line, depth: int, *, waiting: bool) -> bool:
    if _FOR_THE_GM.match(line.text) or _ENDS_IT.match(labels.unbulleted(line.text)):
        return False
    return waiting or not line.opens or line.depth > depth
