"""The questions that a challenge leaves for the GM: reprimands, what a hit costs, and falling."""

from typing import Literal

from msgspec.structs import replace

from rules.base.action import Action
from rules.base.replies import Refusal
from rules.base.values import Ref, Who
from rules.characters import clones
from rules.characters.awards import adjust
from rules.kernel.events import GmEvent, Mark, TableEvent
from rules.kernel.turn import Turn
from rules.system214.state import Citizen

Question = Literal["reprimand", "attack", "accusation", "fall"]
Choice = Literal["nothing", "reprimand", "power", "access", "clone"]
CHOICES: dict[Question, dict[Choice, str]] = {
    "reprimand": {"reprimand": "Reprimand", "access": "Reprimand, -1 Access", "nothing": "Waive"},
    "fall": {"clone": "They fall", "nothing": "They stand"},
    "attack": {
        "nothing": "Nothing more",
        "power": "-1 Power",
        "access": "-1 Access",
        "clone": "A clone",
    },
}
CHOICES["accusation"] = CHOICES["attack"]


class RulingAsked(GmEvent, frozen=True):
    ref: Ref
    question: Question
    who: Who
    by: Who | None = None
    cards: tuple[str, ...] = ()
    choice: Choice | None = None
    lapsed: bool = False

    @property
    def waiting(self) -> bool:
        """A reprimand is optional, so it never counts as unanswered."""
        return not (self.choice or self.lapsed) and self.question != "reprimand"

    def overtaken(self, turn: Turn) -> GmEvent | None:
        if self.choice or self.lapsed or turn.same_clone(self.who, Citizen):
            return None
        return replace(self, lapsed=True)


class Reprimanded(TableEvent, frozen=True):
    """It never names the card."""

    who: Who
    fined: bool


class PointLost(TableEvent, frozen=True):
    who: Who
    pool: str
    balance: int
    points: int = 1


def ask(
    turn: Turn, question: Question, who: Who, by: Who | None = None, cards: tuple[str, ...] = ()
) -> None:
    ref = turn.new_ref()
    turn.report(RulingAsked(ref, question, who, by, cards), ref)


class GiveRuling(Action, frozen=True):
    system = "214"
    ref: str
    choice: Choice

    def apply(self, turn: Turn) -> None:
        asked = turn.recall_report(self.ref, RulingAsked)
        if asked.choice or self.choice not in CHOICES[asked.question]:
            raise Refusal("You have ruled on that already.")
        turn.report(replace(asked, choice=self.choice), self.ref)
        turn.did("a ruling on", asked.who)
        if asked.question == "reprimand":
            waived = self.choice == "nothing"
            turn.file(Mark("waived" if waived else "reprimand", asked.who, ", ".join(asked.cards)))
        if self.choice == "nothing":
            return
        citizen = turn.same_clone(asked.who, Citizen)
        if citizen is None:
            raise Refusal(f"{asked.who} is gone, and nothing passes to the next clone. Let it go.")
        if self.choice == "clone":
            clones.kill(
                turn, citizen, "Termination" if asked.question == "accusation" else "Fallen"
            )
        elif asked.question == "reprimand":
            change, _ = adjust(turn, citizen, "access", -(self.choice == "access"))
            turn.announce_about(citizen, Reprimanded(citizen.who, fined=bool(change)))
        else:
            change, balance = adjust(turn, citizen, self.choice, -1)
            lost = PointLost(citizen.who, self.choice.title(), balance, -change)
            turn.announce_about(citizen, lost)
            if self.choice == "power" and balance == 0:
                ask(turn, "fall", citizen.who, asked.by)
