"""Exact chances, by trying every face of the die."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from rules.base import limits
from rules.base.replies import Refusal, Reply
from rules.base.values import Who
from rules.kernel import cast
from rules.kernel.turn import Turn
from rules.reading.codes import Track
from rules.reading.names import within
from rules.scenes.conflict import Odds
from rules.xp import accusations, attacks, results, rolling, skills
from rules.xp.checks import SIDES, Result
from rules.xp.state import Attempt, Troubleshooter


class XpOdds(Reply, frozen=True):
    """Every figure is a number of faces out of 20."""

    who: Who
    what: str
    threshold: int
    success: int
    tension: int | None
    witnessed: int
    success_unseen: int
    track: Track | None
    steps: Mapping[int, int]


def odds(turn: Turn, order: Odds) -> Reply:
    if not order.who:
        raise Refusal("Say whose chances you want, with the who option.")
    roller = cast.find(turn, order.who, Troubleshooter)
    modifier = within(order.modifier, -limits.RANK, limits.RANK, "A modifier")
    attempt = replace(_attempt(turn, roller, order), modifier=modifier)
    faces: list[Result] = [results.result_for(turn, attempt, die) for die in range(1, SIDES + 1)]
    return XpOdds(
        roller.who,
        rolling.described(attempt),
        faces[0].threshold,
        success=sum(face.success for face in faces),
        tension=faces[0].tension,
        witnessed=sum(bool(face.witnessed) for face in faces),
        success_unseen=sum(face.success and not face.witnessed for face in faces),
        track=attempt.strike.code.track if attempt.strike else None,
        steps=dict(sorted(Counter(f.step for f in faces if f.step is not None).items())),
    )


def _attempt(turn: Turn, roller: Troubleshooter, order: Odds) -> Attempt:
    if order.target:
        target = cast.target(turn, order.target, roller, Troubleshooter)
        if order.charge:
            return accusations.charged(turn, roller, target, order.charge)
        return attacks.aimed(turn, roller, target, order.weapon)
    if order.weapon or order.charge or not order.skill:
        raise Refusal("Name a skill for a check, or a target for an attack or an accusation.")
    return rolling.attempt_by(roller, skills.find_skill(order.skill, roller))
