"""Finding the paragraph that goes on after a column's end, a picture or a sidebar."""

from bot.files.converting.pdf.cues import (
    ENDED,
    LABEL,
    UNFINISHED,
    has_lead_in,
    is_item,
    is_like,
    is_lower,
    is_set_apart,
)
from bot.files.converting.pdf.measuring import Habits, Placed, stops_short
from bot.files.converting.pdf.model import Paragraph

_SHORTEST_PROSE = 25
_FURTHEST_RESUMED = 40


def resumed(
    paragraphs: list[Paragraph], ends: list[Placed], placed: Placed, habits: Habits, ended: int = -1
) -> int | None:
    """Its index. `ended` is that of the paragraph which this line is known not to go on with."""
    line = placed.line
    if is_item(line) or line.is_row or not ends:
        return None
    last = ends[-1].line
    # Only a small letter takes up a sentence after a heading, or after other text of its kind.
    is_near = last.size < 1.1 * line.size and not all(word.style.bold for word in last.words)
    for index in reversed(range(max(0, len(ends) - _FURTHEST_RESUMED), len(ends))):
        end, paragraph, between = ends[index], paragraphs[index], paragraphs[index + 1 :]
        if placed.page - end.page > 2 or not (is_near or is_lower(line) or not between):
            break
        is_title = len(paragraph.text) < 90 and abs(line.style.size / habits.body_size - 1) > 0.12
        is_title &= bool(between) or line.style.size > habits.body_size
        if index == ended or is_title or paragraph.lines[0].is_row or not is_like(end.line, line):
            continue
        if _is_cut_short(paragraph, end, placed) or (
            not between and _may_go_on(end, placed, habits)
        ):
            is_sidebar = not any(is_like(each.lines[0], line) for each in between)
            for each in between:
                each.interrupts |= is_sidebar
            return index
        is_near = False
    return None


def _is_cut_short(paragraph: Paragraph, end: Placed, placed: Placed) -> bool:
    """In the middle of a sentence, which this line may finish."""
    before, line = end.line, placed.line
    if ENDED.search(before.text) or len(paragraph.text) < _SHORTEST_PROSE:
        return False
    if is_lower(line):
        is_ragged = len(paragraph.lines) > 1 and end.room < before.box.width / 3
        return is_ragged or not stops_short(end, placed) or bool(UNFINISHED.search(before.text))
    is_prose = not stops_short(placed, placed) or ENDED.search(line.text)
    is_other = is_set_apart(before, line) or LABEL.match(line.text) or has_lead_in(line)
    is_indented = placed.indent > line.size / 2 > end.indent
    return bool(is_prose) and not (is_other or is_indented or stops_short(end, placed))


def _may_go_on(end: Placed, placed: Placed, habits: Habits) -> bool:
    """A sentence may end just where its column does."""
    line = placed.line
    if is_lower(line) and not ENDED.search(end.line.text):
        return (
            len(end.line.text) > _SHORTEST_PROSE / 2 and len(line.words) + len(end.line.words) > 6
        )
    # In ragged text with no indents there is no telling, and a split is the safer mistake.
    is_full = end.is_justified or (habits.indents and not stops_short(end, placed))
    is_flush = placed.indent < line.size / 2 and not line.words[0].style.bold
    return is_full and is_flush and not (LABEL.match(line.text) or is_set_apart(end.line, line))
