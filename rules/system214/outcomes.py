"""The end of a challenge: what is charged, who gets the spoils, and what the GM must rule on."""

from typing import Literal

from msgspec.structs import replace

from rules.characters.awards import adjust
from rules.kernel.events import Mark
from rules.kernel.turn import Turn
from rules.system214 import rulings, spoils
from rules.system214.reports import (
    finisher,
    report,
)
from rules.system214.state import (
    Challenge,
    Citizen,
)


def finish(
    turn: Turn, ref: str, challenge: Challenge, outcome: Literal["success", "failure", "no roll"]
) -> Challenge:
    """Pledges are charged only on a success."""
    succeeded = outcome == "success"
    done = replace(challenge, outcome=outcome, pledges=challenge.pledges if succeeded else ())
    report(turn, ref, done)
    if outcome == "no roll":
        return done
    helpers = [pledge for pledge in done.pledges if pledge.who.id != done.who.id]
    for pledge in done.pledges:
        adjust(turn, turn.play.characters[pledge.who.id], pledge.pool, -pledge.cost)
    for pledge in helpers:
        turn.file(
            Mark("helped", pledge.who, pledge.pool.title(), other=done.who, points=pledge.cost)
        )
    cards, last = tuple(done.cards.values()), finisher(done)
    holder = turn.play.characters.get(last.id) if last else None
    by_teammate = holder is not None and holder.id != done.who.id
    spoils.grant(turn, done.ref, holder, done.who, cards if by_teammate else ())
    if cards and (helpers or not succeeded):
        rulings.ask(turn, "reprimand", done.who, cards=cards)
    if done.aim and done.target:
        if done.aim == "attack":
            turn.file(Mark("attacked", done.who, outcome.title(), other=done.target))
        else:
            what = (
                f"Evidence of {done.evidence.card}: {outcome}" if done.evidence else outcome.title()
            )
            turn.file(Mark("accused", done.target, what, done.goal, done.who))
        if succeeded and turn.same_clone(done.target, Citizen):
            rulings.ask(turn, done.aim, done.target, done.who)
    return done
