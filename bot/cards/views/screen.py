"""The GM's screen: what waits, then two lines a character. The rest is on its other side."""

from collections import Counter
from collections.abc import Sequence
from functools import singledispatch

from bot.cards.card import (
    COMPUTER,
    IN_PLACE,
    Button,
    Buttons,
    Card,
    Divider,
    Menu,
    card,
    render,
    sections,
)
from bot.cards.debriefing import marks
from bot.cards.missions.orders import order_line
from bot.cards.pencil.clocks import clock_choices, clock_lines, step_buttons
from bot.cards.pencil.jottings import jot_button, jotting_lines, list_button
from bot.cards.scenes.scenes import STORY_BUTTON, apart_lines
from bot.cards.text import commas, dotted, labelled, plain, said, small, when
from rules.admin.undo import Undo
from rules.base import limits
from rules.characters.awards import AwardForm
from rules.characters.sheets import ShowCharacter
from rules.debriefing.dossiers import Debrief
from rules.kernel import groups
from rules.kernel.events import Entry, GmEvent
from rules.missions.play.generating import DraftMission
from rules.notes.posting import NoteToGm
from rules.notes.speech import Say
from rules.notes.writing import CloseNotes, NoteForm
from rules.pencil.clocks import StartClock
from rules.scenes.acting import Act
from rules.scenes.conflict import CallForm
from rules.scenes.rounds import OpenRound
from rules.scenes.scenes import SceneForm
from rules.seats.stage import LOOK
from rules.views.mail import Inbox
from rules.views.screen import Screen, ScreenRow, ShowScreen

_WORDS_OF_A_NOTE = 12
_OF_A_JOTTING = 120


@singledispatch
def summary(profile: GmEvent, detail: int) -> list[str]:
    """Two lines, a character's condition and secrets. With `detail`, more lines with the rest.

    Each system registers its own.
    """
    raise NotImplementedError(type(profile).__name__)


def _gist(row: ScreenRow) -> str:
    """Of the newest thing that the GM has written about them."""
    note = row.jottings.latest[-1].jotting.text if row.jottings.latest else row.note
    words, count = note.text.split() if note else [], row.jottings.count + bool(row.note)
    more = " (more under Details)" if len(words) > _WORDS_OF_A_NOTE or count > 1 else ""
    return f"📝 {plain(' '.join(words[:_WORDS_OF_A_NOTE]))}{more}" if words else ""


def _orders(row: ScreenRow) -> str:
    rivals = dict.fromkeys(order.rival.name for order in row.orders if order.rival)
    against = f" against {commas(rivals)}" if rivals else ""
    return f"🕵️ orders{against}" if row.orders else ""


def _glance(row: ScreenRow, title: str) -> list[str]:
    condition, secrets = summary(row.profile, 0)
    treason = f"⚖️ {'at least ' * row.more_on_file}{marks.tally(row.treason)}" if row.treason else ""
    return [
        dotted(f"**{plain(title)}**", condition),
        small(dotted(secrets, _orders(row), treason, _gist(row))),
    ]


def _glances(rows: Sequence[ScreenRow]) -> list[str]:
    """Members of a group share their two lines, as long as those would read the same."""
    alike: dict[tuple[str, ...], list[ScreenRow]] = {}
    for row in rows:
        stem = groups.key(groups.split(row.npc.name)[0]) if row.npc else row.id
        alike.setdefault((stem, *_glance(row, "")), []).append(row)
    glances = []
    for same in alike.values():
        npcs = [row.npc for row in same if row.npc]
        lines = _glance(same[0], groups.title(npcs) if npcs else same[0].name)
        glances.append("\n".join(filter(None, lines)))
    return glances


def _details(row: ScreenRow) -> list[str]:
    condition, *rest = summary(row.profile, 1)
    acted = f"last acted {when(row.acted_at)}" if row.acted_at else ""
    return [
        dotted(f"**{plain(row.name)}**", condition),
        *rest,
        *(order_line(order, limits.LIST) for order in row.orders),
        labelled("Your notes", said(row.note, limits.NOTE)),
        *jotting_lines(row.jottings),
        small(dotted(plain(row.player), acted)),
    ]


