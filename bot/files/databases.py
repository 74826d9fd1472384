"""The `.csv` files of a zip. Notion writes one for each database, and a note for each row."""

import csv
import io
import posixpath

from bot.files.notebooks import titles_of
from rules.base.replies import Refusal
from rules.missions.document.outline import section_named
from rules.reading.names import listed, quoted
from rules.reading.statlines.model import Notice

_LINES_ABOVE = 10
"""A title or a date may stand above a table's header."""


def is_table(path: str) -> bool:
    return path.lower().endswith(".csv")


def _covered(notes: list[str]) -> set[tuple[str, ...]]:
    """The databases whose rows are among the notes."""
    titles = map(titles_of, notes)
    return {tuple(t if is_table(path) else t[:-1]) for path, t in zip(notes, titles, strict=True)}


def tables_in(names: list[str], notes: list[str]) -> list[str]:
    """Those to read. Of Notion's two copies, the one that ends in `_all` has every column."""
    covered = _covered(notes)
    tables = {tuple(titles_of(path)): path for path in sorted(filter(is_table, names))}
    return [
        path
        for titles, path in tables.items()
        if titles not in covered and (section_named(titles[-1]) or not notes)
    ]


def left_out(others: list[str], read: list[str]) -> list[Notice]:
    covered = _covered(read)
    unread = [
        posixpath.basename(path)[:60]
        for path in filter(is_table, others)
        if tuple(titles_of(path)) not in covered
    ]
    why = "A table is read if it is named for what it holds, such as NPCs.csv or Gear.csv."
    return [Notice(0, f"Left out: {listed(unread)}. {why}")] if unread else []


def as_markdown(path: str, text: str) -> str:
    start = text.lstrip().split("\n", _LINES_ABOVE)[:_LINES_ABOVE]
    delimiter = max(",;\t", key=lambda mark: sum(mark in line for line in start))
    try:
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=delimiter) if "".join(row)]
    except csv.Error:
        raise Refusal(f"{quoted(path)} in that zip is not a table that I can read.") from None
    cells = ([" ".join(cell.replace("|", "\\|").split()) for cell in row] for row in rows)
    # Two columns are read as `name: text`, without the second's label. That suits only orders.
    spare = " |" * (section_named(titles_of(path)[-1]) != "orders")
    lines = [f"| {' | '.join(row)} |{spare}" for row in cells]
    filled = [sum(map(bool, row)) for row in rows[:_LINES_ABOVE]]
    top = next((n for n, count in enumerate(filled) if count > max(filled) // 2), 0)
    above = ["<!--", *lines[:top], "-->", ""] if top else []
    return "\n".join([*above, lines[top], "|-|", *lines[top + 1 :]]) if lines else ""
