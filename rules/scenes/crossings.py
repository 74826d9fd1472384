"""Acts that reach from one place to another. None takes effect without the GM seeing that.

What the GM rules on anyway is mentioned beside it. What would take effect at once is refused.
"""

from collections.abc import Iterable

from rules.base.replies import Option, Refusal
from rules.base.values import Value, Who, Words
from rules.kernel import cast
from rules.kernel.character import C, Character
from rules.kernel.events import GmEvent
from rules.kernel.turn import Turn
from rules.scenes import parties

Pair = tuple[Who, Who | None]
"""Who acts, and on whom."""


class Crossing(Value, frozen=True):
    """Those in one place who act on those in another. A place is None before the first scene."""

    who: tuple[Who, ...]
    here: Words | None
    targets: tuple[Who, ...]
    there: Words | None
    by_bid: bool = False


class CrossingsSeen(GmEvent, frozen=True):
    brief = True
    crossings: tuple[Crossing, ...]
    held: bool = False
    """Whether a result waits for the GM because of them."""


def are_apart(turn: Turn, one: Who | Character, other: Who | Character | None) -> bool:
    """A hazard, or someone who has been removed, is in no place and so apart from nobody."""
    if other is None or not {one.id, other.id} <= turn.play.characters.keys():
        return False
    return parties.place_of(turn, one.id) != parties.place_of(turn, other.id)


def _location(turn: Turn, who: Who | Character) -> Words | None:
    scene = parties.scene_of(turn, who.id)
    return scene.location if scene else None


def _gathered(turn: Turn, pairs: Iterable[Pair], *, by_bid: bool) -> list[Crossing]:
    by_places: dict[tuple[Words | None, Words | None], list[tuple[Who, Who]]] = {}
    for one, other in pairs:
        if other and are_apart(turn, one, other):
            places = _location(turn, one), _location(turn, other)
            by_places.setdefault(places, []).append((one, other))
    found = []
    for (here, there), crossing in by_places.items():
        who, targets = (tuple(dict.fromkeys(side)) for side in zip(*crossing, strict=True))
        found.append(Crossing(who, here, targets, there, by_bid))
    return found


def mention(
    turn: Turn,
    acts: Iterable[Pair],
    beside: str = "",
    *,
    bids: Iterable[Pair] = (),
    held: bool = False,
) -> None:
    """Show the GM those of these that cross. There is one such card `beside` each reference."""
    if not turn.play.apart:
        return
    if found := (*_gathered(turn, acts, by_bid=False), *_gathered(turn, bids, by_bid=True)):
        turn.report(CrossingsSeen(found, held), beside and f"apart/{beside}")


def within_reach(turn: Turn, actor: Character | None, others: Iterable[C]) -> list[C]:
    """Those of them whom `require_reach` would allow."""
    return [c for c in others if turn.is_gm or not (actor and are_apart(turn, actor, c))]


def targets(turn: Turn, actor: Character) -> tuple[Option, ...]:
    near = {c.id for c in within_reach(turn, actor, turn.characters(Character))}
    return tuple(each for each in cast.targets(turn, actor) if each.value in near)


def require_reach(turn: Turn, actor: Character | None, other: Character) -> None:
    """For an act that nobody rules on. Only the GM may reach across, and is shown that they did."""
    if not within_reach(turn, actor, [other]):
        raise out_of_reach(turn, other)
    mention(turn, [(actor.who, other.who)] if actor else [])


def out_of_reach(turn: Turn, other: Who | Character) -> Refusal:
    """Only for someone whom the table knows of, as `/team` then shows as much."""
    place = None if other.id in turn.play.unplaced else _location(turn, other)
    return Refusal(
        f"{other} is elsewhere{f' ({place.text})' if place else ''}, so nothing was done. "
        "The GM can bring you together with /scene."
    )
