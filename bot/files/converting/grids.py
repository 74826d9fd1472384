"""Telling a table of figures from one that only arranges text on the page."""

import re

from bs4 import BeautifulSoup, Tag

from bot.files.converting.clutter import HEADINGS
from bot.files.converting.css import LOOKS
from rules.reading.statlines.quotes import begins_a_reading

HAS_HEADER = "data-has-header"
_LONGEST_ROW, _MOST_PARAGRAPHS, _WIDEST_SPAN = 700, 3, 30


def settle_tables(page: BeautifulSoup) -> None:
    """Afterwards each is a `grid` of `row`s and `cell`s, or has become paragraphs."""
    for namesake in page.find_all(["grid", "row", "cell"]):
        namesake.name = "div"
    for table in reversed(page.find_all("table")):
        for caption in table.find_all("caption"):
            table.insert_before(caption)
        rows = [list(row.find_all(["td", "th"])) for row in table.find_all("tr")]
        rows = [row for row in rows if any(map(_has_content, row))]
        if _is_a_grid(table, rows):
            _square(page, table, rows)
        else:
            _unfold(page, table, rows)


def _has_content(cell: Tag) -> bool:
    return bool(cell.get_text().strip() or cell.img)


def _is_a_grid(table: Tag, rows: list[list[Tag]]) -> bool:
    if len(rows) < 2 or all(sum(map(_has_content, row)) < 2 for row in rows):
        return False
    if table.find(["table", "grid", "hr", "ul", "ol", *HEADINGS]):
        return False
    cells = [cell for row in rows for cell in row]
    # A row is read as one line, so the label would reach over the cells beside it.
    if any(begins_a_reading(" ".join(cell.get_text().split())) for cell in cells):
        return False
    return all(len(cell.find_all(["p", "br"])) <= _MOST_PARAGRAPHS for cell in cells) and all(
        sum(len(" ".join(cell.get_text().split())) for cell in row) <= _LONGEST_ROW for row in rows
    )


def _unfold(page: BeautifulSoup, table: Tag, rows: list[list[Tag]]) -> None:
    """A rule ends each row of several cells, so that no label reaches into another column."""
    for row in rows:
        if len(row) > 1:
            row[-1].append(page.new_tag("hr"))
    for row_or_cell in table.find_all(["tr", "td", "th"]):
        row_or_cell.name = "div"
    table.name = "div"


def _span(cell: Tag, way: str) -> int:
    written = str(cell.get(way, ""))
    return min(int(written), _WIDEST_SPAN) if re.fullmatch("[1-9][0-9]?", written) else 1


def _square(page: BeautifulSoup, table: Tag, rows: list[list[Tag]]) -> None:
    """Merged cells are given empty neighbours, so that the rest stay under their headers."""
    while len(rows) > 2 and len(rows[0]) == 1:  # A title across the top.
        rows[0][0].name = "div"
        table.insert_before(rows.pop(0)[0])
    covered: set[tuple[int, int]] = set()
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while (number, column) in covered:
                cell.insert_before(page.new_tag("td"))
                column += 1
            down, across = range(_span(cell, "rowspan")), range(_span(cell, "colspan"))
            covered |= {(number + y, column + x) for y in down for x in across}
            column += 1
    is_pairs = max(map(len, rows)) == 2
    if not is_pairs or all(cell.name == "th" or _is_bold(cell) for cell in rows[0]):
        table[HAS_HEADER] = ""
    for line in table.find_all("tr"):
        line.name = "row"
    for cell in table.find_all(["td", "th"]):
        cell.name = "cell"
        for paragraph in cell.find_all("p")[:-1]:
            for last in paragraph.find_all(string=re.compile(r"\S"))[-1:]:
                last.replace_with(re.sub(r"(?<=[\w)])\s*$", ";", last))
    table.name = "grid"


def _is_bold(cell: Tag) -> bool:
    return all(
        any("b" in str(above.get(LOOKS)).split() for above in text.parents)
        for text in cell.find_all(string=re.compile(r"\w"))
    )
