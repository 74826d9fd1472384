"""Rolling up Troubleshooters, and making NPCs."""

from collections import Counter

from rules import cast, limits
from rules.character import Character
from rules.dice import Dice, deal, pick, pick_weighted
from rules.gear import Item
from rules.names import choose, whole_number
from rules.pack.meaning import named_armour, named_weapon
from rules.table.npcs import CreateNpc
from rules.turn import Turn
from rules.xp.skills import SKILL_OF, SKILLS, SPECIALTIES
from rules.xp.state import Specialty, Troubleshooter

_LOWEST_POWER = 8
_LOWEST_SKILL = 4
_STARTING_ACCESS = 1
_BOUGHT_SPECIALTIES = 3
_SECRET_SKILLS = 3
_FREE_SPECIALTY = "Energy Weapons"


def roll_power(dice: Dice) -> int:
    return max(_LOWEST_POWER, dice.roll(20))


def roll_skill(dice: Dice) -> int:
    return max(_LOWEST_SKILL, (dice.roll(20) + 1) // 2)


def roll_specialties(dice: Dice, free: list[str]) -> dict[str, Specialty]:
    """Each bought specialty is paid for by a weakness under the same skill."""
    specialties = {name: Specialty(SKILL_OF[name], "common") for name in free}
    for skill in deal(dice, SKILLS, _BOUGHT_SPECIALTIES):
        unused = [name for name in SPECIALTIES[skill] if name not in specialties]
        strength, weakness = deal(dice, unused, 2)
        specialties[strength] = Specialty(skill, "common")
        specialties[weakness] = Specialty(skill, "weak")
    return specialties


def create(turn: Turn, blank: Character, previous: Character | None) -> Character:
    dice, pack = turn.dice, turn.pack
    power = roll_power(dice)
    skills = {skill: roll_skill(dice) for skill in SKILLS}
    weights = {name: group.weight for name, group in pack.service_groups.items()}
    group = pick_weighted(dice, weights)
    spy = pack.service_groups[group].spy
    if spy:
        covers = {name: w for name, w in weights.items() if not pack.service_groups[name].spy}
        group = pick_weighted(dice, covers)
    free = [name for name in (_FREE_SPECIALTY, pack.service_groups[group].specialty) if name]
    weapon = _weapon_item(turn, pack.house.weapon)
    kept = previous.perversity if isinstance(previous, Troubleshooter) else pack.house.perversity
    return Troubleshooter(
        **{**blank.common_fields(), "gear": (weapon,)},
        power=power,
        base_power=power,
        access=_STARTING_ACCESS,
        base_access=_STARTING_ACCESS,
        skills=skills,
        specialties=roll_specialties(dice, free),
        secret_skills={
            name: dice.roll(20) for name in deal(dice, pack.lists.secret_skills, _SECRET_SKILLS)
        },
        service_group=group,
        spy=spy,
        society=pick(dice, list(pack.societies)),
        mutation=pick(dice, list(pack.mutations)),
        duty=_free_duty(turn, blank),
        credits=pack.house.credits,
        perversity=kept,
        wielding=weapon.name,
    )


def _free_duty(turn: Turn, newcomer: Character) -> str:
    held = Counter(c.duty for c in cast.team(turn, Troubleshooter) if c.id != newcomer.id)
    duties = turn.pack.lists.duties
    fewest = min(held[duty] for duty in duties)
    return pick(turn.dice, [duty for duty in duties if held[duty] == fewest])


def _weapon_item(turn: Turn, typed: str) -> Item:
    name, weapon = named_weapon(turn.pack, typed)
    return Item(name, weapon=weapon)


def create_npc(turn: Turn, blank: Character, order: CreateNpc) -> Character:
    house, prepared = turn.pack.house, order.prepared(turn)
    power = order.figure(turn, "power", house.npc_power)
    access = order.figure(turn, "access", house.npc_access)
    usual_rank = order.figure(turn, "skills", house.npc_skills)
    ranks = {**prepared.ranks, **_parse_ranks(order.ranks)}
    gear = [_weapon_item(turn, order.weapon or prepared.weapon or house.weapon)]
    if typed := order.armour or prepared.armour:
        name, armour = named_armour(turn.pack, typed)
        gear.append(Item(name, armour=armour))
    return Troubleshooter(
        **{**blank.common_fields(), "gear": tuple(gear)},
        power=power,
        base_power=power,
        access=access,
        base_access=access,
        skills={skill: ranks.get(skill, usual_rank) for skill in SKILLS},
        specialties={
            name: Specialty(SKILL_OF[name], "plain", rank)
            for name, rank in ranks.items()
            if name in SKILL_OF
        },
        wielding=gear[0].name,
    )


def _parse_ranks(typed: str) -> dict[str, int]:
    """Read `Violence 12, Sneaking 15`."""
    ranks = {}
    for part in filter(str.strip, typed[: limits.LINE].split(",")):
        name, _, number = " ".join(part.replace("=", " ").replace(":", " ").split()).rpartition(" ")
        skill = choose(name or number, [*SKILLS, *SKILL_OF], "skill")
        ranks[skill] = whole_number(number, 0, limits.RANK, f"The rank after {skill}")
    return ranks
