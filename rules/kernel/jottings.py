"""The GM's private lines. They are filed in the journal, each on a pad, and never sent."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal
from rules.base.text import clip
from rules.base.values import Count, Moment, Value, Who, Words
from rules.kernel.character import Character
from rules.kernel.events import GmEvent
from rules.kernel.queries import Query
from rules.kernel.turn import Turn

_LAST = 10**9
_MOST_STRUCK = 1000
_AT_A_GLANCE = 3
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
    struck: Count = 0
    """How many more there are that are struck out."""


class Jottings(Query[Pad], frozen=True):
    limit: int
    pad: str = ""
    """Empty for all of them."""
    since: int = 0
    until: int = _LAST
    offset: int = 0
    with_struck: bool = False
    flipped: tuple[int, ...] = ()
    """Those that an action which is not yet stored has struck out or put back."""


def page_pad(first: int) -> str:
    return f"page{first}"


def written(turn: Turn, text: str) -> Words:
    words = turn.words(text, limits.NOTE, "A jotting", lines=True)
    if words is None:
        raise Refusal("That was blank, so nothing was jotted.")
    return words


def jot_about(turn: Turn, character: Character, text: str) -> None:
    turn.report(Jotting(written(turn, text), character.id, who=character.who))


def strike_all(turn: Turn, pad: str) -> int:
    """Gives how many there were."""
    seqs = tuple(each.seq for each in _read(turn, Jottings(_MOST_STRUCK, pad)).latest)
    if seqs:
        turn.report(JottingsStruck(seqs))
    return len(seqs)


def latest(turn: Turn, pad: str = "", limit: int = _AT_A_GLANCE, since: int = 0) -> Pad:
    """For a card that has other things to show, and so only the beginning of each."""

    def begun(jotted: Jotted) -> Jotted:
        text = replace(jotted.jotting.text, text=clip(jotted.jotting.text.text, limits.LINE))
        return replace(jotted, jotting=replace(jotted.jotting, text=text))

    found = _read(turn, Jottings(limit, pad, since))
    return replace(found, latest=tuple(map(begun, found.latest)))


def whole(turn: Turn, limit: int, pad: str, offset: int) -> Pad:
    return _read(turn, Jottings(limit, pad, offset=min(offset, _LAST), with_struck=True))


def numbered(turn: Turn, seq: int) -> Jotted | None:
    if not 0 <= seq < turn.game.entries:
        return None
    return next(iter(turn.recall(Jottings(1, "", seq, seq, with_struck=True)).latest), None)


def _read(turn: Turn, query: Jottings) -> Pad:
    """With what this action has itself jotted and struck, which the store does not yet know."""
    strikes = (e.event for e in turn.entries if isinstance(e.event, JottingsStruck))
    stored = turn.recall(replace(query, flipped=tuple(n for each in strikes for n in each.seqs)))
    fresh = [
        Jotted(e.seq, e.at, e.event)
        for e in turn.entries
        if isinstance(e.event, Jotting) and query.pad in ("", e.event.pad)
    ]
    return Pad((*stored.latest, *fresh)[-query.limit :], stored.count + len(fresh), stored.struck)
