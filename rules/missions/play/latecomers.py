"""Someone who arrives after the orders went out: telling the GM, and sending theirs alone."""

from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Form, Offer, Receipt, Refusal, Reply, TextField
from rules.base.values import Count, Who
from rules.characters.identities import name_key
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.events import GmEvent
from rules.kernel.game import Game, anyone_changed
from rules.kernel.mission_text import document_if_any
from rules.kernel.turn import Turn
from rules.kernel.walking import blanked
from rules.missions.play import orders
from rules.missions.play.generated_parts import draws_orders
from rules.missions.play.open_mission import OpenMission, change_run, opened
from rules.missions.play.page_card import show_page
from rules.missions.play.sending import prepared, send_listed, send_own_order
from rules.notes.secret_orders import SecretOrders, orders_to
from rules.seats.seats import arrivals


class OrdersMissing(GmEvent, frozen=True):
    """It follows the newcomer's profile, and so shares its message."""

    lasting = True
    ref: str
    who: Who
    since: Count
    """The journal's length when they arrived."""
    state: Literal["ready", "held", "unwritten", "sent", "over"] = "ready"
    page: str = ""
    """The key of the page at which held orders wait."""

    @property
    def waiting(self) -> bool:
        return self.state in ("ready", "held")


def _has_had_orders(turn: Turn, character: Character, since: int) -> bool:
    return bool(character.seat and orders_to(turn, character.seat, 1, since))


def _missed_them(turn: Turn, mission: OpenMission, character: Character, *, is_new: bool) -> bool:
    since = min(mission.run.done.values())
    listed = {each.character.id for each in orders.assignments(turn, mission)}
    unsent = {each.character.id for each in orders.due(turn, mission)}
    others_have_theirs = bool(listed - unsent - {character.id})
    if not is_new and _has_had_orders(turn, character, since):
        return character.id in unsent and others_have_theirs
    if others_have_theirs:
        return True
    # What went out may have been reworded since, or picked out of a page.
    others = [c for c in cast.team(turn, Character) if c.id != character.id]
    served = {c.id for c in others if _has_had_orders(turn, c, since)}
    return bool(served) and unsent - {character.id} <= served


def _as_it_stands(turn: Turn, shown: OrdersMissing) -> OrdersMissing:
    character, run = turn.play.characters.get(shown.who.id), turn.shelf.current
    if not (character and not character.left and run and run.ref == shown.ref):
        return shown if shown.state == "sent" else replace(shown, state="over", page="")
    if document_if_any(turn) is None:
        return shown
    mission, shown = opened(turn), replace(shown, who=character.who, page="")
    theirs = [o for o in orders.assignments(turn, mission) if o.character.id == character.id]
    unsent = [o for o in orders.due(turn, mission) if o in theirs]
    if (theirs and not unsent) or _was_sent_some(turn, character, shown.since):
        return replace(shown, state="sent")
    if held := orders.waiting(mission, unsent):
        return replace(shown, state="held", page=mission.keys[held[0].page - 1])
    return replace(shown, state="ready" if unsent or draws_orders(turn, mission) else "unwritten")


def _was_sent_some(turn: Turn, character: Character, since: int) -> bool:
    """As the journal will be after this action, which may be a sending or its undoing."""
    assert character.seat
    if any(
        e.audience == character.seat and isinstance(e.event, SecretOrders) for e in turn.entries
    ):
        return True
    standing = len(orders_to(turn, character.seat, limits.OPTIONS, since))
    if turn.strike_from is None or character.seat not in turn.strike_among:
        return bool(standing)
    return standing > len(orders_to(turn, character.seat, limits.OPTIONS, turn.strike_from))


def follow(before: Game, turn: Turn) -> None:
    """Tell the GM of each latecomer with no orders, and keep the earlier such cards true."""
    for character in arrivals(before, turn):
        _tell_gm(turn, character, is_new=character.id not in before.play.characters)
    watched = [s for s in before.seats.values() if s.orders_card and s.id in turn.game.seats]
    if watched and _may_have_changed(before, turn):
        for seat in watched:
            _redraw(turn, seat.id, seat.orders_card)


