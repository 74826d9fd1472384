"""What the readers of a GM's notes are given, and what the GM is asked."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, NewType

from rules.base.text import clip
from rules.base.values import Value

ForPlayers = NewType("ForPlayers", str)
"""Text with nothing in it that is the GM's or in doubt. Only this package makes one."""
NOTHING, UNNAMED, UNTITLED = map(ForPlayers, ("", "Somewhere", "Questionnaire"))

THE_LOCATION = "the location"
"""The one named place of a passage that the whole table reads."""

Choice = Literal["players", "one player", "only me", "own order"]
Shape = Literal[
    "heading", "lead-in", "label", "bracket", "mention", "container", "comment", "callout", "code",
    "spoiler", "struck", "footnote", "sidebar", "epigraph", "nested", "introduced", "under",
    "after", "more", "remark", "apart", "once kept", "addressee", "name", "unmarked",
]  # fmt: skip


def joined(texts: Iterable[ForPlayers]) -> ForPlayers:
    return ForPlayers("\n".join(filter(None, texts)))


def without(text: ForPlayers, pattern: re.Pattern[str]) -> ForPlayers:
    return ForPlayers(pattern.sub("", text).strip())


def found_in(text: ForPlayers, pattern: re.Pattern[str]) -> list[ForPlayers]:
    return [ForPlayers(each.strip()) for each in pattern.findall(text)]


def shortened(text: ForPlayers, most: int) -> ForPlayers:
    return ForPlayers(clip(text, most))


class Span(NamedTuple):
    """Some of a document's words."""

    start: int
    end: int
    bullet: str = ""


class Sign(NamedTuple):
    """Words that have the shape of an aside."""

    start: int
    end: int
    shape: Shape
    detail: str = ""
    """The name of a container, a callout or an addressee."""


class Passage(Value, frozen=True):
    """Text whose audience the GM can change."""

    key: str
    """An aside's is a hash of its words, and a choice about it lapses when they change.

    A whole paragraph or quote has none. A choice about that is about its line.
    """
    audience: Choice | Literal["in doubt"]
    beginning: str
    line: int
    end: int
    """The offset in the source at which a choice about it is written."""
    place: str = ""
    """What it is or would be part of, such as `the order for Ivy`. Empty if it is read aloud."""
    shapes: tuple[Shape, ...] = ()
    """Why it is or was in doubt, outermost first."""
    detail: str = ""
    in_line: bool = False
    """Whether it begins in the middle of a line."""

    @property
    def kind(self) -> tuple[str, str]:
        return self.shapes[0], self.detail


class Cleared(NamedTuple):
    text: ForPlayers
    held: str = ""
    """The words that are in doubt."""
    choice: Choice | None = None
    """What the GM said about the last doubt in it."""
    kept: str = ""
    """The words that were in doubt, and that the GM has kept."""
