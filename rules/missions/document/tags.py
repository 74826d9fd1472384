"""What a `#` with no space after it is: a heading, a tag as in Obsidian, or a part of a word."""

import re

from rules.missions.document.outline import SCENE, OutlinePart, section_named
from rules.missions.document.scene_labels import sets_the_scene
from rules.reading.audiences.marks import is_private_title
from rules.reading.markdown.containers import is_private_container
from rules.reading.markdown.inline import TextRun, split_runs, words_of
from rules.reading.markdown.lines import Line
from rules.reading.statlines.findings import Findings

_TAG = r"#[^\W\d][\w/-]*+"
_TAGS = rf"{_TAG}(?:,? +{_TAG})*+"
_ONLY_TAGS = re.compile(rf"\s*+(?:(?i:tags?)::? *+)?{_TAGS}\s*$")
# A sentence may end in a name such as #TeamRatings, so a tag is in small letters or stands apart.
_LAST_TAGS = re.compile(
    rf"(?:(?<=[.!?\"\u201d)\]]) +|(?<=\S) +(?=#[a-z]|{_TAG} #)){_TAGS}\s*$",
)
_TIGHT = re.compile(r"[\s>]*#(?![#\s])")
_MOST_TAGS = 30


def settle_tags(lines: list[Line], findings: Findings) -> None:
    is_a_habit = not any(line.heading and "# " in line.source.text[:7] for line in lines)
    for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        is_tight = line.heading == 1 and _TIGHT.match(line.source.text)
        if is_tight and (line.quote or not _is_heading(before, line, after, is_a_habit=is_a_habit)):
            has_page = after and not (after.heading or line.quote)
            line.former_title = line.text.rstrip(": ") if has_page else ""
            line.heading, line.may_be_heading = 0, not line.quote
            line.text, line.runs = f"#{line.text}", [TextRun("#"), *line.runs]
    tagged = [line for line in lines if 0 < line.text.count("#") <= _MOST_TAGS and _untag(line)]
    if tagged:
        findings.tell(tagged[0].number, "Tags, such as the one here, are left off the pages.")
    _doubt_private_tags(lines, tagged)


def _is_heading(before: Line | None, line: Line, after: Line | None, *, is_a_habit: bool) -> bool:
    text = line.text
    if section_named(text) or is_private_title(text) or (SCENE.match(text) and " " in text):
        return True
    is_in_a_head = before and (before.heading or sets_the_scene(before))
    if after and sets_the_scene(after) and not is_in_a_head:
        return True
    if text.endswith((".", ",")) and " " in text:
        return False
    return is_a_habit or (before is None and " " in text)


def _untag(line: Line) -> bool:
    if line.kind != "text" or line.runs[-1].marks == "`":
        return False
    text = "".join(run.text for run in line.runs)
    found = (None if line.heading else _ONLY_TAGS.match(text)) or _LAST_TAGS.search(text)
    if found:
        line.runs = split_runs(line.runs, found.start())[0]
        line.text = words_of(line.runs)
    return bool(found)


def _doubt_private_tags(lines: list[Line], tagged: list[Line]) -> None:
    """`#secret` speaks for its paragraph or quote. Alone or on a heading, for what follows too."""
    tags = {
        line.row: tag
        for line in tagged
        for tag in filter(is_private_container, re.findall(_TAG, line.source.text))
    }
    level, above, reach = 0, "", 0
    for paragraph in _paragraphs(lines if tags else []):
        own = next((tags[line.row] for line in paragraph if line.row in tags), "")
        if heading := paragraph[0].heading * (not paragraph[0].block):
            level, above = heading, above if heading > reach else ""
        if own and not above and (heading or not paragraph[0].text):
            above, reach = own, level
        for line in paragraph if own or above else ():
            line.runs = [run._replace(veiled=True) for run in line.runs]
            line.source = line.source._replace(veil=(own or above)[:40])


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """A quote is one."""
    found: list[list[Line]] = []
    for line in lines:
        if not found or (line.opens and not (line.block and line.block == found[-1][0].block)):
            found.append([])
        found[-1].append(line)
    return found


def doubt_what_follows(parts: list[OutlinePart]) -> None:
    """If a `#Debriefing` was meant as a heading, what follows it is no part of anyone's orders."""
    is_unsure = False
    for part in parts:
        is_unsure &= not part.begins_section
        has_text = False
        for line in part.lines if part.section in ("characters", "orders", "form") else ():
            is_unsure |= line.may_be_heading and has_text
            line.is_unsure |= is_unsure
            has_text |= bool(line.text)
