"""Drawing an obstacle that fits its place, and leaves one that fits for every place to come."""

from collections.abc import Sequence
from itertools import combinations
from typing import get_args

from rules.kernel.shelf import Drawn
from rules.missions.generator.pools import EntryDeck, named
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import Obstacle, PlaceKind, Stop


def obstacle_for(
    deck: EntryDeck, pack: Pack, stops: Sequence[Stop], beside: Sequence[Drawn[Obstacle]]
) -> Drawn[Obstacle]:
    """For the first of `stops`. One that does not fit comes only if the pack has none that does."""
    pool, (here, *later) = named(pack, "obstacles"), stops
    taken = {each.name for each in beside}
    unfit = {name for name, entry in pool.entries.items() if not entry.can_be_in(here.kind)}
    later += [stop for premise in deck.unseen(named(pack, "premises")) for stop in premise.trail]
    scarce = _scarce(deck.unseen(pool), later, here.kind)

    def spare(fresh: list[str]) -> list[str]:
        return [n for n in fresh if not any(map(pool.entries[n].can_be_in, scarce))] or fresh

    return deck.draw(pool, taken | unfit if set(pool.entries) - taken - unfit else taken, spare)


def _scarce(left: list[Obstacle], stops: list[Stop], but: PlaceKind | None) -> set[PlaceKind]:
    """The other kinds of place that, alone or together, need every obstacle that fits them."""
    others = [kind for kind in get_args(PlaceKind) if kind != but]
    return {
        kind
        for size in range(len(others))
        for kinds in combinations(others, size + 1)
        if sum(any(map(each.can_be_in, kinds)) for each in left)
        <= sum(stop.kind in kinds for stop in stops)
        for kind in kinds
    }
