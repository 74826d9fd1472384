"""What a 214 game remembers between actions."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta

from rules.base.values import Count, Ref, Timer, Value, Who, Words
from rules.kernel.character import Character
from rules.kernel.game import OpenItem, Sealed
from rules.kernel.kit import Item
from rules.kernel.settings import Chip

Deck = Literal["mutation", "affiliation", "workers"]
DECKS: tuple[Deck, ...] = get_args(Deck)
DECK_NAMES: dict[Deck, str] = {
    "mutation": "Mutation",
    "affiliation": "Secret Affiliation",
    "workers": "Loyal Workers",
}
Pool = Literal["power", "access"]
POOLS: tuple[Pool, ...] = get_args(Pool)
Stage = Literal["window", "help", "pay"]
Aim = Literal["attack", "accusation"]


class Face(Value, frozen=True):
    """One card of a deck."""

    name: str
    facets: tuple[str, ...] = ()


class Evidence(Value, frozen=True):
    ref: Ref
    against: Who
    card: str


class Called(Value, frozen=True):
    """A challenge that the GM has asked for."""

    goal: Words | None = None
    stakes: Words | None = None
    ref: str = ""


class Citizen(Character, frozen=True, kw_only=True):
    power: Count
    access: Count
    hand: Mapping[Deck, Face] = {}
    offers: Mapping[Deck, tuple[Face, ...]] = {}
    """The cards that they may still switch to, until their first challenge."""
    tapped: tuple[Deck, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    called: Called | None = None

    @property
    def standing(self) -> tuple[object, ...]:
        return (*super().standing, self.called)

    def pool(self, pool: Pool) -> int:
        return self.power if pool == "power" else self.access


class Pledge(Value, frozen=True):
    """Points promised to a challenge. They are charged only if it reaches 7."""

    who: Who
    pool: Pool
    steps: Count
    cost: Count


class Challenge(Sealed, frozen=True):
    ref: Ref
    who: Who
    goal: Words | None = None
    cards: Mapping[Deck, str] = {}
    excuse: Words | None = None
    stakes: Words | None = None
    aim: Aim | None = None
    target: Who | None = None
    evidence: Evidence | None = None
    dice: tuple[int, int] | None = None
    gap: Count = 0
    """Steps from 7 after the cards and before any pledge."""
    pledges: tuple[Pledge, ...] = ()
    outcome: Literal["success", "failure", "no roll"] | None = None
    item: Item | None = None
    """The carried thing that it is made with."""
    call: str | None = None
    """The reference of the call that it answers."""
    tapped_before: tuple[Deck, ...] = ()
    """What was tapped until its dice fell, in case it comes to nothing."""
    unaffordable: bool = False
    """It failed because the roller could not pay."""
    used_up: tuple[Item, ...] = ()
    """The consumables spent when the dice fell. They are returned if the challenge is void."""
    replaced: bool = False
    """It failed because the roller's next clone had arrived, and pays for nothing of theirs."""
    group: str = ""
    """The reference of its trial, if the GM has one card for all of that."""

    @property
    def short(self) -> int:
        return self.gap - sum(pledge.steps for pledge in self.pledges)


class Trial(OpenItem, frozen=True):
    """Challenges that go through the stages together: one, or a whole round's."""

    challenges: Annotated[tuple[Challenge, ...], Meta(min_length=1)]
    stage: Stage
    timer: Timer
    passed: tuple[Ref, ...] = ()
    round: str = ""
    """The reference of the round that it plays out, if any."""


class Reward(OpenItem, frozen=True):
    """A benny in hand or, until `chip` is drawn, the choice between one and evidence."""

    holder: Ref | None
    """None for the GM."""
    roller: Who
    cards: tuple[str, ...] = ()
    chip: Chip | None = None
    group: str = ""
    """As its challenge's."""
