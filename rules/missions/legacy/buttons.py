"""What the buttons on a draft's card do."""

from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Form, Offer, PickField, Receipt, Refusal, Reply, TextField
from rules.base.values import Words
from rules.kernel import cast
from rules.kernel.beats import Beat
from rules.kernel.character import Character
from rules.kernel.events import TableEvent
from rules.kernel.kit import Item
from rules.kernel.shelf import StruckEntries
from rules.kernel.turn import Turn
from rules.missions.legacy.drafts import (
    PARTS,
    Mission,
    Order,
    drawn_orders,
    drawn_part,
    with_newcomers,
    with_part,
)
from rules.notes.posting import post_from_gm
from rules.notes.secret_orders import SecretOrders
from rules.reading.names import listed
from rules.things.issuing import issue

_LONGEST_PART = 700


class MissionPosted(TableEvent, frozen=True):
    lasting = True
    part: Literal["alert", "briefing"]
    text: Words

    @property
    def beat(self) -> Beat:
        return Beat("reading", text=self.text)


def _save(turn: Turn, mission: Mission) -> Mission:
    turn.report(mission, mission.ref)
    return mission


def _current(turn: Turn, ref: str) -> Mission:
    if ref != turn.game.mission:
        raise Refusal("That mission is over. /mission shows the current one.")
    return turn.recall_report(ref, Mission)


def _begun(turn: Turn, mission: Mission) -> Mission:
    """Drafting is secret, so a mission's upkeep waits until the players first hear of it."""
    undone = mission.upkeep is not None and turn.recall(StruckEntries((mission.upkeep,)))
    if mission.begun and not undone:
        return mission
    before = len(turn.entries)
    turn.system.begin_mission(turn)
    turn.did("the start of a mission")
    upkeep = turn.game.entries + before if len(turn.entries) > before else None
    return replace(mission, begun=True, upkeep=upkeep)


def _order_for(mission: Mission, part: str) -> Order:
    for order in mission.orders:
        if order.who.id == part:
            return order
    raise Refusal("That part is not in this mission any more. /mission shows what is.")


def _own_words(draft: Mission) -> dict[str, Words]:
    """By the name of the part that the GM wrote them for."""
    parts = {f"the {part}": text for part, text in draft.parts.items()}
    parts |= {f"the orders for {order.who}": order.text for order in draft.orders}
    return {name: text for name, text in parts.items() if text.by}


def own_words_in_draft(turn: Turn) -> dict[str, Words]:
    draft = turn.find_report(turn.game.mission, Mission) if turn.game.mission else None
    return _own_words(draft) if draft else {}


def show_draft(turn: Turn, ref: str) -> Mission:
    before = _current(turn, ref)
    mission = with_newcomers(turn, before)
    return mission if mission is before else _save(turn, mission)


class Redraw(Action, frozen=True):
    ref: str
    part: str
    over: str = ""
    """The GM's own words that they have agreed to lose."""

    def apply(self, turn: Turn) -> Reply:
        mission = _current(turn, self.ref)
        redrawn = self._redrawn(turn, mission)
        kept = _own_words(redrawn)
        lost = {name: text for name, text in _own_words(mission).items() if name not in kept}
        if lost and self.over != key_of(lost):
            confirm = Offer("Confirm: redraw", replace(self, over=key_of(lost)), in_place=True)
            return Receipt(f"This discards what you wrote: {listed(lost)}.", (confirm,))
        return _save(turn, redrawn)

    def _redrawn(self, turn: Turn, mission: Mission) -> Mission:
        team = cast.team(turn, Character)
        if self.part in PARTS:
            return drawn_part(turn, mission, self.part)
        if self.part == "orders":
            return replace(mission, orders=tuple(drawn_orders(turn, team)))
        old = _order_for(mission, self.part)
        kept = [order for order in mission.orders if order.conflict != old.conflict]
        quarrel = {order.who.id for order in mission.orders if order.conflict == old.conflict}
        fresh = drawn_orders(turn, [c for c in team if c.id in quarrel], avoid=old.text.text)
        return replace(mission, orders=(*kept, *fresh))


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
            return _save(turn, replace(with_part(mission, self.part, text), gadget_name=name))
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
        for order in due:
            character = team[order.who.id]
            rival = team[order.rival.id].who if order.rival and order.rival.id in team else None
            orders = SecretOrders(turn.system.patron(character), order.text, rival)
            post_from_gm(turn, [character], orders)
        sent = tuple(replace(order, sent=True) for order in mission.orders)
        return _save(turn, replace(_begun(turn, mission), orders=sent))


class PostPart(Action, frozen=True):
    ref: str
    part: Literal["alert", "briefing"]
    seen: str = ""
    """A fingerprint of the text on the card. The first release's buttons have none."""

    def apply(self, turn: Turn) -> Reply:
        mission = _current(turn, self.ref)
        if self.seen not in ("", key_of(mission.parts[self.part].text)):
            raise Refusal(f"The {self.part} has changed since that card. /mission shows it now.")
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
