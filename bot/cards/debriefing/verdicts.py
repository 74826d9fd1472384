"""Verdict cards, the list of verdicts, and the closing of a mission."""

from bot.cards.card import (
    COMPUTER,
    IN_PLACE,
    Button,
    Card,
    Divider,
    Menu,
    card,
    fullest,
    render,
    sections,
)
from bot.cards.debriefing import marks
from bot.cards.debriefing.dossiers import mark_line
from bot.cards.debriefing.verdict_lines import bid_totals, measures_line, verdict_lines
from bot.cards.missions.orders import order_line
from bot.cards.pencil.jottings import jot_button, jotting_lines, list_button
from bot.cards.text import colour, dotted, labelled, name, plain, quote, small
from rules.base import limits
from rules.debriefing.closing import CloseMission, MissionClosed, VerdictAnnounced
from rules.debriefing.dossiers import Debrief
from rules.debriefing.verdicts import ShowVerdict, VerdictCard, VerdictForm, VerdictList


def _verdict_card(shown: VerdictCard, most: int) -> Card:
    key, team = shown.who.id, [who.id for who in shown.team]
    place = team.index(key)
    onward = ShowVerdict(team[place + 1]) if place + 1 < len(team) else CloseMission()
    return card(
        f"### Verdict on {plain(shown.who)}",
        small(dotted(f"{place + 1} of {len(team)}", *map(plain, list(shown.secrets.values())[:2]))),
        *(order_line(orders, most * 3) for orders in shown.orders),
        None if shown.orders else "No secret orders were sent this mission.",
        *jotting_lines(shown.jottings, most // 3 if most > 30 else 0),
        Divider(),
        labelled("Record", marks.tally(shown.counts)),
        *bid_totals(shown.hindered, shown.helped),
        small(f"{shown.earlier} earlier entries are in the dossier." if shown.earlier else ""),
        *(mark_line(mark, most // 3) for mark in shown.latest),
        Divider() if shown.verdict else None,
        *(verdict_lines(shown.verdict, shown.fined_in) if shown.verdict else ()),
        [jot_button("verdict", key), list_button(shown.jottings, key)],
        [
            Button("Give verdict…", VerdictForm(key), "primary", IN_PLACE),
            Button("Dossier", Debrief(key), origin=IN_PLACE),
        ],
        [
            Button("Back", ShowVerdict(team[place - 1]) if place else Debrief(), origin=IN_PLACE),
            Button("Next", onward, origin=IN_PLACE),
        ],
        colour=colour(shown.who),
    )


@render.register
def _verdict(shown: VerdictCard) -> Card:
    return fullest(_verdict_card(shown, most) for most in (3 * limits.NOTE, 500, 200, 100, 30, 6))


@render.register
def _verdict_list(verdict_list: VerdictList) -> Card:
    cards = [
        Button(str(each.who), ShowVerdict(each.who.id), origin=IN_PLACE)
        for each in verdict_list.team
    ]
    return fullest(
        card(
            "### Verdicts",
            *sections(
                [
                    name(each.who),
                    *(
                        verdict_lines(each.verdict, verdict_list.fined_in, most)
                        if each.verdict
                        else ["No verdict"]
                    ),
                ]
                for each in verdict_list.team
            ),
            Divider(),
            small(
                "Closing announces these and carries them out, clears the NPCs and closes open "
                f"forms. Orders and all other secrets stay secret. {plain(verdict_list.remark)}"
            ),
            [Button("Close mission", CloseMission(verdict_list.seen), "primary", IN_PLACE)],
            Menu("Change a verdict…", cards),
            colour=COMPUTER,
        )
        for most in (limits.LINE, 80, 20)
    )


@render.register
def _closed(event: MissionClosed) -> Card:
    return card(
        f"## Mission {event.number} is closed",
        small("It went exactly as planned. The plan has been updated."),
        colour=COMPUTER,
        push=f"Mission {event.number} is closed",
    )


@render.register
def _announced(event: VerdictAnnounced) -> Card:
    return card(
        f"⚖️ {name(event.who)}",
        measures_line(event.sentence, event.fined_in, event.clearance),
        quote(event.sentence.remarks),
        colour=colour(event.who),
    )
