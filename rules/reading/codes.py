"""Codes such as `W3K` and `E1`, for weapons, charges and armour."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules.base.replies import Refusal
from rules.base.values import Count, Value
from rules.reading.names import choose, quoted

Track = Literal["harm", "treason"]
Step = Annotated[int, Meta(ge=0, le=6)]

STEPS: dict[Track, tuple[str, ...]] = {
    "harm": ("Okay", "Snafued", "Wounded", "Maimed", "Down", "Killed", "Vaporized"),
    "treason": (
        "Okay",
        "Probation",
        "Censure",
        "Medication",
        "Brainscrub",
        "Termination",
        "Erasure",
    ),
}

_CODE = re.compile(r"([A-Za-z])\s*(-?[0-9]{1,3})\s*([A-Za-z])\b\s*(.*)")
_EXAMPLES: dict[Track, str] = {"harm": "W3K", "treason": "M3T"}
DamageType = Literal["energy", "impact", "bio"]
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)


class Code(Value, frozen=True):
    """A minimum, a Boost and a maximum, written like `W3K`."""

    track: Track
    minimum: Step
    boost: Annotated[int, Meta(ge=1, le=999)]
    maximum: Step

    def __str__(self) -> str:
        steps = STEPS[self.track]
        return f"{steps[self.minimum][0]}{self.boost}{steps[self.maximum][0]}"


def looks_like_code(typed: str) -> bool:
    return _CODE.fullmatch(typed.strip()) is not None


def split_code(typed: str, track: Track) -> tuple[Code, str]:
    """A code, and whatever was typed after it."""
    steps = STEPS[track]
    letters = [step[0] for step in steps]
    match = _CODE.fullmatch(typed.strip())
    if not match or not {match[1].upper(), match[3].upper()} <= set(letters):
        raise Refusal(
            f"{quoted(typed)} is not a code. Write minimum, Boost and maximum, such as "
            f"{_EXAMPLES[track]}, with the letters {' '.join(letters)}."
        )
    minimum, maximum = letters.index(match[1].upper()), letters.index(match[3].upper())
    if int(match[2]) < 1:
        raise Refusal(f"The Boost in {quoted(typed)} must be at least 1.")
    if minimum > maximum:
        raise Refusal(
            f"In {quoted(typed)} the minimum ({steps[minimum]}) is worse than the maximum "
            f"({steps[maximum]}). The minimum comes first, as in {_EXAMPLES[track]}."
        )
    return Code(track, minimum, int(match[2]), maximum), match[4]


def parse_code(typed: str, track: Track) -> Code:
    code, rest = split_code(typed, track)
    if rest:
        raise Refusal(f"Nothing may follow the code in {quoted(typed)}.")
    return code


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
