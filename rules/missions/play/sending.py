"""Sending a mission's secret orders, and showing the GM beforehand what each player would get."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action
from rules.base.fingerprints import key_of
from rules.base.replies import Offer, Refusal, Reply
from rules.base.values import Value, Who, Words
from rules.forms.form_state import Blank, add_filers, code_for
from rules.forms.sending import listed_forms
from rules.kernel import cast
from rules.kernel.character import Character
from rules.kernel.kit import Pile
from rules.kernel.mission_text import current_run
from rules.kernel.turn import Turn
from rules.missions.document.props import forms_in, without_forms
from rules.missions.play import orders
from rules.missions.play.generating import draw_missing_orders
from rules.missions.play.issuing import enclose
from rules.missions.play.keys import form_key_of
from rules.missions.play.open_mission import (
    CHANGED,
    OpenMission,
    begin_once,
    change_run,
    mark_done,
    opened,
)
from rules.missions.play.orders import Assignment, WaitingOrder, named_after, strangers
from rules.missions.play.page_card import form_here, show_page, without_form
from rules.notes.posting import post_from_gm
from rules.notes.secret_orders import RIVAL, PageOrders, SecretOrders
from rules.reading.names import fold, listed


def prepared(turn: Turn) -> OpenMission:
    """With all that is left to chance drawn and kept, so that what is shown is what is sent."""
    cast.require_team(turn, Character)
    draw_missing_orders(turn)
    change_run(turn, rivals=orders.paired_off(turn))
    return opened(turn)


def pair_off_for(turn: Turn, text: Words) -> None:
    if RIVAL in text.text:
        change_run(turn, rivals=orders.paired_off(turn))


def rival_of(turn: Turn, character: Character) -> Who | None:
    paired = turn.play.characters.get(current_run(turn).rivals.get(character.id, ""))
    return paired.who if paired else None


def _letters(turn: Turn, mission: OpenMission, order: Assignment) -> list[SecretOrders]:
    rival = order.rival if order.deal else rival_of(turn, order.character)
    parts = textwrap.wrap(without_forms(order.text), limits.NOTE, replace_whitespace=False)
    return [PageOrders(order.patron, mission.words(part), rival) for part in parts]


def _as_read(mission: OpenMission, ready: list[Assignment]) -> str:
    return key_of(
        [(each.key, each.patron, mission.run.rivals.get(each.character.id)) for each in ready]
    )


class SendAllOrders(Action, frozen=True):
    may_repeat = True
    ref: str
    seen: str
    read: str = ""
    """Under each player's orders: a fingerprint of who was shown as getting what."""

    def apply(self, turn: Turn) -> Reply:
        if self.seen != orders.fingerprint(opened(turn, self.ref).document):
            raise Refusal("The orders have changed since that card. /mission shows the new one.")
        mission = prepared(turn)
        unsent = orders.due(turn, mission)
        due = [each for each in unsent if not each.waits_at]
        if unsent and not due:
            held = listed(each.character for each in unsent)
            raise Refusal(f"The orders for {held} wait for you. /mission shows why.")
        if not due:
            raise Refusal("No orders are waiting for anyone on the team. Edit them to send more.")
        if self.read not in ("", _as_read(mission, due)):
            again = Offer("Read them again", ReadOrders(self.ref), in_place=True)
            raise Refusal("Who gets what has changed since you read it. Nothing was sent.", again)
        send_listed(turn, mission, due)
        return show_page(turn)


def send_listed(turn: Turn, mission: OpenMission, due: list[Assignment]) -> None:
    named = named_after(turn, mission.document, (each.character for each in due))
    change_run(turn, deals=orders.deals(turn, mission), named=named)
    _post(turn, mission, due, mission.run.ref)


def send_own_order(
    turn: Turn, mission: OpenMission, readers: list[Character], text: Words, tick: str
) -> None:
    """One that the GM has picked out of a page, beside any that the mission lists."""
    pair_off_for(turn, text)
    due = [Assignment(reader, turn.system.patron(reader), text.text) for reader in readers]
    _post(turn, mission, due, text.by, tick)


def _post(turn: Turn, mission: OpenMission, due: list[Assignment], by: str, tick: str = "") -> None:
    for each in due:
        for letter in _letters(turn, mission, each):
            post_from_gm(turn, [each.character], replace(letter, text=Words(letter.text.text, by)))
        mark_done(turn, tick or each.key)
        enclose(turn, mission, each.character, each.enclosed)
    send_enclosed(turn, [(each.character, each.text) for each in due])
    turn.did("the sending of orders", public=False)
    if begin_once(turn):
        turn.did("the start of a mission")


class UnsentOrder(Value, frozen=True):
    who: Who
    letters: tuple[SecretOrders, ...]
    things: tuple[str, ...]
    forms: tuple[str, ...]


class OrdersToSend(Reply, frozen=True):
    ref: str
    seen: str
    read: str
    unsent: tuple[UnsentOrder, ...]
    waiting: tuple[WaitingOrder, ...]
    sent: tuple[Who, ...]
    without: tuple[Who, ...]
    strangers: tuple[str, ...] = ()
    """Addressees who are neither on the team nor characters of the mission."""


class ReadOrders(Action, frozen=True):
    ref: str

    def apply(self, turn: Turn) -> Reply:
        opened(turn, self.ref)
        mission = prepared(turn)
        everyones, due = orders.assignments(turn, mission), orders.due(turn, mission)
        ready = [each for each in due if not each.waits_at]
        unsent = (
            UnsentOrder(
                each.character.who,
                tuple(_letters(turn, mission, each)),
                tuple(str(Pile(line.name, line.count)) for line in each.enclosed),
                tuple(forms_in(each.text)),
            )
            for each in ready
        )
        served = {each.character.id for each in everyones}
        return OrdersToSend(
            self.ref,
            orders.fingerprint(mission.document),
            _as_read(mission, ready),
            tuple(unsent),
            orders.waiting(mission, due),
            tuple(each.character.who for each in everyones if each not in due),
            tuple(c.who for c in cast.team(turn, Character) if c.id not in served),
            tuple(strangers(turn, mission.document)),
        )


def send_enclosed(turn: Turn, orders: Iterable[tuple[Character, str]]) -> None:
    """One collating card for each form. Rewording an order does not send its form again."""
    readers: defaultdict[str, set[str]] = defaultdict(set)
    for character, text in orders:
        for title in forms_in(text):
            readers[fold(title)].add(character.id)
    for title, form in listed_forms(turn).items():
        if ids := readers[fold(title)]:
            _hand_out_once(turn, form, [c for c in without_form(turn, title) if c.id in ids])


def _hand_out_once(turn: Turn, form: Blank, due: list[Character]) -> None:
    if due:
        add_filers(turn, form, due)
    for character in due:
        mark_done(turn, form_key_of(character.id, form.title.text))


class SendPageForm(Action, frozen=True):
    """A page's form, to each player who has not had it from there."""

    may_repeat = True
    ref: str
    page: str
    code: str

    def apply(self, turn: Turn) -> Reply:
        title = form_here(opened(turn, self.ref, self.page))
        if code_for(title) != self.code:
            raise Refusal(CHANGED)
        cast.require_team(turn, Character)
        due = without_form(turn, title)
        if not due:
            raise Refusal("The whole team has that form already. /form sends it afresh.")
        forms = {fold(each): form for each, form in listed_forms(turn).items()}
        _hand_out_once(turn, forms[title], due)
        return show_page(turn, self.page)
