"""A page's `Clock:` lines. They stay on it as notes, so that it is cut and keyed as it ever was."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.missions.document.model import Block, GmText, Page, Paragraph, ReadAloud
from rules.reading.audiences.model import without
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
    return _not_read_out(replace(page, clocks=tuple(clocks.values())))


def _written_on(line: Line) -> Iterator[str]:
    labels = list(_LABEL.finditer(line.text))
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        text = line.text[label.end() : following.start() if following else None].strip()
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


def _clocks_in(markdown: str) -> tuple[str, re.Pattern[str]]:
    """Their lines, and a pattern that finds just those."""
    found = [each for each in _IN_MARKDOWN.findall(markdown) if _is_meant_as_one(each)]
    lines = "|".join(rf"^{re.escape(each)}$\n?|{re.escape(each)}$" for each in found)
    return "\n".join(map(str.strip, found)), re.compile(lines, re.MULTILINE)


def _not_read_out(page: Page) -> Page:
    blocks: list[Block] = []
    numbers: list[int | None] = []
    for block in page.blocks:
        if not isinstance(block, ReadAloud):
            blocks.append(block)
            continue
        clocks, pattern = _clocks_in(block.markdown)
        text = without(block.markdown, pattern) if clocks else block.markdown
        numbers.append(sum(isinstance(b, ReadAloud) for b in blocks) if text else None)
        if text:
            blocks.append(replace(block, markdown=text, written=block.markdown if clocks else ""))
        if clocks:
            blocks.append(GmText(clocks))
    paragraphs = (_set_apart(each, numbers) for each in page.paragraphs)
    return replace(page, blocks=tuple(blocks), paragraphs=tuple(paragraphs))


def _set_apart(paragraph: Paragraph, numbers: list[int | None]) -> Paragraph:
    """`numbers` has the new number of each reading."""
    clocks, pattern = _clocks_in(paragraph.markdown)
    if paragraph.reading is None and (paragraph.sent_line or not clocks):
        return paragraph
    text = pattern.sub("", paragraph.markdown).strip()
    if clocks and not text:
        return replace(paragraph, reading=None, is_marked=True, sent_line=0)
    asides = "\n".join(filter(None, [paragraph.asides, clocks]))
    reading = None if paragraph.reading is None else numbers[paragraph.reading]
    return replace(paragraph, markdown=text, asides=asides, reading=reading)
