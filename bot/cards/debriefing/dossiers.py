"""Dossiers and the declassification."""

from functools import partial

from msgspec.structs import replace

from bot.cards.card import (
    CARD_CHARACTERS,
    COMPUTER,
    IN_PLACE,
    Button,
    Card,
    Divider,
    File,
    Menu,
    card,
    fits,
    fullest,
    render,
    sections,
)
from bot.cards.debriefing import marks
from bot.cards.debriefing.report import report_file
from bot.cards.debriefing.verdict_lines import bid_totals, verdict_lines
from bot.cards.pencil.jottings import jot_button, jotting_lines, list_button
from bot.cards.text import colour, dotted, name, names, plain, said, small, when
from rules.base import limits
from rules.debriefing.closing import CloseMission
from rules.debriefing.dossiers import Debrief, Debriefing, Declassified, Declassify, Dossier, Record
from rules.debriefing.verdicts import ShowVerdict
from rules.kernel.events import Mark


def mark_line(mark: Mark, most: int = 300, *, named: bool = False) -> str:
    who = f"{plain(mark.who)}: " if named and mark.who else ""
    words = f"“{said(mark.words, most)}”" if mark.words else ""
    return (
        f"- {who}{dotted(f'**{marks.TITLES[mark.kind]}**', plain(marks.particulars(mark)), words)}"
    )


def _record(record: Record, detail: int) -> list[str]:
    secrets = [plain(secret) for secret in record.secrets.values()]
    grudges = ", ".join(f"{plain(g.against.name)} {g.points}" for g in record.grudges[: detail * 4])
    return [
        name(record.who),
        dotted(*secrets[:2]),
        small(dotted(*secrets[2:]) if detail > 1 else ""),
        small(marks.tally(record.counts) if detail else ""),
        small(f"Points spent against: {grudges}" if grudges else ""),
    ]


@render.register
def _debriefing(debriefing: Debriefing) -> Card:
    dossiers = [Button(str(r.who), Debrief(r.who.id), origin=IN_PLACE) for r in debriefing.records]
    return fullest(
        card(
            "### Debriefing",
            *sections(_record(record, detail) for record in debriefing.records),
            Divider() if debriefing.jottings.count else None,
            *jotting_lines(debriefing.jottings, 50 * detail, placed=True),
            [list_button(debriefing.jottings)],
            Menu("Open a dossier…", dossiers),
            [
                Button("Verdicts", ShowVerdict(), "primary", IN_PLACE),
                Button("Close mission…", CloseMission(), origin=IN_PLACE),
                Button("Declassify", Declassify(), "bad"),
            ],
            small("Closing a mission keeps its secrets. Declassify is for a campaign's end."),
            colour=COMPUTER,
        )
        for detail in (3, 1, 0)
    )


@render.register
def _dossier(dossier: Dossier) -> Card:
    heading = [f"### Dossier: {plain(dossier.who)}", small(marks.tally(dossier.counts))]
    heading += bid_totals(dossier.hindered, dossier.helped)
    if dossier.verdict and not dossier.offset:
        heading += ["**Not yet announced**", *verdict_lines(dossier.verdict, dossier.fined_in, 60)]
    heading += jotting_lines(dossier.jottings, 0 if dossier.offset else 150)
    lines: list[str] = []
    for entry in dossier.entries[: dossier.most]:
        assert isinstance(entry.event, Mark)
        line = f"{mark_line(entry.event, limits.NOTE)} · {when(entry.at)}"
        if not fits([card(*heading, *lines, line)], CARD_CHARACTERS):
            break
        lines.append(line)
    buttons = [Button("All dossiers", Debrief(), origin=IN_PLACE)]
    if dossier.fined_in:
        buttons.append(Button("Verdict card", ShowVerdict(dossier.who.id), origin=IN_PLACE))
    if dossier.offset:
        buttons.append(Button("Newest", Debrief(dossier.who.id), origin=IN_PLACE))
    if len(dossier.entries) > len(lines):
        older = Debrief(dossier.who.id, dossier.offset + len(lines))
        buttons.append(Button("Older", older, origin=IN_PLACE))
    pencil = [jot_button("dossier", dossier.who.id), list_button(dossier.jottings, dossier.who.id)]
    return card(*heading, *lines, pencil, buttons, colour=colour(dossier.who))


@render.register
def _declassified(event: Declassified) -> Card:
    honours = [
        f"🏅 {names(h.winners)}\n{plain(h.title)}\n{small(marks.count_words(h.kind, h.count))}"
        for h in event.honours
    ]
    shown = fullest(
        card(
            "## Declassified",
            *sections(_record(record, detail) for record in event.records),
            "### Awards" if honours else "",
            "\n\n".join(honours),
            Divider(),
            small("Reading the full report is treason."),
            colour=COMPUTER,
            alone=True,
            push="The mission is declassified",
        )
        for detail in (3, 1, 0)
    )
    return replace(shown, files=(File("debriefing.html", b"", partial(report_file, event)),))
