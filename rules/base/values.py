"""The small immutable values that everything else is made of."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar, get_args

from msgspec import Meta, Struct

T = TypeVar("T")

Clearance = Literal[
    "Infrared", "Red", "Orange", "Yellow", "Green", "Blue", "Indigo", "Violet", "Ultraviolet"
]
CLEARANCES: tuple[Clearance, ...] = get_args(Clearance)

Ref = Annotated[str, Meta(pattern=r"^[0-9a-z]{1,12}$")]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Moment = Annotated[int, Meta(ge=0, le=10**14)]
"""Milliseconds since the Unix epoch."""

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable, comparable and storable. Defaults are not stored, so never change one."""


class Words(Value, frozen=True):
    """Text that a person typed, with their seat, so that it can be blanked on request."""

    text: str
    by: str = ""
    from_note: bool = False
    """A copy of a note's text, which must never be published."""
    from_chat: bool = False
    """A message that someone else reported. Its author may ask for a copy."""


class Who(Value, frozen=True):
    """One clone of a character, as the table knows it."""

    id: Ref
    name: str
    clearance: Clearance = "Red"
    sector: str = ""
    clone: Count = 1

    def __str__(self) -> str:
        if not self.sector:
            return self.name
        letter = "IR" if self.clearance == "Infrared" else self.clearance[0]
        return f"{self.name}-{letter}-{self.sector}-{self.clone}"


class Timer(Value, frozen=True):
    """A deadline on the game's own clock, which stands still while the game is paused."""

    due: Moment
    remind: Moment | None = None
    seconds: Count = 0
    """The whole wait."""


def duration(seconds: int) -> str:
    for unit, size in (("h", 3600), ("min", 60)):
        if seconds and seconds % size == 0:
            return f"{seconds // size} {unit}"
    return f"{seconds} s"


def descendants(base: type[T]) -> Iterator[type[T]]:
    """Every class that derives from `base`."""
    for child in base.__subclasses__():
        yield child
        yield from descendants(child)


if TYPE_CHECKING:
    AnyKindOf = Annotated[T, "any class that derives from it"]
else:

    class AnyKindOf:
        """In a quoted annotation: every class that derives from this one, when first decoded."""

        def __class_getitem__(cls, base):
            return reduce(or_, descendants(base))
