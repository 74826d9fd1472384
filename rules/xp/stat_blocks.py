"""Making a Troubleshooter, or an NPC, what its stat block says."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.characters.stat_blocks import equipped_with, plain_item, written_fields
from rules.kernel import kit
from rules.kernel.dice import pick
from rules.kernel.gear import Item
from rules.kernel.kit import Pile
from rules.kernel.turn import Turn
from rules.reading.statlines.draft import MOST_SPECIALTIES
from rules.reading.statlines.model import GearLine, SpecialtyLine, StatBlock
from rules.xp.state import SKILL_OF, SKILLS, Specialty, SpecialtyKind, Troubleshooter


def overwritten(turn: Turn, c: Troubleshooter, block: StatBlock) -> Troubleshooter:
    given = {
        "power": block.power,
        "base_power": block.power,
        "access": block.access,
        "base_access": block.access,
        "credits": block.credits,
        "perversity": block.perversity if c.seat else None,
        "society": block.society or None,
        "mutation": block.mutation or None,
        "duty": block.duty or None,
        "secret_skills": dict(block.secret_skills) or None,
    }
    c = replace(c, **{name: value for name, value in given.items() if value is not None})
    c = replace(c, **written_fields(turn, block, c))
    return _equipped(turn, _trained(_employed(turn, c, block), block), block)


def _is_spy(turn: Turn, block: StatBlock) -> bool:
    group = turn.pack.service_groups.get(block.service_group)
    return bool(group and group.spy)


def _employed(turn: Turn, c: Troubleshooter, block: StatBlock) -> Troubleshooter:
    """The table is told the service group, so a spy has another as a cover."""
    if _is_spy(turn, block):
        covers = [name for name, group in turn.pack.service_groups.items() if not group.spy]
        return replace(c, spy=True, service_group=c.service_group or pick(turn.dice, covers))
    return replace(c, spy=False, service_group=block.service_group) if block.service_group else c


def _trained(c: Troubleshooter, block: StatBlock) -> Troubleshooter:
    """A skill that the block gives has only the specialties that it gives too."""
    rest = block.other_skills
    skills = {s: block.skills.get(s, c.skills[s] if rest is None else rest) for s in SKILLS}
    specialties = {
        name: old
        for name, old in c.specialties.items()
        if not c.seat or (rest is None and old.skill not in block.skills)
    }
    for line in block.specialties:
        skill = next((s for s in SKILLS if s == line.skill), SKILLS[0])
        specialties[line.name] = Specialty(skill, _kind(c, line, skills[skill]), line.rank)
    if len(specialties) > MOST_SPECIALTIES:
        specialties = {line.name: specialties[line.name] for line in block.specialties}
    return replace(c, skills=skills, specialties=specialties)


def _kind(c: Troubleshooter, line: SpecialtyLine, skill_rank: int) -> SpecialtyKind:
    if line.name not in SKILL_OF:
        return "narrow"
    if not c.seat or line.rank == skill_rank:
        return "plain"
    return "common" if line.rank > skill_rank else "weak"


def item_from(turn: Turn, line: GearLine) -> Item:
    return replace(plain_item(turn, line), weapon=line.weapon, armour=line.armour)


def _equipped(turn: Turn, c: Troubleshooter, block: StatBlock) -> Troubleshooter:
    """The block's gear, and the weapon in hand unless it names another."""
    written = [item_from(turn, line) for line in block.gear]
    gear = [item for item in written if item.name != turn.pack.house.unarmed]
    if weapons := [item for item in written if item.weapon and not item.concealed]:
        # Nobody throws a grenade by default while they have a gun.
        usual = min(
            weapons, key=lambda i: bool(i.weapon and i.weapon.specialty == "Thrown Weapons")
        )
        kept = c.gear if any(not item.concealed for item in gear) else _concealed(c)
        return replace(c, gear=equipped_with(kept, gear), wielding=usual.name)
    shown = [item for item in gear if not item.concealed]
    held = kit.find(c.gear, Pile(c.wielding))
    if held and 0 < len(shown) < limits.GEAR and not any(map(held.holds, shown)):
        gear = [*kit.lots_in(c.gear, held), *gear]
    return replace(c, gear=equipped_with(c.gear, gear))


def _concealed(c: Troubleshooter) -> tuple[Item, ...]:
    return tuple(item for item in c.gear if item.concealed)


def public_facts_of(turn: Turn, block: StatBlock) -> tuple[str, ...]:
    group = "" if _is_spy(turn, block) else block.service_group
    return tuple(fact for fact in (group, block.duty) if fact)


def ignored(blocks: Sequence[StatBlock]) -> list[str]:
    unused = any(
        block.workers
        or block.affiliation not in ("", block.society)
        or block.mutation_card not in ("", block.mutation)
        for block in blocks
    )
    return ["Paranoia XP ignores the 214 cards: Mutation, Affiliation and Workers."] * unused
