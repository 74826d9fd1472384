"""The order in which a page's lines are read.

The gutters decide it. The order of drawing only says which lines hold together, and where a
page is cut across, because a layout program draws its frames in whatever order they were made.
"""

from dataclasses import dataclass, replace
from itertools import accumulate, combinations, pairwise

from bot.files.converting.pdf.model import Box, Line, around, cells_of

_DEEPEST = 40
_MOST_GUTTERS_TRIED = 40


@dataclass(eq=False)
class _Block:
    """Lines that are drawn one under another."""

    lines: list[Line]
    box: Box
    drawn: int


def in_reading_order(lines: list[Line]) -> list[Line]:
    blocks: list[_Block] = []
    for line in lines:
        if blocks and _carries_on(blocks[-1].lines[-1], line):
            blocks[-1].lines.append(line)
            blocks[-1].box = around([blocks[-1].box, line.box])
        else:
            blocks.append(_Block([line], line.box, len(blocks)))
    return _ordered(blocks, 0)


def _carries_on(above: Line, line: Line) -> bool:
    is_under = 0.5 < (line.baseline - above.baseline) / line.size < 1.7
    start = cells_of(above.words)[-1][0].left
    is_aligned = line.box.shared_width(above.box) > 0 and line.box.left > start - 4 * line.size
    return is_under and is_aligned and line.is_sized_like(above) and not line.is_row


def _ordered(blocks: list[_Block], depth: int) -> list[Line]:
    if len(blocks) > 1 and depth < _DEEPEST:
        parts = _cut_across(blocks)
        if len(parts) == 1 and _is_a_row(blocks):
            return [_row_of(blocks)]
        parts = parts if len(parts) > 1 else _cut_at_heading(blocks) or _cut_down(blocks)
        if len(parts) > 1:
            return [line for part in parts for line in _ordered(part, depth + 1)]
    return [line for block in sorted(blocks, key=lambda b: b.box.top) for line in block.lines]


def _cut_across(blocks: list[_Block]) -> list[list[_Block]]:
    """Wherever all that is above some white space is drawn before all that is below it."""
    blocks = sorted(blocks, key=lambda block: block.box.top)
    bottoms = accumulate((block.box.bottom for block in blocks), max)
    latest = accumulate((block.drawn for block in blocks), max)
    earliest = list(accumulate((block.drawn for block in reversed(blocks)), min))[::-1]
    parts = [[blocks[0]]]
    for block, bottom, last, first in zip(blocks[1:], bottoms, latest, earliest[1:], strict=False):
        if bottom <= block.box.top and last < first:
            parts.append([])
        parts[-1].append(block)
    return parts


def _cut_at_heading(blocks: list[_Block]) -> list[list[_Block]] | None:
    """One that is too short to cross the gutter, though every column stops for it."""
    usual = max(blocks, key=lambda block: block.box.area).lines[0].size
    for heading in blocks:
        size, box = heading.lines[0].size, heading.box
        if size < 1.2 * usual or len(heading.lines) > 2:
            continue
        above = [block for block in blocks if block.box.bottom <= box.top]
        below = [block for block in blocks if block.box.top >= box.bottom]
        others = [
            [block.box for block in side if block.box.left > box.right] for side in (above, below)
        ]
        if len(above) + len(below) + 1 < len(blocks) or not all(others):
            continue
        is_near = around(others[1]).top - around(others[0]).bottom < box.height + 5 * size
        is_in_column = any(
            block.drawn == heading.drawn - 1 and block.box.shared_width(box) > 0 for block in above
        )
        if is_near and not is_in_column:
            return [above, [heading], below]
    return None


def _is_a_row(blocks: list[_Block]) -> bool:
    """Of a table whose cells have several lines."""
    if len(blocks) > 10 or any(len(block.lines) > 8 for block in blocks):
        return False
    first = min(blocks, key=lambda block: block.box.left)
    size, drawn = first.lines[0].size, [block.drawn for block in blocks]
    ordered = sorted(blocks, key=lambda block: block.box.left)
    return (
        first.box.width < 10 * size
        and max(drawn) - min(drawn) < len(blocks)
        and all(a.box.shared_width(b.box) < 0 for a, b in combinations(blocks, 2))
        and all(b.box.left - a.box.right < 12 * size for a, b in pairwise(ordered))
        and all(0.8 < block.lines[0].size / size < 1.25 for block in blocks)
    )


def _row_of(blocks: list[_Block]) -> Line:
    words = []
    for index, block in enumerate(sorted(blocks, key=lambda block: block.box.left)):
        for line in block.lines:
            begins_cell = bool(index) and line is block.lines[0]
            words += [replace(line.words[0], spaced=True, begins_cell=begins_cell), *line.words[1:]]
    row = Line(words)
    row.box, row.boxed = around(block.box for block in blocks), blocks[0].lines[0].boxed
    return row


def _cut_down(blocks: list[_Block]) -> list[list[_Block]]:
    """At the gutter that the least text crosses. What spans it begins the columns afresh."""
    gutter = _gutter(blocks)
    if gutter is None:
        return [blocks]
    left, right, crossing = _sides(blocks, gutter)
    spanning = []
    for block in crossing:
        # Text that is wrapped round a picture strays over the gutter.
        beside = [side for side in (left, right) if any(_is_beside(block, b) for b in side)]
        if beside:
            leans_left = block.box.left + block.box.right < 2 * gutter
            is_left = leans_left if len(beside) == 2 else beside[0] is right
            (left if is_left else right).append(block)
        else:
            spanning.append(block)
    floating = [block for block in spanning if _is_jumped(block, left)]
    parts = []
    for block in sorted(
        set(spanning) - set(floating), key=lambda block: (block.box.top, block.drawn)
    ):
        parts += [[b for b in side if b.box.top < block.box.top] for side in (left, right)]
        left, right = ([b for b in side if b.box.top >= block.box.top] for side in (left, right))
        parts.append([block])
    return [part for part in (*parts, left, right, floating) if part]


def _is_jumped(box: _Block, column: list[_Block]) -> bool:
    """Whether the column's text goes straight on beneath it, as it may under a sidebar."""
    above = [block for block in column if block.box.top < box.box.top]
    below = [block for block in column if block.box.top >= box.box.top]
    if not (above and below):
        return False
    last, first = max(above, key=lambda b: b.box.top), min(below, key=lambda b: b.box.top)
    return first.drawn == last.drawn + 1


def _is_beside(one: _Block, other: _Block) -> bool:
    return one.box.shared_height(other.box) > 2


def _sides(blocks: list[_Block], x: float) -> tuple[list[_Block], list[_Block], list[_Block]]:
    left = [block for block in blocks if block.box.right <= x and block.box.left < x]
    right = [block for block in blocks if block.box.left >= x]
    return left, right, [block for block in blocks if block.box.left < x < block.box.right]


def _gutter(blocks: list[_Block]) -> float | None:
    largest = sorted(blocks, key=lambda block: -block.box.area)[:_MOST_GUTTERS_TRIED]
    scores = {}
    for x in sorted({block.box.left - 1 for block in largest}):
        left, right, crossing = (sum(b.box.height for b in side) for side in _sides(blocks, x))
        if left and right and _are_columns(*_sides(blocks, x)[:2]):
            scores[x] = crossing / min(left, right)
    return min(scores, key=scores.__getitem__, default=None)


def _are_columns(left: list[_Block], right: list[_Block]) -> bool:
    return around(b.box for b in left).shared_height(around(b.box for b in right)) > 0
