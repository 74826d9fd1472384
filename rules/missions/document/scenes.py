"""Reading a scene from its heading, and its Location, Tension and Cast."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.base import limits
from rules.missions.document.model import CastMember, WrittenScene
from rules.missions.document.scene_labels import (
    TENSION,
    Placed,
    on_a_clocks_line,
    placed_labels,
    tell_of_buried_label,
)
from rules.reading.audiences.audiences import title_alone
from rules.reading.audiences.flat_text import span_of
from rules.reading.audiences.model import (
    NOTHING,
    THE_LOCATION,
    UNNAMED,
    ForPlayers,
    Sign,
    Span,
    shortened,
    without,
)
from rules.reading.markdown.inline import TextRun
from rules.reading.markdown.lines import Line, sentences
from rules.reading.names import closest, fold, quoted
from rules.reading.spelling import NameIndex
from rules.reading.statlines.findings import Findings, bracketed, wrong
from rules.reading.statlines.gear import counted

_TENSION_IN_A_NAME = re.compile(r"(?i)[ ,;(\[\u2013\u2014-]{1,4}tension:? ?(-?[0-9]{1,9})[)\]]?")
_ROLLED = re.compile(
    r"(?i)(?P<dice>(?:10|[1-9])?d[1-9][0-9]?(?:[-+][0-9]{1,2})?)(?: ?[x\xd7])? (?P<name>.+)"
)
_LONGEST_DICE = 30
_BETWEEN_REMARKS = re.compile(r"[,;:/.]| (?:and|but|&|[-\u2013]) |\u2014")
_SEEN = re.compile(r"(?i)(?:all |(?P<some>[0-9]{1,2}) )?seen")
_LURKING = re.compile(r"(?i)\b(?:hidden|hiding|unseen|not (?:yet )?seen|concealed|ambush|disguise)")
_SPACED_SUM = re.compile(r"(?i)(d[0-9]{1,3}) ?([-+]) ?(?=[0-9]{1,2} )")
IN_BRACKETS = re.compile(r"(?<=\S) [(\[](?:[^()\[\]]|[(\[][^()\[\]]*[)\]])*+[)\]]?")
_REMARK = re.compile(r" ?[(\[]| [-\u2013] |\u2014|;|: |(?<=\w{4})[.!?] ")


def told_of(title: ForPlayers) -> ForPlayers:
    """What the table is told of `Briefing (the officer is the traitor)`."""
    return without(title, IN_BRACKETS) or UNNAMED


@dataclass
class CastNames:
    """Everyone whom a cast can name."""

    npcs: NameIndex
    characters: NameIndex
    known: list[str]
    strict: bool
    """False for another game's notes, where `Cast:` lists people who have no stats."""


