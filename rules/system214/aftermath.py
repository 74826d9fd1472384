"""What a finished challenge leaves to be decided: a benny to play, and questions for the GM."""

from typing import Literal

from msgspec.structs import replace

from rules.base.values import Ref, Who
from rules.kernel.events import GmEvent, PlayerEvent
from rules.kernel.settings import Chip
from rules.kernel.turn import Turn
from rules.system214.state import Citizen

Question = Literal["reprimand", "attack", "accusation", "fall"]
Choice = Literal["nothing", "reprimand", "power", "access", "clone"]


class RewardHeld(PlayerEvent, frozen=True):
    topic = "their reward"
    ref: Ref
    holder: Who | None
    roller: Who
    chip: Chip | None = None
    evidence: str = ""
    settled: str = ""

    @property
    def waiting(self) -> bool:
        """The GM's own benny is optional, so it never counts as unanswered."""
        return not self.settled and self.holder is not None


class RulingAsked(GmEvent, frozen=True):
    ref: Ref
    question: Question
    who: Who
    by: Who | None = None
    cards: tuple[str, ...] = ()
    choice: Choice | None = None
    lapsed: bool = False

    @property
    def is_open(self) -> bool:
        return not (self.choice or self.lapsed)

    @property
    def waiting(self) -> bool:
        """A reprimand is optional, so it never counts as unanswered."""
        return self.is_open and self.question != "reprimand"

    def overtaken(self, turn: Turn) -> "RulingAsked | None":
        if not self.is_open or turn.same_clone(self.who, Citizen):
            return None
        return replace(self, lapsed=True)
