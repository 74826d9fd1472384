"""What a stat block means in any system: a name, gear, and the GM's words."""

from collections.abc import Iterable
from typing import Any

from rules.base import limits
from rules.base.values import CLEARANCES, Words
from rules.characters import naming
from rules.kernel import kit
from rules.kernel.character import Character
from rules.kernel.dice import pick
from rules.kernel.kit import Gear, Item
from rules.kernel.turn import Turn
from rules.reading.full_names import split_name
from rules.reading.names import choose, exact
from rules.reading.statlines.model import GearLine, StatBlock


def blank_for(turn: Turn, block: StatBlock, seat: str | None = None, name: str = "") -> Character:
    """A new character for this seat, or else a hidden NPC. `name` replaces the block's."""
    full = split_name(block.name)
    clone = full.clone or 1
    longest = limits.NAME if seat else limits.NPC_NAME
    return Character(
        id=turn.new_ref(),
        name=naming.checked_name(turn, name or full.name, longest=longest),
        sector=full.sector or (pick(turn.dice, turn.pack.lists.sectors) if seat else ""),
        clearance=choose(block.clearance or full.clearance or "Red", CLEARANCES, "clearance"),
        seat=seat,
        clone=clone,
        clones=max(clone, turn.pack.house.clones if seat else 1),
        hidden=seat is None,
    )


def _gm_words(turn: Turn, text: str) -> Words | None:
    """The GM wrote them, even if a player's claim is what brings them into the game."""
    return Words(text, turn.game.gm) if text else None


def plain_item(turn: Turn, line: GearLine) -> Item:
    """Without its codes. `2 grenades` are two of the catalogue's Grenade."""
    singular = exact(line.name.removesuffix("s"), turn.pack.catalogue) if line.count > 1 else None
    truth = _gm_words(turn, line.truth)
    return Item(singular or line.name, truth, count=line.count, concealed=line.concealed)


def equipped_with(old: Gear, written: Iterable[Item]) -> Gear:
    """Open things replace the open ones and concealed the concealed, if there are any of each."""
    new = tuple(written)
    kinds = {item.concealed for item in new}
    return kit.added((item for item in old if item.concealed not in kinds), new)


def written_fields(turn: Turn, block: StatBlock, character: Character) -> dict[str, Any]:
    """The block's tic, background and notes, or else those that the character has."""
    texts = {"tic": block.tic, "background": block.background, "notes": block.notes}
    return {name: _gm_words(turn, text) or getattr(character, name) for name, text in texts.items()}
