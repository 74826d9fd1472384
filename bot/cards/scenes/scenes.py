"""Scenes, speeches and rounds."""

from bot.cards import voice
from bot.cards.card import COMPUTER, GREY, Button, Card, Divider, Image, card, render
from bot.cards.text import (
    colour,
    commas,
    deadline,
    dotted,
    ids,
    labelled,
    name,
    names,
    plain,
    said,
    small,
    unmentioning,
)
from rules.characters.sheets import ShowSheet
from rules.notes.speech import THE_COMPUTER, PrivateSpeech, Speech
from rules.notes.writing import NoteForm
from rules.scenes.acting import Act
from rules.scenes.rounds import CancelRound, CloseRound, Declare, DoNothing, RoundCard
from rules.scenes.scenes import SceneCorrected, SceneSet
from rules.views.mail import Inbox
from rules.xp.firefight import SealBid

SCENE_BUTTONS = (
    Button("Act", Act(), "primary"),
    Button("Sheet", ShowSheet()),
    Button("Note", NoteForm()),
    Button("Inbox", Inbox()),
)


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
        voice.remark(event),
        SCENE_BUTTONS,
        push=f"Scene {event.number}: {said(event.location)}",
        colour=COMPUTER,
    )


@render.register
def _scene_corrected(event: SceneCorrected) -> Card:
    place = dotted(f"**{said(event.location)}**", plain(event.phase.title()))
    return card(f"The scene is now: {place}", colour=COMPUTER)


@render.register
def _speech(event: Speech | PrivateSpeech) -> Card:
    if event.speaker:
        speaker, tint = name(event.speaker), colour(event.speaker)
    elif event.voice:
        speaker, tint = f"**{said(event.voice)}**", GREY
    else:
        speaker, tint = f"👁️ **{THE_COMPUTER}**", COMPUTER
    private = isinstance(event, PrivateSpeech)
    return card(
        dotted(speaker, "in private" if private else ""),
        f">>> {unmentioning(event.text.text)}" if event.text.text else None,
        Image(event.picture) if event.picture else None,
        colour=tint,
        alone=event.picture is not None,
        push="From the GM, in private" if private else f"{speaker} speaks",
    )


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
