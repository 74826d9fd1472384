"""A draft: four short texts, and secret orders that set the team against itself."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.base.values import Count, Ref, Value, Who, Words
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.dice import deal, pick
from rules.kernel.events import GmEvent
from rules.kernel.turn import Turn

PARTS = ("alert", "briefing", "gadget", "complications")


class Order(Value, frozen=True):
    who: Who
    patron: str
    text: Words
    """`{rival}` stands for the rival's name."""
    rival: Who | None
    conflict: Ref
    sent: bool = False


class Mission(GmEvent, frozen=True):
    lasting = True
    ref: Ref
    parts: Mapping[str, Words]
    gadget_name: str
    orders: tuple[Order, ...]
    posted: tuple[str, ...] = ()
    begun: bool = False
    upkeep: Count | None = None
    """The journal entry that told the table of its start, which may be undone."""
    over: bool = False


def drawn_part(turn: Turn, mission: Mission, part: str) -> Mission:
    """A redraw never gives the same text again, unless the pack has no other."""
    tables, old = turn.pack.mission, mission.parts.get(part, Words("")).text

    def others(texts: tuple[str, ...]) -> list[str]:
        return [text for text in texts if text not in old] or list(texts)

    if part == "gadget":
        names = [name for name in turn.pack.gadgets if name != mission.gadget_name]
        name = pick(turn.dice, names or list(turn.pack.gadgets))
        mission, text = replace(mission, gadget_name=name), turn.pack.gadgets[name]
    elif part == "complications":
        text = " ".join(deal(turn.dice, others(tables.complications), 2))
    else:
        text = pick(turn.dice, others(tables.alerts if part == "alert" else tables.briefings))
    return with_part(mission, part, Words(text))


def with_part(mission: Mission, part: str, text: Words) -> Mission:
    """A part that has changed may be posted again."""
    posted = tuple(other for other in mission.posted if other != part)
    return replace(mission, parts={**mission.parts, part: text}, posted=posted)


def drawn_orders(turn: Turn, team: list[Character], avoid: str = "") -> list[Order]:
    """Pair the team off. An odd one out joins the last quarrel, on its first side."""
    shuffled = deal(turn.dice, team, len(team))
    groups = [shuffled[start : start + 2] for start in range(0, len(shuffled), 2)]
    if len(groups) > 1 and len(groups[-1]) == 1:
        groups[-2:] = [groups[-2] + groups[-1]]
    known = list(turn.pack.conflicts.values())
    fresh = [c for c in known if avoid not in (c.first, c.second)] or known
    conflicts = deal(turn.dice, fresh, len(groups))
    orders = []
    for index, group in enumerate(groups):
        conflict, ref = conflicts[index % len(conflicts)], turn.new_ref()
        for place, character in enumerate(group):
            rival = group[1 - place % 2].who if len(group) > 1 else None
            text = conflict.second if place % 2 else conflict.first
            orders.append(
                Order(character.who, turn.system.patron(character), Words(text), rival, ref)
            )
    return orders


def with_newcomers(turn: Turn, mission: Mission) -> Mission:
    """Orders for whoever has joined since the draft. One alone takes a side in the last quarrel."""
    team = cast.team(turn, Character)
    present = {c.id for c in team}
    if present <= {order.who.id for order in mission.orders}:
        return mission
    kept = [o for o in mission.orders if o.who.id in present and (o.sent or o.rival)]
    newcomers = [c for c in team if c.id not in {order.who.id for order in kept}]
    quarrels = [order for order in kept if order.rival and order.rival.id in present]
    if len(newcomers) == 1 and quarrels:
        newcomer = newcomers[0]
        added = [
            replace(quarrels[-1], who=newcomer.who, patron=turn.system.patron(newcomer), sent=False)
        ]
    else:
        added = drawn_orders(turn, newcomers)
    return replace(mission, orders=(*kept, *added))
