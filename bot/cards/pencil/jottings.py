"""Jottings, as lines on another card and as a list."""

from collections.abc import Iterable

from bot.cards.card import (
    CARD_CHARACTERS,
    IN_PLACE,
    Button,
    Card,
    Divider,
    Menu,
    card,
    fits,
    render,
)
from bot.cards.text import dotted, long_quote, plain, said, small, when
from rules.base.text import clip, counted
from rules.kernel.jottings import Jotted, Jotting, JottingsStruck, Pad
from rules.pencil.jotting import Jot, JottingList, ShowJottings, StrikeJotting
from rules.pencil.surfaces import Surface


def _place(jotting: Jotting) -> str:
    return plain(jotting.who.name) if jotting.who else said(jotting.page, 40)


def jotting_lines(
    pad: Pad, most: int = 300, *, placed: bool = False, but: Iterable[Jotted] = ()
) -> list[str]:
    """`placed` says where each was made. `but` are those that the card shows elsewhere."""
    elsewhere = {each.seq for each in but}
    shown = [each for each in pad.latest if most and each.seq not in elsewhere]
    lines = []
    for jotting in (each.jotting for each in shown):
        place = f"**{_place(jotting)}:** " if placed and _place(jotting) else ""
        lines.append(f"✏️ {place}{said(jotting.text, most)}")
    rest = pad.count - len(shown) - len(elsewhere)
    more = counted(rest, "more jotting" if lines or elsewhere else "jotting")
    return [*lines, small(f"{'' if lines else '✏️ '}{more}: see Jottings." if rest > 0 else "")]


def jot_button(on: Surface, at: str) -> Button:
    return Button("Jot", Jot("", on, at), origin=IN_PLACE)


def list_button(pad: Pad, name: str = "") -> Button | None:
    return Button("Jottings", ShowJottings(name)) if pad.count or pad.struck else None


def _whole(jotted: Jotted) -> str:
    lines = [plain(line) for line in jotted.jotting.text.text.split("\n") if line.strip()]
    about = dotted(_place(jotted.jotting), when(jotted.at), "struck out" * jotted.struck)
    return "\n".join([small(about), *(f"~~{x}~~" if jotted.struck else x for x in lines)])


@render.register
def _list(shown: JottingList) -> Card:
    def turn_to(label: str, pad: str, offset: int = 0) -> Button:
        return Button(label, ShowJottings(pad, offset), origin=IN_PLACE)

    def strike(jotted: Jotted) -> Button:
        words = clip(" ".join(jotted.jotting.text.text.split()), 60)
        action = StrikeJotting(jotted.seq, jotted.struck, shown.pad, shown.offset)
        label = f"{'Put back' if jotted.struck else 'Strike out'}: {words}"
        return Button(label, action, origin=IN_PLACE)

    newest = list(reversed(shown.jottings.latest))
    while newest[1:] and not fits([card("\n\n".join(map(_whole, newest)))], CARD_CHARACTERS - 100):
        newest.pop()
    last, count = shown.offset + len(newest), shown.jottings.count + shown.jottings.struck
    span = f"{shown.offset + 1} to {last} of {count}, newest first" if len(newest) < count else ""
    return card(
        "### Jottings",
        small(dotted("🔒 Only you", span)),
        Divider(),
        "\n\n".join(map(_whole, newest)) or "Nothing is jotted here.",
        Menu("Strike out, or put back…", [*map(strike, newest)]),
        [
            turn_to("Older", shown.pad, last) if last < count else None,
            turn_to("Newest", shown.pad) if shown.offset else None,
            turn_to("All jottings", "") if shown.pad else None,
        ],
    )


@render.register
def _jotting(jotting: Jotting) -> Card:
    return card(small(dotted("✏️ Jotting", _place(jotting))), long_quote(jotting.text))


@render.register
def _struck(struck: JottingsStruck) -> Card:
    what = "put back" if struck.restored else "struck out"
    return card(f"✏️ You {what} {counted(len(struck.seqs), 'jotting')}.")
