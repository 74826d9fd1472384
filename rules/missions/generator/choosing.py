"""Choosing a mission's entries, and choosing one of them again."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.kernel.shelf import Draw, Drawn
from rules.missions.generator import pools
from rules.missions.generator.pools import EntryDeck, EntryPool, lines, named, prototypes
from rules.reading.names import fold
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import STOPS, Obstacle, QuarrelEntry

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
    for _ in range(STOPS):
        obstacles.append(deck.draw(pools.named(pack, "obstacles"), [o.name for o in obstacles]))
    draw = Draw(**entries, obstacles=tuple(obstacles), shuffle=deck.dice.roll(_SHUFFLES))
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
    """With another entry in that place, or None if its table has no other."""
    old = parts_of(draw)[part]
    beside: tuple[Drawn[Any], ...]
    if part.startswith("scene"):
        pool, field, beside = pools.named(pack, "obstacles"), "obstacles", draw.obstacles
    elif part.startswith("quarrel"):
        pool, field, beside = pools.quarrels(pack), "quarrels", draw.quarrels
    else:
        pool, field, beside = _POOLS[part](pack), part, (old,)
    taken = [each.name for each in beside]
    if set(pool.entries) <= set(taken):
        return None
    others = tuple(each for each in draw.quarrels if each is not old)
    new = _quarrel(deck, pool, others, taken) if field == "quarrels" else deck.draw(pool, taken)
    deck.turn_down(pool.table, old)
    row = tuple(new if each is old else each for each in beside)
    return replace(draw, **{field: new if field == part else row})


def with_more_quarrels(deck: EntryDeck, pack: Pack, draw: Draw, count: int) -> Draw:
    """Fewer are added if the mission has every quarrel that there is."""
    pool, quarrels = pools.quarrels(pack), draw.quarrels
    for _ in range(count):
        taken = [quarrel.name for quarrel in quarrels]
        if not set(pool.entries) <= set(taken):
            quarrels += (_quarrel(deck, pool, quarrels, taken),)
    return replace(draw, quarrels=quarrels)


def _quarrel(
    deck: EntryDeck,
    pool: EntryPool[QuarrelEntry],
    beside: tuple[Drawn[QuarrelEntry], ...],
    taken: list[str],
) -> Drawn[QuarrelEntry]:
    """A quarrel on a topic that none in `beside` has, so that it contradicts none of them."""
    topic_of = {name: fold(quarrel.about) for name, quarrel in pool.entries.items()}
    topics = {fold(quarrel.entry.about) for quarrel in beside} - {""}
    without = {*taken, *(name for name, topic in topic_of.items() if topic in topics)}

    def of_the_fullest_topics(fresh: list[str]) -> list[str]:
        """Prefer topics with most unused quarrels, so that later missions still have several."""
        left = Counter(topic_of[name] for name in fresh)
        return [name for name in fresh if left[topic_of[name]] == max(left.values())]

    return deck.draw(pool, without if set(pool.entries) - without else taken, of_the_fullest_topics)
