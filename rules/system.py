"""What the shared table needs from a rule system. Each system's `system` module provides it.

Shared code learns about a system only from here: it never tests for a system's name, types,
settings or pools. The protocol is the sum of the roles below.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from rules.base.replies import Field, Form, Offer, Reply
    from rules.base.values import Words
    from rules.characters.npcs import CreateNpc
    from rules.kernel.character import Character
    from rules.kernel.events import GmEvent, PlayerEvent
    from rules.kernel.game import Play, Round
    from rules.kernel.gear import Item
    from rules.kernel.turn import Turn
    from rules.reading.statlines.model import GearLine, StatBlock
    from rules.scenes.conflict import Accuse, Attack, Call, Odds
    from rules.things.belongings import Give
    from rules.things.handling import UseItem
    from rules.things.sleights import SleightRoll, Trick


class Identity(Protocol):
    """What the system is called, and which shared features it has."""

    TITLE: str
    """Its name on cards."""
    INSTEAD: str
    """What to tell someone who used a command of the other system."""
    HAS_TENSION: bool
    """Whether a scene has a Tension."""
    SETTINGS: tuple[str, ...]
    """Its own settings, besides the shared ones."""


class CharacterMaking(Protocol):
    """Making characters. A `blank` has only what both systems share: name, seat and clones."""

    def create(self, turn: Turn, blank: Character, previous: Character | None) -> Character:
        """A whole player character, keeping what belongs to the player of `previous`."""

    def create_npc(self, turn: Turn, blank: Character, order: CreateNpc) -> Character:
        """An NPC with the GM's figures, and the usual ones for the rest.

        If `blank` is a whole NPC already, its own figures stand for the usual ones.
        """

    def from_block(
        self, turn: Turn, blank: Character, block: StatBlock, previous: Character | None = None
    ) -> Character:
        """What the block says. The rest is rolled or, for an NPC, the usual.

        If `blank` is a whole character already, it keeps whatever the block leaves out.
        """

    def item_from(self, turn: Turn, line: GearLine) -> Item:
        """The item, with its codes if the system has any."""

    def public_facts_of(self, turn: Turn, block: StatBlock) -> tuple[str, ...]:
        """What the table may know of a character that nobody has claimed yet."""

    def ignored(self, blocks: Sequence[StatBlock]) -> list[str]:
        """For the GM: what these blocks say that the system has no use for."""


class CharacterViews(Protocol):
    """A character as each audience may know it."""

    def sheet(self, turn: Turn, character: Character) -> PlayerEvent:
        """What its player may know."""

    def profile(self, turn: Turn, character: Character) -> GmEvent:
        """Everything, for the GM."""

    def public_facts(self, character: Character) -> tuple[str, ...]:
        """What the roster says besides name and gear."""

    def secrets(self, character: Character) -> dict[str, str]:
        """What a declassification reveals, by label."""

    def patron(self, character: Character) -> str:
        """The society or affiliation that gives it secret orders."""

    def service_group(self, character: Character) -> str:
        """Whom it works for, as far as its own sheet says."""

    def organisations(self, turn: Turn) -> list[str]:
        """Every society and service group in the pack."""


class CharacterEditing(Protocol):
    """The GM's direct changes."""

    POOLS: tuple[str, ...]
    """What `/award` can pay, the default first."""
    PUBLIC_POOLS: bool
    """Whether the table knows what is in them."""
    FINED_IN: str
    """The one of them that a verdict's fine is taken from."""

    def pay(self, turn: Turn, character: Character, pool: str, points: int) -> tuple[int, int]:
        """Add to one of `POOLS`, or take from it. Gives the change made and the new balance."""

    def stats(self, character: Character) -> list[str]:
        """What `/character set` can change, besides the shared stats."""

    def stat_values(self, turn: Turn, stat: str) -> list[str]:
        """Values to suggest for a stat."""

    def set_stat(self, turn: Turn, character: Character, stat: str, value: str) -> str:
        """Change one stat, and say what it now is."""

    def listed_gear(self, turn: Turn) -> list[str]:
        """The names of the items that the pack describes."""

    def make_item(self, turn: Turn, order: Give, item: Item) -> Item:
        """`item` with the codes that the order or its name gives it."""

    def conditions(self) -> list[str]:
        """What `/character harm` can impose or lift."""

    def impose(self, turn: Turn, character: Character, condition: str) -> None:
        """Apply one of `conditions`, with no roll."""

    def terminate(self, turn: Turn, character: Character) -> None:
        """Carry out a sentence of termination on someone who is alive."""


class Upkeep(Protocol):
    """What happens as the story moves on."""

    def refresh_clone(self, turn: Turn, character: Character) -> None:
        """Make a clone that has just arrived as good as new."""

    def erase(self, turn: Turn, character: Character) -> None:
        """The GM has confirmed that a death was an Erasure."""

    def begin_scene(self, turn: Turn) -> int:
        """Do a new scene's upkeep, and give the ration paid."""

    def begin_mission(self, turn: Turn) -> None:
        """Do a new mission's upkeep, when the players first hear of it."""


