"""Leaving out running heads, page numbers and watermarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from bot.files.converting.pdf.model import Line, Page

_PAGE_NUMBER = re.compile(r"(?i)\W{0,3}(page )?([0-9]{1,4}|[ivx]{1,5})( ?(of|/) ?[0-9]+)?\W{0,3}")
_DIGITS = re.compile(r"[0-9]{1,6}")
_MARGIN = 0.13
_FEWEST_TILTED_WORDS = 8


def remove_furniture(pages: list[Page], body_size: float) -> None:
    unwanted = {*_running(pages, body_size), *_watermarks(pages, body_size)}
    tilted = Counter(_words_in(lines) for page in pages for lines in page.tilted)
    for page in pages:
        page.lines = [line for line in page.lines if line not in unwanted]
        # The rest are stamps, tabs down the edge, and the labels of maps.
        page.tilted = [
            lines
            for lines in page.tilted
            if tilted[words := _words_in(lines)] == 1 and len(words.split()) >= _FEWEST_TILTED_WORDS
        ]


def _words_in(lines: list[Line]) -> str:
    return _DIGITS.sub("", " ".join(line.text for line in lines))


def _running(pages: list[Page], body_size: float) -> Iterator[Line]:
    heights: defaultdict[int, list[tuple[int, Line]]] = defaultdict(list)
    for page in pages:
        for lines, edge in _in_margins(page):
            numbers = [line for line in lines if _PAGE_NUMBER.fullmatch(line.text)]
            for line in lines:
                is_beside = any(line.box.shared_height(each.box) > 0 for each in numbers)
                if line in numbers or (is_beside and line.size <= body_size and len(lines) < 4):
                    yield line
                depth = round(line.baseline - edge)
                near = (each for each in (depth - 1, depth + 1) if each in heights)
                heights[next(near, depth)].append((page.number, line))
    for found in heights.values():
        yield from _repeated(found, len(pages), body_size)


def _repeated(found: list[tuple[int, Line]], pages: int, body_size: float) -> list[Line]:
    """Of the lines at one height. A short chapter's name may be printed there only once."""
    keys = {line: set(_keys(line, page, body_size)) for page, line in found}
    seen = Counter(key for key, _ in {(key, page) for page, line in found for key in keys[line]})
    times = {line: max(seen[key] for key in keys[line]) for line in keys}
    repeated = [line for line in keys if times[line] > 1]
    if len({page for page, _ in found}) >= 0.4 * pages and len(repeated) >= 0.6 * len(found):
        styles = {line.style for line in repeated}
        return [line for line in keys if line.style in styles]
    return [line for line in keys if times[line] > 2 and line.size <= 1.15 * body_size]


def _in_margins(page: Page) -> Iterator[tuple[list[Line], float]]:
    """The lines that white space parts from the rest, and the edge that they are near."""
    for edge, lines in (
        (page.box.top, sorted(page.lines, key=lambda line: line.baseline)),
        (page.box.bottom, sorted(page.lines, key=lambda line: -line.baseline)),
    ):
        start = 0
        for end, (line, following) in enumerate(zip(lines, [*lines[1:], None], strict=False), 1):
            if abs(line.baseline - edge) > _MARGIN * page.box.height:
                break
            if not following or _is_apart(line, following):
                yield lines[start:end], edge
                start = end


def _is_apart(one: Line, other: Line) -> bool:
    return -one.box.shared_height(other.box) > 0.8 * min(one.size, other.size)


def _keys(line: Line, page: int, body_size: float) -> Iterator[Hashable]:
    """What it shares with its like on another page. `Scene 2` on page 2 is a heading, though."""
    yield line.text
    if line.size <= 1.15 * body_size or line.is_row or _PAGE_NUMBER.fullmatch(line.text):
        words = frozenset(_DIGITS.sub("", line.text).split())
        yield from ((words, int(number) - page) for number in _DIGITS.findall(line.text))


def _watermarks(pages: list[Page], body_size: float) -> Iterator[Line]:
    places: defaultdict[tuple[str, int], list[Line]] = defaultdict(list)
    for page in pages:
        for line in page.lines:
            if line.size > 2 * body_size:
                places[line.text, round(line.baseline - page.box.top)].append(line)
    for lines in places.values():
        if len(lines) >= max(3, 0.6 * len(pages)):
            yield from lines
