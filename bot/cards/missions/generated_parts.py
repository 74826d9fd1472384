"""What a generated mission adds to the page card, and the card that offers a complication."""

from bot.cards.card import COMPUTER, IN_PLACE, Button, Buttons, Card, Divider, Menu, card, render
from bot.cards.text import dotted, labelled, name, plain, small
from rules.base import limits
from rules.base.text import clip
from rules.base.values import Who
from rules.missions.play.complications import (
    Complication,
    DiscardComplication,
    OfferComplication,
    PostComplication,
)
from rules.missions.play.generated_parts import DealtOrder
from rules.missions.play.generating import RedrawOrder, RedrawPart
from rules.missions.play.page_card import PageCard

_LABELS = {
    "premise": "Premise",
    "alert": "Alert's last line",
    "officer": "Briefing officer",
    "cover": "Cover story",
    "outfitter": "Outfitting",
    "gadget": "Gadget",
    "scene": "Scene",
    "complication": "Twist",
    "debriefing": "Debriefing",
    "quarrel": "Quarrel",
    "orders": "All orders",
}


def _label(part: str) -> str:
    kind = part.rstrip("0123456789")
    return f"{_LABELS.get(kind, kind)} {part.removeprefix(kind)}".strip()


def _redraw_order(page: PageCard, who: Who) -> Button:
    action = RedrawOrder(page.ref, who.id, page.draw)
    return Button(f"Another order for {who.name}", action, origin=IN_PLACE)


def _redraws_everything(page: PageCard) -> bool:
    return page.here.number == 1 or bool(page.dealt or page.without_orders)


def redraws_here(page: PageCard) -> list[Button]:
    """For the last menu, on a page that has no Redraw menu."""
    return [
        Button(
            f"Redraw: {_label(part.part)}",
            RedrawPart(page.ref, part.part, page.draw),
            origin=IN_PLACE,
        )
        for part in page.parts
        if part.here and not _redraws_everything(page)
    ]


def redraw_menu(page: PageCard) -> Menu | None:
    if not _redraws_everything(page):
        return None
    choices = [
        Button(
            f"{_label(part.part)}: {clip(part.name, 60)}" if part.name else _label(part.part),
            RedrawPart(page.ref, part.part, page.draw),
            origin=IN_PLACE,
        )
        for part in page.parts
    ]
    choices = [_redraw_order(page, order.who) for order in page.dealt if page.draw] + choices
    # The last choice redraws all orders, and so covers the quarrels that there is no room for.
    return Menu("Redraw a part…", choices[:-1][: limits.OPTIONS - 1] + choices[-1:])


def repeats(page: PageCard) -> str:
    again = ", ".join(_label(part.part).lower() for part in page.parts if part.repeat)
    text = f"🔁 The tables have run out, so this game has had these before: {again}."
    return small(f"{text} `/game pack` adds more." if again else "")


def _dealt(order: DealtOrder, *, brief: bool) -> list[str]:
    rival = name(order.rival) if order.rival else "an observer, whom you play"
    state = "✓ sent" if order.sent else ""
    voice = " … ".join(plain(clip(line, 200)) for line in order.voice)
    return [
        labelled(order.side.title(), dotted(name(order.who), plain(order.patron), state)),
        small(f"Against {rival}." + (f" Sent with: “{voice}”" if voice and not brief else "")),
    ]


def _clash(page: PageCard) -> list[str | Buttons]:
    """Only the first clash is shown, until it is dealt with."""
    if not page.clashes:
        return []
    clash = page.clashes[0]
    pair = f"{name(clash.stays)} and {name(clash.moves)}"
    return [
        f"❗ {pair} are both in {plain(clash.patron)}, and have opposite orders.",
        small("You can send them as they are: every order says that members may be opposed."),
        [_redraw_order(page, clash.moves) if page.draw else None],
    ]


def quarrellers(page: PageCard, *, brief: bool) -> list[str | Buttons | Divider]:
    lacking = ", ".join(map(plain, page.without_orders[:6]))
    lacking += " and others" if page.without_orders[6:] else ""
    return [
        *([Divider()] if not brief and (page.dealt or page.clashes) else []),
        *(line for order in page.dealt for line in _dealt(order, brief=brief)),
        small(f"No quarrel has a side yet for {lacking}." if lacking else ""),
        *_clash(page),
    ]


@render.register
def _complication(offer: Complication) -> Card:
    return card(
        "### Complication",
        small("📣 **The Computer would say**"),
        f"> {plain(offer.says)}",
        *((Divider(), small("🔒 **Only you**"), plain(offer.then)) if offer.then else ()),
        small("🔁 The table has run out, so this game has had this one." if offer.repeat else ""),
        [
            Button(
                "Post", PostComplication(offer.ref, offer.offer, offer.key), "primary", IN_PLACE
            ),
            Button("Another", OfferComplication(offer.ref, offer.key), origin=IN_PLACE),
            Button("Discard", DiscardComplication(), origin=IN_PLACE),
        ],
        colour=COMPUTER,
    )
