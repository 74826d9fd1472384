"""Secret orders, as players get them and as the GM is reminded of them."""

from bot.cards.card import AMBER, Button, Card, card, render
from bot.cards.notes.notes import reply_button
from bot.cards.text import labelled, long_quote, name, plain, quote, small, with_strikes
from rules.missions.play.latecomers import OrdersMissing, SendLateOrders, WriteOrders
from rules.missions.play.page_card import TurnTo
from rules.missions.play.sending import ReadOrders
from rules.notes.contacts import code_of
from rules.notes.secret_orders import SecretOrders, with_rival


def order_line(orders: SecretOrders, most: int, labelled_as: str = "") -> str:
    """Orders that were sent, to remind someone of them."""
    label = plain(labelled_as or f"Orders from {orders.patron or 'on high'}")
    return labelled(label, with_strikes(quote(with_rival(orders.text, orders.rival), most)))


def order_heading(orders: SecretOrders) -> str:
    return f"🕵️ **Secret orders** from {plain(orders.patron)}"


def order_text(orders: SecretOrders) -> str:
    return with_strikes(long_quote(with_rival(orders.text, orders.rival)))


@render.register
def _orders(orders: SecretOrders) -> Card:
    return card(
        order_heading(orders),
        order_text(orders),
        reply_button(orders.key, code_of(orders.patron) if orders.patron else ""),
        colour=AMBER,
        push="Secret orders",
    )


@render.register
def _missing(event: OrdersMissing) -> Card:
    ref, who = event.ref, event.who
    if event.state == "sent":
        return card(f"🕵️ {name(who)} has been sent orders.", notify=False)
    if event.state == "over":
        return card(small(f"This reminder of orders for {plain(who)} has lapsed."), notify=False)
    write = Button("Write orders", WriteOrders(ref, who.id))
    why, buttons = {
        "ready": (
            "The others have had theirs.",
            [
                Button("Send their orders", SendLateOrders(ref, who.id), "primary"),
                Button("Read them first", ReadOrders(ref)),
            ],
        ),
        "held": (
            "Theirs wait for you to settle a doubt. Then you can send them from here.",
            [Button("See why", TurnTo(ref, event.page), "primary"), write],
        ),
        "unwritten": ("The mission has none for them.", [write]),
    }[event.state]
    return card(
        f"🕵️ {name(who)} has no orders. {why}",
        buttons,
        colour=AMBER,
        push=f"{name(who)} has no orders",
    )
