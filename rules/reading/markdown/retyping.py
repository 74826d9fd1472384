"""Discord's Markdown as it comes back from a form, where the GM may have changed it."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rules.reading.markdown.lines import Flattener, Line
from rules.reading.markdown.rows import rows_of
from rules.reading.markdown.writing import markdown_of_lines


class Retyped(NamedTuple):
    markdown: str
    """Safe to send again."""
    plain: str
    """What is struck out stays between its marks."""


def _plain(line: Line) -> str:
    parts = []
    for is_struck, runs in groupby(line.runs, lambda run: "~~" in run.marks):
        text = "".join(run.text for run in runs)
        words = text.strip()
        parts.append(text.replace(words, f"~~{words}~~") if is_struck and words else text)
    before = line.glue if line.glue is not None else "\n\n" if line.opens else "\n"
    return ("\n" if line.bullet else before) + line.bullet + " ".join("".join(parts).split())


def retyped(text: str) -> Retyped:
    # In a block, a heading is written in bold and not left out.
    lines = [replace(line, block=1) for line in Flattener(rows_of(text).rows).lines if line.text]
    return Retyped(markdown_of_lines(lines), "".join(map(_plain, lines)).strip())
