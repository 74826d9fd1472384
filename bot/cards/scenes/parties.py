"""A split party."""

from collections.abc import Iterable

from bot.cards.card import AMBER, COMPUTER, Card, card, render
from bot.cards.scenes.scenes import SCENE_BUTTONS
from bot.cards.text import crowd, dotted, plain, said, small
from rules.scenes.parties import CutTo, GmWhereabouts, Whereabouts
from rules.scenes.threads import ThreadLost
from rules.views.mail import DeliveryFault

_TROUBLES: dict[DeliveryFault, str] = {
    "deleted": "is gone",
    "locked": "is locked",
    "permission": "is closed to me: I need Send Messages in Threads",
}
_MOST_NAMED = 6


def apart_lines(parties: Iterable[Whereabouts | GmWhereabouts]) -> list[str]:
    lines = []
    for party in parties:
        watch = []
        if isinstance(party, GmWhereabouts):
            watch.append("" if party.tension is None else f"**Tension {party.tension}**")
            watch.append(f"<#{party.thread}>" if party.thread else "")
        who = crowd(party.who, _MOST_NAMED, bold=False)
        lines.append(dotted(f"📍 **{said(party.location)}:** {who}", *watch))
    return lines


@render.register
def _cut_to(event: CutTo) -> Card:
    return card(
        f"## {said(event.location)}",
        dotted(f"Meanwhile: {crowd(event.who)}", plain(event.phase.title())),
        plain(event.text),
        SCENE_BUTTONS,
        push=f"Meanwhile: {said(event.location)}",
        colour=COMPUTER,
    )


@render.register
def _thread_lost(event: ThreadLost) -> Card:
    return card(
        f"⚠️ A party's thread {_TROUBLES.get(event.cause, 'refuses my messages')}. Its cards now "
        "go to the game's channel, and none is lost.",
        *apart_lines(event.parties),
        small("They keep their place. /scene with who, in a public thread, gives them another."),
        colour=AMBER,
        push="A party's thread cannot be used",
    )
