"""A line divided among its readers, for the page that it is on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, NewType

from msgspec import structs

from rules.reading.audiences.audiences import Audiences, Reader
from rules.reading.audiences.flat_text import runs_of, span_of
from rules.reading.audiences.model import ForPlayers, Passage, Span
from rules.reading.markdown.inline import TextRun, words_of
from rules.reading.markdown.lines import Line
from rules.reading.markdown.writing import markdown_of_lines

SENT, KEPT, IN_DOUBT = "✉️", "🔒", "❓"
_SAME_READER = re.compile(rb"\x00+|\x01+|\x02+|\x03+")

AloudLine = NewType("AloudLine", Line)
"""With only those of its words that are for the players."""


class Divided(NamedTuple):
    aloud: AloudLine | None = None
    notes: Line | None = None
    doubts: tuple[tuple[Passage, Line], ...] = ()


def reading_of(lines: Sequence[AloudLine]) -> ForPlayers:
    return ForPlayers(markdown_of_lines(lines))


def is_for_few(audiences: Audiences, line: Line) -> bool:
    """Whether a picture on this line stands among words that the table is not to hear."""
    return line.whisper or audiences.is_set_apart(line)


def _with(line: Line, runs: list[TextRun]) -> Line:
    return replace(line, runs=runs, text=words_of(runs))


def _stretches(
    audiences: Audiences, line: Line
) -> Iterator[tuple[int, Passage | None, list[TextRun]]]:
    """Each with its reader and, if it is in doubt, the question."""
    passages = audiences.passages.get(audiences.flat.index_at(line.at), ())
    asked = [(span, each) for span, each in passages if each.audience == "in doubt"]
    readers, edges = audiences.readers, {span.start for span, _ in asked}
    same = _SAME_READER.finditer(readers, line.at, line.at + len(line.text))
    edges |= {each.start() for each in same}
    starts = sorted(at for at in edges if line.at <= at < line.at + len(line.text))
    for at, runs in zip(starts, cut_at(runs_of(line), line.at, starts[1:]), strict=True):
        doubts = (each for span, each in asked if span.start <= at < span.end)
        yield readers[at], next(doubts) if readers[at] == Reader.IN_DOUBT else None, runs


def cut_at(runs: list[TextRun], at: int, cuts: list[int]) -> Iterator[list[TextRun]]:
    """`at` is where the first run begins."""
    waiting = runs[::-1]
    for cut in cuts:
        taken = []
        while at < cut:
            run = waiting.pop()
            taken.append(run._replace(text=run.text[: cut - at]))
            waiting += [run._replace(text=run.text[cut - at :])] if run.text[cut - at :] else []
            at += len(taken[-1].text)
        yield taken
    yield waiting[::-1]


def divided(audiences: Audiences, line: Line, *, after_sent: bool) -> Divided:
    """Outside a reading, signs in the text show which of it goes to players."""
    if not line.text or not audiences.is_cleared(line):
        kept = [TextRun(f"{KEPT} ")] if after_sent and line.text and not line.heading else []
        return Divided(notes=_with(line, [*kept, *line.runs]) if kept else line)
    is_aloud, sending = bool(line.quote), after_sent and line.glue is not None
    if is_aloud and audiences.readers.count(Reader.PLAYERS, *span_of(line)[:2]) == len(line.text):
        return Divided(AloudLine(line))
    aloud: list[TextRun] = []
    notes: list[TextRun] = []
    doubts: dict[Passage, list[TextRun]] = {}
    for reader, doubt, runs in _stretches(audiences, line):
        words = words_of(runs)
        if doubt:
            doubts.setdefault(doubt, []).extend(runs)
            notes += [] if is_aloud else [TextRun(f" {IN_DOUBT} ")]
        elif is_aloud:
            (aloud if reader == Reader.PLAYERS else notes).extend(runs)
        elif (
            reader != Reader.STAT
            and (reader == Reader.PLAYERS) != sending
            and any(map(str.isalnum, words))
        ):
            sending = not sending
            notes += [TextRun(f" {SENT if sending else KEPT} "), *runs]
        else:
            notes += runs
    cut = replace(line, bullet="", depth=0) if words_of(aloud) or not is_aloud else line
    return Divided(
        AloudLine(_with(line, aloud)) if words_of(aloud) else None,
        _with(cut if is_aloud else line, notes) if words_of(notes) else None,
        tuple((doubt, _with(cut, runs)) for doubt, runs in doubts.items() if words_of(runs)),
    )


def passages_on(audiences: Audiences, lines: Sequence[Line]) -> tuple[Passage, ...]:
    """Every text on these lines that the GM could give to other readers."""
    flat, found = audiences.flat, list[tuple[Span, Passage]]()
    for line in lines:
        index = flat.index_at(line.at)
        found += audiences.passages.get(index, ())
        if _begins_notes(audiences, index) and not audiences.is_judged(line):
            notes = Passage("", "only me", line.text[:100], line.number, line.source.end)
            found.append((span_of(line), notes))
            continue
        for span, passage in audiences.marks.passages.get(line.number, ()):
            found.append(
                (
                    span,
                    passage
                    if line.quote or line.marked
                    else structs.replace(passage, place="the text"),
                )
            )
    return tuple(dict.fromkeys(passage for _, passage in sorted(found, key=lambda each: each[0])))


def _begins_notes(audiences: Audiences, index: int) -> bool:
    """Whether the line begins a paragraph or a callout with nothing in it for players."""
    flat, line = audiences.flat, audiences.flat.lines[index]
    if not (line.opens and line.text) or line.quote or line.heading or line.source.is_kept:
        return False
    if line.marked and index and line.block == flat.lines[index - 1].block and not line.callout:
        return False
    last = index if line.marked else flat.last_of_paragraph(index, to_entry=False)
    return not any(audiences.readers[line.at : flat.end_of(last)])
