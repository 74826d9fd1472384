"""What an XP game remembers between actions, and the names of its skills."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from rules.base.values import Count, Ref, Timer, Value, Who, Words
from rules.kernel.character import Character
from rules.kernel.game import OpenItem, Sealed
from rules.kernel.kit import Item
from rules.reading.codes import Code, DamageType, Step
from rules.xp.ladder import DOWN

Skill = Literal["Management", "Stealth", "Violence", "Hardware", "Software", "Wetware"]
SpecialtyKind = Literal["common", "narrow", "weak", "plain"]
Ban = Literal["attack this round", "spend this round", "spend this scene", "accuse this scene"]
Kind = Literal["check", "contest", "call", "round", "group"]
Shift = Annotated[int, Meta(ge=-100, le=100)]

SPECIALTIES: dict[Skill, tuple[str, ...]] = {
    "Management": (
        "Bootlicking",
        "Chutzpah",
        "Con Games",
        "Hygiene",
        "Interrogation",
        "Intimidation",
        "Moxie",
        "Oratory",
    ),
    "Stealth": (
        "Concealment",
        "Disguise",
        "High Alert",
        "Security Systems",
        "Shadowing",
        "Sleight of Hand",
        "Sneaking",
        "Surveillance",
    ),
    "Violence": (
        "Agility",
        "Demolition",
        "Fine Manipulation",
        "Unarmed Combat",
        "Vehicular Combat",
        "Energy Weapons",
        "Field Weapons",
        "Hand Weapons",
        "Projectile Weapons",
        "Thrown Weapons",
    ),
    "Hardware": (
        "Bot Ops",
        "Vehicle Ops",
        "Weapon & Armor Maintenance",
        "Chemical Engineering",
        "Electronic Engineering",
        "Habitat Engineering",
        "Mechanical Engineering",
        "Nuclear Engineering",
    ),
    "Software": (
        "Bot Programming",
        "C-Bay",
        "Data Analysis",
        "Data Search",
        "Financial Systems",
        "Hacking",
        "Operating Systems",
        "Vehicle Programming",
    ),
    "Wetware": (
        "Biosciences",
        "Bioweapons",
        "Cloning",
        "Medical",
        "Outdoor Life",
        "Pharmatherapy",
        "Psychotherapy",
        "Suggestion",
    ),
}
SKILLS = tuple(SPECIALTIES)
SKILL_OF = {name: skill for skill, names in SPECIALTIES.items() for name in names}
POWER, ACCESS = "Power", "Access"
LARGEST_PURSE = 10**9
COMMON = (*SKILLS, ACCESS, *SKILL_OF)


class Specialty(Value, frozen=True):
    skill: Skill
    kind: SpecialtyKind
    rank: Count | None = None
    """The GM's own figure. Without one it follows the skill."""


class Troubleshooter(Character, frozen=True, kw_only=True):
    power: Count
    base_power: Count
    access: Count
    base_access: Count
    skills: Mapping[Skill, Count]
    specialties: Mapping[str, Specialty] = {}
    secret_skills: Mapping[str, Count] = {}
    service_group: str = ""
    spy: bool = False
    society: str = ""
    mutation: str = ""
    duty: str = ""
    credits: Annotated[int, Meta(ge=-LARGEST_PURSE, le=LARGEST_PURSE)] = 0
    """Below 0 they are in debt."""
    perversity: Count = 0
    wielding: str = ""
    harm: Step = 0
    treason: Step = 0
    bans: tuple[Ban, ...] = ()
    hits: Count = 0
    """How often they were hit. A roll or round ends their bans only if this stayed the same."""
    ban_causes: Mapping[Ban, str] = {}
    """The step that last brought each ban."""
    last: "Attempt | None" = None
    """What an NPC last did in a round or with its group, in this scene."""
    employer: str = ""
    """Their real service group, if `service_group` is a cover. An industrial `spy` has none."""

    @property
    def unable(self) -> str | None:
        return "Down" if self.harm == DOWN and not self.dead else super().unable


class Bid(Value, frozen=True):
    """Perversity paid towards one side of a roll: positive helps and negative hinders."""

    who: Who
    points: Shift
    upfront: bool = False
    """The roller's own `spend`, which a later bid adds to."""


class Strike(Value, frozen=True):
    """What makes a roll an attack or an accusation."""

    target: Who
    means: str
    """The weapon's or the listed charge's name."""
    code: Code
    damage: DamageType | None = None
    others: tuple[Who, ...] = ()
    """Who else is under an area weapon."""

    @property
    def targets(self) -> tuple[Who, ...]:
        return (self.target, *self.others)


class Attempt(Value, frozen=True):
    """One side of a roll, before the die."""

    who: Who
    skill: str
    intent: Words | None = None
    strike: Strike | None = None
    bids: tuple[Bid, ...] = ()
    modifier: Shift = 0
    hits: Count = 0
    item: Item | None = None
    """The carried thing that it is made with."""
    hazard: Count | None = None
    """Its rank, if `who` is a hazard and no character."""

    @property
    def net(self) -> int:
        return sum(bid.points for bid in self.bids)


class OpenRoll(OpenItem, frozen=True):
    """A public roll in its bidding window."""

    kind: Kind
    attempts: Annotated[tuple[Attempt, ...], Meta(min_length=1)]
    timer: Timer
    stakes: Words | None = None
    extended: bool = False
    announced: Timer | None = None
    """The deadline on the card, while `timer` waits longer for the GM to type a modifier."""

    @property
    def public_timer(self) -> Timer:
        return self.announced or self.timer


class Accusation(OpenItem, frozen=True):
    """A charge that waits for the GM to allow it."""

    attempt: Attempt


class Declaration(Sealed, frozen=True):
    """What one character has sealed for a round."""

    gm_only_fields: ClassVar = ("secret",)

    hits: Count = 0
    public: Attempt | None = None
    secret: Attempt | None = None
    bids: Mapping[Ref, Shift] = {}
