"""A page's `Clock:` lines. They stay on it as notes, so that it is cut and keyed as it ever was."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.missions.document.model import Page, Paragraph
from rules.missions.document.scene_labels import labels_after_a_clock
from rules.reading.clocks import WrittenClock, has_length, read_clock
from rules.reading.markdown.lines import Line, sentences
from rules.reading.names import fold
from rules.reading.statlines.findings import Findings

_LABEL = re.compile(r"(?i)(?:^|(?<=[.,;:!?|·)\"\u201d]) )\W{0,3}clock(s?)( ?\(\w+\))? ?:+")
_IN_MARKDOWN = re.compile(
    r"(?im)(?:^|(?<=[.,;:!?|·)\"\u201d*]) )(?:[^\w\n]|_){0,8}clocks?[*_]{0,3}(?: ?\(\w+\))? ?:.*"
)
_A_COUNT = re.compile(r", ?[0-9]")


def with_clocks(page: Page, lines: Sequence[Line], findings: Findings) -> Page:
    if not any("clock" in line.text.lower() for line in lines):
        return page
    clocks: dict[str, WrittenClock] = {}
    for line in (each for each in sentences(list(lines)) if not each.is_withdrawn):
        for text in _written_on(line):
            if line.quote and not _is_meant_as_one(text):
                continue
            if page.section != "script" and not line.quote and findings.audiences.is_sent(line):
                findings.tell(line.number, "This is in text for a player, so it is no clock.")
                continue
            try:
                _add(clocks, read_clock(text))
            except Refusal as refusal:
                findings.tell(line.number, f"{refusal.receipt.text} This is kept as a note.")
    paragraphs = tuple(map(_set_apart, page.paragraphs))
    return replace(page, clocks=tuple(clocks.values()), paragraphs=paragraphs)


def _written_on(line: Line) -> Iterator[str]:
    labels = list(_LABEL.finditer(line.text))
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        text = line.text[label.end() : following.start() if following else None].strip()
        text = text[: labels_after_a_clock(text)].rstrip(" ,;|·")
        for each in text.split(";") if label[1] else [text]:
            name, comma, rest = each.strip().partition(",")
            yield f"{name}{label[2] or ''}{comma}{rest}"


def _is_meant_as_one(text: str) -> bool:
    """In a reading, `Clock: tick, tock` is somebody's line."""
    return has_length(text) or bool(_A_COUNT.search(text))


def _add(clocks: dict[str, WrittenClock], clock: WrittenClock) -> None:
    if clocks.get(fold(clock.name), clock) != clock:
        raise Refusal("The page has a clock of this name already.")
    if len(clocks.keys() | {fold(clock.name)}) > limits.CLOCKS:
        raise Refusal(f"A page has at most {limits.CLOCKS} clocks.")
    clocks[fold(clock.name)] = clock


def _set_apart(paragraph: Paragraph) -> Paragraph:
    """For when the GM picks it. In a reading, a clock is held back as any other label is."""
    clocks = [each for each in _IN_MARKDOWN.findall(paragraph.markdown) if _is_meant_as_one(each)]
    if not clocks or (paragraph.sent_line and paragraph.reading is None):
        return paragraph
    lines = "|".join(rf"^{re.escape(each)}$\n?|{re.escape(each)}$" for each in clocks)
    text = re.sub(lines, "", paragraph.markdown, flags=re.MULTILINE).strip()
    if not text:
        return replace(paragraph, is_marked=not paragraph.sent_line)
    asides = "\n".join(filter(None, [paragraph.asides, *map(str.strip, clocks)]))
    return replace(paragraph, markdown=text, asides=asides)