def _may_have_changed(before: Game, turn: Turn) -> bool:
    def addressed_as(c: Character) -> object:
        return c.seat and (c.name, c.left, c.prepared, turn.system.patron(c))

    is_undo = turn.strike_from is not None
    return bool(turn.new_shelf) or is_undo or anyone_changed(before, turn.game, addressed_as)


def _tell_gm(turn: Turn, character: Character, *, is_new: bool) -> None:
    run = turn.shelf.current
    if not (character.seat and run and run.done and document_if_any(turn)):
        return
    if _missed_them(turn, opened(turn), character, is_new=is_new):
        card, news = (
            turn.new_ref("orders"),
            OrdersMissing(run.ref, character.who, turn.game.entries),
        )
        turn.report(_as_it_stands(turn, news), card)
        turn.put_seat(replace(turn.game.seats[character.seat], orders_card=card))


def _redraw(turn: Turn, seat_id: str, card: str) -> None:
    seat, shown = turn.game.seats[seat_id], turn.find_report(card, OrdersMissing)
    if shown is None:
        return
    now = _as_it_stands(turn, shown)
    if seat.orders_card != card and now.state != "sent":
        now = replace(now, state="over", page="")  # A newer card has taken its place.
    if now != shown:
        turn.report(blanked(now, turn.forgotten), card)
    run = turn.shelf.current
    if seat.orders_card == card and (now.state == "over" or not run or run.ref != now.ref):
        turn.put_seat(replace(seat, orders_card=""))


def _on_the_team(turn: Turn, who: str) -> Character:
    found = next((c for c in cast.team(turn, Character) if c.id == who), None)
    if found is None:
        raise Refusal("They are no longer on the team, so nothing was sent.")
    return found


class SendLateOrders(Action, frozen=True):
    may_repeat = True
    ref: str
    who: str
    as_name: str = ""
    """The key of a name that could be theirs or another's. The GM says that it is theirs."""

    def _settle(self, turn: Turn, mission: OpenMission) -> None:
        theirs = (o for o in orders.assignments(turn, mission) if o.character.id == self.who)
        order = next((o for o in theirs if name_key(o.contested) == self.as_name), None)
        if order is None:
            raise Refusal("That is settled already. /mission shows whose orders are still to go.")
        change_run(turn, named={**mission.run.named, self.as_name: order.character.seat})

    def apply(self, turn: Turn) -> Reply | None:
        mission = opened(turn, self.ref)
        if self.as_name:
            self._settle(turn, mission)
        character, mission = _on_the_team(turn, self.who), prepared(turn)
        due = [each for each in orders.due(turn, mission) if each.character.id == self.who]
        if not due:
            write = Offer("Write orders", WriteOrders(self.ref, self.who))
            raise Refusal(f"The mission has no unsent orders for {character}.", write)
        if due[0].waits_at and self.as_name:
            return show_page(turn)
        if due[0].waits_at:
            raise Refusal(f"The orders for {character} wait for you. /mission shows why.")
        send_listed(turn, mission, due)
        page = show_page(turn)
        return page if self.as_name else None


class WriteOrders(Action, frozen=True):
    ref: str
    who: str
    text: str = ""

    def apply(self, turn: Turn) -> Reply:
        mission, character = opened(turn, self.ref), _on_the_team(turn, self.who)
        text = turn.words(self.text, limits.NOTE, "An order", lines=True)
        if text is None:
            hint = f"For {character.name} alone, from {turn.system.patron(character) or 'on high'}"
            field = TextField("text", "Secret orders", limits.NOTE, required=True, hint=hint)
            return Form("Write orders", WriteOrders(self.ref, self.who), (field,))
        send_own_order(turn, mission, [character], text, key_of("own orders", self.who, text.text))
        return Receipt(f"{character} has your orders.", fleeting=True)
