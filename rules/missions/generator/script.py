"""Writing a draw out as Markdown, and carrying a redraw into the text that the GM has edited."""

import re
from collections.abc import Iterable

from rules.base.replies import Refusal
from rules.base.values import Value
from rules.kernel.shelf import Draw, Drawn
from rules.reading.names import fold
from rules.reading.pack.table_schema import NpcEntry, Obstacle, QuarrelEntry, QuarrelSide, Stop
from rules.reading.pack_file.blanks import capitalised, filled

Sections = dict[str, str]
"""Each heading with its text, in order, by a name that is the same in every draw."""

_BRIEFING_TENSION, _DEPOT_TENSION, _DEBRIEFING_TENSION = 10, 7, 13
_GUARDS = 2
_ABOUT_CLUES = "Give each clue once its obstacle is dealt with, however badly."
_LABEL = re.compile(r"(?i)\b(tension|location|cast|truth|gm|read aloud)(\W{0,2}):")
_BLOCK_MARK = re.compile(r"^[#>|`~<=+-]|(?<=<)!(?=--)|(?<=%)%")
_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_NAMES_THAT_CARRY = ("officer", "gadget")
"""These names appear on other pages too, so a redraw replaces them throughout."""


def names_in(draw: Draw) -> dict[str, str]:
    """What each blank stands for."""
    premise = draw.premise.entry
    first, second, third = (stop.place for stop in premise.trail)
    return {
        "villain": premise.villain.name,
        "companion": premise.companion.name,
        "object": premise.object,
        "officer": draw.officer.entry.npc.name,
        "gadget": draw.gadget.name,
        "first_place": first,
        "second_place": second,
        "third_place": third,
        "last_place": premise.climax.place,
    }


def write_mission(draw: Draw) -> str:
    return "\n\n".join(sections_of(draw).values()) + "\n"


def sections_of(draw: Draw) -> Sections:
    writer = _Writer(draw)
    stops = enumerate(zip(draw.premise.entry.trail, draw.obstacles, strict=True), 1)
    return {
        "premise": writer.overview(),
        "alert": writer.alert(),
        "officer": writer.briefing(),
        "outfitter": writer.outfitting(),
        "gadget": writer.gear(),
        **{f"scene{n}": writer.scene(n, stop, obstacle) for n, (stop, obstacle) in stops},
        "climax": writer.climax(),
        "debriefing": writer.debriefing(),
        "orders": "## Orders",
        **{f"quarrel{n}": writer.quarrel(each) for n, each in enumerate(draw.quarrels, 1)},
        "npcs": "## NPCs",
        **writer.npcs(),
    }


def page_titles(draw: Draw) -> dict[str, str]:
    """For each part of the draw, the title of the page that it is on."""
    sections = sections_of(draw)
    titles = {part: re.findall(r"(?m)^#+ (.*)", text)[-1] for part, text in sections.items()}
    return titles | {"cover": titles["officer"], "complication": titles["premise"]}


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _setting(heading: str, place: str, tension: int, *cast: str) -> str:
    location = capitalised(place.removeprefix("the "))
    members = ", ".join(dict.fromkeys(cast))
    return f"## {heading}\nLocation: {location}\nTension: {tension}\nCast: {members}"


def _several(person: NpcEntry, count: int) -> str:
    return person.name if count == 1 else f"{person.name} x{count}"


