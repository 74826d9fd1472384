"""Secret orders, as players get them and as the GM is reminded of them."""

from bot.cards.card import AMBER, Card, card, render
from bot.cards.notes.notes import reply_button
from bot.cards.text import labelled, long_quote, plain, quote, with_strikes
from rules.notes.addressing import code_of
from rules.notes.secret_orders import SecretOrders


def order_line(orders: SecretOrders, most: int, labelled_as: str = "") -> str:
    """Orders that were sent, to remind someone of them."""
    label = plain(labelled_as or f"Orders from {orders.patron or 'on high'}")
    return labelled(label, with_strikes(quote(orders.said, most)))


def order_heading(orders: SecretOrders) -> str:
    return f"🕵️ **Secret orders** from {plain(orders.patron)}"


def order_text(orders: SecretOrders) -> str:
    return with_strikes(long_quote(orders.said))


@render.register
def _orders(orders: SecretOrders) -> Card:
    return card(
        order_heading(orders),
        order_text(orders),
        reply_button(orders.key, code_of(orders.patron) if orders.patron else ""),
        colour=AMBER,
        push="Secret orders",
    )
