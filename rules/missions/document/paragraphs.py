"""A page's text in the pieces that a GM would point at: paragraphs, list items and table rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.missions.document.model import Paragraph
from rules.reading.audiences.audiences import Audiences
from rules.reading.audiences.picked import parted
from rules.reading.markdown.lines import Line
from rules.reading.markdown.writing import WRAPPED_AT, markdown_of_line, markdown_of_lines
from rules.reading.statlines.quotes import begins_a_reading

_SHORT_ITEM = 500
"""A list item keeps the list under it, which may be its stats, unless they are longer than this."""


def _begins_another(first: Line, before: Line, line: Line, *, nests: bool) -> bool:
    if line.glue is not None:
        return False
    if line.quote != first.quote or "header" in (first.kind, line.kind):
        return True
    if nests and 0 < first.depth < line.depth:
        return False
    # Notes from Notepad often have no empty lines, and one long line for each paragraph.
    return bool(line.opens or line.bullet) or len(before.text) >= WRAPPED_AT.stop


def _grouped(lines: Sequence[Line], *, nests: bool) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for line in (each for each in lines if each.text):
        if not groups or _begins_another(groups[-1][0], groups[-1][-1], line, nests=nests):
            groups.append([])
        groups[-1].append(line)
    return groups


def _paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    for group in _grouped(lines, nests=True):
        yield from _grouped(group, nests=sum(len(line.text) for line in group) <= _SHORT_ITEM)


def _markdown(lines: Sequence[Line]) -> str:
    """Out of its list, an item needs no bullet."""
    if not (lines and lines[0].depth):
        return markdown_of_lines(lines)
    first, *rest = lines
    if not rest and first.kind != "code":
        return markdown_of_line(first)
    inner = [replace(line, depth=max(0, line.depth - first.depth)) for line in rest]
    return markdown_of_lines([replace(first, bullet="", depth=0), *inner])


def _is_hidden(lines: Sequence[Line]) -> bool:
    runs = (run for line in lines for run in line.runs if run.text.strip())
    return all(run.veiled or "~~" in run.marks for run in runs)


def paragraphs_in(
    lines: Sequence[Line], readings: Mapping[int, int], audiences: Audiences, *, private: bool
) -> Iterator[Paragraph]:
    """`readings` has, by row, which of the page's read-aloud texts it is in."""
    for group in _paragraphs(lines):
        if not group[1:] and begins_a_reading(group[0].text.removesuffix("."), alone=True):
            continue  # Only a cue, as a PDF leaves it.
        text, asides = parted(audiences, group)
        glued = ("\n" if line.glue is None else line.glue for line in group)
        yield Paragraph(
            "".join(glue + line.text for glue, line in zip(glued, group, strict=True)).strip(),
            _markdown(text),
            _markdown(asides),
            reading=next((readings[line.row] for line in group if line.row in readings), None),
            is_marked=not asides and (bool(audiences.private[group[0].at]) or _is_hidden(group)),
            is_for_few=private or group[0].whisper,
            sent_line=group[0].number if any(map(audiences.is_sent, group)) else 0,
        )
