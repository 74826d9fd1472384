"""What the shared table needs from a rule system. Each system's `system` module provides it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from rules.character import Character
    from rules.events import GmEvent, PlayerEvent
    from rules.game import Round
    from rules.gear import Item
    from rules.replies import Form, Offer, Reply
    from rules.table.belongings import Give
    from rules.table.conflict import Accuse, Attack, Call, Odds
    from rules.table.npcs import CreateNpc
    from rules.turn import Turn
    from rules.values import Words


class System(Protocol):
    TITLE: str
    INSTEAD: str
    """What to tell someone who used a command of the other system."""
    HAS_TENSION: bool
    HAS_BIDS: bool
    PUBLIC_POOLS: bool
    SETTINGS: tuple[str, ...]
    POOLS: tuple[str, ...]
    """What `/award` can pay, the default first."""

    def create(self, turn: Turn, blank: Character, previous: Character | None) -> Character:
        """A whole player character, keeping what belongs to the player of `previous`."""

    def create_npc(self, turn: Turn, blank: Character, order: CreateNpc) -> Character: ...

    def sheet(self, turn: Turn, character: Character) -> PlayerEvent:
        """What its player may know."""

    def profile(self, turn: Turn, character: Character) -> GmEvent:
        """Everything."""

    def public_facts(self, character: Character) -> tuple[str, ...]:
        """What the roster says besides name and gear."""

    def secrets(self, character: Character) -> dict[str, str]:
        """What a declassification reveals. The first is who gives them secret orders."""

    def stats(self, character: Character) -> list[str]: ...

    def stat_values(self, turn: Turn, stat: str) -> list[str]: ...

    def set_stat(self, turn: Turn, character: Character, stat: str, value: str) -> str:
        """Change one stat, and say what it now is."""

    def make_item(self, turn: Turn, order: Give, item: Item) -> Item: ...

    def conditions(self) -> list[str]: ...

    def impose(self, turn: Turn, character: Character, condition: str) -> None: ...

    def refresh_clone(self, turn: Turn, character: Character) -> None: ...

    def begin_scene(self, turn: Turn) -> int:
        """Do a new scene's upkeep, and give the ration paid."""

    def begin_mission(self, turn: Turn) -> None: ...

    def moves(self, turn: Turn, character: Character) -> list[Offer]:
        """The buttons with which a character acts."""

    def attack(self, turn: Turn, order: Attack) -> Reply: ...

    def attack_form(self, turn: Turn, character: Character, submit: Attack) -> Form: ...

    def accuse(self, turn: Turn, order: Accuse) -> Reply: ...

    def accuse_form(self, turn: Turn, character: Character, submit: Accuse) -> Form: ...

    def call(self, turn: Turn, order: Call) -> Reply: ...

    def odds(self, turn: Turn, order: Odds) -> Reply: ...

    def skill_names(self, turn: Turn, character: Character | None) -> list[str]:
        """What this character, or anyone, can roll."""

    def secret_check(self, turn: Turn, character: Character, skill: str, why: Words) -> None: ...

    def open_round(self, turn: Turn, round_: Round) -> Round: ...

    def withdraw(self, turn: Turn, character: Character) -> None:
        """Withdraw the public action that this character has sealed, if any."""

    def resolve_round(self, turn: Turn, round_: Round) -> None: ...

    def cancel_round(self, turn: Turn, round_: Round) -> None: ...

    def expire(self, turn: Turn, ref: str) -> None:
        """The deadline of an open item has come."""

    def show(self, turn: Turn, ref: str) -> None:
        """Show the card of an open item again."""

    def waiting_on(self, turn: Turn) -> list[str]:
        """For the GM's screen: each open item, and who holds it up."""

    def tidy(self, turn: Turn) -> None:
        """After any change, close what can no longer go on."""
