"""Where paragraphs begin and end, and which of their lines stay apart."""

from typing import Literal

from bot.files.converting.pdf.cues import (
    ENDED,
    LABEL,
    UNFINISHED,
    has_bullet,
    has_lead_in,
    is_item,
    is_like,
    is_lower,
    is_set_apart,
)
from bot.files.converting.pdf.measuring import (
    Habits,
    Placed,
    habits_of,
    placed_in,
    stacks_of,
    stops_short,
)
from bot.files.converting.pdf.model import Line, Paragraph, cells_of
from bot.files.converting.pdf.resuming import resumed

_Step = Literal["same line", "new line", "new paragraph"]


def paragraphs_of(pages: list[list[Line]], body_size: float) -> list[Paragraph]:
    """Each page's lines are in reading order."""
    stacks = [
        [placed_in(stack, index, page) for index in range(len(stack))]
        for page, lines in enumerate(pages)
        for stack in stacks_of(lines)
    ]
    habits = habits_of(stacks, body_size)
    paragraphs: list[Paragraph] = []
    ends: list[Placed] = []
    for stack in stacks:
        current, above = resumed(paragraphs, ends, stack[0], habits), None
        for placed in stack:
            if above and current is not None:
                step = _step(paragraphs[current], above, placed, habits)
                if step == "new paragraph":
                    # A caption at the top of a column may be in the text's own type.
                    is_first = paragraphs[current].lines[0] is stack[0].line
                    is_other = (is_first and is_lower(placed.line)) or not is_like(
                        above.line, placed.line
                    )
                    current = (
                        resumed(paragraphs, ends, placed, habits, current) if is_other else None
                    )
                elif step == "new line":
                    paragraphs[current].breaks.add(len(paragraphs[current].lines))
            if current is None:
                current = len(paragraphs)
                paragraphs.append(Paragraph([]))
                ends.append(placed)
            paragraphs[current].lines.append(placed.line)
            ends[current] = above = placed
    return paragraphs


def _step(paragraph: Paragraph, above: Placed, placed: Placed, habits: Habits) -> _Step:
    before, line = above.line, placed.line
    leading = placed.leading or habits.leading.get(line.style.size, 1.35 * line.size)
    gap = (line.box.top - before.box.bottom + 0.85 * line.size - leading) / line.size
    if has_bullet(line):
        return "new paragraph"
    if not line.is_sized_like(before):
        return "same line" if _opens_in_capitals(above, line) and gap < 0.3 else "new paragraph"
    if line.is_row or paragraph.lines[0].is_row:
        return _step_in_table(paragraph, line, gap)
    is_ended, is_short = bool(ENDED.search(before.text)), stops_short(above, placed)
    goes_on = not is_ended and (is_lower(line) or bool(UNFINISHED.search(before.text)))
    if goes_on and gap < 1 and (is_lower(line) or not is_item(line)):
        return "same line"
    may_be_listed = is_ended or (is_short and above.room > 3 * line.size)
    if gap > 0.18 or (is_item(line) and (may_be_listed or is_item(paragraph.lines[0]))):
        return "new paragraph"
    is_closed = is_short or (is_ended and before.text[-1] != ":")
    if (is_closed and is_set_apart(before, line)) or (
        (is_ended or is_short) and not is_like(before, line)
    ):
        return "new paragraph"
    is_first = habits.indents and placed.steps_out and not is_item(paragraph.lines[0])
    if is_first and not is_lower(line) and (is_ended or above.indent < line.size / 2):
        return "new paragraph"
    return _step_in_prose(paragraph, above, placed)


def _opens_in_capitals(above: Placed, line: Line) -> bool:
    """As a chapter's first line may, in small ones."""
    before = above.line
    is_full = before.box.width > max(0.8 * line.box.width, 12 * line.size)
    is_small = before.style.size < line.size and before.words[1:] and before.words[1].text.isupper()
    return bool(is_full and is_small) and not ENDED.search(before.text)


def _step_in_prose(paragraph: Paragraph, above: Placed, placed: Placed) -> _Step:
    before, line = above.line, placed.line
    is_ended, is_short = bool(ENDED.search(before.text)), stops_short(above, placed)
    shift = (line.box.left - before.box.left) / line.size
    is_centred = abs(line.box.left - before.box.left + line.box.right - before.box.right) < 2
    leads_in = line.words[0].style.bold and not before.words[-1].style.bold
    if is_lower(line):
        return "same line"
    begun = max(paragraph.breaks, default=0)
    is_running = len(paragraph.lines) - begun > 1
    is_whole = not before.text[-1].isalpha() or (not is_running and LABEL.match(before.text))
    if LABEL.match(line.text) and (is_short or is_whole or leads_in):
        # A stat block is one paragraph, and a label before whole sentences begins another.
        is_prose = is_ended and (is_running or not (begun or LABEL.match(before.text)))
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
    return "new paragraph" if is_new or (leads_in and has_lead_in(line)) else "same line"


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
