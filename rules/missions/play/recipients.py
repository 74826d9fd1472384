"""Which player an order that names somebody is for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.missions.document.addressees import is_name_of
from rules.missions.document.model import Document, WrittenOrder
from rules.missions.play.keys import block_key, name_key
from rules.missions.play.open_mission import current_run
from rules.reading.names import fold


def orders_by_name(turn: Turn, document: Document) -> dict[str, list[WrittenOrder]]:
    """By character id. One for a character of the mission follows whoever claimed it."""
    written = {block_key(block): block.name for block in document.characters}
    claimed = {c.prepared for c in turn.play.characters.values() if c.seat}
    team, named = cast.team(turn, Character), current_run(turn).named

    def recipients(to: str) -> list[Character]:
        key = name_key(to)
        is_written = key in written and is_name_of(to, written[key])
        if is_written and key in claimed:
            return [c for c in team if c.prepared == key]
        if key in named and (is_written or key not in written):
            return [c for c in team if c.seat == named[key]]
        if is_written:
            return [c for c in team if is_name_of(to, c.name) and c.prepared not in written]
        return [c for c in team if is_name_of(to, str(c))]

    orders = [order for order in document.orders if order.kind == "character"]
    by_name = {to: recipients(to) for to in {order.to for order in orders}}
    found: defaultdict[str, list[WrittenOrder]] = defaultdict(list)
    for order in orders:
        for character in by_name[order.to]:
            found[character.id].append(order)
    return dict(found)


def strangers(turn: Turn, document: Document) -> list[str]:
    """Names whose orders would reach nobody, other than those of unclaimed characters."""
    reached = {order.to for orders in orders_by_name(turn, document).values() for order in orders}
    known = {*reached, *(block.name for block in document.characters)}
    patrons = {fold(turn.system.patron(c)) for c in cast.team(turn, Character)}
    named = dict.fromkeys(order.to for order in document.orders if order.kind == "character")
    return [to for to in named if to not in known and fold(to) not in patrons]


def named_after(turn: Turn, document: Document, sent: Iterable[Character]) -> Mapping[str, str]:
    """So that a newcomer who takes a name that has come free is not sent its orders too."""
    by_name = orders_by_name(turn, document)
    seats = {name_key(o.to): c.seat for c in sent for o in by_name.get(c.id, ()) if c.seat}
    return {**current_run(turn).named, **seats}
