"""Where paragraphs begin and end, and which ones go on in a later column."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median_low
from typing import Literal, NamedTuple

from bot.files.converting.pdf.lines import BULLET, NUMBER
from bot.files.converting.pdf.model import Line, Paragraph, cells_of

_Step = Literal["same line", "new line", "new paragraph"]
_ENDED = re.compile(
    r"(?<!\bp)(?<!\b(?:pp|pg|Mr|Dr|St|vs))(?<!\bMrs)[.!?:…。][\"'\u201d\u2019»)\]]*$"
)
_UNFINISHED = re.compile(r"([,&\xad]|\w-|\b(an?|and|as|at|by|for|from|in|of|or|the|to|with))$")
_LABEL = re.compile(r"[A-Z][\w&'\u2019/-]*(?: [\w&'\u2019/-]+){0,2}:(?: |$)")
_LOWER = re.compile(r"[(\"'\u201c\u2018]?([^\W\d])(?![.)] )")
_SHORTEST_PROSE = 25
_FURTHEST_RESUMED = 40


class _Placed(NamedTuple):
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


class _Habits(NamedTuple):
    leading: dict[float, float]
    """By size."""
    indents: bool
    body_size: float


def is_item(line: Line) -> bool:
    return has_bullet(line) or bool(len(line.words) > 1 and NUMBER.fullmatch(line.words[0].text))


def has_bullet(line: Line) -> bool:
    """A dash or a star needs its space."""
    first = line.words[0].text
    is_sure = first[0] not in "-*\u2013\u2014»" or (len(first) == 1 and line.text[1:2] == " ")
    return bool(BULLET.match(first)) and is_sure and line.text[-2:].strip() != first[0]


def paragraphs_of(pages: list[list[Line]], body_size: float) -> list[Paragraph]:
    """Each page's lines are in reading order."""
    stacks = [
        [_placed(stack, index, page) for index in range(len(stack))]
        for page, lines in enumerate(pages)
        for stack in _stacks(lines)
    ]
    habits = _habits(stacks, body_size)
    paragraphs: list[Paragraph] = []
    ends: list[_Placed] = []
    for stack in stacks:
        current, above = _resumed(paragraphs, ends, stack[0], habits), None
        for placed in stack:
            if above and current is not None:
                step = _step(paragraphs[current], above, placed, habits)
                if step == "new paragraph":
                    is_other = not _is_like(above.line, placed.line)
                    current = _resumed(paragraphs, ends, placed, habits) if is_other else None
                elif step == "new line":
                    paragraphs[current].breaks.add(len(paragraphs[current].lines))
            if current is None:
                current = len(paragraphs)
                paragraphs.append(Paragraph([]))
                ends.append(placed)
            paragraphs[current].lines.append(placed.line)
            ends[current] = above = placed
    return paragraphs


def _stacks(lines: list[Line]) -> list[list[Line]]:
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


def _placed(stack: list[Line], index: int, page: int) -> _Placed:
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
    is_prose = any(_is_lower(each) and abs(each.box.left - box.left) < 3 * size for each in far)
    narrowest = size * (9 if is_prose else 20)
    room = 0 if is_justified else max(right, box.left + narrowest) - box.right
    if others_are and room > size / 2 and _ENDED.search(line.text):
        room = box.width  # Only a last line is not stretched to the margin.
    below = stack[min(index + 1, len(stack) - 1)]
    return _Placed(
        line,
        page,
        indent=box.left - min(each.box.left for each in near),
        room=room,
        is_justified=is_justified,
        steps_out=size / 2 < box.left - below.box.left < 4 * size
        and not is_item(below)
        and not below.words[0].style.bold,
        leading=median_low(
            [b.baseline - a.baseline for a, b in pairwise(near) if _is_lower(b)] or [0]
        ),
    )


