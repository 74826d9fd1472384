"""Each line's indent, spare room and leading, among its neighbours in the column."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from bot.files.converting.pdf.cues import ENDED, is_item, is_lower
from bot.files.converting.pdf.model import Line


class Placed(NamedTuple):
    """A line among its neighbours in the column."""

    line: Line
    page: int
    indent: float
    room: float
    """What is left at its end."""
    is_justified: bool
    steps_out: bool
    """Whether the next line begins further left, as after a paragraph's indented first line."""
    leading: float
    """Within the sentences near it, or 0 if none runs over a line's end."""


class Habits(NamedTuple):
    leading: dict[float, float]
    """By size."""
    indents: bool
    body_size: float


def stacks_of(lines: list[Line]) -> list[list[Line]]:
    """Each is a column, or as much of one as is unbroken."""
    stacks: list[list[Line]] = []
    for line in lines:
        above = stacks[-1][-1] if stacks else None
        is_under = above and -line.size / 2 < line.box.top - above.box.bottom < 3 * line.size
        if above and is_under and line.box.shared_width(above.box) > -3 * line.size:
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return stacks


def placed_in(stack: list[Line], index: int, page: int) -> Placed:
    line = stack[index]
    box, size = line.box, line.size
    near, far = (
        [
            each
            for each in stack[max(0, index - reach) : index + reach + 1]
            if each.is_sized_like(line) and each.boxed == line.boxed
        ]
        for reach in (3, 12)
    )
    right = _margin(line, near, far)
    is_justified, others_are = (
        sum(abs(each.box.right - edge) < 1 for each in near) > 2 for edge in (box.right, right)
    )
    # Where no sentence runs over a line's end, the longest line need not be a full one.
    is_prose = any(is_lower(each) and abs(each.box.left - box.left) < 3 * size for each in far)
    narrowest = size * (9 if is_prose else 20)
    room = 0 if is_justified else max(right, box.left + narrowest) - box.right
    if others_are and room > size / 2 and ENDED.search(line.text):
        room = box.width  # Only a last line is not stretched to the margin.
    below = stack[min(index + 1, len(stack) - 1)]
    return Placed(
        line,
        page,
        indent=box.left - min(each.box.left for each in near),
        room=room,
        is_justified=is_justified,
        steps_out=size / 2 < box.left - below.box.left < 4 * size
        and not is_item(below)
        and not below.words[0].style.bold,
        leading=median_low(
            [b.baseline - a.baseline for a, b in pairwise(near) if is_lower(b)] or [0]
        ),
    )


def _margin(line: Line, near: list[Line], far: list[Line]) -> float:
    """On the right. A wider passage may be close by, and a picture may narrow the column."""
    rights = sorted(each.box.right for each in far)
    right = max(rights[len(rights) * 3 // 4], *(each.box.right for each in near))
    full = [one for one, after in pairwise(near) if is_lower(after)]
    above = [each.box.right for each in full if each.baseline < line.baseline][-1:]
    below = [each.box.right for each in full if each.baseline > line.baseline][:2]
    narrowed = max(line.box.right, *above, *below) + line.size if above and below else right
    return narrowed if narrowed < right - 3 * line.size else right


def habits_of(stacks: list[list[Placed]], body_size: float) -> Habits:
    steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
    beginnings: Counter[bool] = Counter()
    for above, placed in (pair for stack in stacks for pair in pairwise(stack)):
        if not placed.line.is_sized_like(above.line):
            continue
        if is_lower(placed.line):
            steps[placed.line.style.size][round(placed.line.baseline - above.line.baseline, 1)] += 1
        elif stops_short(above, placed) and ENDED.search(above.line.text):
            beginnings[placed.indent > placed.line.size / 2] += 1
    leading = {size: counts.most_common(1)[0][0] for size, counts in steps.items()}
    return Habits(leading, beginnings[True] > beginnings[False], body_size)


def stops_short(above: Placed, placed: Placed) -> bool:
    """Whether the next line's first word would have fitted on it."""
    words = placed.line.words
    last = next((word for word, after in pairwise(words) if after.spaced), words[-1])
    return above.room > last.right - words[0].left + 0.6 * placed.line.size
