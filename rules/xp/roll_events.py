"""An XP roll as the table is shown it, and as the GM is."""

from typing import Literal

from msgspec.structs import replace

from rules.base.values import Moment, Ref, Value, Who, Words
from rules.kernel.events import GmEvent
from rules.kernel.remarks import Occasion, Remarked, number_from
from rules.kernel.turn import Turn
from rules.reading.codes import Step, Track
from rules.xp import checks
from rules.xp.checks import Result
from rules.xp.state import Attempt, Kind, Strike, Troubleshooter

Status = Literal["announced", "held", "secret", "hidden", "told", "kept"]


class Side(Value, frozen=True):
    """One side of a roll, as the table knows it."""

    who: Who
    what: str
    intent: Words | None = None
    target: Who | None = None
    track: Track | None = None
    success: bool | None = None
    net: int = 0
    die: int | None = None
    step: Step | None = None
    stopped: bool = False
    others: tuple[tuple[Who, Step | None], ...] = ()
    """Who else is under an area weapon, and what each is dealt."""
    hazard: bool = False

    @property
    def hits(self) -> list[tuple[Who, int | None]]:
        return [(self.target, self.step), *self.others] if self.target else []


class RollCard(Remarked, frozen=True):
    ref: Ref
    kind: Kind
    state: Literal["bidding", "held", "rolled", "cancelled"]
    sides: tuple[Side, ...]
    stakes: Words | None = None
    closes_at: Moment | None = None
    can_bid: bool = False
    winner: Who | None = None
    seconds: int = 0

    @property
    def awaited(self) -> list[Who]:
        """Those whom a call is for, or who must answer a contest. Nobody has to bid."""
        if self.state != "bidding" or self.kind not in ("call", "contest"):
            return []
        return [side.who for side in (self.sides if self.kind == "call" else self.sides[1:])]

    @property
    def occasion(self) -> Occasion | None:
        if self.state != "rolled" or self.kind == "contest" or len(self.sides) != 1:
            return None
        (side,) = self.sides
        seen = (side.who, side.what, side.target, side.intent and side.intent.text, side.net)
        return Occasion("success" if side.success else "failure", number_from(*seen))


class RollReport(GmEvent, frozen=True):
    """A `secret` roll waits for an answer to its player, and is then `told`. An NPC's is `kept`.

    A `hidden` roll is one that nobody else knows of, and that the GM may still announce.
    """

    alarming = True
    brief = True

    ref: Ref
    kind: Kind
    status: Status
    results: tuple[Result, ...]
    stakes: Words | None = None
    in_sequence: bool = False
    told: str = ""
    landed: bool = False
    """Whether a secret attack's harm has been applied."""
    rerolled: bool = False
    chose_secrecy: bool = False
    spared: bool = False
    """Whether a secret attack is known to do no harm."""

    @property
    def waiting(self) -> bool:
        return self.status in ("held", "secret") or self.harm_undecided

    @property
    def is_notable(self) -> bool:
        return any(result.treason for result in self.results)

    @property
    def harm_undecided(self) -> bool:
        unseen = self.status in ("secret", "told", "kept")
        return (
            unseen
            and any(step for _, step in self.results[0].hits)
            and not (self.landed or self.spared)
        )

    def overtaken(self, turn: Turn) -> GmEvent | None:
        if self.status == "secret" and self.results[0].attempt.who.id not in turn.play.characters:
            # Nobody is left to answer. Any harm is still the GM's to decide.
            kept = replace(self, status="kept")
            return kept.overtaken(turn) or kept
        if self.is_draw and not self.rerolled:
            sides = (turn.same_clone(r.attempt.who, Troubleshooter) for r in self.results)
            return None if all(sides) else replace(self, rerolled=True)
        strike = self.results[0].attempt.strike if self.harm_undecided else None
        gone = strike and not still_there(turn, strike)
        return replace(self, spared=True) if gone else None

    @property
    def stopped(self) -> set[str]:
        return checks.stopped_in_sequence(self.results) if self.in_sequence else set()

    @property
    def is_draw(self) -> bool:
        return self.kind == "contest" and checks.winner(self.results) is None


def side(attempt: Attempt) -> Side:
    if strike := attempt.strike:
        shown = Side(attempt.who, strike.means, attempt.intent, strike.target, strike.code.track)
        others = tuple((who, None) for who in strike.others)
        return replace(shown, others=others, hazard=attempt.hazard is not None)
    using = f" with {attempt.item.name}" if attempt.item else ""
    return Side(attempt.who, attempt.skill + using, attempt.intent)


def still_there(turn: Turn, strike: Strike) -> list[Who]:
    return [who for who in strike.targets if turn.same_clone(who, Troubleshooter)]
