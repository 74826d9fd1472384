"""Giving each heading its pages, and each scene its particulars."""

import dataclasses
import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.base.text import clip
from rules.missions.document import paging, scene_labels, scenes
from rules.missions.document.clocks import with_clocks
from rules.missions.document.model import PAGES, Page, WrittenScene
from rules.missions.document.outline import ROSTERS, SCENE, OutlinePart
from rules.missions.document.paragraphs import paragraphs_in
from rules.missions.document.readings import Habits, clear_readings, habits_of
from rules.missions.document.sections import stat_line_in
from rules.reading.audiences.lines import passages_on
from rules.reading.audiences.model import UNNAMED, ForPlayers, shortened, without
from rules.reading.markdown.containers import is_private_container
from rules.reading.markdown.lines import Line
from rules.reading.markdown.rows import SourceRow
from rules.reading.names import quoted
from rules.reading.statlines.findings import Findings
from rules.reading.statlines.model import Notice

_LONGEST_TITLE = 80
_SCENE_NUMBER = re.compile(rf"(?i)^{SCENE.pattern.removeprefix('(?i)')}")
_LAST_COLON = re.compile(r"[: ]+$")


def clipped(title: str) -> str:
    return clip(title, _LONGEST_TITLE)


class TooManyPages(Refusal):
    """Folding the smallest headings may mend it."""


def too_many_pages(line: int) -> Refusal:
    cause = f"A mission has at most {PAGES} pages, and this one has more. Split it."
    return TooManyPages(str(Notice(line, cause)))


class Pager:
    def __init__(
        self,
        source: str,
        rows: list[SourceRow],
        title: str,
        title_part: OutlinePart | None,
        company: scenes.CastNames,
        findings: Findings,
    ) -> None:
        self._source, self._rows, self._title, self._title_part = source, rows, title, title_part
        self._company, self._findings = company, findings
        self._habits, self._has_subheadings = Habits(), False

    def of(self, parts: list[OutlinePart]) -> tuple[Page, ...]:
        lines = [line for part in parts for line in part.lines]
        self._findings.survey_if_new([*filter(None, (part.heading for part in parts)), *lines])
        self._habits, self._has_subheadings = habits_of(lines), any(part.under for part in parts)
        shown = list(self._worth_a_page(parts)) or [(parts[-1], 0)]
        pages: list[Page] = []
        ends = [*(start for _, start in shown[1:]), len(self._rows)]
        for (part, start), end in zip(shown, ends, strict=True):
            pages += self._pages(part, range(start, end), PAGES - len(pages))
        starts = [*(page.start for page in pages[1:]), len(self._source)]
        return tuple(replace(page, end=end) for page, end in zip(pages, starts, strict=True))

    def _worth_a_page(self, parts: list[OutlinePart]) -> Iterator[tuple[OutlinePart, int]]:
        """The parts that get pages, each with its first row. An empty heading joins the next."""
        start: int | None = 0
        for part, following in zip(parts, [*parts[1:], None], strict=True):
            if start is None and part.heading:
                start = part.heading.row
            is_parent = following is not None and following.level > part.level
            is_entry = part.section in (*ROSTERS, "gear") and not (part.begins_section or is_parent)
            if part.has_text or SCENE.match(part.title) or is_entry:
                yield part, start or 0
                start = None
            elif part.heading and not (
                is_parent or part.begins_section or part is self._title_part
            ):
                self._findings.tell(part.heading.number, f"{quoted(part.title)} has no text.")

    def _pages(self, part: OutlinePart, span: range, room: int) -> list[Page]:
        title = clipped(part.title) or self._title
        audiences, told = self._findings.audiences, self._told(part)
        scene = self._scene(part, title, told)
        private = part.section in ("characters", "orders")
        clear_readings(part.lines, audiences, self._habits, private=private)
        sheets = []
        for sheet in paging.sheets_of(self._source, self._rows, span, self._shown(part), audiences):
            sheets.append(sheet)
            if len(sheets) > room:
                refusal = too_many_pages(sheet.first.number)
                raise refusal if self._has_subheadings else Refusal(refusal.receipt.text)
        under = tuple(clipped(above.title) for above in part.under if above is not self._title_part)
        pages = [
            Page(
                title,
                start=sheet.first.offset,
                end=0,
                line=part.heading.number if part.heading and index == 1 else sheet.first.number,
                blocks=paging.blocks_of(sheet),
                scene=scene if index == 1 else None,
                part=index,
                parts=len(sheets),
                under=under,
                section=part.section,
                absorbed=tuple(
                    clipped(p.line.former_title)
                    for p in sheet.pieces
                    if p.line and p.line.former_title
                ),
                told=scene.location if scene else shortened(scenes.told_of(told), limits.LABEL),
                passages=passages_on(audiences, sheet.lines),
                paragraphs=tuple(
                    paragraphs_in(
                        sheet.lines, paging.readings_by_row(sheet), audiences, private=private
                    )
                ),
            )
            for index, sheet in enumerate(sheets, 1)
        ]
        heading = [part.heading] if part.heading else []
        return [
            with_clocks(page, heading * (page.part == 1) + sheet.lines, self._findings)
            for page, sheet in zip(pages, sheets, strict=True)
        ]

    def _told(self, part: OutlinePart) -> ForPlayers:
        if part.heading is None or (
            is_private_container(part.heading.source.veil)
            and all(run.veiled for run in part.heading.runs if run.text.strip())
        ):
            return UNNAMED
        return without(self._findings.audiences.title(part.heading), _LAST_COLON)

    def _shown(self, part: OutlinePart) -> list[Line]:
        """A heading that is too long for a title is shown whole as text."""
        if part.heading and len(part.title) > _LONGEST_TITLE:
            return [*part.lines, dataclasses.replace(part.heading, heading=0)]
        return part.lines

    def _scene(self, part: OutlinePart, title: str, told: ForPlayers) -> WrittenScene | None:
        named = SCENE.match(part.title)
        if part.section == "script" and (stats := stat_line_in(part.lines)):
            why = "are not under Troubleshooters or NPCs"
            self._findings.tell(stats.number, f"These stats {why}, and are kept as a note.")
        is_clocked = part.section == "script" and scene_labels.has_tension_after_a_clock(part.lines)
        if not (named or is_clocked or scene_labels.sets_tension(part.lines)):
            scene_labels.tell_of_stray_labels(part.lines, self._findings)
            return None
        name = (part.title[named.end() :] if named else part.title) or title
        number = part.heading.number if part.heading else 1
        told = without(told, _SCENE_NUMBER) or told
        return scenes.read_scene(name, number, part.lines, self._company, self._findings, told)
