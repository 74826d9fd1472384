"""Concealing, planting and stealing: the GM's decision, and what the player hears of it."""

from functools import singledispatch

from bot.cards.card import Button, Card, card, fullest, render
from bot.cards.text import colour, name, plain, quote, small
from bot.cards.things.handling import GEAR_BUTTON, gear_list
from rules.things.sleights import AnswerSleight, Sleight, SleightAnswered

_ENDINGS = {
    "worked": "You told them: It works.",
    "failed": "You told them: It fails. Nothing moved.",
    "empty": "You told them that there was nothing to take.",
    "void": "It could no longer happen. Nothing moved.",
}


def _deed(sleight: Sleight) -> str:
    target = name(sleight.target) if sleight.target else ""
    return {
        "conceal": "tries to conceal:",
        "plant": f"tries to plant on {target}:",
        "steal": f"tries to steal from {target}:",
        "use": "secretly uses:",
    }[sleight.trick]


@singledispatch
def roll_lines(roll: object) -> list[str]:
    """A system that rolls for sleights registers how that is shown."""
    raise NotImplementedError(type(roll).__name__)


@render.register
def _sleight(sleight: Sleight) -> Card:
    buttons = [
        Button("It works", AnswerSleight(sleight.ref, works=True), "good"),
        Button("It fails", AnswerSleight(sleight.ref, works=False), "bad"),
    ]
    blind = ""
    if sleight.blind and sleight.ending != "worked":
        blind = "Whatever they hide: " + ("one of these." if sleight.lots else "nothing, just now.")
    return fullest(
        card(
            f"{name(sleight.who)} {_deed(sleight)}",
            blind,
            gear_list(sleight.lots, most),
            quote(sleight.intent),
            *(roll_lines(sleight.roll) if sleight.roll else ()),
            small(_ENDINGS.get(sleight.ending, "The table saw nothing. It is up to you.")),
            buttons if sleight.waiting else None,
            colour=colour(sleight.who),
            notify=sleight.waiting,
            push=f"A secret act waits for you: {name(sleight.who)}",
        )
        for most in (300, 60, 0)
    )


@render.register
def _answered(event: SleightAnswered) -> Card:
    thing = f"**{plain(event.thing)}**" if event.thing else "whatever they hide"
    target = name(event.target) if event.target else "someone"
    attempt, result = {
        "conceal": (f"Concealing {thing}", "It is off the roster, and nobody was told."),
        "plant": (f"Planting {thing} on {target}", "They do not know that they carry it."),
        "steal": (f"Stealing {thing} from {target}", "You have it, concealed."),
        "use": (f"Using {thing}", ""),
    }[event.trick]
    outcome = {
        "worked": f"It works. {result}",
        "empty": "You find nothing.",
        "void": "Too late: the thing or the person is gone. It cost you nothing.",
    }.get(event.ending, "It fails.")
    return card(attempt, outcome.strip(), [GEAR_BUTTON], push="The GM has answered")
