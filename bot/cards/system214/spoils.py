"""What comes of a 214 challenge: bennies, evidence and the GM's rulings."""

from bot.cards.card import GREY, IN_PLACE, Button, Card, card, render
from bot.cards.text import colour, commas, name, plain, quote, small
from rules.system214.aftermath import RewardHeld, RulingAsked
from rules.system214.rulings import (
    CHOICES,
    GiveRuling,
    NextRuling,
    PointLost,
    Reprimanded,
    ShowRuling,
)
from rules.system214.spoils import BennyPlayed, RewardReported, TakeBenny, TakeEvidence, UseBenny

_QUESTIONS = {
    "reprimand": "{who} used {cards}, and is open to a reprimand.",
    "attack": "{by} has hit {who}. What does it cost?",
    "accusation": "The charge by {by} against {who} sticks. What does it cost?",
    "fall": "{who} is left with no Power. Do they fall?",
}


@render.register
def _reward(reward: RewardHeld) -> Card:
    ref, holder = reward.ref, reward.holder.id if reward.holder else ""
    whose = (
        f"for {name(reward.holder)}"
        if reward.holder
        else f"for you, as {name(reward.roller)} failed"
    )
    if reward.evidence:
        heading = (
            f"🔎 **Evidence** {whose}: {name(reward.roller)} used **{plain(reward.evidence)}**."
        )
    elif reward.chip:
        heading = f"🎟️ **Benny: {reward.chip}** {whose}"
    else:
        evidence = f"evidence of a card that {name(reward.roller)} used"
        heading = f"🎟️ **The spoils** {whose}: a benny, or {evidence}."
    if reward.chip:
        keep = Button("Benny: add it to my pool", UseBenny(ref, holder, holder), "good", IN_PLACE)
        give = Button("Benny: give or wound…", UseBenny(ref, holder), origin=IN_PLACE)
        buttons = [keep, give] if holder else [give]
    else:
        buttons = [
            Button("Benny", TakeBenny(ref, holder), "primary", IN_PLACE),
            Button("Evidence", TakeEvidence(ref, holder), "primary", IN_PLACE),
        ]
    return card(
        heading,
        small(plain(reward.settled) or "It lapses when the scene ends."),
        None if reward.settled else buttons,
        notify=reward.waiting,
        push="The spoils of a challenge are yours",
        colour=colour(reward.holder) if reward.holder else GREY,
    )


@render.register
def _reward_reported(event: RewardReported) -> Card:
    took = (
        f"a benny: {event.chip}"
        if event.chip
        else f"evidence against {name(event.roller)}: {plain(event.evidence)}"
    )
    return card(f"{name(event.holder)} took {took}.", colour=colour(event.holder), notify=False)


@render.register
def _benny_played(event: BennyPlayed) -> Card:
    holder = name(event.holder) if event.holder else "The GM"
    change = f"**{'-' if event.taken else '+'}{event.chip}**"
    if event.lost is not None:
        change = f"**-{event.lost} {event.chip.pool.title()}** (a chip of {event.chip.points})"
    return card(
        f"🎟️ {holder} plays a benny: {change} for {name(event.target)}, "
        f"who now has {event.balance}.",
        quote(event.narration),
        colour=colour(event.target),
    )


def _question(asked: RulingAsked) -> str:
    return "⚖️ " + _QUESTIONS[asked.question].format(
        who=name(asked.who), by=name(asked.by) if asked.by else "", cards=commas(asked.cards)
    )


@render.register
def _next_ruling(step: NextRuling) -> Card:
    asked = step.asked
    buttons = [
        Button(label, GiveRuling(asked.ref, choice, step.group), origin=IN_PLACE)
        for choice, label in CHOICES[asked.question].items()
    ]
    skip = Button("Skip", ShowRuling(step.group, asked.ref), origin=IN_PLACE)
    return card(
        _question(asked),
        small(f"{step.left} left." if step.left > 1 else "The last one."),
        [*buttons, skip if step.left > 1 else None],
        colour=colour(asked.who),
    )


@render.register
def _ruling(asked: RulingAsked) -> Card:
    choices = CHOICES[asked.question]
    buttons = [Button(label, GiveRuling(asked.ref, choice)) for choice, label in choices.items()]
    ruled = (
        f"You ruled: {choices[asked.choice]}."
        if asked.choice
        else "That clone is gone." * asked.lapsed
    )
    return card(
        _question(asked),
        small(ruled) or buttons,
        notify=asked.waiting,
        colour=colour(asked.who),
        push=f"A ruling on {name(asked.who)} waits for you",
    )


@render.register
def _reprimanded(event: Reprimanded) -> Card:
    return card(
        f"📋 {name(event.who)} is **reprimanded**{' and loses 1 Access' if event.fined else ''}.",
        small("They know what they did."),
        colour=colour(event.who),
    )


@render.register
def _point_lost(event: PointLost) -> Card:
    return card(
        f"{name(event.who)} loses {event.points} {plain(event.pool)}, and now has {event.balance}."
        if event.points
        else f"{name(event.who)} has no {plain(event.pool)} to lose.",
        colour=colour(event.who),
    )