class _Writer:
    def __init__(self, draw: Draw) -> None:
        self._draw, self._premise, self._names = draw, draw.premise.entry, names_in(draw)
        self._cover = draw.cover.entry

    def _text(self, text: str, place: str = "") -> str:
        """Filled in, and with nothing that the mission's reader would take for a label."""
        text = filled(text, {**self._names, "place": place, "rival": "{rival}"})
        return _BLOCK_MARK.sub(r"\\\g<0>", _LABEL.sub(r"\1\2;", text))

    def _note(self, label: str, text: str, place: str = "") -> str:
        return f"**{label}.** {self._text(text, place)}"

    def _who(self, person: NpcEntry, place: str = "") -> str:
        return self._note(person.name, person.note, place)

    def _aloud(self, *texts: str, place: str = "") -> str:
        return "\n>\n".join(f"> {self._text(text, place)}" for text in texts if text)

    def _list(self, label: str, items: Iterable[str]) -> str:
        return "\n".join([f"**{label}**", *(f"- {self._text(item)}" for item in items)])

    def overview(self) -> str:
        premise = self._premise
        places = [*(stop.place for stop in premise.trail), premise.climax.place]
        return _paragraphs(
            f"# {self._draw.premise.name}",
            self._note("The truth", premise.truth),
            self._note(f"Behind it is {premise.villain.name}", premise.villain.note),
            self._note(f"With the team goes {premise.companion.name}", premise.companion.note),
            self._note("The trail", f"{capitalised(', then '.join(places))}. {_ABOUT_CLUES}"),
            self._note("If it goes too smoothly", self._draw.complication.entry),
        )

    def alert(self) -> str:
        return _paragraphs("## Alert", self._aloud(self._premise.alert, self._draw.alert.entry))

    def briefing(self) -> str:
        officer, companion = self._draw.officer.entry, self._premise.companion
        cover = f"Begin at {{first_place}}. If asked, this is your cover: “{self._cover}”"
        return _paragraphs(
            _setting(
                "Briefing", officer.place, _BRIEFING_TENSION, officer.npc.name, companion.name
            ),
            self._aloud(officer.look, self._premise.briefing, cover),
            self._text(officer.trouble),
            self._who(officer.npc),
        )

    def outfitting(self) -> str:
        outfitter, gadget = self._draw.outfitter.entry, self._draw.gadget
        cast = (outfitter.npc.name, self._premise.companion.name)
        issued = f"R&D has sent something for you to test, labelled “{gadget.name}”."
        return _paragraphs(
            _setting("Outfitting", "PLC depot", _DEPOT_TENSION, *cast),
            self._aloud(outfitter.look),
            self._text(outfitter.trouble),
            self._who(outfitter.npc),
            self._aloud(f"{issued} {gadget.entry.pitch}".strip()),
        )

    def gear(self) -> str:
        gadget = self._draw.gadget
        return f"## Gear\n\n- **{gadget.name}**. Truth: {self._text(gadget.entry.truth)}"

    def scene(self, number: int, stop: Stop, drawn: Drawn[Obstacle]) -> str:
        obstacle, place = drawn.entry, stop.place
        cast = (_several(obstacle.npc, obstacle.count), self._premise.companion.name)
        return _paragraphs(
            _setting(f"Scene {number}: {drawn.name}", place, stop.tension, *cast),
            self._aloud(stop.look, obstacle.look, place=place),
            self._note("Obstacle", obstacle.trouble, place),
            self._who(obstacle.npc, place),
            self._note("Clue", stop.clue),
        )

    def climax(self) -> str:
        premise, climax = self._premise, self._premise.climax
        cast = (premise.villain.name, _several(premise.guards, _GUARDS), premise.companion.name)
        return _paragraphs(
            _setting("Climax", climax.place, climax.tension, *cast),
            self._aloud(climax.look),
            self._text(climax.crisis),
            self._who(premise.villain),
            self._who(premise.guards),
            self._list("How it may end", premise.endings),
        )

    def debriefing(self) -> str:
        draw, debriefing = self._draw, self._draw.debriefing.entry
        cover = f"Your cover was: “{self._cover}” How did you get on with that?"
        about_scenes = (
            filled(obstacle.entry.question, {"place": stop.place})
            for stop, obstacle in zip(self._premise.trail, draw.obstacles, strict=True)
        )
        return _paragraphs(
            _setting("Debriefing", "Debriefing room", _DEBRIEFING_TENSION, self._names["officer"]),
            self._aloud(debriefing.look),
            self._text(debriefing.trouble),
            self._list("They will be asked", [*about_scenes, *self._premise.questions, cover]),
        )

    def npcs(self) -> Sections:
        """A section for each NPC. If two have one name, only the first is written."""
        draw, premise = self._draw, self._premise
        people = {
            "villain": (premise.villain, ""),
            "companion": (premise.companion, ""),
            "guards": (premise.guards, ""),
            "officer": (draw.officer.entry.npc, ""),
            "outfitter": (draw.outfitter.entry.npc, ""),
        }
        for n, (stop, obstacle) in enumerate(zip(premise.trail, draw.obstacles, strict=True), 1):
            people[f"scene{n}"] = (obstacle.entry.npc, stop.place)
        sections, written = {}, set()
        for role, (person, place) in people.items():
            if fold(person.name) not in written:
                lines = [
                    f"### {person.name}",
                    person.stats,
                    f"GM: {self._text(person.note, place)}",
                ]
                sections[f"npc {role}"] = "\n".join(filter(None, lines))
            written.add(fold(person.name))
        return sections

    def quarrel(self, drawn: Drawn[QuarrelEntry]) -> str:
        def order(side: QuarrelSide) -> str:
            done = filled(f" You have succeeded if {side.done.rstrip('.')}.", self._names)
            return self._text(side.task + (done if side.done else ""))

        return _paragraphs(
            f"### Quarrel: {drawn.name}",
            f"**First:** {order(drawn.entry.first)}",
            f"**Second:** {order(drawn.entry.second)}",
        )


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
    if len(old_lines) != len(new_lines):
        return None
    changes = {was: now for was, now in zip(old_lines, new_lines, strict=True) if was != now}
    if not set(changes) <= set(lines):
        return None
    return "\n".join(changes.get(line, line) for line in lines)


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