@dataclass
class _Reading:
    findings: Findings
    company: CastNames
    location: ForPlayers = NOTHING
    location_in_doubt: bool = False
    tension: int | None = None
    cast: dict[str, CastMember] = field(default_factory=dict)
    lurking: list[str] = field(default_factory=list)
    may_refuse: bool = True

    @property
    def unsaid(self) -> list[str]:
        said = {"tension": self.tension is not None, "location": self.location, "cast": self.cast}
        return [label for label in said if not said[label]]

    def usable(self, whole: Line, labels_on: Callable[[Line], Iterable[Placed]]) -> list[Placed]:
        """Its labels, less those that are the GM's alone."""
        if whole.source.is_kept and any(each[0] == "location" for each in labels_on(whole)):
            self.location = self.location or UNNAMED
        line = self.findings.audiences.unmarked(whole)
        return [each for each in labels_on(line) if each[0] != "location" or not line.is_withdrawn]

    def take(self, label: str, value: str, span: Span, line: int) -> bool:
        """Whether all of it was used, so that the page need not repeat it."""
        self.findings.count(line)
        if label == "clock":
            return False  # It only ends the label before it. The page reads it later.
        if label == "cast":
            return self._cast(value, line, strict=self.company.strict and self.may_refuse)
        if label.startswith("npc"):
            # People also use this label for remarks about them.
            return self._cast(value, line, strict=False)
        if label == "tension":
            return self._tension(value, line)
        if self.location:
            self.take_tension(value, line)
            return self._keep(line, "The scene has a location already")
        return self._location(value, span, line)

    def _location(self, value: str, span: Span, line: int) -> bool:
        audiences = self.findings.audiences
        if any(
            sign.start == span.start and sign.shape == "label" for sign in audiences.signs_in(span)
        ):
            return False  # It is in a note, as in `Tension: 5. Note: the real location: …`.
        span = span._replace(end=span.end - value.endswith("."))
        # The table is told the name, and must not learn the Tension from it.
        if found := self.take_tension(value, line):
            audiences.withhold(Span(span.start + found.start(), span.start + found.end()))
            value = value.replace(found[0], " " * len(found[0]), 1)
        remark = _REMARK.search(value, 1)
        signs = [Sign(span.start + remark.start(), span.end, "remark")] if remark else []
        name, held, choice, _ = audiences.prose([span], THE_LOCATION, signs)
        is_kept = audiences.private[span.start : span.start + 2].count(1)
        if not (0 < len(name) <= limits.LABEL or ((held or choice or is_kept) and not name)):
            audiences.forget([span])
            return self._keep(line, f"A location has from 1 to {limits.LABEL} characters")
        # The heading is no stand-in: a Location line may be there to keep it from the table.
        self.location, self.location_in_doubt = name or UNNAMED, bool(held)
        return not (held or choice)

    def take_tension(self, name: str, line: int) -> re.Match[str] | None:
        if found := _TENSION_IN_A_NAME.search(name):
            self._tension(found[1], line)
        return found

    def _keep(self, line: int, why: str) -> bool:
        self.findings.tell(line, f"{why}, so this is kept as a note.")
        return False

    def _cannot_be(self, line: int, cause: str) -> bool:
        if not self.may_refuse:
            return self._keep(line, cause)
        self.findings.refuse_or_tell(line, f"{cause}.")
        return False

    def _tension(self, value: str, line: int) -> bool:
        found = TENSION.match(value)
        if not found:
            return self._keep(line, f"Tension is one number from 0 to {limits.TENSION}")
        number = int(fold(found[1]))
        if not 0 <= number <= limits.TENSION:
            cause = f"Tension must be from 0 to {limits.TENSION}, not {number}"
            return self._cannot_be(line, cause)
        if self.tension not in (None, number):
            return self._keep(line, f"The scene begins at Tension {self.tension}")
        self.tension = number
        return found.end() == len(value)

    def _cast(self, value: str, line: int, *, strict: bool) -> bool:
        whole = True
        clauses = self.findings.clauses(_SPACED_SUM.sub(r"\1\2", value), line)
        for index, (clause, end) in enumerate(clauses):
            names = [clause] if self._find(clause) else re.split(r"(?:^| )(?:and|&|\+) ", clause)
            for typed in filter(None, names):
                whole &= self._member(typed, line, strict=strict)
            if end == "." and clauses[index + 1 :]:
                return False
        return whole

    def _find(self, typed: str) -> CastMember | None:
        bare = bracketed(typed)[0]
        rolled = _ROLLED.fullmatch(bare)
        if rolled and (npc := self.company.npcs.find_plural(rolled["name"][:100])):
            return CastMember(npc, 0, rolled["dice"].lower())
        for count, name in ((1, typed), counted(typed), counted(bare)):
            if npc := self.company.npcs.find_plural(name[:100]):
                return CastMember(npc, count)
        return None

    def _member(self, typed: str, line: int, *, strict: bool) -> bool:
        self.findings.count(line)
        typed, seen = _without_seen(typed)
        if member := self._find(typed):
            member = replace(member, seen=min(seen, _most(member)))
            cast = self.cast | {member.npc: _together(self.cast.get(member.npc), member)}
            is_too_long = len(cast[member.npc].dice) > _LONGEST_DICE
            if is_too_long or _most(member) < 1 or sum(map(_most, cast.values())) > limits.NPCS:
                return self._cannot_be(line, f"A cast has from 1 to {limits.NPCS} NPCs")
            self.cast = cast
            if _LURKING.search(bracketed(typed)[1]):
                self.lurking.append(member.npc)
            return not bracketed(typed)[1].strip("x0123456789")
        rolled = _ROLLED.fullmatch(bracketed(typed)[0])
        name = rolled["name"] if rolled else counted(bracketed(typed)[0])[1]
        if fold(name) in ("none", "nobody", "no one", "-"):
            return True
        if self.company.characters.find(name) or re.fullmatch(
            r"(the )?(computer|troubleshooters|team|party|pcs)|friend computer", fold(name)
        ):
            return self._keep(line, f"{quoted(name)} is no NPC to bring on")
        if not strict:
            return self._keep(line, f"{quoted(name)} is not under NPCs")
        guess = closest(name, self.company.known)
        hint = f"Did you mean {guess}?" if guess else "Give them a heading under NPCs."
        raise wrong(line, f"{quoted(name)} is in the cast, but is not one of the NPCs. {hint}")


