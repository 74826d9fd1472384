"""The bidding window: a public roll's announcement, the bids on it, and its dice."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import Action, PlayerAction
from rules.base.replies import (
    Field,
    Form,
    Offer,
    Option,
    PickField,
    Receipt,
    Refusal,
    Reply,
    TextField,
    options,
)
from rules.base.values import Who, Words
from rules.kernel import cast
from rules.kernel.events import PlayerEvent
from rules.kernel.turn import Turn
from rules.reading.names import within
from rules.xp import perversity, results, roll_events, skills
from rules.xp.roll_events import RollCard
from rules.xp.state import Accusation, Attempt, Bid, Kind, OpenRoll, Troubleshooter

_CLOSED = "That roll is over, so nothing was changed or spent."
_GREATEST_MODIFIER = 40
_SECONDS_TO_ANSWER = 20


class AttemptVoid(PlayerEvent, frozen=True):
    who: Who
    because: Who


def require_room(turn: Turn, roller: Troubleshooter) -> None:
    rolls = [r.attempts[0] for r in turn.open_items(OpenRoll).values()]
    charges = [a.attempt for a in turn.open_items(Accusation).values()]
    if sum(a.who.id == roller.id for a in rolls + charges) >= limits.OPEN_PER_CHARACTER:
        raise Refusal(
            f"{roller} has {limits.OPEN_PER_CHARACTER} rolls or charges waiting already. "
            "Let one finish first."
        )


def begin(turn: Turn, kind: Kind, attempts: Sequence[Attempt], stakes: Words | None = None) -> str:
    ref, seconds = turn.new_ref(), turn.settings.wait("window")
    if seconds == 0:
        results.conclude(turn, ref, kind, attempts, stakes)
    else:
        turn.hold_open(ref, OpenRoll(kind, tuple(attempts), turn.timer(seconds), stakes))
        show(turn, ref)
    return ref


def open_roll(turn: Turn, ref: str) -> OpenRoll:
    return turn.open_item(ref, OpenRoll, _CLOSED)


def _card(turn: Turn, ref: str) -> RollCard:
    roll = open_roll(turn, ref)
    sides = tuple(map(roll_events.side, roll.attempts))
    can_bid = turn.settings.perversity == "allowed"
    closes_at = turn.wall_time(roll.public_timer)
    seconds = roll.public_timer.seconds
    return RollCard(
        ref, roll.kind, "bidding", sides, roll.stakes, closes_at, can_bid, seconds=seconds
    )


def show(turn: Turn, ref: str) -> None:
    turn.announce(_card(turn, ref), ref)


def awaited_by(turn: Turn, ref: str) -> list[str]:
    return [who.id for who in _card(turn, ref).awaited]


def expire(turn: Turn, ref: str) -> None:
    roll = open_roll(turn, ref)
    turn.close(ref)
    results.conclude(turn, ref, roll.kind, roll.attempts, roll.stakes)


def _cancel(turn: Turn, ref: str, roll: OpenRoll) -> None:
    turn.close(ref)
    perversity.refund(turn, roll.attempts)
    turn.announce(
        RollCard(ref, roll.kind, "cancelled", tuple(map(roll_events.side, roll.attempts))), ref
    )


def call_off(turn: Turn, ref: str) -> None:
    _cancel(turn, ref, open_roll(turn, ref))


def spoiled_by(turn: Turn, attempt: Attempt) -> Who | None:
    """The roller or target who has died, fallen or left since this was declared."""
    roller = turn.same_clone(attempt.who, Troubleshooter)
    if attempt.hazard is None and (roller is None or roller.unable):
        return attempt.who
    if attempt.strike and not roll_events.still_there(turn, attempt.strike):
        return attempt.strike.target
    return None


def tell_void(turn: Turn, attempt: Attempt, because: Who) -> None:
    roller = turn.play.characters.get(attempt.who.id)
    if roller or attempt.hazard is not None:
        turn.prompt(roller, AttemptVoid(attempt.who, because))


def drop_spoiled(turn: Turn) -> None:
    for ref, roll in turn.open_items(OpenRoll).items():
        spoiled = [(a, because) for a in roll.attempts if (because := spoiled_by(turn, a))]
        if not spoiled:
            continue
        sound = tuple(a for a in roll.attempts if not spoiled_by(turn, a))
        if roll.kind in ("call", "group") and sound:
            for attempt, because in spoiled if roll.kind == "group" else ():
                tell_void(turn, attempt, because)
            perversity.refund(turn, [attempt for attempt, _ in spoiled])
            turn.hold_open(ref, replace(roll, attempts=sound))
            show(turn, ref)
        else:
            _cancel(turn, ref, roll)
            tell_void(turn, roll.attempts[0], spoiled[0][1])


def side_of(roll: OpenRoll, on: str) -> Attempt:
    for attempt in roll.attempts:
        if on in ("", attempt.who.id):
            return attempt
    raise Refusal("That character is no longer part of this roll. Nothing was spent.")


def side_options(roll: OpenRoll) -> tuple[Option, ...]:
    return cast.choices(attempt.who for attempt in roll.attempts)


def amend(turn: Turn, ref: str, new: Attempt) -> None:
    roll = open_roll(turn, ref)
    attempts = tuple(new if a.who.id == new.who.id else a for a in roll.attempts)
    turn.hold_open(ref, replace(roll, attempts=attempts))


class SetModifier(Action, frozen=True):
    """The die waits while the form is open. The card does not say so, as the table is not told."""

    system = "xp"
    ref: str
    modifier: int | None = None
    on: str = ""

    def apply(self, turn: Turn) -> Reply:
        roll = open_roll(turn, self.ref)
        if self.modifier is None:
            longer = turn.timer(_SECONDS_TO_ANSWER)
            if longer.due > roll.timer.due:
                waiting = replace(roll, timer=longer, announced=roll.public_timer)
                turn.hold_open(self.ref, waiting)
            return self._form(roll)
        within(self.modifier, -_GREATEST_MODIFIER, _GREATEST_MODIFIER, "A modifier")
        turn.hold_open(self.ref, replace(roll, timer=roll.public_timer, announced=None))
        for attempt in [side_of(roll, self.on)] if self.on else roll.attempts:
            amend(turn, self.ref, replace(attempt, modifier=self.modifier))
        return Receipt(
            f"Modifier {self.modifier:+}. The table is not told.",
            (Offer("Roll now", RollNow(self.ref)),),
        )

    def _form(self, roll: OpenRoll) -> Form:
        hint = f"Such as 3 or -5. The die waits up to {_SECONDS_TO_ANSWER} seconds for you."
        fields: list[Field] = [
            TextField("modifier", "Added to the threshold", 3, required=True, hint=hint)
        ]
        if len(roll.attempts) > 1:
            fields.append(
                PickField(
                    "on", "For whom?", side_options(roll), required=False, hint="Empty: everyone"
                )
            )
        return Form("Modifier", self, tuple(fields))


class RollNow(Action, frozen=True):
    system = "xp"
    ref: str

    def apply(self, turn: Turn) -> None:
        expire(turn, self.ref)


class CancelRoll(Action, frozen=True):
    system = "xp"
    ref: str

    def apply(self, turn: Turn) -> None:
        call_off(turn, self.ref)


class AnswerContest(PlayerAction, frozen=True):
    """The other side of an opposed check chooses its own skill. The die waits for that, once."""

    system = "xp"
    ref: str
    skill: str = ""

    def apply(self, turn: Turn) -> Reply:
        roll = open_roll(turn, self.ref)
        attempt = roll.attempts[-1]
        if roll.kind != "contest" or not cast.controls(turn, attempt.who.id):
            raise Refusal(f"Only {attempt.who}, or the GM, chooses how to answer this.")
        defender = cast.find(turn, attempt.who.id, Troubleshooter)
        usable = [s for s in skills.rollable(defender) if not skills.is_treasonous(s, defender)]
        if not self.skill:
            longer = turn.timer(_SECONDS_TO_ANSWER)
            if not roll.extended and longer.due > roll.public_timer.due:
                turn.hold_open(self.ref, replace(roll, timer=longer, announced=None, extended=True))
                show(turn, self.ref)
            return Form("Answer with", self, (PickField("skill", "Skill", options(*usable)),))
        skill = skills.find_skill(self.skill, defender)
        if skill not in usable:
            raise Refusal(f"{skill} is a secret, so it cannot answer a public contest.")
        if skill != attempt.skill:
            amend(turn, self.ref, replace(attempt, skill=skill))
            show(turn, self.ref)
        return Receipt(f"{defender} answers with {skill}.")


def bid_options(turn: Turn) -> tuple[Option, ...]:
    amounts = range(1, turn.pack.house.bid_limit + 1)
    return (
        *(Option(f"Help +{points}", str(points)) for points in amounts),
        *(Option(f"Hinder -{points}", str(-points)) for points in amounts),
        Option("Withdraw my bid", "0"),
    )


def bidders(turn: Turn, actor: str) -> list[Troubleshooter]:
    """Who might be paying. A GM with no character of their own bids for those they play."""
    if turn.is_gm and not actor and not cast.own(turn, Troubleshooter):
        if played := cast.played_by_gm(turn, Troubleshooter):
            return played
        raise Refusal("The GM has no Perversity. Use a modifier instead.")
    return [cast.playing(turn, actor, Troubleshooter)]


class PlaceBid(PlayerAction, frozen=True):
    """Sets the bid, and does not add to it, so a double tap costs nothing twice."""

    system = "xp"
    ref: str
    points: int | None = None
    on: str = ""
    actor: str = ""

    def apply(self, turn: Turn) -> Reply:
        roll = open_roll(turn, self.ref)
        payers = bidders(turn, self.actor)
        if self.points is None or len(payers) > 1:
            return self._form(turn, roll, payers)
        payer, attempt = payers[0], side_of(roll, self.on)
        mine = [bid for bid in attempt.bids if bid.who.id == payer.id]
        old = next((bid for bid in mine if not bid.upfront), None)
        spent = sum(bid.points for bid in mine if bid.upfront)
        perversity.give_back(turn, payer.id, old.points if old else 0)
        perversity.charge(turn, payer, abs(self.points), on=attempt.who.id, already=spent)
        bids = [bid for bid in attempt.bids if bid is not old]
        bids += [Bid(payer.who, self.points)] if self.points else []
        amend(turn, self.ref, replace(attempt, bids=tuple(bids)))
        return self._receipt(turn, payer, attempt, self.points, spent)

    def _receipt(
        self, turn: Turn, payer: Troubleshooter, attempt: Attempt, points: int, spent: int
    ) -> Receipt:
        if not points:
            return Receipt(f"Bid withdrawn.{perversity.balance_line(turn, payer)}")
        sign, verb = (1, "Helping") if points > 0 else (-1, "Hindering")
        sizes = [n for n in range(1, turn.pack.house.bid_limit - spent + 1) if n != abs(points)]
        offers = [
            Offer(f"{sign * n:+}", replace(self, points=sign * n), in_place=True) for n in sizes
        ]
        return Receipt(
            f"{verb} {attempt.who} by {abs(points)}.{perversity.balance_line(turn, payer)}",
            (*offers, Offer("Withdraw", replace(self, points=0), in_place=True)),
        )

    def _form(self, turn: Turn, roll: OpenRoll, payers: list[Troubleshooter]) -> Form:
        fields = []
        if len(payers) > 1:
            fields.append(PickField("actor", "Who pays?", cast.choices(payers)))
        if len(roll.attempts) > 1 and not self.on:
            fields.append(PickField("on", "On whose roll?", side_options(roll)))
        if self.points is None:
            fields.append(PickField("points", "Perversity", bid_options(turn)))
        return Form("Bid", self, tuple(fields))
