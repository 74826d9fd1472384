"""XP rolls as the table and the roller see them."""

from collections.abc import Iterable, Iterator

from bot.cards import voice
from bot.cards.card import AMBER, COMPUTER, Button, Card, Divider, card, fullest, render, sections
from bot.cards.shortening import Section, ever_fewer
from bot.cards.text import (
    colour,
    commas,
    crowd,
    deadline,
    dotted,
    ids,
    labelled,
    long_quote,
    name,
    plain,
    quote,
    said,
    small,
)
from bot.cards.xp.group_rolls import bundled, each_hit, group_line
from rules.base.values import Who
from rules.reading.codes import STEPS, Track
from rules.xp.accusations import ChargeDismissed
from rules.xp.bidding import PlaceBid
from rules.xp.perversity import BidRefunded
from rules.xp.roll_events import RollCard, Side
from rules.xp.state import Kind
from rules.xp.verdicts import ActionStruck, SecretAnswered
from rules.xp.window import AnswerContest, AttemptVoid, CancelRoll, RollNow, SetModifier

_HEADINGS = {"check": "", "contest": "### Contest", "round": "### The round", "group": ""}


def heading(kind: Kind, sides: Iterable[Side]) -> str:
    if kind == "call":
        return f"### The GM calls for {commas(dict.fromkeys(side.what for side in sides))}"
    return _HEADINGS[kind]


def verdict(success: bool) -> str:
    return "✅ **Success**" if success else "❌ **Failure**"


def contest_verdict(winner: Who | None) -> str:
    return f"🏆 {name(winner)} wins." if winner else "**Nobody wins.**"


def deed(side: Side) -> str:
    if side.target is None:
        return f"{name(side.who)} rolls {plain(side.what)}"
    verb = "attacks" if side.track == "harm" else "accuses"
    targets = crowd(who for who, _ in side.hits)
    if side.hazard:
        return f"💥 {name(side.who)} threatens {targets}"
    return f"{name(side.who)} {verb} {targets}: {plain(side.what)}"


def dealt(track: Track | None, step: int | None) -> str:
    if track is None or step is None:
        return ""
    return f"**{STEPS[track][step]}**" if step else "no effect"


def _outcome(side: Side) -> str:
    if side.stopped:
        return "⛔ Stopped before they could act"
    if side.success is None:
        return ""
    return dotted(
        verdict(side.success),
        each_hit(side.hits) if side.others and side.success else dealt(side.track, side.step),
        f"Perversity {side.net:+}" if side.net else "",
        f"d20: {side.die}" if side.die else "",
    )


def _section(kind: Kind, sides: list[Side], most: int) -> Section:
    side = sides[0]
    if len(sides) > 1:
        return [group_line(sides, most)]
    if kind == "call":
        return [dotted(name(side.who), _outcome(side))]
    return [deed(side), quote(side.intent, most), _outcome(side)]


def _versions(roll: RollCard) -> Iterator[list[Section]]:
    """Versions of the card's text, longest first."""
    alone = [[side] for side in roll.sides]
    bundles = alone if roll.kind == "contest" else bundled(roll.sides, lambda side: side)
    for most in (300, 60, 0):
        whole = [_section(roll.kind, sides, most) for sides in bundles]
        yield [[line for lines in whole for line in lines]] if roll.kind == "call" else whole
    yield from ever_fewer(whole)


def _bidding(roll: RollCard) -> list[str | list[Button]]:
    ref, rows = roll.ref, []
    if roll.can_bid and len(roll.sides) == 1:
        rows += [
            [Button(f"Help +{points}", PlaceBid(ref, points), "good") for points in (1, 3)],
            [Button(f"Hinder -{points}", PlaceBid(ref, -points), "bad") for points in (1, 3)],
        ]
    elif roll.can_bid and len(roll.sides) == 2:
        rows += [
            [
                Button(f"Help {side.who.name}", PlaceBid(ref, 1, side.who.id), "good"),
                Button(f"Hinder {side.who.name}", PlaceBid(ref, -1, side.who.id), "bad"),
            ]
            for side in roll.sides
        ]
    elif roll.can_bid:
        rows.append([Button("Help or hinder…", PlaceBid(ref), "primary")])
    if roll.kind == "contest":
        rows.append([Button("Answer with another skill…", AnswerContest(ref))])
    gm = [
        Button("Roll now", RollNow(ref)),
        Button("Modifier", SetModifier(ref)),
        Button("Cancel", CancelRoll(ref)),
    ]
    return [*rows, small("For the GM"), gm]


def _closing(roll: RollCard) -> str:
    if roll.state == "bidding":
        countdown = deadline("The die falls", roll.closes_at, roll.seconds)
        return small(f"Bids are secret. {countdown}" if roll.can_bid else countdown)
    if roll.state == "held":
        return small("The die has fallen. The GM will announce the result.")
    if roll.state == "cancelled":
        return small("Cancelled. All Perversity has been refunded.")
    if roll.kind == "contest":
        return contest_verdict(roll.winner)
    if len(roll.sides) != 1:
        return "" if roll.sides else "Nobody did anything. The Computer finds that interesting."
    return voice.remark(roll)


def _push(roll: RollCard) -> str:
    """A routine roll has none, and so makes no sound at a live table."""
    if roll.kind == "contest" and roll.awaited:
        return f"{name(roll.sides[0].who)} rolls against {name(roll.awaited[0])}"
    return heading(roll.kind, roll.sides) if roll.awaited else ""


@render.register
def _roll(roll: RollCard) -> Card:
    return fullest(
        card(
            heading(roll.kind, roll.sides),
            labelled("At stake", said(roll.stakes)),
            *sections(version),
            Divider() if len(roll.sides) > 1 else None,
            _closing(roll),
            *(_bidding(roll) if roll.state == "bidding" else ()),
            colour=colour(roll.sides[0].who) if roll.kind in ("check", "contest") else COMPUTER,
            alone=roll.state in ("bidding", "held"),
            push=_push(roll),
            awaits=ids(roll.awaited),
        )
        for version in _versions(roll)
    )


@render.register
def _void(event: AttemptVoid) -> Card:
    cause = "they are" if event.because.id == event.who.id else f"{name(event.because)} is"
    return card(
        f"The action of {name(event.who)} is off, because {cause} dead, Down or gone.",
        small("Nothing was spent."),
        push=f"The action of {name(event.who)} is off",
        colour=AMBER,
    )


@render.register
def _secret_answered(event: SecretAnswered) -> Card:
    intent = f"“{said(event.intent, 80)}”" if event.intent else ""
    return card(
        dotted(f"🤫 **{plain(event.what)}**", intent),
        long_quote(event.answer),
        push="The GM answers your secret roll",
    )


@render.register
def _dismissed(event: ChargeDismissed) -> Card:
    return card(f"Your charge against {name(event.accused)} was dismissed. Nothing was spent.")


@render.register
def _refunded(event: BidRefunded) -> Card:
    return card(
        f"{name(event.on)} made no public roll that round, "
        f"so your {event.points} Perversity is back.",
        notify=False,
    )


@render.register
def _struck(event: ActionStruck) -> Card:
    return card(f"The GM has struck out the action of {name(event.who)} this round.", colour=AMBER)