def _without_seen(typed: str) -> tuple[str, int]:
    """Also how many are seen. It must be a remark by itself, unlike in `(seen only later)`."""
    bare, remarks = bracketed(typed)
    each = [remark.strip() for remark in _BETWEEN_REMARKS.split(remarks)]
    found = next(filter(None, map(_SEEN.fullmatch, each)), None)
    if found is None:
        return typed, 0
    others = ", ".join(remark for remark in each if remark not in ("", found[0]))
    return f"{bare} ({others})" if others else bare, int(found["some"] or limits.NPCS)


def _together(earlier: CastMember | None, member: CastMember) -> CastMember:
    if earlier is None:
        return member
    dice = "+".join(filter(None, [earlier.dice, member.dice]))
    both = (earlier, member)
    # Where some are hidden, a low roll must not bring one of those into sight.
    is_all = all(each.is_all_seen for each in both)
    seen = sum(each.seen if is_all else min(each.seen, each.numbers.start) for each in both)
    return CastMember(member.npc, earlier.count + member.count, dice, seen)


def _most(member: CastMember) -> int:
    return max(member.numbers, default=0)


def read_scene(
    title: str,
    number: int,
    lines: list[Line],
    company: CastNames,
    findings: Findings,
    told: ForPlayers | None = None,
) -> WrittenScene:
    """`title` is the heading without its `Scene 1:`, and `told` the part that is no aside.

    Labels that are used leave the page.
    """
    reading, audiences = _Reading(findings, company), findings.survey_if_new(lines)
    reading.take_tension(title, number)
    told = told_of(without(title_alone(title) if told is None else told, _TENSION_IN_A_NAME))
    cast_list: Line | None = None
    used, notes = set(), []
    for whole in sentences(lines):
        line, found = audiences.unmarked(whole), reading.usable(whole, placed_labels)
        if not found and line.text and cast_list and line.depth > cast_list.depth:
            found = [("cast", line.text, span_of(line))]
        else:
            cast_list = line if found and found[-1][:2] == ("cast", "") else None
        taken = [reading.take(*each, line.number) for each in found]
        if taken and all(taken) and not line.aside:
            used.add(line.row)
        notes += [] if found else [whole]
    reading.may_refuse = False
    for whole in notes:
        for each in reading.usable(whole, on_a_clocks_line):
            reading.take(*each, whole.number)
    for line in map(audiences.unmarked, notes):
        if not on_a_clocks_line(line):
            tell_of_buried_label(line, findings, reading.unsaid)
    _blank_out(lines, used)
    cast = tuple(reading.cast.values())
    if not reading.location and len(told) > limits.LABEL:
        told = shortened(told, limits.LABEL)
        findings.tell(number, f"The table is told only {quoted(told)}. Add a Location: line.")
    return WrittenScene(
        reading.location or told,
        not reading.location,
        reading.tension,
        cast,
        reading.location_in_doubt,
        tuple(reading.lurking),
    )


def _blank_out(lines: list[Line], rows: set[int]) -> None:
    gone = False
    for line in lines:
        gone = line.row in rows or (gone and line.glue is not None)
        if gone:
            line.text, line.runs = "", [TextRun("")]
