"""The GM's private lines. They are filed in the journal, each on a pad, and never sent."""

from rules.base import limits
from rules.base.replies import Refusal
from rules.base.values import Count, Moment, Value, Who, Words
from rules.kernel.events import GmEvent
from rules.kernel.queries import Query
from rules.kernel.turn import Turn

LOOSE = "loose"
"""The pad of whatever is on no page and about nobody. A character's pad is their id."""


class Jotting(GmEvent, frozen=True):
    lasting = True
    text: Words
    pad: str = LOOSE
    page: Words | None = None
    """The title that its page had."""
    who: Who | None = None

    @property
    def only_filed(self) -> bool:
        return True


class JottingsStruck(GmEvent, frozen=True):
    """The store strikes these entries, or restores them."""

    lasting = True
    seqs: tuple[Count, ...]
    restored: bool = False

    @property
    def only_filed(self) -> bool:
        return True


class Jotted(Value, frozen=True):
    seq: Count
    at: Moment
    jotting: Jotting
    struck: bool = False


class Pad(Value, frozen=True):
    """The latest of some jottings, oldest first, and how many there are in all."""

    latest: tuple[Jotted, ...] = ()
    count: Count = 0


class Jottings(Query[Pad], frozen=True):
    limit: int
    pad: str | None = None
    """None for all of them."""
    since: int = 0
    offset: int = 0
    with_struck: bool = False


def written(turn: Turn, text: str) -> Words:
    words = turn.words(text, limits.NOTE, "A jotting", lines=True)
    if words is None:
        raise Refusal("That was blank, so nothing was jotted.")
    return words
