"""The recaps that a resumed game sends, and that a latecomer gets."""

from bot.cards.card import COMPUTER, Button, Card, card, fullest, render, sections
from bot.cards.characters.people import roster_line
from bot.cards.debriefing.dossiers import mark_line
from bot.cards.missions.orders import order_line
from bot.cards.pencil.clocks import clock_lines
from bot.cards.pencil.jottings import jotting_lines, list_button
from bot.cards.scenes.scenes import SCENE_BUTTONS, STORY_BUTTON, apart_lines
from bot.cards.text import commas, dotted, labelled, name, plain, said, small
from rules.base.text import clip, counted
from rules.missions.document.model import PAGE_TEXT
from rules.missions.play.generating import DraftMission
from rules.views.mail import Inbox, Log
from rules.views.recap import GmRecap, LooseEnd, MissionPlace, PlayerRecap, TableRecap
from rules.views.screen import ShowScreen

_FORMS_LISTED = 3
_OPENINGS = {
    "resumed": "The game resumes, and you are",
    "joined": "The game is under way, and you are",
    "returned": "Welcome back. You are",
}


@render.register
def _table_recap(event: TableRecap) -> Card:
    return card(
        "### ▶️ The game resumes",
        labelled("Where you were", said(event.location)),
        *apart_lines(event.apart),
        *sections([roster_line(line, gear=0)] for line in event.team),
        SCENE_BUTTONS,
        [Button("What happened", Log())],
        push="The game resumes",
        colour=COMPUTER,
    )


def _briefing(event: PlayerRecap, most: int) -> str:
    if event.briefing is None:
        return ""
    text = event.briefing.text if event.briefing_is_markdown else plain(event.briefing.text)
    return f"**The last briefing**\n>>> {clip(text, most)}"


@render.register
def _player_recap(event: PlayerRecap) -> Card:
    """The sheet that follows it has the Inbox button."""
    owed = f" {counted(event.unanswered, 'thing')} in your inbox." if event.unanswered else ""
    return fullest(
        card(
            f"▶️ {_OPENINGS[event.occasion]} {name(event.who)}.{owed}",
            labelled("Where you are", said(event.place)),
            *(order_line(orders, most) for orders in event.orders),
            _briefing(event, most),
            small("Shortened to fit. What happened has it all." if most < PAGE_TEXT else ""),
            [Button("What happened", Log()) if event.occasion != "joined" else None],
            colour=COMPUTER,
            notify=event.occasion != "joined",
            push="The game resumes" if event.occasion == "resumed" else "Welcome back",
        )
        for most in (PAGE_TEXT, 1500, 700, 300)
    )


def _mission(place: MissionPlace | None) -> str:
    if place is None:
        return ""
    page = f"page {place.number} of {place.pages}, {said(place.page)}" if place.page else ""
    return labelled("Mission", dotted(said(place.title), page))


def _outstanding(end: LooseEnd, most: int) -> str:
    sent = order_line(end.orders, most, labelled_as=end.who.name) if end.orders else ""
    return sent or (f"{labelled(plain(end.who.name), 'not sent yet')}" if end.orders_unsent else "")


def _gm_card(event: GmRecap, most: int) -> Card:
    tension = "" if event.tension is None else f"Tension {event.tension}"
    owed = f"{event.unanswered} waiting for your answer" if event.unanswered else ""
    orders = [line for end in event.loose_ends if (line := _outstanding(end, most))]
    traitors = [f"{end.who.name} ({end.unpunished})" for end in event.loose_ends if end.unpunished]
    waiting = [
        f"⏳ {said(form.title)}: {commas(who.name for who in form.missing)}"
        for form in event.forms[:_FORMS_LISTED]
    ]
    if more := len(event.forms[_FORMS_LISTED:]):
        waiting.append(f"⏳ {counted(more, 'more form')}")
    if event.verdicts:
        waiting.append(f"⏳ {counted(event.verdicts, 'verdict')} to announce, in `/debrief`")
    groups = [
        [
            "### ▶️ Where you left off",
            _mission(event.mission),
            dotted(said(event.location), tension, owed),
            *apart_lines(event.apart),
            *waiting,
            *clock_lines(event.clocks, min(most, 40)),
        ],
        jotting_lines(event.jottings, most, placed=True) if event.jottings.count else [],
        ["**Orders outstanding**", *orders] if orders else [],
        [labelled("Treason not yet punished", commas(traitors))] if traitors else [],
        ["**Lately**", *(mark_line(m, most, named=True) for m in event.latest)]
        if event.latest
        else [],
    ]
    return card(
        *sections(filter(None, groups)),
        [
            Button("Screen", ShowScreen(), "primary"),
            Button("Inbox", Inbox()),
            Button("Mission", DraftMission()) if event.mission else None,
            list_button(event.jottings),
            STORY_BUTTON,
        ],
        colour=COMPUTER,
    )


@render.register
def _gm_recap(event: GmRecap) -> Card:
    return fullest(_gm_card(event, most) for most in (120, 60, 10))
