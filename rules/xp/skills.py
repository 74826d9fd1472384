"""Skills and specialties, and the rank that a character has in each."""

from rules.reading.spelling import Skills, choose_spelt
from rules.xp.state import ACCESS, POWER, SKILL_OF, SKILLS, SPECIALTIES, Specialty, Troubleshooter

AS_WRITTEN = Skills(
    {str(skill): names for skill, names in SPECIALTIES.items()},
    also_written={
        "Bot Ops": "Bot Ops & Maintenance, Bot Operations, Bot Operation & Maintenance",
        "Vehicle Ops": (
            "Vehicle Ops & Maintenance, Vehicle Operations, Vehicle Operation & Maintenance"
        ),
        "Weapon & Armor Maintenance": "Weapons & Armor Maintenance, Weapon Maintenance",
        "Electronic Engineering": "Electronics Engineering, Electrical Engineering",
        "Management": "Mgmt",
    },
    in_other_games=["Stealth"],
)
_BONUS = {"common": 4, "narrow": 6, "plain": 0}
_WEAKNESS = 1
_BEFORE_THE_SKILLS = 6
_OFTEN_ROLLED = (
    "Bootlicking", "Con Games", "High Alert", "Sneaking", "Agility", "Hacking", "Medical",
)  # fmt: skip


def named_specialties(character: Troubleshooter) -> dict[str, Specialty]:
    """Those on the player's sheet. A plain one only holds a rank that the GM set."""
    return {name: s for name, s in character.specialties.items() if s.kind != "plain"}


def rollable(character: Troubleshooter | None) -> list[str]:
    """Everything that can be rolled, the likeliest first.

    The order follows from the names on their sheet and never from a rank, which may be hidden.
    """
    named = named_specialties(character) if character else {}
    good = [name for name, specialty in named.items() if specialty.kind != "weak"]
    secret = character.secret_skills if character else ()
    likely = [*good[:_BEFORE_THE_SKILLS], *SKILLS, ACCESS, *good, *secret, *_OFTEN_ROLLED, *named]
    return list(dict.fromkeys([*likely, *SKILL_OF]))


def find_skill(typed: str, character: Troubleshooter | None) -> str:
    return choose_spelt(typed, [*rollable(character), POWER], "skill")


def is_treasonous(skill: str, character: Troubleshooter) -> bool:
    return skill == POWER or skill in character.secret_skills


def rank(character: Troubleshooter, name: str) -> int:
    if name == POWER:
        return character.power
    if name == ACCESS:
        return character.access
    if name in character.secret_skills:
        return character.secret_skills[name]
    if specialty := character.specialties.get(name):
        if specialty.rank is not None:
            return specialty.rank
        if specialty.kind == "weak":
            return _WEAKNESS
        return character.skills[specialty.skill] + _BONUS[specialty.kind]
    parent = SKILL_OF.get(name, name)
    # A skill that the GM took away during its bidding window is worth nothing.
    return next((value for skill, value in character.skills.items() if skill == parent), 0)
