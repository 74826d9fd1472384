"""Cancelling challenges and pledges that can no longer go on, at no cost, and telling why."""

from rules.base.values import Who
from rules.kernel import kit
from rules.kernel.events import PlayerEvent
from rules.kernel.turn import Turn
from rules.system214.state import Challenge, Citizen, Pledge, Trial


class ChallengeVoid(PlayerEvent, frozen=True):
    who: Who
    because: Who


class PledgeDropped(PlayerEvent, frozen=True):
    pledge: Pledge
    roller: Who


def still_that_clone(turn: Turn, who: Who) -> Citizen | None:
    """That very clone, even if it has fallen. None once the next clone has arrived."""
    citizen = turn.play.characters.get(who.id)
    return citizen if isinstance(citizen, Citizen) and citizen.who.clone == who.clone else None


def spoiled_by(turn: Turn, challenge: Challenge, trial: Trial | None = None) -> Who | None:
    """Its roller or target, if fallen or gone. Once a round has rolled, a fall is ignored."""
    together = trial is not None and len(trial.challenges) > 1 and challenge.dice is not None
    for who in filter(None, (challenge.who, challenge.target)):
        citizen = turn.play.characters.get(who.id)
        if citizen is None or citizen.left or not (together or turn.same_clone(who, Citizen)):
            return who
    return None


def void(turn: Turn, challenge: Challenge, because: Who) -> None:
    citizen = still_that_clone(turn, challenge.who)
    if citizen and challenge.dice:
        evidence = (*citizen.evidence, *filter(None, [challenge.evidence]))
        turn.change(citizen, tapped=challenge.tapped_before, evidence=evidence)
    if roller := turn.play.characters.get(challenge.who.id):
        turn.change(roller, gear=kit.added(roller.gear, challenge.used_up))
        # The GM's card for a group says as much of an NPC.
        if roller.seat or challenge.used_up or not challenge.group:
            turn.prompt(roller, ChallengeVoid(challenge.who, because))


def drop_pledge(turn: Turn, pledge: Pledge, roller: Who) -> None:
    if payer := turn.play.characters.get(pledge.who.id):
        turn.prompt(payer, PledgeDropped(pledge, roller))
