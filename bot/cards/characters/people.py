"""Cards about characters that look the same in every system, and parts for their sheets."""

from bot.cards.card import (
    COMPUTER,
    IN_PLACE,
    Button,
    Buttons,
    Card,
    card,
    fullest,
    render,
    sections,
)
from bot.cards.scenes.scenes import apart_lines
from bot.cards.text import (
    colour,
    commas,
    crowd,
    dotted,
    labelled,
    name,
    plain,
    quote,
    said,
    small,
    with_strikes,
)
from rules.base.text import clip
from rules.base.values import CLEARANCES, Words
from rules.characters.awards import AwardAnnounced, Awarded, AwardForm
from rules.characters.editing import Presence, PublicChange, Renamed, Rerolled, SheetChange
from rules.characters.namesakes import NameShared
from rules.characters.npcs import NpcRevealed, Reveal
from rules.characters.sheets import Roster, RosterLine, ShowTeam
from rules.debriefing.dossiers import Debrief
from rules.kernel.character import Character
from rules.notes.writing import NoteForm
from rules.scenes.acting import Act
from rules.things.searching import Search

LENGTHS = (3000, 1200, 800, 500, 300, 100, 40)
"""To try in turn, until the card fits."""


def roster_line(line: RosterLine, gear: int) -> str:
    carried = commas(line.gear[:gear]) + (", …" if 0 < gear < len(line.gear) else "")
    facts = dotted("NPC" if line.npc else "", line.who.clearance, *map(plain, line.facts))
    return "\n".join(filter(None, [name(line.who), facts, small(carried)]))


def facts_line(facts: tuple[str, ...]) -> str:
    return dotted(*(plain(fact) for fact in facts if fact != "Okay"))


def flags(character: Character) -> list[str]:
    states = {"hidden": character.hidden, "away": character.away, "dead": character.dead}
    states["no longer in the game"] = character.left
    return [f"**{state}**" for state, holds in states.items() if holds]


def standing(character: Character) -> str:
    line = f"clone {character.clone} of {character.clones}" if character.seat else "NPC"
    return dotted(character.clearance, line, *flags(character))


def cannot_act(unable: str | None) -> str:
    return f"**You are {unable}, and cannot act until the GM steps in.**" if unable else ""


def gm_buttons(character: Character) -> Buttons:
    key = character.id
    if character.seat is None and character.left:
        return []
    if character.seat is None:
        return [
            Button("Act", Act(key)),
            Button("Search", Search(key)),
            Button("Reveal", Reveal(key)) if character.hidden else None,
        ]
    return [
        Button("Award", AwardForm(key)),
        Button("Note", NoteForm(key)),
        Button("Dossier", Debrief(key)),
        Button("Search", Search(key)),
    ]


@render.register
def _roster(roster: Roster) -> Card:
    more = Button("More", ShowTeam(roster.page + 1), origin=IN_PLACE) if roster.pages > 1 else None
    return fullest(
        card(
            "### The team",
            *apart_lines(roster.apart),
            *sections([roster_line(line, gear)] for line in roster.lines),
            None if roster.lines else "Nobody has joined yet. `/join` makes a character.",
            small(f"Page {roster.page + 1} of {roster.pages}" if more else ""),
            [more],
        )
        for gear in (15, 3, 0)
    )


@render.register
def _npc_revealed(event: NpcRevealed) -> Card:
    verb = "enter" if event.others else "enters"
    return card(f"{crowd((event.who, *event.others))} {verb} the scene.", colour=colour(event.who))


@render.register
def _renamed(event: Renamed) -> Card:
    was, now = (CLEARANCES.index(who.clearance) for who in (event.was, event.who))
    move = (
        ""
        if was == now
        else f"{'promoted' if now > was else 'demoted'} to {event.who.clearance}, and "
    )
    return card(f"{name(event.was)} is {move}now {name(event.who)}.", colour=colour(event.who))


@render.register
def _public_change(event: PublicChange) -> Card:
    return card(
        f"{crowd((event.who, *event.others))}: {plain(event.stat)} is now {plain(event.value)}.",
        colour=colour(event.who),
    )


@render.register
def _rerolled(event: Rerolled) -> Card:
    return card(
        f"The file on {name(event.who)} has been corrected.",
        facts_line(event.facts),
        colour=colour(event.who),
    )


@render.register
def _sheet_change(event: SheetChange) -> Card:
    return card(
        f"The GM has changed your sheet. {labelled(plain(event.stat), plain(event.value))}",
        push="The GM has changed your sheet",
    )


@render.register
def _presence(event: Presence) -> Card:
    return card(
        f"{name(event.who)} is {'away' if event.away else 'back'}.", colour=colour(event.who)
    )


@render.register
def _awarded(event: Awarded) -> Card:
    return card(
        f"**{event.points:+,} {plain(event.pool)}** from the GM. You have {event.balance:,}.",
        quote(event.reason),
        colour=COMPUTER,
        push=f"{event.points:+,} {plain(event.pool)} from the GM",
    )


@render.register
def _award_announced(event: AwardAnnounced) -> Card:
    lines = [f"{name(p.who)}: **{p.points:+,} {plain(event.pool)}**" for p in event.payments]
    return card(*lines, quote(event.reason), colour=COMPUTER)


def story(
    most: int, tic: Words | None, background: Words | None, notes: Words | None = None
) -> str:
    parts = {"Tic": tic, "Background": background, "Your notes": notes}
    return "\n".join(
        labelled(label, with_strikes(plain(clip(words.text, most))))
        for label, words in parts.items()
        if words
    )


@render.register
def _name_shared(event: NameShared) -> Card:
    shared = plain(event.player.name)
    npc = (
        f"your NPC {crowd(event.npcs, 3)}" if event.npcs else f"the mission's {said(event.written)}"
    )
    return card(
        f"❗ {name(event.player)}, a player, shares a name with {npc}.",
        small(
            f"In a command, write {shared} (player) or {shared} (NPC). /character set renames "
            "either. The player has not been told."
        ),
        colour=colour(event.player),
        notify=False,
    )
