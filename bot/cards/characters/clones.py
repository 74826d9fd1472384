"""Deaths and new clones."""

from bot.cards import text
from bot.cards.card import Button, Card, card, render
from bot.cards.text import colour, crowd, name, plain, quote, small
from rules.base.text import counted
from rules.base.values import Who
from rules.characters.clones import CloneArrived, CloneDecision, Death, EndLine, NextClone

_DEATHS = {
    "Killed": "is **Killed**",
    "Vaporized": "is **Vaporized**",
    "Termination": "reports for **Termination**",
    "Erasure": "is sentenced to **Erasure**",
    "Fallen": "has **fallen**",
}
_PLURALS = {"is": "are", "reports": "report", "has": "have"}


def death_line(whos: tuple[Who, ...], cause: str, most: int | None = None) -> str:
    verb, _, fate = _DEATHS.get(cause, "is dead").partition(" ")
    return f"💀 {crowd(whos, most)} {_PLURALS[verb] if whos[1:] else verb} {fate}."


@render.register
def _death(event: Death) -> Card:
    return card(
        death_line((event.who, *event.others), event.cause),
        quote(event.reason),
        "That was the last of the line." if event.last and not event.npc else "",
        text.remark(event),
        colour=colour(event.who),
    )


@render.register
def _clone_arrived(event: CloneArrived) -> Card:
    return card(
        f"🧬 {name(event.who)} has arrived.",
        text.remark(event),
        colour=colour(event.who),
    )


@render.register
def _clone_decision(event: CloneDecision) -> Card:
    who, erasure = event.who, event.cause == "Erasure"
    label = "Next clone" if event.clones_left else "Grant another clone"
    buttons = [Button(label, NextClone(who.id, who.clone, grant=not event.clones_left), "primary")]
    if erasure or not event.clones_left:
        label = "Confirm Erasure" if erasure else "End the line"
        buttons.append(Button(label, EndLine(who.id, who.clone), "bad"))
    return card(
        f"💀 {name(who)}: {event.cause}. {counted(event.clones_left, 'clone')} left.",
        "It counts as a Termination unless you confirm it." if erasure and event.waiting else "",
        small(plain(event.settled)) or buttons,
        push=f"{name(who)} {'has fallen' if event.cause == 'Fallen' else 'is dead'}: what next?",
        colour=colour(who),
    )
