"""Scenes, split parties and rounds."""

from collections.abc import Iterable

from bot.cards import text
from bot.cards.card import AMBER, COMPUTER, Button, Card, Divider, card, render
from bot.cards.text import commas, crowd, deadline, dotted, ids, labelled, names, plain, said, small
from rules.characters.sheets import ShowSheet
from rules.kernel.events import DeliveryFault
from rules.notes.writing import NoteForm
from rules.scenes.acting import Act
from rules.scenes.crossings import Crossing, CrossingsSeen
from rules.scenes.parties import CutTo, GmWhereabouts, SecretCut, Whereabouts
from rules.scenes.rounds import CancelRound, CloseRound, Declare, DoNothing, RoundCard, SealBid
from rules.scenes.scenes import SceneCorrected, SceneSet
from rules.scenes.story import ShowStory
from rules.scenes.threads import ThreadLost
from rules.views.mail import Inbox

STORY_BUTTON = Button("Story so far", ShowStory())
SCENE_BUTTONS = (
    Button("Act", Act(), "primary"),
    Button("Sheet", ShowSheet()),
    Button("Note", NoteForm()),
    Button("Inbox", Inbox()),
    STORY_BUTTON,
)
_TROUBLES: dict[DeliveryFault, str] = {
    "deleted": "is gone",
    "locked": "is locked",
    "permission": "is closed to me: I need Send Messages in Threads",
}
_MOST_NAMED = 6
_MOST_CROSSINGS = 4


@render.register
def _scene(event: SceneSet) -> Card:
    return card(
        f"## {said(event.location)}",
        dotted(
            f"Scene {event.number}",
            plain(event.phase.title()),
            f"**+{event.ration} Perversity** each" if event.ration else "",
        ),
        plain(event.text),
        *((Divider(), event.reading.text, Divider()) if event.reading else ()),
        text.remark(event),
        SCENE_BUTTONS,
        push=f"Scene {event.number}: {said(event.location)}",
        colour=COMPUTER,
    )


@render.register
def _scene_corrected(event: SceneCorrected) -> Card:
    place = dotted(f"**{said(event.location)}**", plain(event.phase.title()))
    return card(f"The scene is now: {place}", colour=COMPUTER)


@render.register
def _round(event: RoundCard) -> Card:
    if event.state != "open":
        return card(
            f"**The round is {event.state}.**",
            small(f"Declared: {names(event.ready) or 'nobody'}"),
            small("Nothing was spent." if event.state == "cancelled" else ""),
        )
    ref = event.ref
    return card(
        "### Declare your actions",
        labelled("Ready", commas(event.ready)),
        labelled("Waiting for", commas(event.awaited)),
        small(deadline("It closes when all are ready, or", event.closes_at, event.seconds)),
        small("Seal secret actions and bids first: a public action makes you ready.")
        if event.bids
        else None,
        [
            Button("Declare", Declare(ref), "primary"),
            Button("Bid", SealBid(ref)) if event.bids else None,
            Button("Do nothing", DoNothing(ref)),
        ],
        [Button("Close now (GM)", CloseRound(ref)), Button("Cancel (GM)", CancelRound(ref))],
        colour=COMPUTER,
        alone=True,
        push="A round is open: declare your action",
        awaits=ids(event.awaited),
    )


def apart_lines(parties: Iterable[Whereabouts | GmWhereabouts]) -> list[str]:
    lines = []
    for party in parties:
        watch = []
        if isinstance(party, GmWhereabouts):
            watch.append("" if party.tension is None else f"**Tension {party.tension}**")
            watch.append(f"<#{party.thread}>" if party.thread else "")
            watch.append("🤫 secret" if party.secret else "")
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
def _secret_cut(event: SecretCut) -> Card:
    return card(
        f"## {said(event.location)}",
        "🤫 You are here now. The table has not been told where.",
        plain(event.text),
        SCENE_BUTTONS,
        push="From the GM, in private",
        colour=AMBER,
    )


def _crossing_line(crossing: Crossing) -> str:
    who, targets = (crowd(side, _MOST_NAMED) for side in (crossing.who, crossing.targets))
    here, there = (said(place) or "the main scene" for place in (crossing.here, crossing.there))
    how = "Perversity from " if crossing.by_bid else ""
    return f"📍 Apart: {how}{who} ({here}) → {targets} ({there})"


@render.register
def _crossings(event: CrossingsSeen) -> Card:
    more = len(event.crossings[_MOST_CROSSINGS:])
    return card(
        *map(_crossing_line, event.crossings[:_MOST_CROSSINGS]),
        small(f"And {more} more. /screen shows who is where.") if more else None,
        small("So the result waits for you.") if event.held else None,
        colour=AMBER,
        notify=False,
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
