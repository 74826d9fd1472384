"""What the table and the GM are each told of a challenge."""

from typing import Literal

from rules.base.values import Moment, Ref, Value, Who, Words
from rules.kernel.events import GmEvent, TableEvent
from rules.kernel.remarks import Occasion, Remarked, number_from
from rules.kernel.turn import Turn
from rules.scenes.rounds import who_are
from rules.system214 import group_reports
from rules.system214.state import Aim, Challenge, Evidence, Pledge, Stage, Trial


class ChallengeLine(Value, frozen=True):
    """A challenge as the table knows it: how many cards, and never which or why."""

    ref: Ref
    who: Who
    goal: Words | None
    stakes: Words | None
    aim: Aim | None
    target: Who | None
    evidence: Evidence | None
    cards: int
    dice: tuple[int, int] | None
    short: int
    pledges: tuple[Pledge, ...]
    outcome: Literal["success", "failure", "no roll"] | None
    benefits: Who | None
    """Who gets the benny. After a failure it is the GM."""
    unaffordable: bool = False
    using: str = ""
    replaced: bool = False


class TrialCard(Remarked, frozen=True):
    ref: Ref
    stage: Stage | None
    lines: tuple[ChallengeLine, ...]
    closes_at: Moment | None = None
    seconds: int = 0
    awaited: tuple[Who, ...] = ()

    @property
    def occasion(self) -> Occasion | None:
        if self.stage or len(self.lines) != 1:
            return None
        (line,) = self.lines
        if line.outcome not in ("success", "failure"):
            return None
        return Occasion(
            line.outcome, number_from(line.who, line.goal and line.goal.text, line.dice)
        )


class StageOpened(TableEvent, frozen=True):
    """For play by post, where the card itself is far up the channel."""

    stage: Stage
    lines: tuple[ChallengeLine, ...]
    closes_at: Moment | None
    seconds: int = 0
    awaited: tuple[Who, ...] = ()


class ChallengeReport(GmEvent, frozen=True):
    brief = True
    trial: Ref
    challenge: Challenge
    unseen: bool = False

    @property
    def waiting(self) -> bool:
        return self.challenge.dice is None and self.challenge.outcome is None

    @property
    def is_notable(self) -> bool:
        return self.unseen or "mutation" in self.challenge.cards

    @property
    def has_deadline(self) -> bool:
        return True


def finisher(challenge: Challenge) -> Who | None:
    """Whoever's spend made the 7, or the roller if none was needed."""
    if challenge.outcome != "success":
        return None
    return challenge.pledges[-1].who if challenge.pledges else challenge.who


def public_line(c: Challenge) -> ChallengeLine:
    return ChallengeLine(
        c.ref, c.who, c.goal, c.stakes, c.aim, c.target, c.evidence,
        len(c.cards), c.dice, c.short, c.pledges, c.outcome, finisher(c), c.unaffordable,
        c.item.name if c.item and not c.aim else "", c.replaced,
    )  # fmt: skip


def show(turn: Turn, ref: str) -> None:
    trial = turn.open_items(Trial)[ref]
    lines = tuple(map(public_line, trial.challenges))
    closes_at, buried = turn.wall_time(trial.timer), turn.find_buried(ref, TrialCard)
    seconds, awaited = trial.timer.seconds, who_are(turn, turn.system.awaited_by(turn, ref))
    turn.announce(TrialCard(ref, trial.stage, lines, closes_at, seconds, awaited), ref)
    if buried and buried.stage != trial.stage:
        undecided = tuple(line for line in lines if line.outcome is None)
        turn.announce(StageOpened(trial.stage, undecided, closes_at, seconds, awaited))


def report(turn: Turn, ref: str, challenge: Challenge) -> None:
    if challenge.group:
        group_reports.note_challenge(turn, challenge)
    else:
        turn.report(ChallengeReport(ref, challenge), challenge.ref)
