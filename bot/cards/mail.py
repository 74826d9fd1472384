"""Notes, the inbox and the log."""

from msgspec.structs import replace

from bot.cards.card import (
    AMBER,
    GREY,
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
from bot.cards.text import colour, dotted, long_quote, name, names, plain, said, small, when
from rules.events import TABLE, Entry
from rules.table.mail import Inbox, LateReceipt, Log, Pages, TableUnreachable
from rules.table.notes import (
    AnswerNote,
    AnswerWithRoll,
    Note,
    NoteAnswered,
    NoteCopied,
    NoteForm,
    NotePassed,
    NoteSent,
    NoteSlot,
    NoteToGm,
)

_DELIVERIES = {
    "sending": "sending",
    "delivered": "delivered",
    "inbox": "DMs closed; it waits in their inbox",
    "unplayed": "nobody plays them",
}
_TROUBLES = {
    "permission": "I may not post in the game's channel. Give me View Channel, Send Messages and "
    "Attach Files there; the waiting messages go out with the next public one.",
    "deleted": "The game's channel is gone. Use `/game move` in another channel of that server, "
    "and the waiting messages follow.",
    "blocked": "Discord would not take a message for the table, perhaps because of AutoMod. "
    "Everyone can read it with `/log`.",
}
_PAGE_CHARACTERS, _PAGE_COMPONENTS = 3700, 32


@render.register
def _note_to_gm(note: NoteToGm) -> Card:
    ref = note.ref
    buttons = [
        Button("Yes", AnswerNote(ref, "Yes"), "good"),
        Button("No", AnswerNote(ref, "No"), "bad"),
        *[Button("Later", AnswerNote(ref, "Later"))] * (note.answer != "Later"),
        Button("Secret roll…", AnswerWithRoll(ref)),
        Button("Reply…", AnswerNote(ref)),
    ]
    answer = f"answered: {note.answer.lower()}" if note.answer else ""
    return card(
        dotted(f"✉️ Note from {name(note.sender)}", when(note.sent_at), answer),
        long_quote(note.text),
        buttons if note.waiting else None,
        colour=colour(note.sender),
    )


@render.register
def _note_copied(note: NoteCopied) -> Card:
    heading = f"✉️ Copy: {name(note.sender)} to {names(note.to)}"
    return card(heading, long_quote(note.text), colour=colour(note.sender))


@render.register
def _note(note: Note) -> Card:
    sender = name(note.sender) if note.sender else f"**{said(note.signed) or 'the GM'}**"
    return card(
        f"✉️ Note from {sender}",
        long_quote(note.text),
        [Button("Reply", NoteForm(note.sender.id if note.sender else ""))],
        colour=colour(note.sender) if note.sender else GREY,
    )


@render.register
def _note_answered(event: NoteAnswered) -> Card:
    return card(f"✉️ **The GM answers** “{said(event.note, 80)}”", long_quote(event.answer))


@render.register
def _note_sent(sent: NoteSent) -> Card:
    groups = {
        words: ", ".join(plain(a.who.name) for a in sent.to if a.state == state)
        for state, words in _DELIVERIES.items()
    }
    signed = f", signed {said(sent.signed)}" if sent.signed else ""
    return card(
        f"📤 **{'Your note' if sent.text else 'Secret orders'}**{signed}",
        *(small(f"{people}: {words}") for words, people in groups.items() if people),
        long_quote(sent.text) if sent.text else None,
        notify=False,
    )


@render.register
def _note_passed(event: NotePassed) -> Card:
    return card(f"✉️ {name(event.sender) if event.sender else 'The GM'} passes a note.", colour=None)


@render.register
def _note_slot(event: NoteSlot) -> Card:
    if event.closed_until is None:
        return card("✉️ The GM is taking notes again.")
    return card(f"✉️ The GM's note slot is closed. It opens {when(event.closed_until)}.")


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
        if shown and not fits([*shown, following], _PAGE_CHARACTERS, _PAGE_COMPONENTS):
            break
        shown.append(following)
    turn_to = Inbox if pages.kind == "inbox" else Log
    buttons = [Button("Newest" if pages.offset else "Refresh", turn_to(), origin=IN_PLACE)]
    if len(pages.entries) > len(shown):
        buttons.append(Button("Older", turn_to(pages.offset + len(shown)), origin=IN_PLACE))
    order = "unanswered first, then newest" if pages.kind == "inbox" else "newest first"
    heading = f"**{pages.kind.title()}** · {order if shown else 'nothing here'}"
    return [card(heading, colour=None), *shown, card(buttons, colour=None)]
