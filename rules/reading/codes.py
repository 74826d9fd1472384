"""The one piece of arithmetic that XP's harm and treason share, and the codes that feed it."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from rules.base.replies import Refusal
from rules.base.values import Value
from rules.reading.names import quoted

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
OKAY, SNAFUED, WOUNDED, MAIMED, DOWN, KILLED, VAPORIZED = range(7)
PROBATION, CENSURE, MEDICATION, BRAINSCRUB, TERMINATION, ERASURE = range(1, 7)

_CODE = re.compile(r"([A-Za-z])\s*(-?[0-9]{1,3})\s*([A-Za-z])\b\s*(.*)")
_EXAMPLES: dict[Track, str] = {"harm": "W3K", "treason": "M3T"}


class Code(Value, frozen=True):
    """A minimum, a Boost and a maximum, written like `W3K`."""

    track: Track
    minimum: Step
    boost: Annotated[int, Meta(ge=1, le=999)]
    maximum: Step

    def __str__(self) -> str:
        steps = STEPS[self.track]
        return f"{steps[self.minimum][0]}{self.boost}{steps[self.maximum][0]}"


def step_dealt(code: Code, margin: int, armour: int, *, errata: bool = False) -> int:
    """The step that a success deals. The errata take armour off before the maximum applies."""
    boosted = code.minimum + margin // code.boost
    if errata:
        return max(0, min(code.maximum, boosted - armour))
    return max(0, min(code.maximum, boosted) - armour)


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
