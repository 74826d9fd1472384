"""Text in doubt on the page card, orders that wait for the GM, and orders read before they go."""

from bot.cards.card import AMBER, COMPUTER, IN_PLACE, Button, Buttons, Card, card, render_all
from bot.cards.missions.orders import order_heading, order_text
from bot.cards.text import commas, crowd, dotted, labelled, plain, said, small
from rules.base.text import clip
from rules.base.values import Who
from rules.missions.play.orders import WaitingOrder
from rules.missions.play.page_card import PageBlock, PageCard
from rules.missions.play.sending import OrdersToSend, SendAllOrders, UnsentOrder
from rules.missions.play.settling import Settle
from rules.reading.audiences.model import Choice, Shape

_MOST_STRANGERS = 10
_WHY: dict[Shape, str] = {
    "heading": "a heading in a quote",
    "lead-in": "a bold or italic lead-in",
    "label": "a label and a colon",
    "bracket": "a label in brackets",
    "mention": "it speaks to the GM",
    "container": "inside markup",
    "comment": "a comment with no clear end",
    "nested": "a quote inside a quote",
    "callout": "a callout",
    "code": "a code block",
    "spoiler": "a spoiler",
    "struck": "struck out",
    "footnote": "a footnote",
    "sidebar": "a plain quote, where other readings are marked",
    "epigraph": "in italics under a heading, unlike other readings",
    "introduced": "the line above says that it is private",
    "under": "under a heading for the GM",
    "after": "it follows your note",
    "more": "it may be more of the text above",
    "remark": "a remark on the place",
    "apart": "a sentence in brackets",
    "once kept": "you kept some of this line for yourself",
    "unmarked": "it may be written for you",
    "addressee": "it may be an order for",
    "name": "it may be an order for",
}


def caption(block: PageBlock, number: str, *, bare: bool) -> str:
    assert block.doubt
    why = f"{_WHY[block.doubt.shape]} {said(block.doubt.detail, 30)}".strip()
    why = "hidden text" if block.doubt.detail.text == "span hidden" else why
    return small(dotted(f"❓ **In doubt{number}**", "" if bare else why))


def outcome(block: PageBlock) -> str:
    """Nobody should have to guess where For the players sends it."""
    assert block.doubt
    if block.doubt.names_somebody:
        return small(f"“For the players” makes it an order for {said(block.doubt.detail, 30)}.")
    place = said(block.doubt.place, 60)
    return small(f"“For the players” adds it to {place}." if place else "")


def buttons(page: PageCard, block: PageBlock, number: str) -> list[Buttons]:
    doubt = block.doubt
    assert doubt

    def settle(label: str, choice: Choice, count: int = 0) -> Button:
        action = Settle(page.ref, page.here.key, block.key, choice, count)
        return Button(label, action, origin=IN_PLACE)

    give: Choice = "own order" if doubt.names_somebody else "players"
    other = None
    if doubt.names_somebody:
        other = settle(f"Part of {doubt.place.text}"[:80], "players")
    elif doubt.shape == "name":
        other = settle(f"An order for {doubt.detail.text}"[:80], "own order")
    elif doubt.shape == "introduced":
        other = settle("For one player", "one player")
    every: tuple[tuple[str, Choice, int], ...] = (
        (f"All {doubt.to_give} like it: players", give, doubt.to_give),
        (f"All {doubt.to_keep} like it: only me", "only me", doubt.to_keep),
    )
    return [
        [settle(f"For the players{number}", give), settle(f"Only me{number}", "only me"), other],
        [settle(*each) for each in every if each[2] > 1],
    ]


def _why_waiting(order: WaitingOrder) -> str:
    if order.contested:
        shared = said(order.contested, 30)
        return f"“{shared}” may mean somebody else. Say who is meant in the page's menu"
    if order.unsure_of:
        return f"“{said(order.unsure_of, 30)}” on page {order.page} could be a player or a society"
    return f"text on page {order.page} is in doubt"


def waiting_lines(waiting: tuple[WaitingOrder, ...], most: int) -> list[str]:
    """A line for each cause, up to `most`."""
    by_cause: dict[str, list[Who]] = {}
    for order in waiting:
        by_cause.setdefault(_why_waiting(order), []).append(order.who)
    lines = [f"❓ Orders for {crowd(whos, 3)} wait: {why}." for why, whos in by_cause.items()]
    rest = "❓ Others wait too." if most else "❓ Some orders wait."
    return [*lines[:most], *[rest] * bool(lines[most:])]


def _unsent(order: UnsentOrder) -> list[Card]:
    enclosed = labelled("Enclosed", commas([*order.things, *order.forms]))
    return [
        card(
            f"### {plain(order.who)} will read" if not number else None,
            order_heading(letter),
            order_text(letter),
            enclosed if number + 1 == len(order.letters) else None,
            colour=AMBER,
        )
        for number, letter in enumerate(order.letters)
    ]


@render_all.register
def _orders_to_send(orders: OrdersToSend) -> list[Card]:
    send = Button(
        "Send all orders", SendAllOrders(orders.ref, orders.seen, orders.read), "primary", IN_PLACE
    )
    strangers = commas([clip(name, 30) for name in orders.strangers[:_MOST_STRANGERS]])
    strangers += " and others" * (len(orders.strangers) > _MOST_STRANGERS)
    foot = card(
        *waiting_lines(orders.waiting, len(orders.waiting)),
        labelled("Sent already", commas(orders.sent)),
        labelled("No orders", commas(orders.without)),
        labelled("Not sent, as nobody has this name", strangers),
        small("🔒 Only you see this. Looking sends nothing."),
        [send if orders.unsent else None],
        colour=COMPUTER,
    )
    return [*(each for order in orders.unsent for each in _unsent(order)), foot]
