"""Asides that have a beginning and an end of their own, wherever they stand."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from rules.reading.audiences.flat_text import FlatText, runs_of
from rules.reading.audiences.model import Shape, Sign, Span
from rules.reading.markdown.inline import TextRun
from rules.reading.markdown.lines import Line
from rules.reading.markdown.rows import UNCLOSED_COMMENT

_PAIRS: dict[Shape, tuple[str, str]] = {
    "spoiler": (r"\|\||^!(?=\S)", r"\|\||!<"),
    "comment": (r"/\*(?= )|[<\u2039]![\u2013\u2014]", r"\*/|[\u2013\u2014]>"),
    "footnote": (r"\^\[|\[\^(?=[^\]\n]{1,30}\](?!:))", r"\](?![^\[\n]{0,300}\])"),
}
_NESTED = re.compile(r" *> *>")
_FOOTNOTE_TEXT = re.compile(r"(?m)^\[\^[^\]\n]{1,30}\]:")


def enclosed_signs(flat: FlatText) -> Iterator[list[Sign]]:
    """In several lists. Each is in order, and its signs do not overlap."""
    yield from (list(_paired(flat, shape)) for shape in _PAIRS)
    finders = (_footnote_texts, _struck, _in_containers, _quotes_in_quotes, _headings_in_quotes)
    yield from (list(_merged(find(flat))) for find in (*finders, _unsure))
    # A stat block that is pasted with a fence round it is no aside.
    if any(line.kind != "code" for line in flat.lines):
        code = (n for n, line in enumerate(flat.lines) if line.kind == "code")
        yield list(_merged(Sign(flat.lines[n].at, flat.end_of(n), "code") for n in code))
    yield [
        Sign(section.lines[0].at + len(section.lines[0].text), flat.end_of(indexes[-1]), "under")
        for section, indexes in flat.sections
        if section.under_mark
    ]


def _merged(signs: Iterator[Sign]) -> Iterator[Sign]:
    last = None
    for sign in signs:
        if last and sign.start <= last.end + 2 and sign.detail == last.detail:
            last = last._replace(end=max(last.end, sign.end))
            continue
        yield from [last] if last else []
        last = sign
    yield from [last] if last else []


def _paired(flat: FlatText, shape: Shape) -> Iterator[Sign]:
    """One that is not closed runs to the end of its paragraph."""
    opener, closer = (re.compile(pattern, re.MULTILINE) for pattern in _PAIRS[shape])
    done = limit = 0
    while found := opener.search(flat.text, done):
        if found.start() >= limit:
            limit = flat.end_of(
                flat.last_of_paragraph(flat.index_at(found.start()), to_entry=False)
            )
        closed = closer.search(flat.text, found.end(), limit)
        done = closed.end() if closed else max(limit, found.end())
        yield Sign(found.start(), done, shape)


def _footnote_texts(flat: FlatText) -> Iterator[Sign]:
    done = 0
    while found := _FOOTNOTE_TEXT.search(flat.text, done):
        done = max(found.end(), flat.end_of(flat.last_of_paragraph(flat.index_at(found.start()))))
        yield Sign(found.start(), done, "footnote")


def _styled(flat: FlatText, has_style: Callable[[TextRun], bool]) -> Iterator[tuple[Line, Span]]:
    for line in (line for line in flat.lines if any(map(has_style, line.runs))):
        at = line.at
        for inside, runs in groupby(runs_of(line), has_style):
            end = min(at + sum(len(run.text) for run in runs), line.at + len(line.text))
            if inside:
                yield line, Span(at, end)
            at = end


def _struck(flat: FlatText) -> Iterator[Sign]:
    for _, span in _styled(flat, lambda run: "~~" in run.marks):
        yield Sign(span.start, span.end, "struck")


def _in_containers(flat: FlatText) -> Iterator[Sign]:
    for line, span in _styled(flat, lambda run: run.veiled):
        if UNCLOSED_COMMENT in line.source.veil:
            yield Sign(span.start, span.end, "comment")
        else:
            yield Sign(span.start, span.end, "container", line.source.veil)


def _unsure(flat: FlatText) -> Iterator[Sign]:
    for index, line in enumerate(flat.lines):
        if line.is_unsure and line.text:
            yield Sign(line.at, flat.end_of(index), "more")


def _quotes_in_quotes(flat: FlatText) -> Iterator[Sign]:
    for index, line in enumerate(flat.lines):
        if line.quote and _NESTED.match(line.source.text) and not line.in_callout:
            yield Sign(line.at, flat.end_of(index), "nested")


def _headings_in_quotes(flat: FlatText) -> Iterator[Sign]:
    done = 0
    for index, line in enumerate(flat.lines):
        if line.heading and line.quote and line.at >= done:
            done = flat.end_of(flat.last_of_paragraph(index))
            yield Sign(line.at, done, "heading")
