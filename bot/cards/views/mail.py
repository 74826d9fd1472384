"""The inbox and the log."""

from msgspec.structs import replace

from bot.cards.card import (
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
    render_all,
    texts_only,
)
from bot.cards.text import dotted, small, timestamp, when
from rules.kernel.events import TABLE, Entry
from rules.views.mail import Inbox, Log, Pages

_PAGE_COMPONENTS = {"inbox": 32, "log": 31}
"""The log may have one more button."""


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
    stamp = dotted(
        when(entry.at),
        "" if entry.audience == TABLE else "private",
        "with a picture" if shown.images and not pages.pictures else "",
    )
    first, *rest = texts_only(shown).parts
    pictures = shown.images if pages.pictures else ()
    return replace(shown, parts=(f"{small(stamp)}\n{first}", *rest, *pictures), files=())


@render_all.register
def _pages(pages: Pages) -> list[Card]:
    shown: list[Card] = []
    for entry in pages.entries[: pages.most]:
        following = _on_page(entry, pages)
        if shown and not fits([*shown, following], CARD_CHARACTERS, _PAGE_COMPONENTS[pages.kind]):
            break
        shown.append(following)
    turn_to = Inbox if pages.kind == "inbox" else Log
    buttons = [Button("Newest" if pages.offset else "Refresh", turn_to(), origin=IN_PLACE)]
    if len(pages.entries) > len(shown):
        older = pages.offset + len(shown)
        action = Log(older, pictures=True) if pages.pictures else turn_to(older)
        buttons.append(Button("Older", action, origin=IN_PLACE))
    are_left_out = pages.kind == "log" and not pages.pictures
    if are_left_out and any(of_entry(entry).images for entry in pages.entries[: len(shown)]):
        buttons.append(Button("Show pictures", Log(pages.offset, pictures=True), origin=IN_PLACE))
    order = "unanswered first, then newest" if pages.kind == "inbox" else "newest first"
    heading = f"**{pages.kind.title()}** · {order if shown else 'nothing here'}"
    return [card(heading, colour=None), *shown, card(buttons, colour=None)]
