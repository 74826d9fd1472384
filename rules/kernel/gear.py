"""What a character carries, and the codes for weapons and armour."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules.base.replies import Refusal
from rules.base.values import Count, Value, Who, Words
from rules.reading.codes import Code, split_code
from rules.reading.names import choose, quoted

DamageType = Literal["energy", "impact", "bio"]
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)


class Weapon(Value, frozen=True):
    code: Code
    type: DamageType = "energy"
    specialty: str = "Violence"
    area: bool = False
    """Whether one roll hits several targets."""

    def __str__(self) -> str:
        return f"{self.code} {self.type}{' area' if self.area else ''}"


class Armour(Value, frozen=True):
    rating: Count
    type: DamageType | None = None
    """None when it counts against every type."""

    def __str__(self) -> str:
        return f"{(self.type or ' ')[0].upper()}{self.rating}".strip()


class Item(Value, frozen=True):
    """Some identical things. The table may know the name and count of those not concealed."""

    name: str
    truth: Words | None = None
    weapon: Weapon | None = None
    armour: Armour | None = None
    count: Annotated[int, Meta(ge=1, le=10**6)] = 1
    concealed: bool = False
    consumable: bool | None = None
    """Whether using one uses it up. None leaves that to the pack's catalogue."""


class Planted(Value, frozen=True):
    """Something that its carrier does not know of."""

    item: Item
    by: Who


def _unbracketed(typed: str) -> str:
    return " ".join(re.sub("[(),]", " ", typed).split())


def parse_weapon(typed: str) -> Weapon:
    """Read `S3K`, `S3K impact` or `S3K (impact)`, any of them with `area` after it."""
    if area := re.fullmatch(r"(?i)(.+) area", _unbracketed(typed)):
        return replace(parse_weapon(area[1]), area=True)
    code, rest = split_code(_unbracketed(typed), "harm")
    return Weapon(code, choose(rest, DAMAGE_TYPES, "damage type")) if rest else Weapon(code)


def parse_armour(typed: str) -> Armour:
    """Read `E1`, `I3`, `B2`, `2 impact`, or a bare `2` for armour against everything."""
    match = re.fullmatch(r"([eib]?)\s*([0-9])|([0-9])\s+([a-z]+)", _unbracketed(typed).lower())
    if not match:
        raise Refusal(
            f"{quoted(typed)} is not an armour code. Write E1, I3 or B2 for energy, impact or "
            "bio, or one digit for armour against everything."
        )
    kind = match[1] or match[4]
    rating = int(match[2] or match[3])
    return Armour(rating, choose(kind, DAMAGE_TYPES, "damage type") if kind else None)


def armour_against(gear: tuple[Item, ...], damage: DamageType) -> int:
    """Armour does not stack: the best piece that counts is used.

    A concealed piece is not being worn. If it counted, a public result would give it away.
    """
    worn = [item.armour for item in gear if item.armour and not item.concealed]
    return max((armour.rating for armour in worn if armour.type in (None, damage)), default=0)
