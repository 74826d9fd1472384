"""The inbox, the log, and word of mail that went astray."""

from msgspec.structs import replace

from bot.cards.card import (
    AMBER,
    CARD_CHARACTERS,
    IN_PLACE,
    INBOX,
    Button,
    Card,
    Divider,
    Menu,
    Part,
    card,
    fits,
    of_entry,
    render,
    render_all,
    texts_only,
)
from bot.cards.text import dotted, said, small, when
from rules.events import TABLE, Entry
from rules.table.mail import Inbox, LateReceipt, Log, Pages, TableUnreachable

_TROUBLES = {
    "permission": "I may not post in the game's channel. Give me View Channel, Send Messages and "
    "Attach Files there; the waiting messages go out with the next public one.",
    "deleted": "The game's channel is gone. Use `/game move` in another channel of that server, "
    "and the waiting messages follow.",
    "blocked": "Discord would not take a message for the table, perhaps because of AutoMod. "
    "Everyone can read it with `/log`.",
}
_PAGE_COMPONENTS = 32


@render.register
def _table_unreachable(event: TableUnreachable) -> Card:
    return card(
        f"⚠️ {_TROUBLES[event.cause]}", small("The game goes on, and nothing is lost."), colour=AMBER
    )


@render.register
def _late_receipt(event: LateReceipt) -> Card:
    return card(
        "Discord lost my reply, but your last action **went through**.", said(event.text, 1500)
    )


def _pressed_in_inbox(part: Part, origin: str) -> Part:
    if isinstance(part, str | Divider):
        return part
    if isinstance(part, Menu):
        return Menu(part.placeholder, [choice._replace(origin=origin) for choice in part.choices])
    return tuple(button._replace(origin=origin) for button in part)


def _on_page(entry: Entry, pages: Pages) -> Card:
    shown = of_entry(entry)
    if pages.kind == "inbox":
        origin = f"{INBOX}{pages.offset}"
        return replace(shown, parts=tuple(_pressed_in_inbox(p, origin) for p in shown.parts))
    stamp = small(dotted(when(entry.at), "" if entry.audience == TABLE else "private"))
    first, *rest = texts_only(shown).parts
    return replace(shown, parts=(f"{stamp}\n{first}", *rest), files=())


@render_all.register
def _pages(pages: Pages) -> list[Card]:
    shown: list[Card] = []
    for entry in pages.entries[: pages.most]:
        following = _on_page(entry, pages)
        if shown and not fits([*shown, following], CARD_CHARACTERS, _PAGE_COMPONENTS):
            break
        shown.append(following)
    turn_to = Inbox if pages.kind == "inbox" else Log
    buttons = [Button("Newest" if pages.offset else "Refresh", turn_to(), origin=IN_PLACE)]
    if len(pages.entries) > len(shown):
        buttons.append(Button("Older", turn_to(pages.offset + len(shown)), origin=IN_PLACE))
    order = "unanswered first, then newest" if pages.kind == "inbox" else "newest first"
    heading = f"**{pages.kind.title()}** · {order if shown else 'nothing here'}"
    return [card(heading, colour=None), *shown, card(buttons, colour=None)]
