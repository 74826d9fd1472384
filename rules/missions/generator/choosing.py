"""Choosing a mission's entries, and choosing one of them again."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec.structs import replace

from rules.kernel.shelf import Draw, Drawn
from rules.missions.generator import pools
from rules.missions.generator.placing import obstacle_for
from rules.missions.generator.pools import EntryDeck, EntryPool, lines, named, prototypes
from rules.missions.generator.script import EDITION
from rules.reading.names import fold
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import Obstacle, QuarrelEntry
from rules.reading.pack_file.blanks import blanks_in

_SHUFFLES = 1000
_POOLS: dict[str, Callable[[Pack], EntryPool[Any]]] = {
    "premise": lambda pack: named(pack, "premises"),
    "alert": lambda pack: lines(pack, "alerts"),
    "officer": lambda pack: named(pack, "officers"),
    "cover": lambda pack: lines(pack, "briefings"),
    "outfitter": lambda pack: named(pack, "outfitters"),
    "gadget": prototypes,
    "complication": lambda pack: lines(pack, "complications"),
    "debriefing": lambda pack: named(pack, "debriefings"),
}
"""For each field of a `Draw` that holds one entry."""


def draw_mission(deck: EntryDeck, pack: Pack, quarrels: int) -> Draw:
    entries: dict[str, Any] = {part: deck.draw(pool(pack)) for part, pool in _POOLS.items()}
    obstacles: list[Drawn[Obstacle]] = []
    trail = entries["premise"].entry.trail
    for at in range(len(trail)):
        obstacles.append(obstacle_for(deck, pack, trail[at:], obstacles))
    shuffle = deck.dice.roll(_SHUFFLES)
    draw = Draw(**entries, obstacles=tuple(obstacles), shuffle=shuffle, edition=EDITION)
    return with_more_quarrels(deck, pack, draw, quarrels)


def parts_of(draw: Draw) -> dict[str, Drawn[Any]]:
    """Every drawn entry in the order of play, by the part name that a Redraw button holds."""
    *early, complication, debriefing = _POOLS
    return {
        **{part: getattr(draw, part) for part in early},
        **{f"scene{n}": obstacle for n, obstacle in enumerate(draw.obstacles, 1)},
        **{part: getattr(draw, part) for part in (complication, debriefing)},
        **{f"quarrel{n}": quarrel for n, quarrel in enumerate(draw.quarrels, 1)},
    }


def redrawn(deck: EntryDeck, pack: Pack, draw: Draw, part: str) -> Draw | None:
    """With another entry in that place, or None if its table has no other.

    A new premise has new places, so the obstacles that do not fit them go too.
    """
    old = parts_of(draw)[part]
    if part.startswith("scene"):
        return _with_another_obstacle(deck, pack, draw, int(part.removeprefix("scene")) - 1)
    if part.startswith("quarrel"):
        others = [each.name for each in draw.quarrels if each is not old]
        if not (new := another_quarrel(deck, pack, others, but=[old.name])):
            return None
        deck.turn_down("quarrels", old)
        return replace(draw, quarrels=tuple(new if q is old else q for q in draw.quarrels))
    pool = _POOLS[part](pack)
    if set(pool.entries) <= {old.name}:
        return None
    draw = replace(draw, **{part: deck.draw(pool, [old.name])})
    deck.turn_down(pool.table, old)
    for at, stop in enumerate(draw.premise.entry.trail if part == "premise" else ()):
        if not draw.obstacles[at].entry.can_be_in(stop.kind):
            draw = _with_another_obstacle(deck, pack, draw, at) or draw
    return draw


def _with_another_obstacle(deck: EntryDeck, pack: Pack, draw: Draw, at: int) -> Draw | None:
    row = list(draw.obstacles)
    if set(named(pack, "obstacles").entries) <= {each.name for each in row}:
        return None
    row[at] = obstacle_for(deck, pack, [draw.premise.entry.trail[at]], row)
    deck.turn_down("obstacles", draw.obstacles[at])
    return replace(draw, obstacles=tuple(row))


def with_more_quarrels(deck: EntryDeck, pack: Pack, draw: Draw, count: int) -> Draw:
    """Fewer are added if the mission has every quarrel that there is."""
    quarrels = draw.quarrels
    for _ in range(count):
        if new := another_quarrel(deck, pack, [quarrel.name for quarrel in quarrels]):
            quarrels += (new,)
    return replace(draw, quarrels=quarrels)


def is_from_the_tables(pack: Pack, title: str, text: str) -> bool:
    """The title is not enough, as a GM's own quarrel may happen to share it."""
    quarrel = pools.quarrels(pack).entries.get(title)
    sides = (quarrel.first, quarrel.second) if quarrel else ()
    return any(max(re.split(r"\{.*?\}", side.task), key=len).strip() in text for side in sides)


def needing_names(pack: Pack) -> list[str]:
    """The quarrels that mention a villain, a place or anything else that only a draw knows."""
    return [
        name
        for name, quarrel in pools.quarrels(pack).entries.items()
        for side in (quarrel.first, quarrel.second)
        if blanks_in(side.task + side.done) - {"rival"}
    ]


def another_quarrel(
    deck: EntryDeck, pack: Pack, beside: Sequence[str], but: Collection[str] = ()
) -> Drawn[QuarrelEntry] | None:
    """A quarrel on a topic that none in `beside` has, so that it contradicts none of them."""
    pool = pools.quarrels(pack)
    topic_of = {name: fold(quarrel.about) for name, quarrel in pool.entries.items()}
    barred = set(map(fold, [*beside, *but]))
    taken = {name for name in pool.entries if fold(name) in barred}
    if len(taken) == len(pool.entries):
        return None
    topics = {topic_of.get(name, "") for name in beside} - {""}
    without = {*taken, *(name for name, topic in topic_of.items() if topic in topics)}

    def of_the_fullest_topics(fresh: list[str]) -> list[str]:
        """Prefer topics with most unused quarrels, so that later missions still have several."""
        left = Counter(topic_of[name] for name in fresh)
        return [name for name in fresh if left[topic_of[name]] == max(left.values())]

    return deck.draw(pool, without if set(pool.entries) - without else taken, of_the_fullest_topics)
