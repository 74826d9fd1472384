"""Drafting a mission, with secret orders that set the team against itself."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from rules import cast, limits
from rules.action import Action
from rules.character import Character
from rules.dice import deal, pick
from rules.events import GmEvent, PlayerEvent, TableEvent
from rules.gear import Item
from rules.replies import Form, PickField, Receipt, Refusal, Reply, TextField
from rules.table.belongings import issue
from rules.table.notes import NoteSent, addressees
from rules.turn import Turn
from rules.values import Ref, Value, Who, Words

PARTS = ("alert", "briefing", "gadget", "complications")
_LONGEST_PART = 700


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


class SecretOrders(PlayerEvent, frozen=True):
    lasting = True
    tracked = True
    patron: str
    text: Words
    rival: Who | None


class MissionPosted(TableEvent, frozen=True):
    lasting = True
    part: Literal["alert", "briefing"]
    text: Words


def _drawn_part(turn: Turn, mission: Mission, part: str) -> Mission:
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
    return _with_part(mission, part, Words(text))


def _with_part(mission: Mission, part: str, text: Words) -> Mission:
    """A part that has changed may be posted again."""
    posted = tuple(other for other in mission.posted if other != part)
    return replace(mission, parts={**mission.parts, part: text}, posted=posted)


def _drawn_orders(turn: Turn, team: list[Character], avoid: str = "") -> list[Order]:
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
            patron = next(iter(turn.system.secrets(character).values()))
            orders.append(Order(character.who, patron, Words(text), rival, ref))
    return orders


def _save(turn: Turn, mission: Mission) -> Mission:
    turn.report(mission, mission.ref)
    return mission


def _current(turn: Turn, ref: str) -> Mission:
    if ref != turn.game.mission:
        raise Refusal("That mission is over. /mission shows the current one.")
    return turn.recall_report(ref, Mission)


def _begun(turn: Turn, mission: Mission) -> Mission:
    """Drafting is secret, so a mission's upkeep waits until the players first hear of it."""
    if not mission.begun:
        turn.system.begin_mission(turn)
        turn.did("the start of a mission")
    return replace(mission, begun=True)


def _order_for(mission: Mission, part: str) -> Order:
    for order in mission.orders:
        if order.who.id == part:
            return order
    raise Refusal("That part is not in this mission any more. /mission shows what is.")


class DraftMission(Action, frozen=True):
    new: bool = False

    def apply(self, turn: Turn) -> Reply:
        if turn.game.mission and not self.new:
            return _current(turn, turn.game.mission)
        mission = Mission(turn.new_ref(), {}, "", ())
        for part in PARTS:
            mission = _drawn_part(turn, mission, part)
        turn.set_game(mission=mission.ref)
        orders = _drawn_orders(turn, cast.team(turn, Character))
        return _save(turn, replace(mission, orders=tuple(orders)))


class Redraw(Action, frozen=True):
    ref: str
    part: str

    def apply(self, turn: Turn) -> Reply:
        mission = _current(turn, self.ref)
        team = cast.team(turn, Character)
        if self.part in PARTS:
            return _save(turn, _drawn_part(turn, mission, self.part))
        if self.part == "orders":
            return _save(turn, replace(mission, orders=tuple(_drawn_orders(turn, team))))
        old = _order_for(mission, self.part)
        kept = [order for order in mission.orders if order.conflict != old.conflict]
        quarrel = {order.who.id for order in mission.orders if order.conflict == old.conflict}
        fresh = _drawn_orders(turn, [c for c in team if c.id in quarrel], avoid=old.text.text)
        return _save(turn, replace(mission, orders=(*kept, *fresh)))


class EditMission(Action, frozen=True):
    ref: str
    part: str
    text: str = ""
    name: str = ""

    def apply(self, turn: Turn) -> Reply:
        mission = _current(turn, self.ref)
        limit = limits.LINE if self.part == "gadget" else _LONGEST_PART
        text = turn.words(self.text, limit, "A part of a mission")
        if text is None:
            return self._form(mission, limit)
        if self.part in PARTS:
            named = turn.words(self.name, limits.TITLE, "A gadget's name")
            name = named.text if named else mission.gadget_name
            return _save(turn, replace(_with_part(mission, self.part, text), gadget_name=name))
        old = _order_for(mission, self.part)
        orders = [replace(o, text=text, sent=False) if o is old else o for o in mission.orders]
        return _save(turn, replace(mission, orders=tuple(orders)))

    def _form(self, mission: Mission, limit: int) -> Form:
        if self.part == "gadget":
            name = TextField(
                "name", "What R&D calls it", limits.TITLE, required=True, value=mission.gadget_name
            )
            truth = TextField(
                "text", "The truth", limit, required=True, value=mission.parts["gadget"].text
            )
            return Form("Edit the gadget", self, (name, truth))
        if self.part in PARTS:
            field = TextField(
                "text", self.part.title(), limit, required=True, value=mission.parts[self.part].text
            )
            return Form(f"Edit the {self.part}", self, (field,))
        order = _order_for(mission, self.part)
        hint = f"{{rival}} stands for {order.rival or 'a teammate'}."
        field = TextField("text", "Orders", limit, required=True, value=order.text.text, hint=hint)
        return Form(f"Orders for {order.who}", self, (field,))


class SendOrders(Action, frozen=True):
    ref: str

    def apply(self, turn: Turn) -> Reply:
        mission = _current(turn, self.ref)
        team = {c.id: c for c in cast.team(turn, Character)}
        due = [order for order in mission.orders if not order.sent and order.who.id in team]
        if not due:
            raise Refusal("No orders are waiting to be sent. Edit or redraw them to send more.")
        ref = turn.new_ref()
        for order in due:
            orders = SecretOrders(order.patron, order.text, order.rival)
            turn.whisper(team[order.who.id].seat, orders, ref)
        turn.report(NoteSent(addressees(turn, [team[order.who.id] for order in due])), ref)
        sent = tuple(replace(order, sent=True) for order in mission.orders)
        return _save(turn, replace(_begun(turn, mission), orders=sent))


class PostPart(Action, frozen=True):
    ref: str
    part: Literal["alert", "briefing"]

    def apply(self, turn: Turn) -> Reply:
        mission = _current(turn, self.ref)
        if self.part in mission.posted:
            raise Refusal(f"The {self.part} has been posted already. /say can add to it.")
        turn.announce(MissionPosted(self.part, mission.parts[self.part]))
        return _save(turn, replace(_begun(turn, mission), posted=(*mission.posted, self.part)))


class IssueGadget(Action, frozen=True):
    ref: str
    who: str = ""

    def apply(self, turn: Turn) -> Reply:
        mission = _current(turn, self.ref)
        if not self.who:
            field = PickField("who", "To whom?", cast.choices(cast.require_team(turn, Character)))
            return Form("Issue the gadget", self, (field,))
        character = cast.find(turn, self.who, Character)
        issue(turn, character, Item(mission.gadget_name, mission.parts["gadget"]))
        turn.did("a change of gear", detail=mission.gadget_name)
        return Receipt(f"{character} now carries the {mission.gadget_name}.")
