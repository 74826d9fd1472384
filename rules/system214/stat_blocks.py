"""Making a citizen, or an NPC, what its stat block says."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.characters.stat_blocks import equipped_with, plain_item, written_fields
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.reading.statlines.model import StatBlock
from rules.system214.hands import as_citizen, create, deck
from rules.system214.state import Citizen, Deck, Face


def from_block(
    turn: Turn, blank: Character, block: StatBlock, previous: Character | None = None
) -> Character:
    house = turn.pack.house
    if isinstance(blank, Citizen):
        citizen = blank
    elif blank.seat:
        citizen = as_citizen(create(turn, blank, previous))
    else:
        citizen = Citizen(**blank.common_fields(), power=house.power, access=house.access)
    cards = _cards(turn, block)
    pools = {} if _is_for_xp(block) else {"power": block.power, "access": block.access}
    return replace(
        citizen,
        hand={**citizen.hand, **cards},
        offers={name: offer for name, offer in citizen.offers.items() if name not in cards},
        gear=equipped_with(citizen.gear, (plain_item(turn, line) for line in block.gear)),
        **{pool: points for pool, points in pools.items() if points is not None},
        **written_fields(turn, block, citizen),
    )


def _is_for_xp(block: StatBlock) -> bool:
    """Then its Power and Access are ranks out of 20, and not points to spend."""
    return bool(block.skills or block.specialties) or block.other_skills is not None


def _cards(turn: Turn, block: StatBlock) -> dict[Deck, Face]:
    named: dict[Deck, str] = {
        "mutation": block.mutation_card,
        "affiliation": block.affiliation,
        "workers": block.workers,
    }
    return {
        kind: next(
            (face for face in deck(turn, kind) if face.name == name),
            Face(name, block.facets.get(name, ())),
        )
        for kind, name in named.items()
        if name
    }


def public_facts_of(turn: Turn, block: StatBlock) -> tuple[str, ...]:
    return ()


def ignored(blocks: Sequence[StatBlock]) -> list[str]:
    unused = {
        "skills": any(_is_for_xp(b) or b.secret_skills for b in blocks),
        "the Power and Access that go with skills": any(
            _is_for_xp(b) and (b.power, b.access) != (None, None) for b in blocks
        ),
        "service groups": any(b.service_group for b in blocks),
        "duties": any(b.duty for b in blocks),
        "secret societies": any(b.society not in ("", b.affiliation) for b in blocks),
        "mutant powers": any(b.mutation not in ("", b.mutation_card) for b in blocks),
        "credits": any(b.credits is not None for b in blocks),
        "Perversity": any(b.perversity is not None for b in blocks),
        "weapon and armour codes": any(g.weapon or g.armour for b in blocks for g in b.gear),
    }
    names = [name for name, present in unused.items() if present]
    return [f"The 214 System ignores {', '.join(names)}."] if names else []
