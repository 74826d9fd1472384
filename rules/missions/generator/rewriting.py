"""Carrying a redraw into the text that the GM has edited."""

import re
from difflib import SequenceMatcher

from rules.base.replies import Refusal
from rules.base.values import Value
from rules.kernel.shelf import Draw, Drawn
from rules.missions.generator.script import names_in, quarrel_text, sections_of
from rules.reading.pack.table_schema import QuarrelEntry

_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_NAMES_THAT_CARRY = ("officer", "gadget")
"""These names appear on other pages too, so a redraw replaces them throughout."""


class Rewritten(Value, frozen=True):
    source: str
    overwritten: tuple[str, ...] = ()
    """The headings of pages on which some of the GM's words were lost."""


def rewritten(source: str, old: Draw, new: Draw) -> Rewritten:
    before, after = sections_of(old), sections_of(new)
    for blank in _NAMES_THAT_CARRY:
        was, now = names_in(old)[blank], names_in(new)[blank]
        source = _renamed(source, was, now)
        before = {role: _renamed(text, was, now) for role, text in before.items()}
    overwritten = []
    for role, text in before.items():
        if text == after.get(role):
            continue
        start, end = _span(source, text)
        merged = _merged(source[start:end], text, after.get(role, ""))
        if merged is None:
            overwritten.append(_title(text))
        source = source[:start] + (after.get(role, "") if merged is None else merged) + source[end:]
    for role in (role for role in after if role not in before):
        source = _with_section(source, role, after[role])
    return Rewritten(source, tuple(overwritten))


def _renamed(text: str, was: str, now: str) -> str:
    return re.sub(rf"(?<![\w-]){re.escape(was)}(?![\w-])", lambda _: now, text)


def _title(section: str) -> str:
    return section.partition("\n")[0].lstrip("# ")


def _span(source: str, section: str) -> tuple[int, int]:
    """Where the section now is: from its heading, over as many headings as it was drawn with."""
    heading = re.search(rf"^{re.escape(section.partition(chr(10))[0])}$", source, re.MULTILINE)
    if heading is None:
        raise Refusal(
            f"That would change the page “{_title(section)}”, whose heading you have changed or "
            "removed. Put the heading back, or use Edit. Nothing was redrawn."
        )
    later = [found.start() for found in _HEADING.finditer(source, heading.start())]
    end = [*later[len(_HEADING.findall(section)) :], len(source)][0]
    return heading.start(), len(source[:end].rstrip())


def _merged(current: str, old: str, new: str) -> str | None:
    """With the redrawn lines changed and the GM's own kept. None if the GM changed one of those."""
    if current == old:
        return new
    lines, old_lines, new_lines = current.split("\n"), old.split("\n"), new.split("\n")
    kept = SequenceMatcher(None, old_lines, lines, autojunk=False).get_matching_blocks()
    place = {was + n: now + n for was, now, size in kept for n in range(size)}
    merged = [[line] for line in lines]
    changes = SequenceMatcher(None, old_lines, new_lines, autojunk=False).get_opcodes()
    for change, start, end, new_start, new_end in changes:
        if change == "equal":
            continue
        if any(old_lines[at] and at not in place for at in range(start, end)):
            return None
        fresh = new_lines[new_start:new_end]
        for at in filter(place.__contains__, range(start, end)):
            merged[place[at]], fresh = fresh[:1], fresh[1:]
        # Lines that replace none go after the last one before them that the GM has left alone.
        merged[place[max(at for at in place if at < end)]] += fresh
    return "\n".join(line for lines_here in merged for line in lines_here)


def with_quarrel(source: str, drawn: Drawn[QuarrelEntry], draw: Draw | None) -> str:
    return _with_section(source, "quarrel", quarrel_text(drawn, names_in(draw) if draw else {}))


def _with_section(source: str, role: str, text: str) -> str:
    """A further NPC goes first under NPCs, and a further quarrel last under Orders."""
    parent = "## NPCs" if role.startswith("npc") else "## Orders"
    found = re.search(rf"^{parent}$", source, re.MULTILINE)
    if found is None:
        return f"{source.rstrip()}\n\n{parent}\n\n{text}\n"
    following = r"^#{1,6} " if role.startswith("npc") else r"^#{1,2} "
    end = re.compile(following, re.MULTILINE).search(source, found.end())
    at = end.start() if end else len(source)
    return f"{source[:at].rstrip()}\n\n{text}\n\n{source[at:]}".rstrip() + "\n"
