"""The tables that missions and remarks are drawn from: their shape, and the built-in ones."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from rules.base import limits
from rules.reading.pack.parts import Blurb, Name, Part, Tension, Text

STOPS = 3
"""How many scenes lie between the outfitting and the climax."""

Paragraph = Annotated[str, Meta(min_length=1, max_length=600)]
Label = Annotated[str, Meta(min_length=1, max_length=limits.LABEL)]
Few = Annotated[tuple[Text, ...], Meta(min_length=1, max_length=4)]
OrderAim = Literal["", "get", "wreck", "guard", "blame", "hide", "show"]
PlaceKind = Literal["public", "office", "empty", "passage"]
"""Among a crowd; a room where somebody works; a room where nobody does; a way through."""
_THINGS = Meta(max_length=8)
"""What an entry hands out: each thing as it is written under Gear, with its truth."""
TableName = Literal[
    "premises", "obstacles", "officers", "outfitters", "prototypes", "debriefings", "quarrels",
    "interruptions", "voices", "remarks", "alerts", "briefings", "complications",
]  # fmt: skip


class NpcEntry(Part, frozen=True):
    name: Name
    note: Text
    stats: Blurb = ""
    seen: bool = False
    """Whether they are in sight as their scene begins."""


class Stop(Part, frozen=True, omit_defaults=True):
    place: Label
    tension: Tension
    look: Paragraph
    clue: Paragraph
    kind: PlaceKind | None = None
    """With none, any obstacle fits."""
    evidence: Label = "the evidence"
    """The thing that gives the clue, and that the obstacle keeps from the team."""


class Climax(Part, frozen=True):
    place: Label
    tension: Tension
    look: Paragraph
    crisis: Paragraph
    clock: Blurb = ""


class Premise(Part, frozen=True, omit_defaults=True):
    truth: Paragraph
    object: Label
    alert: Paragraph
    briefing: Paragraph
    villain: NpcEntry
    companion: NpcEntry
    guards: NpcEntry
    trail: Annotated[tuple[Stop, ...], Meta(min_length=STOPS, max_length=STOPS)]
    climax: Climax
    endings: Few
    questions: Few
    gear: Annotated[Mapping[Label, Text], _THINGS] = {}


class Obstacle(Part, frozen=True):
    look: Paragraph
    trouble: Paragraph
    npc: NpcEntry
    question: Text
    count: Annotated[int, Meta(ge=1, le=6)] = 1
    fits: tuple[PlaceKind, ...] = ()
    """With none, it fits anywhere."""
    attention: Annotated[int, Meta(ge=-limits.TENSION, le=limits.TENSION)] = 0
    """What it adds to the place's Tension."""
    gear: Annotated[Mapping[Label, Text], _THINGS] = {}
    follows: bool = False
    """Whether its NPC stays with the team to the end."""
    clock: Blurb = ""
    """What follows `Clock:` on its page."""

    def can_be_in(self, kind: PlaceKind | None) -> bool:
        return kind is None or not self.fits or kind in self.fits


class Officer(Part, frozen=True, omit_defaults=True):
    place: Label
    look: Paragraph
    trouble: Paragraph
    npc: NpcEntry
    tension: Tension = 10
    gear: Annotated[Mapping[Label, Text], _THINGS] = {}


class Outfitter(Part, frozen=True, omit_defaults=True):
    look: Paragraph
    trouble: Paragraph
    npc: NpcEntry
    place: Label = "PLC depot"
    tension: Tension = 7
    gear: Annotated[Mapping[Label, Text], _THINGS] = {}
    follows: bool = False


class Prototype(Part, frozen=True):
    truth: Text
    pitch: Blurb = ""


class DebriefingEntry(Part, frozen=True, omit_defaults=True):
    look: Paragraph
    trouble: Paragraph
    place: Label = "Debriefing room"
    tension: Tension = 13
    clock: Blurb = ""


class QuarrelSide(Part, frozen=True):
    task: Text
    done: Blurb = ""
    aim: OrderAim = ""
    enclosed: Annotated[tuple[Label, ...], Meta(max_length=4)] = ()


class QuarrelEntry(Part, frozen=True):
    first: QuarrelSide
    second: QuarrelSide
    about: Annotated[str, Meta(max_length=limits.TITLE)] = ""


class Interruption(Part, frozen=True):
    says: Paragraph
    then: Blurb = ""


class Voice(Part, frozen=True):
    """How a society leads up to an order with each aim, and how it signs off."""

    any: Blurb = ""
    get: Blurb = ""
    wreck: Blurb = ""
    guard: Blurb = ""
    blame: Blurb = ""
    hide: Blurb = ""
    show: Blurb = ""
    closings: tuple[Text, ...] = ()
    proviso: Blurb = ""
    """It ends every order, and allows for a fellow member having the opposite one."""


RemarkLines = tuple[Annotated[str, Meta(min_length=1, max_length=100)], ...]


class Remarks(Part, frozen=True):
    joined: RemarkLines = ()
    scene: RemarkLines = ()
    success: RemarkLines = ()
    failure: RemarkLines = ()
    killed: RemarkLines = ()
    vaporized: RemarkLines = ()
    termination: RemarkLines = ()
    erasure: RemarkLines = ()
    fallen: RemarkLines = ()
    clone: RemarkLines = ()


class TableChoices(Part, frozen=True):
    only_mine: Annotated[
        tuple[TableName, ...],
        Meta(description='Tables whose built-in entries are left out, such as ["premises"]'),
    ] = ()


class BuiltInTables(Part, frozen=True):
    """They are kept out of every pack, so that a pack stays short and old packs have them too."""

    premises: Mapping[Name, Premise]
    obstacles: Mapping[Name, Obstacle]
    officers: Mapping[Name, Officer]
    outfitters: Mapping[Name, Outfitter]
    prototypes: Mapping[Name, Prototype]
    debriefings: Mapping[Name, DebriefingEntry]
    quarrels: Mapping[Name, QuarrelEntry]
    interruptions: Mapping[Name, Interruption]
    voices: Mapping[Name, Voice]
    mission: Mapping[str, tuple[Text, ...]]
    remarks: Remarks


@cache
def built_in_tables() -> BuiltInTables:
    tables: dict[str, Any] = {}
    for file in files("rules.reading.pack").joinpath("tables").iterdir():
        tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return msgspec.convert(tables, BuiltInTables)


@cache
def examples() -> dict[str, str]:
    """One entry as TOML, by its table's name."""
    text = files("rules.reading.pack").joinpath("examples.toml").read_text(encoding="utf-8")
    return {next(iter(tomllib.loads(entry))): entry for entry in text.strip().split("\n\n")}
