"""Pages for notes with few headings, from labels such as `Briefing:` that name a stage."""

import re
from dataclasses import replace

from rules.missions.document.outline import SCENE, OutlinePart
from rules.missions.document.scene_labels import sets_tension
from rules.reading.markdown.inline import TextRun, after, words_of
from rules.reading.markdown.lines import LABEL, Line
from rules.reading.statlines.findings import Findings

_STAGE = re.compile(
    r"(?i)\s*(?P<title>(?:[0-9]{1,2}[.)] )?(?:the |this )?(?:"
    r"(?P<sure>mission alert|(?:mission )?(?:de)?briefing|debrief|outfitting|epilogue"
    r"|(?:episode|act|part|chapter|scene|encounter) (?:[0-9]{1,2}|(?-i:[IVX]{1,4})|one|two|three"
    r"|four|five|six|seven|eight|nine|ten))"
    r"|alert|mission(?: summary| background)?|background|summary|synopsis|introduction|prologue"
    r"|plc|r ?& ?d(?: equipment)?|service services?|secret society missions|complications?"
    r"|climax|finale|aftermath|conclusion"
    r")) ?(?::|[-\u2013\u2014](?!\S))\s*"
)
_TEXT_TO_A_HEADING = 4_000


def with_stages(parts: list[OutlinePart], findings: Findings) -> list[OutlinePart]:
    typed = sum(bool(p.heading and p.heading.source.text.startswith("#")) for p in parts)
    size = sum(len(line.text) for part in parts for line in part.lines)
    if typed > max(1, size // _TEXT_TO_A_HEADING):
        return parts
    stages = {
        line.row: found for part in parts for line in part.lines if (found := _stage(line, part))
    }
    titles = [found["title"].lower() for found in stages.values()]
    # One may be chance, and those that come again and again are the labels of a list of things.
    if len(set(titles)) < max(2, len(titles) // 2):
        return parts
    split = []
    for part in parts:
        lines, part.lines = part.lines, []
        split.append(part)
        for line in lines:
            if line.row in stages:
                split.append(_part_from(line, stages[line.row], part))
            split[-1].lines.append(line)
    first = next(line for part in split for line in part.lines if line.row in stages)
    findings.tell(first.number, f"Labels such as this one begin pages ({len(stages)} in all).")
    return split


def _stage(line: Line, part: OutlinePart) -> re.Match[str] | None:
    if line.kind != "text" or line.quote or line.block or line.depth or line.glue is not None:
        return None
    found = None if line.heading or line.source.veil else _STAGE.match(line.text)
    if not found or SCENE.match(part.title) or sets_tension(part.lines[:20]):
        return None
    # Among people and orders, `Background:` and `PLC:` mean something else.
    return found if part.section == "script" or (found["sure"] and line.opens) else None


def _part_from(line: Line, found: re.Match[str], above: OutlinePart) -> OutlinePart:
    """It stays under the heading above, which may say that it is all the GM's."""
    title = found["title"]
    level = min(6, max(2, above.level + 1))
    heading = replace(line, runs=[TextRun(title)], text=title, heading=level, images=[])
    if not LABEL.match(line.text[found.end() :]):
        line.runs = after(line.runs, _STAGE)
        line.text = words_of(line.runs)
    line.opens = True
    return OutlinePart(heading, under=(*above.under, above) if above.heading else ())