class Conflicts(Protocol):
    """The commands that both systems have, and that each resolves in its own way."""

    def moves(self, turn: Turn, character: Character) -> list[Offer]:
        """The buttons with which a character acts."""

    def group_moves(self, actor: str) -> list[Offer]:
        """The buttons with which a group of NPCs acts."""

    def npc_offers(self, turn: Turn) -> list[Offer]:
        """The GM's buttons that act for many NPCs at once, or for none."""

    def attack(self, turn: Turn, order: Attack) -> Reply:
        """Make an attack or, during a round, seal it."""

    def attack_form(self, turn: Turn, character: Character, submit: Attack) -> Form:
        """The form that fills in `submit`."""

    def accuse(self, turn: Turn, order: Accuse) -> Reply:
        """Make an accusation or, during a round, seal it."""

    def accuse_form(self, turn: Turn, character: Character, submit: Accuse) -> Form:
        """The form that fills in `submit`. If that has a `quote`, it asks for no words."""

    def call(self, turn: Turn, order: Call) -> Reply:
        """Ask characters for a check or a challenge."""

    def odds(self, turn: Turn, order: Odds) -> Reply:
        """Exact chances, for the GM."""

    def skill_names(self, turn: Turn, character: Character | None) -> list[str]:
        """What this character, or anyone, can roll. Empty if the system has no skills."""

    def secret_check(self, turn: Turn, character: Character, skill: str, why: Words) -> None:
        """Roll for the GM's eyes alone."""


class Things(Protocol):
    """The dice and the money behind `rules.things`."""

    def purse(self, character: Character) -> int | None:
        """Their credits, or None if the system has no money."""

    def charge_purse(self, turn: Turn, character: Character, price: int) -> int:
        """Make them pay, into debt if need be. Gives what they paid, which is 0 with no money."""

    def sleight_fields(self, turn: Turn, character: Character) -> tuple[Field, ...]:
        """What the forms for concealing, planting and stealing ask besides what and whom."""

    def sleight_roll(
        self, turn: Turn, character: Character, trick: Trick, spend: int
    ) -> SleightRoll | None:
        """The secret roll for it, or None if it goes to the GM as a plain request."""

    def refund_sleight(self, turn: Turn, character: Character, roll: SleightRoll) -> None:
        """Give back what was spent on a roll whose sleight can no longer happen."""

    def use_fields(self, turn: Turn, character: Character) -> tuple[Field, ...]:
        """What the form for using a thing asks besides what and how."""

    def use_item(self, turn: Turn, character: Character, item: Item, order: UseItem) -> Reply:
        """Roll with it or, during a round, seal that. The GM is shown its truth."""

    def items_in_use(self, turn: Turn, character: Character) -> list[Item]:
        """What they have declared rolls with that have not landed, once for each roll."""


class Rounds(Protocol):
    """What a round's sealed declarations mean. `rules.table.rounds` opens and closes it."""

    def takes_bids(self, turn: Turn) -> bool:
        """Whether players may seal bids on each other's rolls."""

    def open_round(self, turn: Turn, round_: Round) -> Round:
        """The new round, with whatever the system must remember from its start."""

    def withdraw(self, turn: Turn, character: Character) -> None:
        """Withdraw the public action that this character has sealed, if any."""

    def resolve_round(self, turn: Turn, round_: Round) -> None:
        """Roll what was sealed. The system clears `Play.round` once it is done with it."""

    def cancel_round(self, turn: Turn, round_: Round) -> None:
        """Give back whatever was paid towards it."""


class OpenItems(Protocol):
    """The rolls, charges, challenges and bennies in `Play.open`, which only the system reads."""

    def expire(self, turn: Turn, ref: str) -> None:
        """The deadline of an open item has come."""

    def call_off(self, turn: Turn, ref: str) -> None:
        """End an open item that has a deadline, with no result."""

    def show(self, turn: Turn, ref: str) -> None:
        """Show the card of an open item again."""

    def awaited_by(self, turn: Turn, ref: str) -> list[str]:
        """The characters that an open item with a deadline waits for, as the table knows."""

    def waiting_on(self, turn: Turn) -> list[str]:
        """For the GM's screen: each open item, and who holds it up."""

    def screen_offers(self, turn: Turn) -> list[Offer]:
        """Buttons for the GM's screen, to deal with what is open."""

    def tidy(self, turn: Turn) -> None:
        """After any change, close what can no longer go on."""


class ImportChecks(Protocol):
    """Checking a game that comes from a file."""

    def impossibilities(self, play: Play) -> Iterator[str]:
        """Each thing in it that this system's play could not have produced."""


class System(
    Identity,
    CharacterMaking,
    CharacterViews,
    CharacterEditing,
    Upkeep,
    Conflicts,
    Things,
    Rounds,
    OpenItems,
    ImportChecks,
    Protocol,
):
    """A whole rule system."""
