"""The arithmetic of a check. Nothing here knows about a game."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base.values import Value, Who
from rules.reading.codes import Step
from rules.xp.ladder import BRAINSCRUB, DOWN, SNAFUED, TERMINATION, step_dealt
from rules.xp.state import Attempt

SIDES = 20


class Result(Value, frozen=True):
    """One side of a roll, after the die. Only the GM ever sees one."""

    attempt: Attempt
    rank: int
    die: int
    tension: int | None
    armour: int = 0
    errata: bool = False
    treason: bool = False
    classified: str = ""
    """The mutation's or secret skill's name, if that is what was rolled."""
    drained: int = 0
    overruled: bool = False
    ruled_step: Step | None = None
    other_armours: tuple[int, ...] = ()
    """For each of the strike's `others`."""

    @property
    def threshold(self) -> int:
        return self.rank + self.attempt.net + self.attempt.modifier

    @property
    def rolled_success(self) -> bool:
        return self.die <= self.threshold

    @property
    def success(self) -> bool:
        return self.rolled_success != self.overruled

    @property
    def margin(self) -> int:
        """An overruled roll only just succeeds, or only just fails."""
        if self.overruled:
            return 0 if self.success else -1
        return self.threshold - self.die

    @property
    def shown_die(self) -> int:
        """The die, or after an overruling the face that is nearest to giving the new margin."""
        return max(1, min(SIDES, self.threshold - self.margin))

    @property
    def witnessed(self) -> bool | None:
        """The raw die against the Tension. None when no scene was set."""
        return None if self.tension is None else self.die <= self.tension

    @property
    def step(self) -> int | None:
        """What a successful attack or accusation deals to its first target."""
        return self.step_against(self.armour)

    @property
    def hits(self) -> list[tuple[Who, int | None]]:
        """Each target, with what it is dealt."""
        targets = self.attempt.strike.targets if self.attempt.strike else ()
        steps = map(self.step_against, (self.armour, *self.other_armours))
        return list(zip(targets, steps, strict=False))

    def step_against(self, armour: int) -> int | None:
        strike = self.attempt.strike
        if strike is None or not self.success:
            return None
        if self.ruled_step is not None:
            return self.ruled_step
        return step_dealt(strike.code, self.margin, armour, errata=self.errata)


def ruled(result: Result, *, success: bool) -> Result:
    return replace(result, overruled=success != result.rolled_success)


def winner(results: Sequence[Result]) -> Result | None:
    """Of those who succeed, the best margin. Nobody, if all fail or the best are equal."""
    best = sorted((r for r in results if r.success), key=lambda result: -result.margin)
    if not best or (len(best) > 1 and best[0].margin == best[1].margin):
        return None
    return best[0]


def by_margin(results: Sequence[Result]) -> list[Result]:
    return sorted(results, key=lambda result: -result.margin)


def stopped_in_sequence(results: Sequence[Result]) -> set[str]:
    """Who never acts, because a higher margin hit them first. Equal margins are simultaneous."""
    stopped: set[str] = set()
    for result in by_margin(results):
        if any(
            earlier.margin > result.margin
            and earlier.attempt.who.id not in stopped
            and _stops(earlier, result.attempt)
            for earlier in results
        ):
            stopped.add(result.attempt.who.id)
    return stopped


def _stops(hit: Result, later: Attempt) -> bool:
    strike = hit.attempt.strike
    step = next((step for who, step in hit.hits if who.id == later.who.id), None)
    if strike is None or step is None:
        return False
    same_kind = later.strike is not None and later.strike.code.track == strike.code.track
    if strike.code.track == "harm":
        return step >= (SNAFUED if same_kind else DOWN)
    return step >= (BRAINSCRUB if same_kind else TERMINATION)


def drain_cost(table: Sequence[int], margin: int) -> int:
    """A narrow success costs more than a wide one. The table's last cost covers the rest."""
    return table[min(margin, len(table) - 1)]
