"""Fitting notes that have too many headings for a page each."""

from rules.missions.document.model import PAGE_TEXT, PAGES
from rules.missions.document.outline import SCENE, OutlinePart
from rules.missions.document.scene_labels import sets_the_scene
from rules.reading.markdown.inline import TextRun
from rules.reading.statlines.findings import Findings

_ROOM = PAGES * 4 // 5


def folded(parts: list[OutlinePart], findings: Findings) -> list[OutlinePart]:
    """The smallest headings become bold lines on the page above. Who reads what is settled."""
    for level in range(6, 1, -1):
        if sum(map(_pages_of, parts)) <= _ROOM:
            break
        kept = parts[:1]
        for part in parts[1:]:
            if part.heading and part.level == level and _can_join(part, kept[-1]):
                heading = part.heading
                heading.runs = [run._replace(marks="**") for run in heading.runs] or [TextRun("")]
                heading.heading, heading.opens = 0, True
                kept[-1].lines += [heading, *(line for line in part.lines if line is not heading)]
            else:
                kept.append(part)
        parts = kept
    findings.tell(0, f"To fit in {PAGES} pages, the smallest headings share the page above them.")
    return parts


def _pages_of(part: OutlinePart) -> int:
    return part.has_text + sum(len(line.text) for line in part.lines) // (PAGE_TEXT * 2 // 3)


def _can_join(part: OutlinePart, above: OutlinePart) -> bool:
    is_scene = SCENE.match(part.title) or any(map(sets_the_scene, part.lines))
    is_apart = part.section != above.section or part.begins_section or part.is_file
    return part.is_under(above) and not (is_apart or (is_scene and part.section == "script"))
