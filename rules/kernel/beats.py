"""One thing in the story so far. A public event that belongs there gives one as its `beat`."""

from typing import Literal

from rules.base.values import Clearance, Count, Value, Who, Words
from rules.kernel.campaign import PublicVerdict


class Beat(Value, frozen=True):
    kind: Literal[
        "scene", "cut", "renamed", "reading", "speech", "death", "closed", "verdict", "line"
    ]
    who: tuple[Who, ...] = ()
    title: Words | None = None
    """A place, or a speaker who is no character."""
    text: Words | None = None
    markdown: Words | None = None
    number: Count = 0
    """A scene's or a mission's."""
    detail: str = ""
    """A cause of death, or what a fine is paid in."""
    picture: bool = False
    sentence: PublicVerdict | None = None
    clearance: Clearance | None = None
