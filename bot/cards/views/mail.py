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
    Image,
    Menu,
    Part,
    card,
    fits,
    of_entry,
    render,
    render_all,
    texts_only,
)
from bot.cards.text import dotted, plain, said, small, timestamp, when
from rules.kernel.events import TABLE, Entry
from rules.views.mail import DeliveryFault, Inbox, LateReceipt, Log, Pages, TableUnreachable

_REMEDIES: dict[DeliveryFault, str] = {
    "permission": "I may not post in the game's channel. Give me View Channel, Send Messages and "
    "Attach Files there, and for a thread Send Messages in Threads.",
    "deleted": "The game's channel is gone. Use `/game move` in another channel of that server.",
    "access": "I cannot see the game's channel. If it is a private thread, @mention me there, "
    "which adds me to it. Otherwise check that I am in the server and may view the channel.",
    "thread": "I am not in the game's private thread. @mention me there, which adds me to it.",
    "voice": "I may not enter the game's voice channel, which its chat requires. Give me View "
    "Channel and Connect there.",
    "locked": "The game's thread is locked. Unlock it, or use `/game move` in another channel.",
    "denied": "Discord refuses my messages in the game's channel, and I cannot tell why. Show "
    "this to the bot's host, or use `/game move` in another channel.",
}
_REJECTIONS: dict[DeliveryFault, str] = {
    "blocked": "Discord rejected it. Please show this to the bot's host.",
    "automod": "This server's AutoMod blocked it.",
    "bug": "That is a bug in the bot. Please show this to the bot's host.",
}
_PAGE_COMPONENTS = 32


def not_shown(cause: DeliveryFault, detail: str, *, public: bool) -> str:
    """The plain text that stands in for a card."""
    kept_in = "/log" if public else "/inbox"
    return f"⚠️ A card could not be shown ({detail}). {_REJECTIONS[cause]} Look for it in {kept_in}."


@render.register
def _table_unreachable(event: TableUnreachable) -> Card:
    if event.cause in _REMEDIES:
        text = f"{_REMEDIES[event.cause]} The waiting messages go out with the next public one."
    else:
        reader = said(event.player) or ("you" if event.private else "the table")
        kept_in = "/inbox" if event.private else "/log"
        text = (
            f"A card for {reader} could not be shown. {_REJECTIONS[event.cause]} It is kept in "
            f"`{kept_in}`."
        )
    return card(
        f"⚠️ {text}",
        small(dotted("The game goes on, and nothing is lost", plain(event.detail))),
        colour=AMBER,
        push="A message could not be delivered",
    )


@render.register
def _late_receipt(event: LateReceipt) -> Card:
    return card(
        "Discord lost my reply, but your last action **went through**.", said(event.text, 1500)
    )


def _pressed_in_inbox(part: Part, origin: str) -> Part:
    if isinstance(part, str | Divider | Image):
        return part
    if isinstance(part, Menu):
        return Menu(part.placeholder, [choice._replace(origin=origin) for choice in part.choices])
    return tuple(button._replace(origin=origin) for button in part)


def _on_page(entry: Entry, pages: Pages) -> Card:
    shown = of_entry(entry)
    if pages.kind == "inbox":
        origin = f"{INBOX}{pages.offset}"
        first, *rest = (_pressed_in_inbox(part, origin) for part in shown.parts)
        dated = (
            first if entry.event.waiting else f"{small(f'As of {timestamp(entry.at)}')}\n{first}"
        )
        return replace(shown, parts=(dated, *rest))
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
