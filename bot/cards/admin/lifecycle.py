"""Cards about the game as a whole."""

from bot.cards.card import AMBER, COMPUTER, Button, Card, card, render
from bot.cards.text import deadline, ids, labelled, names, plain, said, small
from rules.admin.clock import Reminder
from rules.admin.lifecycle import GameEnded, GameOpened, GamePaused, GmWelcomed
from rules.admin.undo import Correction, PrivateCorrection
from rules.seats.handover import AcceptHandover
from rules.seats.handover_offer import HandoverOffered
from rules.seats.joining import Join
from rules.views.help import Help
from rules.views.screen import ShowScreen

_OPENINGS = {
    "started": "Troubleshooters are required. Volunteering is mandatory.",
    "moved": "The game has moved here. It has always been here.",
    "imported": "This game was imported, and is paused. Press Join to claim your character.",
}


@render.register
def _opened(event: GameOpened) -> Card:
    return card(
        f"## {plain(event.system)}",
        f"Your GM is **{said(event.gm)}**. {_OPENINGS[event.how]}",
        [Button("Join", Join(), "good"), Button("How to play", Help())],
        push=f"{plain(event.system)}: a game is open here",
        colour=COMPUTER,
    )


@render.register
def _welcomed(event: GmWelcomed) -> Card:
    return card(
        f"### You are the GM of {plain(event.title)}",
        "Secret stats and results arrive here, and `/inbox` keeps a copy of each. Commands work "
        "here too, out of everyone's sight.",
        [Button("Screen", ShowScreen(), "primary"), Button("What can I do?", Help())],
        colour=COMPUTER,
    )


@render.register
def _ended(event: GameEnded) -> Card:
    by = f"**{said(event.by_manager)}**, a server manager, ended it." if event.by_manager else ""
    return card("### The game has ended", by, small("You enjoyed it."), colour=COMPUTER)


@render.register
def _paused(_: GamePaused) -> Card:
    return card(
        "⏸️ **The game is paused.** Deadlines wait, and so will The Computer.", colour=COMPUTER
    )


@render.register
def _handover(event: HandoverOffered) -> Card:
    old, new = said(event.old), said(event.new)
    if event.accepted:
        return card(f"**{new}** is the GM now, taking over from **{old}**.", colour=COMPUTER)
    if event.closed:
        return card(small(f"The offer of the GM's seat to {new} has closed."), notify=False)
    return card(
        f"**{old}** offers the GM's seat, and all its secrets, to **{new}**.",
        small(deadline("The offer ends", event.until) if event.until else ""),
        [Button("Accept", AcceptHandover(), "primary")],
        push=f"The GM's seat is offered to {new}",
        awaits=[event.new.by],
        colour=COMPUTER,
    )


@render.register
def _reminder(event: Reminder) -> Card:
    what = "The round closes" if event.is_round else "The wait for a roll ends"
    return card(
        f"⏰ {deadline(what, event.closes_at)}",
        labelled("Waiting for", names(event.awaited)),
        push=f"Reminder: {what.lower()} soon",
        awaits=ids(event.awaited),
    )


@render.register
def _correction(event: Correction) -> Card:
    deeds = "; ".join(map(plain, event.deeds))
    return card(
        f"↩️ **Correction.** The GM has undone {deeds}.", small("It never happened."), colour=AMBER
    )


@render.register
def _private_correction(_: PrivateCorrection) -> Card:
    return card(
        "↩️ The GM has undone something that concerned you in private. "
        "`/sheet` shows where you stand.",
        colour=AMBER,
    )
