"""Helping a teammate's challenge, paying for one's own, and declining to."""

from typing import Literal

from msgspec.structs import replace

from rules.base import limits
from rules.base.action import PlayerAction
from rules.base.replies import Offer, Receipt, Refusal, Reply
from rules.kernel import cast
from rules.kernel.turn import Turn
from rules.scenes import crossings
from rules.system214 import reports, stages
from rules.system214.aftermath import RewardHeld
from rules.system214.arithmetic import HELP_COST, OWN_COST
from rules.system214.state import POOLS, Challenge, Citizen, Pledge, Pool, Reward, Trial

Paying = Literal["help", "pay"]
_SECONDS_AFTER_A_PLEDGE = 20
_COSTS = {"help": HELP_COST, "pay": OWN_COST}


def _in_stage(turn: Turn, ref: str, stage: Paying) -> Trial:
    closed = "That stage has closed, so nothing was spent."
    trial = turn.open_item(ref, Trial, closed)
    if trial.stage != stage:
        raise Refusal(closed)
    return trial


def _speakers(turn: Turn, trial: Trial, actor: str) -> list[Citizen]:
    """The characters that a press acts for. For the GM, every awaited one that they play."""
    if actor or not turn.is_gm:
        # Someone who fell in this very round may still pay for their own roll.
        return [(cast.playing if trial.stage == "pay" else cast.acting)(turn, actor, Citizen)]
    played = {c.id for c in cast.played_by_gm(turn, Citizen)}
    mine = [c for c in stages.awaited(turn, trial) if c.id in played or not c.seat or c.away]
    if not mine:
        raise Refusal(
            "Nobody that you play can pay here. Close the stage, or wait for the players."
        )
    return mine


class Contribute(PlayerAction, frozen=True):
    """With no pool, it lists the ways to pay. With no steps, it pays for the whole gap."""

    system = "214"
    ref: str
    stage: Paying
    pool: Pool | None = None
    steps: int = 0
    challenge: str = ""
    actor: str = ""
    earlier: int = 0
    """How many pledges the payer had made when offered this part, against a double tap."""

    def apply(self, turn: Turn) -> Reply:
        trial = _in_stage(turn, self.ref, self.stage)
        payers = _speakers(turn, trial, self.actor)
        if len(payers) > 1:
            offers = tuple(
                Offer(str(c), replace(self, actor=c.id), in_place=True)
                for c in payers[: limits.OFFERS]
            )
            return Receipt("Who pays?", offers)
        payer = payers[0]
        open_to = self._open_to(turn, trial, payer)
        if len(open_to) > 1:
            whom = [
                Offer(f"{c.who}: {c.short} short", replace(self, challenge=c.ref), in_place=True)
                for c in open_to
            ]
            return Receipt("Help whom?", tuple(whom))
        if self.pool is None:
            text = f"{open_to[0].who} is {open_to[0].short} short. {self._purse(turn, payer)}"
            return Receipt(text, self._ways(turn, open_to[0], payer))
        return self._pledge(turn, trial, open_to[0], payer, self.pool)

    def _open_to(self, turn: Turn, trial: Trial, payer: Citizen) -> list[Challenge]:
        running = [c for c in stages.under_way(trial) if self.challenge in ("", c.ref)]
        if not running:
            raise Refusal("That challenge has been settled, so nothing was spent.")
        if self.stage == "pay":
            if own := [c for c in running if (c.who.id, c.who.clone) == (payer.id, payer.clone)]:
                return own
            raise Refusal("The time for help is over. Only the roller can pay now.")
        if not (payer.present and payer.seat):
            raise Refusal(f"{payer} is not with the team, and cannot help.")
        others = [c for c in running if c.who.id != payer.id and stages.can_be_helped(turn, c)]
        if near := [c for c in others if not crossings.are_apart(turn, payer, c.who)]:
            return near
        if others:
            raise crossings.out_of_reach(turn, others[0].who)
        raise Refusal("You cannot help yourself. If nobody else does, you get the chance to pay.")

    def _purse(self, turn: Turn, payer: Citizen) -> str:
        power, access = (stages.free_points(turn, payer, pool) for pool in POOLS)
        promised = " not yet pledged" if power + access < payer.power + payer.access else ""
        return f"{payer} has {power} Power and {access} Access{promised}."

    def _ways(self, turn: Turn, challenge: Challenge, payer: Citizen) -> tuple[Offer, ...]:
        made = sum(pledge.who.id == payer.id for pledge in challenge.pledges)
        base = replace(self, challenge=challenge.ref, actor=payer.id, earlier=made)
        return tuple(
            Offer(
                f"{self.stage.title()}: {cost * steps} {pool.title()} for {steps}",
                replace(base, pool=pool, steps=steps),
                in_place=True,
            )
            for pool, cost in _COSTS[self.stage].items()
            for steps in range(1, challenge.short + 1)
            if cost * steps <= stages.free_points(turn, payer, pool)
        )

    def _pledge(
        self, turn: Turn, trial: Trial, challenge: Challenge, payer: Citizen, pool: Pool
    ) -> Reply:
        steps = self.steps or challenge.short
        cost = steps * _COSTS[self.stage][pool]
        ways = self._ways(turn, challenge, payer)
        if self.steps and self.earlier != sum(p.who.id == payer.id for p in challenge.pledges):
            raise Refusal("You have made that pledge already. Add to it if you like.", *ways)
        if not 0 < steps <= challenge.short:
            raise Refusal(
                f"It is only {challenge.short} short now, and nobody may overshoot.", *ways
            )
        if cost > stages.free_points(turn, payer, pool):
            raise Refusal(f"That takes {cost} {pool.title()}. {self._purse(turn, payer)}", *ways)
        pledged = replace(
            challenge, pledges=(*challenge.pledges, Pledge(payer.who, pool, steps, cost))
        )
        trial = stages.with_more_time(
            turn, trial, min(_SECONDS_AFTER_A_PLEDGE, trial.timer.seconds)
        )
        turn.hold_open(self.ref, stages.with_challenge(trial, pledged))
        stages.advance(turn, self.ref)
        reward = turn.open_items(Reward).get(challenge.ref)
        if reward and reward.holder == payer.id:
            return RewardHeld(challenge.ref, payer.who, reward.roller, reward.chip)
        return Receipt(
            f"{cost} {pool.title()} pledged. It is charged only if the total reaches 7.",
            self._ways(turn, pledged, payer),
        )


class Decline(PlayerAction, frozen=True):
    """Pass on helping, or give up on paying."""

    system = "214"
    ref: str
    stage: Paying

    def apply(self, turn: Turn) -> Reply:
        trial = _in_stage(turn, self.ref, self.stage)
        awaited = {c.id for c in stages.awaited(turn, trial)}
        passing = [c.id for c in _speakers(turn, trial, "") if c.id in awaited]
        if not passing:
            raise Refusal("This stage is not waiting for you.")
        if self.stage == "pay":
            stages.give_up(turn, self.ref, passing)
            return Receipt("You give up, and pay nothing.")
        turn.hold_open(self.ref, replace(trial, passed=(*trial.passed, *passing)))
        return Receipt("You pass.")


class AskForTime(PlayerAction, frozen=True):
    may_repeat = True
    system = "214"

    ref: str
    stage: Paying

    def apply(self, turn: Turn) -> None:
        trial = _in_stage(turn, self.ref, self.stage)
        if (longer := stages.with_more_time(turn, trial, stages.SECONDS_TO_THINK)) != trial:
            turn.hold_open(self.ref, longer)
            reports.show(turn, self.ref)