def _decisions(entries: tuple[Entry, ...]) -> str:
    notes = Counter(plain(e.event.sender.name) for e in entries if isinstance(e.event, NoteToGm))
    senders = ", ".join(f"{sender} ({count})" for sender, count in notes.most_common())
    others = sum(entry.event.decisions for entry in entries) - notes.total()
    return dotted(f"notes from {senders}" if notes else "", f"{others} to decide" if others else "")


def _waiting(screen: Screen) -> list[str | Buttons]:
    yours = f"⏳ **You:** {_decisions(screen.decisions)}" if screen.decisions else ""
    slot = ("Open notes", CloseNotes(0)) if screen.notes_closed else ("Close notes", CloseNotes())
    return [
        yours or "Nothing waits for you.",
        *(f"⏳ {plain(line)}" for line in screen.waiting),
        [
            Button("Inbox", Inbox(), "primary" if screen.decisions else "plain"),
            Button(*slot),
            Button("Refresh", ShowScreen(screen.page), origin=IN_PLACE),
            *(Button(offer.label, offer.action) for offer in screen.offers),
        ],
    ]


def _place(screen: Screen) -> list[str]:
    scene = screen.scene
    tension = f"**Tension {scene.tension}**" if scene and screen.has_tension else ""
    return [
        f"### Scene {scene.number}: {said(scene.location)}" if scene else "### No scene yet",
        dotted(tension, plain(scene.phase) if scene else "", "**paused**" if screen.paused else ""),
        *apart_lines(screen.apart),
    ]


def _pencil(screen: Screen) -> list[str | Buttons | Menu | Divider | None]:
    at, on_rows = (
        str(screen.page),
        [each for row in screen.rows for each in row.jottings.latest[-1:]],
    )
    lines = jotting_lines(screen.jottings, _OF_A_JOTTING, placed=True, but=on_rows)
    lines += clock_lines(screen.clocks)
    return [
        Divider() if any(lines) else None,
        *lines,
        step_buttons(screen.clocks, "screen", at),
        Menu("Clocks…", [*clock_choices(screen.all_clocks, "screen", at)]),
        [
            jot_button("screen", at),
            list_button(screen.jottings),
            Button("Clock", StartClock("screen", at), origin=IN_PLACE),
        ],
    ]


def _paging(screen: Screen) -> Sequence[str | Buttons | Menu]:
    def turn_to(label: str, page: int) -> Button:
        return Button(label, ShowScreen(page % screen.pages, screen.details), origin=IN_PLACE)

    about = Menu("Everything about…", [Button(r.name, ShowCharacter(r.id)) for r in screen.rows])
    if screen.pages == 1:
        return [about]
    return [
        about,
        small(f"Page {screen.page + 1} of {screen.pages}"),
        [turn_to("Previous", screen.page - 1), turn_to("Next", screen.page + 1)],
    ]


def _front(screen: Screen) -> Card:
    details = Button("Details", ShowScreen(screen.page, details=True), origin=IN_PLACE)
    return card(
        *_waiting(screen),
        Divider(),
        *_place(screen),
        *_pencil(screen),
        "\n\n".join(_glances(screen.rows)),
        [
            Button("Mission", DraftMission()),
            Button("Scene", SceneForm()),
            Button("Award", AwardForm()),
            Button(LOOK.label, LOOK.action) if screen.can_clear_or_reveal else None,
        ],
        [Button("Call", CallForm()), Button("Round", OpenRound()), details],
        *_paging(screen),
        colour=COMPUTER,
    )


def _back(screen: Screen) -> Card:
    back = Button("Back", ShowScreen(screen.page), "primary", IN_PLACE)
    return card(
        "### Details",
        *sections(map(_details, screen.rows)),
        [list_button(screen.jottings), STORY_BUTTON],
        [Button("Act as", Act()), Button("Note", NoteForm()), Button("Say", Say())],
        [Button("Undo", Undo()), Button("Debrief", Debrief()), back],
        *_paging(screen),
        colour=COMPUTER,
    )


@render.register
def _screen(screen: Screen) -> Card:
    return _back(screen) if screen.details else _front(screen)
