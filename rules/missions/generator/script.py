"""Writing a draw out as Markdown."""

import re
from collections.abc import Iterable, Mapping

from rules.base import limits
from rules.kernel.shelf import Draw, Drawn
from rules.reading.names import fold
from rules.reading.pack.table_schema import (
    STOPS,
    NpcEntry,
    Obstacle,
    QuarrelEntry,
    QuarrelSide,
    Stop,
)
from rules.reading.pack_file.blanks import capitalised, filled

Sections = dict[str, str]
"""Each heading with its text, in order, by a name that is the same in every draw."""

EDITION = 1
"""Raise it with any change of wording that no new field of an entry brings about."""

_GUARDS = 2
_ABOUT_CLUES = "Give each clue once its obstacle is dealt with, however badly."
_LABEL = re.compile(r"(?i)\b(tension|location|cast|truth|gm|read aloud)(\W{0,2}):")
_BLOCK_MARK = re.compile(r"^[#>|`~<=+-]|(?<=<)!(?=--)|(?<=%)%")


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
    writer, names = _Writer(draw), names_in(draw)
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
        **{f"quarrel{n}": quarrel_text(each, names) for n, each in enumerate(draw.quarrels, 1)},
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


def _member(person: NpcEntry, count: int = 1) -> str:
    return person.name + f" x{count}" * (count > 1) + " (seen)" * person.seen


def _plain(text: str, names: Mapping[str, str]) -> str:
    """Filled in, and with nothing that the mission's reader would take for a label."""
    text = filled(text, {**names, "rival": "{rival}"})
    return _BLOCK_MARK.sub(r"\\\g<0>", _LABEL.sub(r"\1\2;", text))


def _about(stop: Stop | None) -> dict[str, str]:
    return {"place": stop.place, "evidence": stop.evidence} if stop else {"place": ""}


def _listed(things: Mapping[str, str]) -> str:
    return "\n".join(f"- **{name}**. Truth: {_plain(truth, {})}" for name, truth in things.items())


def quarrel_text(drawn: Drawn[QuarrelEntry], names: Mapping[str, str]) -> str:
    def order(side: QuarrelSide) -> str:
        done = filled(f" You have succeeded if {side.done.rstrip('.')}.", names)
        enclosed = f"\nEnclosed: {', '.join(side.enclosed)}" if side.enclosed else ""
        return _plain(side.task + (done if side.done else ""), names) + enclosed

    return _paragraphs(
        f"### Quarrel: {drawn.name}",
        f"**First:** {order(drawn.entry.first)}",
        f"**Second:** {order(drawn.entry.second)}",
    )


