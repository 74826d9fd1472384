"""A heading such as `Read aloud`. It says where a reading begins, but not where it ends."""

import re
from collections.abc import Iterator

from rules.missions.document.outline import SCENE, OutlinePart
from rules.missions.document.scene_labels import sets_the_scene
from rules.reading.markdown.lines import Line

_ALOUD = (
    r"(?:(?:text )?to )?read(?: this)?[ -]?(?:aloud|out(?: loud)?|to)"
    r"(?: text| (?:to )?(?:the )?(?:players|table))?|box(?:ed)?[ -]?text"
)
_PLAINLY = re.compile(rf"(?i)\W{{0,4}}(?:{_ALOUD})(?<!to)\W{{0,3}}")
_WITH_A_REMARK = re.compile(rf"(?i)\W{{0,4}}(?:{_ALOUD}) ?[:(\u2013\u2014-].*|.*\((?:{_ALOUD})\)")
_AN_INSTRUCTION = re.compile(
    r"(?i)\b(?:players?|pcs|the (?:characters|party|troubleshooters)|paraphrase"
    r"|read (?:this|it|the following|aloud|out))\b"
)


def names_a_reading(title: str) -> bool:
    return any(each.fullmatch(title[:200]) for each in (_PLAINLY, _WITH_A_REMARK))


def with_boxed_text(parts: list[OutlinePart]) -> list[OutlinePart]:
    """Right under another heading, its text is on that heading's page."""
    kept: list[OutlinePart] = []
    for part in parts:
        is_plain = bool(_PLAINLY.fullmatch(part.title[:200]))
        if part.section == "script" and names_a_reading(part.title) and not part.is_kept:
            _quote(part.lines, is_plain=is_plain)
            above = kept[-1]
            is_its_own = part.is_under(above) or (
                SCENE.match(above.title) and part.level >= above.level
            )
            if is_plain and is_its_own and above.section == "script" and part.heading:
                part.heading.former_title = part.title
                part.heading.heading, part.heading.text, part.heading.runs = 0, "", []
                part.heading.kind = "rule"
                above.lines += [part.heading, *(p for p in part.lines if p is not part.heading)]
                continue
        kept.append(part)
    return kept


def _quote(lines: list[Line], *, is_plain: bool) -> None:
    """Its first paragraph is read aloud, and the others are in doubt, up to a rule or a quote."""
    has_quote = any(line.marked and line.quote for line in lines)
    for index, paragraph in enumerate(_paragraphs(lines)):
        text = " ".join(line.text for line in paragraph)
        introduces = text.endswith(":") or _AN_INSTRUCTION.search(text)
        if any(line.quote or line.block for line in paragraph) or (has_quote and introduces):
            continue
        for line in paragraph:
            line.quote = paragraph[0].row + 1
            line.is_unsure |= bool(index or has_quote or introduces or not is_plain)


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    """Each with its list. Labels such as `Tension:` and tables are no part of any."""
    paragraph: list[Line] = []
    for line in lines:
        if (line.marked and line.quote) or line.kind == "rule":
            break
        if line.heading or not line.text:
            continue
        is_listed = (
            line.depth and paragraph and (paragraph[-1].depth or paragraph[-1].text[-1] == ":")
        )
        is_prose = line.kind == "text" and not sets_the_scene(line)
        if paragraph and (not is_prose or (line.opens and not is_listed)):
            yield paragraph
            paragraph = []
        paragraph += [line] * is_prose
    yield from [paragraph] if paragraph else []
