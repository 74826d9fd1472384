"""What is stored about drawing: one mission's entries, and what a game has had so far."""

from collections.abc import Mapping
from typing import Annotated, Generic, Literal

from msgspec import Meta

from rules.base.values import Count, T, Value
from rules.reading.pack.table_schema import (
    STOPS,
    DebriefingEntry,
    Obstacle,
    Officer,
    Outfitter,
    Premise,
    Prototype,
    QuarrelEntry,
)


class Drawn(Value, Generic[T], frozen=True):
    name: str
    entry: T
    repeat: bool = False
    """Whether its table had run out, so that the game has had it before."""


class Draw(Value, frozen=True):
    """It holds whole entries, so that one can be redrawn after the pack has changed."""

    premise: Drawn[Premise]
    alert: Drawn[str]
    officer: Drawn[Officer]
    cover: Drawn[str]
    outfitter: Drawn[Outfitter]
    gadget: Drawn[Prototype]
    obstacles: Annotated[tuple[Drawn[Obstacle], ...], Meta(min_length=STOPS, max_length=STOPS)]
    complication: Drawn[str]
    debriefing: Drawn[DebriefingEntry]
    quarrels: tuple[Drawn[QuarrelEntry], ...] = ()
    shuffle: Count = 0
    """A die roll that settles who is paired with whom, whatever the team is when orders go out."""


class Used(Value, frozen=True):
    """Keys of entries by table, oldest first. A key is in one of the two at most."""

    played: Mapping[str, tuple[str, ...]] = {}
    passed: Mapping[str, tuple[str, ...]] = {}
    """Shown to the GM and turned down. These come back before any that was played."""


SideName = Literal["first", "second"]


class Deal(Value, frozen=True):
    """One character's side of a quarrel."""

    quarrel: str
    side: SideName
    rival: str = ""
    """A character's id. Empty for someone who has no teammate."""