def _margin(line: Line, near: list[Line], far: list[Line]) -> float:
    """On the right. A wider passage may be close by, and a picture may narrow the column."""
    rights = sorted(each.box.right for each in far)
    right = max(rights[len(rights) * 3 // 4], *(each.box.right for each in near))
    full = [one for one, after in pairwise(near) if _is_lower(after)]
    above = [each.box.right for each in full if each.baseline < line.baseline][-1:]
    below = [each.box.right for each in full if each.baseline > line.baseline][:2]
    narrowed = max(line.box.right, *above, *below) + line.size if above and below else right
    return narrowed if narrowed < right - 3 * line.size else right


def _habits(stacks: list[list[_Placed]], body_size: float) -> _Habits:
    steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
    beginnings: Counter[bool] = Counter()
    for above, placed in (pair for stack in stacks for pair in pairwise(stack)):
        if not placed.line.is_sized_like(above.line):
            continue
        if _is_lower(placed.line):
            steps[placed.line.style.size][round(placed.line.baseline - above.line.baseline, 1)] += 1
        elif _is_short(above, placed) and _ENDED.search(above.line.text):
            beginnings[placed.indent > placed.line.size / 2] += 1
    leading = {size: counts.most_common(1)[0][0] for size, counts in steps.items()}
    return _Habits(leading, beginnings[True] > beginnings[False], body_size)


def _is_lower(line: Line) -> bool:
    return bool((first := _LOWER.match(line.text)) and first[1].islower())


def _is_like(one: Line, other: Line) -> bool:
    is_same_font = not {w.style.family for w in one.words}.isdisjoint(
        w.style.family for w in other.words
    )
    return one.is_sized_like(other) and is_same_font and one.boxed == other.boxed


def _is_short(above: _Placed, placed: _Placed) -> bool:
    """Whether the next line's first word would have fitted on it."""
    words = placed.line.words
    last = next((word for word, after in pairwise(words) if after.spaced), words[-1])
    return above.room > last.right - words[0].left + 0.6 * placed.line.size


def _is_set_apart(above: Line, line: Line) -> bool:
    """Whether one is wholly bold or italic, and the other does not carry that on."""
    return any(
        getattr(above.words[-1].style, kind) != getattr(line.words[0].style, kind)
        and any(all(getattr(word.style, kind) for word in each.words) for each in (above, line))
        for kind in ("bold", "italic")
    )


def _step(paragraph: Paragraph, above: _Placed, placed: _Placed, habits: _Habits) -> _Step:
    before, line = above.line, placed.line
    leading = placed.leading or habits.leading.get(line.style.size, 1.35 * line.size)
    gap = (line.box.top - before.box.bottom + 0.85 * line.size - leading) / line.size
    if has_bullet(line):
        return "new paragraph"
    if not line.is_sized_like(before):
        return "same line" if _opens_in_capitals(above, line) and gap < 0.3 else "new paragraph"
    if line.is_row or paragraph.lines[0].is_row:
        return _step_in_table(paragraph, line, gap)
    is_ended, is_short = bool(_ENDED.search(before.text)), _is_short(above, placed)
    goes_on = not is_ended and (_is_lower(line) or bool(_UNFINISHED.search(before.text)))
    if goes_on and gap < 1 and (_is_lower(line) or not is_item(line)):
        return "same line"
    if gap > 0.18 or (is_item(line) and (is_ended or is_short or is_item(paragraph.lines[0]))):
        return "new paragraph"
    if (is_ended or is_short) and (_is_set_apart(before, line) or not _is_like(before, line)):
        return "new paragraph"
    is_first = habits.indents and placed.steps_out and not is_item(paragraph.lines[0])
    if is_first and not _is_lower(line) and (is_ended or above.indent < line.size / 2):
        return "new paragraph"
    return _step_in_prose(paragraph, above, placed)


def _opens_in_capitals(above: _Placed, line: Line) -> bool:
    """As a chapter's first line may, in small ones."""
    before = above.line
    is_full = before.box.width > max(0.8 * line.box.width, 12 * line.size)
    is_small = before.style.size < line.size and before.words[1:] and before.words[1].text.isupper()
    return bool(is_full and is_small) and not _ENDED.search(before.text)


def _step_in_prose(paragraph: Paragraph, above: _Placed, placed: _Placed) -> _Step:
    before, line = above.line, placed.line
    is_ended, is_short = bool(_ENDED.search(before.text)), _is_short(above, placed)
    shift = (line.box.left - before.box.left) / line.size
    is_centred = abs(line.box.left - before.box.left + line.box.right - before.box.right) < 2
    leads_in = line.words[0].style.bold and not before.words[-1].style.bold
    if _is_lower(line):
        return "same line"
    begun = max(paragraph.breaks, default=0)
    is_running = len(paragraph.lines) - begun > 1
    is_whole = not before.text[-1].isalpha() or (not is_running and _LABEL.match(before.text))
    if _LABEL.match(line.text) and (is_short or is_whole or leads_in):
        # A stat block is one paragraph, and a label before whole sentences begins another.
        is_prose = is_ended and (is_running or not (begun or _LABEL.match(before.text)))
        return "new paragraph" if is_prose else "new line"
    if leads_in and begun and paragraph.lines[begun].words[0].style.bold and not is_ended:
        return "new line"
    if is_short and (is_ended or leads_in or not is_running or above.room > before.box.width / 2):
        return "new paragraph" if is_ended or is_item(paragraph.lines[0]) else "new line"
    if not is_ended or (is_centred and abs(shift) > 0.5):
        return "same line"
    if len(paragraph.lines) == 1:
        is_new = shift > 0.5 and not is_item(before) and not before.words[0].style.bold
    else:
        is_new = abs(shift) > 0.5
    return "new paragraph" if is_new or (leads_in and _has_lead_in(line)) else "same line"


def _has_lead_in(line: Line) -> bool:
    last = next((word for word, after in pairwise(line.words) if not after.style.bold), None)
    return bool(last and last.style.bold and last.text[-1] in ".:")


def _step_in_table(table: Paragraph, line: Line, gap: float) -> _Step:
    if not table.lines[0].is_row or gap > 1.5:
        return "new paragraph"
    if line.is_row:
        return "new line"
    cells = cells_of(table.lines[max(table.breaks, default=0)].words)
    return (
        "same line"
        if line.box.left > cells[-1][0].left - line.size and gap < 0.3
        else "new paragraph"
    )


def _resumed(
    paragraphs: list[Paragraph], ends: list[_Placed], placed: _Placed, habits: _Habits
) -> int | None:
    """The paragraph that this line goes on with, after a column's end, a picture or a sidebar."""
    line = placed.line
    if is_item(line) or line.is_row or not ends:
        return None
    last = ends[-1].line
    # Only a small letter takes up a sentence after a heading, or after other text of its kind.
    is_near = last.size < 1.1 * line.size and not all(word.style.bold for word in last.words)
    for index in reversed(range(max(0, len(ends) - _FURTHEST_RESUMED), len(ends))):
        end, paragraph, between = ends[index], paragraphs[index], paragraphs[index + 1 :]
        if placed.page - end.page > 2 or not (is_near or _is_lower(line) or not between):
            break
        is_title = len(paragraph.text) < 90 and abs(line.style.size / habits.body_size - 1) > 0.12
        is_title &= bool(between) or line.style.size > habits.body_size
        if is_title or paragraph.lines[0].is_row or not _is_like(end.line, line):
            continue
        if _is_cut_short(paragraph, end, placed) or (
            not between and _may_go_on(end, placed, habits)
        ):
            is_sidebar = not any(_is_like(each.lines[0], line) for each in between)
            for each in between:
                each.interrupts |= is_sidebar
            return index
        is_near = False
    return None


def _is_cut_short(paragraph: Paragraph, end: _Placed, placed: _Placed) -> bool:
    """In the middle of a sentence, which this line may finish."""
    before, line = end.line, placed.line
    if _ENDED.search(before.text) or len(paragraph.text) < _SHORTEST_PROSE:
        return False
    if _is_lower(line):
        is_ragged = len(paragraph.lines) > 1 and end.room < before.box.width / 3
        return is_ragged or not _is_short(end, placed) or bool(_UNFINISHED.search(before.text))
    is_prose = not _is_short(placed, placed) or _ENDED.search(line.text)
    is_other = _is_set_apart(before, line) or _LABEL.match(line.text) or _has_lead_in(line)
    is_indented = placed.indent > line.size / 2 > end.indent
    return bool(is_prose) and not (is_other or is_indented or _is_short(end, placed))


def _may_go_on(end: _Placed, placed: _Placed, habits: _Habits) -> bool:
    """A sentence may end just where its column does."""
    line = placed.line
    if _is_lower(line) and not _ENDED.search(end.line.text):
        return (
            len(end.line.text) > _SHORTEST_PROSE / 2 and len(line.words) + len(end.line.words) > 6
        )
    # In ragged text with no indents there is no telling, and a split is the safer mistake.
    is_full = end.is_justified or (habits.indents and not _is_short(end, placed))
    is_flush = placed.indent < line.size / 2 and not line.words[0].style.bold
    return is_full and is_flush and not (_LABEL.match(line.text) or _is_set_apart(end.line, line))
