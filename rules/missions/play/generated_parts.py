"""What the page card says of a mission's drawn parts, and of who has each side of a quarrel."""

from itertools import combinations

from rules.base.values import Value, Who
from rules.kernel.shelf import Draw, SideName
from rules.kernel.turn import Turn
from rules.missions.document.model import Page
from rules.missions.generator.choosing import is_from_the_tables, parts_of
from rules.missions.generator.script import names_in, page_titles
from rules.missions.play import orders
from rules.missions.play.open_mission import OpenMission
from rules.reading.pack_file.blanks import filled

ALL_ORDERS = "orders"


class DrawnPart(Value, frozen=True):
    part: str
    name: str = ""
    repeat: bool = False
    here: bool = False
    """Whether it is read on the open page."""


class DealtOrder(Value, frozen=True):
    side: SideName
    who: Who
    patron: str
    rival: Who | None
    voice: tuple[str, ...]
    """The lines that the society puts round the task."""
    sent: bool


class Clash(Value, frozen=True):
    """Two members of one society who have the two sides of one quarrel."""

    patron: str
    stays: Who
    moves: Who
    """One whose order has not been sent."""


def clashes(turn: Turn, mission: OpenMission) -> tuple[Clash, ...]:
    """Only shown to the GM. Redealing them unasked would make an order depend on a secret."""
    due = orders.due(turn, mission)
    sides = sorted(orders.assignments(turn, mission), key=lambda each: each in due)
    return tuple(
        Clash(one.patron, one.character.who, other.character.who)
        for one, other in combinations(sides, 2)
        if one.deal and other.deal and one.deal.quarrel == other.deal.quarrel
        if one.patron and one.patron == other.patron and other in due
    )


def draws_orders(turn: Turn, mission: OpenMission) -> bool:
    """Whether the tables supply any orders that it lacks: they do if they supplied those it has."""
    quarrels = mission.document.quarrels
    return bool(mission.run.draw) or any(
        is_from_the_tables(turn.pack, each.title, each.first + each.second) for each in quarrels
    )


def drawn_parts(draw: Draw, page: Page) -> tuple[DrawnPart, ...]:
    names, titles = names_in(draw), page_titles(draw)
    parts = (
        DrawnPart(part, filled(each.name, names), each.repeat, titles[part] == page.title)
        for part, each in parts_of(draw).items()
    )
    return (*parts, DrawnPart(ALL_ORDERS))


def dealt_here(turn: Turn, mission: OpenMission) -> tuple[DealtOrder, ...]:
    """The orders of the quarrel that is on the open page."""
    here = {
        q.title for q in mission.document.quarrels if mission.page.title.endswith(f": {q.title}")
    }
    if mission.page.section != "orders" or not here:
        return ()
    due = orders.due(turn, mission)
    found = [
        DealtOrder(a.deal.side, a.character.who, a.patron, a.rival, a.voice, sent=a not in due)
        for a in orders.assignments(turn, mission)
        if a.deal and a.deal.quarrel in here
    ]
    return tuple(sorted(found, key=lambda order: order.side))
