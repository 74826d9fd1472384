"""Helping and hindering a roll with Perversity while its window is open."""

from msgspec.structs import replace

from rules.base.action import PlayerAction
from rules.base.replies import Form, Offer, Option, PickField, Receipt, Refusal, Reply
from rules.kernel import cast
from rules.kernel.turn import Turn
from rules.xp import perversity
from rules.xp.state import Attempt, Bid, OpenRoll, Troubleshooter
from rules.xp.window import amend, open_roll, side_of, side_options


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