class _Writer:
    def __init__(self, draw: Draw) -> None:
        self._draw, self._premise, self._names = draw, draw.premise.entry, names_in(draw)
        self._cover = draw.cover.entry

    def _text(self, text: str, at: Stop | None = None) -> str:
        return _plain(text, self._names | _about(at))

    def _note(self, label: str, text: str, at: Stop | None = None) -> str:
        return f"**{label}.** {self._text(text, at)}"

    def _clock(self, clock: str, at: Stop | None = None) -> str:
        return clock and f"Clock: {self._text(clock, at)}"

    def _who(self, person: NpcEntry, at: Stop | None = None) -> str:
        return self._note(person.name, person.note, at)

    def _aloud(self, *texts: str, at: Stop | None = None) -> str:
        return "\n>\n".join(f"> {self._text(text, at)}" for text in texts if text)

    def _followers(self, scenes: int = STOPS) -> list[str]:
        """Those who have attached themselves to the team, once so many scenes are over."""
        outfitter, met = self._draw.outfitter.entry, self._draw.obstacles[:scenes]
        return [
            *([_member(outfitter.npc)] if outfitter.follows else []),
            *(_member(o.entry.npc, o.entry.count) for o in met if o.entry.follows),
        ]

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
        cast = (_member(officer.npc), _member(companion))
        return _paragraphs(
            _setting("Briefing", officer.place, officer.tension, *cast),
            self._aloud(officer.look, self._premise.briefing, cover),
            self._text(officer.trouble),
            self._who(officer.npc),
        )

    def outfitting(self) -> str:
        outfitter, gadget = self._draw.outfitter.entry, self._draw.gadget
        cast = (_member(outfitter.npc), _member(self._premise.companion))
        issued = f"R&D has sent something for you to test, labelled “{gadget.name}”."
        return _paragraphs(
            _setting("Outfitting", outfitter.place, outfitter.tension, *cast),
            self._aloud(outfitter.look),
            self._text(outfitter.trouble),
            self._who(outfitter.npc),
            self._aloud(f"{issued} {gadget.entry.pitch}".strip()),
        )

    def gear(self) -> str:
        draw = self._draw
        handed_out = {
            "At the briefing": draw.officer.entry.gear,
            "At the outfitting": draw.outfitter.entry.gear,
            **{f"In scene {n}": each.entry.gear for n, each in enumerate(draw.obstacles, 1)},
            "When the story calls for it": self._premise.gear,
        }
        return _paragraphs(
            "## Gear",
            f"- **{draw.gadget.name}**. Truth: {self._text(draw.gadget.entry.truth)}",
            *(_paragraphs(when, _listed(things)) for when, things in handed_out.items() if things),
        )

    def scene(self, number: int, stop: Stop, drawn: Drawn[Obstacle]) -> str:
        obstacle, companion = drawn.entry, _member(self._premise.companion)
        cast = (_member(obstacle.npc, obstacle.count), companion, *self._followers(number - 1))
        tension = min(max(stop.tension + obstacle.attention, 0), limits.TENSION)
        return _paragraphs(
            _setting(f"Scene {number}: {drawn.name}", stop.place, tension, *cast),
            self._aloud(stop.look, obstacle.look, at=stop),
            self._note("Obstacle", obstacle.trouble, stop),
            self._clock(obstacle.clock, stop),
            self._who(obstacle.npc, stop),
            self._note("Clue", stop.clue),
        )

    def climax(self) -> str:
        premise, climax = self._premise, self._premise.climax
        cast = (
            _member(premise.villain),
            _member(premise.guards, _GUARDS),
            _member(premise.companion),
        )
        return _paragraphs(
            _setting("Climax", climax.place, climax.tension, *cast, *self._followers()),
            self._aloud(climax.look),
            self._text(climax.crisis),
            self._clock(climax.clock),
            self._who(premise.villain),
            self._who(premise.guards),
            self._list("How it may end", premise.endings),
        )

    def debriefing(self) -> str:
        draw, debriefing = self._draw, self._draw.debriefing.entry
        cover = f"Your cover was: “{self._cover}” How did you get on with that?"
        about_scenes = (
            filled(obstacle.entry.question, _about(stop))
            for stop, obstacle in zip(self._premise.trail, draw.obstacles, strict=True)
        )
        companion = [_member(self._premise.companion)] if draw.edition else []
        cast = (_member(draw.officer.entry.npc), *companion, *self._followers())
        asked = "They will be asked" + (", whatever really happened" if draw.edition else "")
        return _paragraphs(
            _setting("Debriefing", debriefing.place, debriefing.tension, *cast),
            self._aloud(debriefing.look),
            self._text(debriefing.trouble),
            self._clock(debriefing.clock),
            self._list(asked, [*about_scenes, *self._premise.questions, cover]),
        )

    def npcs(self) -> Sections:
        """A section for each NPC. If two have one name, only the first is written."""
        draw, premise = self._draw, self._premise
        people: dict[str, tuple[NpcEntry, Stop | None]] = {
            "villain": (premise.villain, None),
            "companion": (premise.companion, None),
            "guards": (premise.guards, None),
            "officer": (draw.officer.entry.npc, None),
            "outfitter": (draw.outfitter.entry.npc, None),
        }
        for n, (stop, obstacle) in enumerate(zip(premise.trail, draw.obstacles, strict=True), 1):
            people[f"scene{n}"] = (obstacle.entry.npc, stop)
        sections, written = {}, set()
        for role, (person, at) in people.items():
            if fold(person.name) not in written:
                lines = [
                    f"### {person.name}",
                    person.stats,
                    f"GM: {self._text(person.note, at)}",
                ]
                sections[f"npc {role}"] = "\n".join(filter(None, lines))
            written.add(fold(person.name))
        return sections
