"""The steps of harm and of treason, and the one piece of arithmetic that they share."""

from rules.kernel.kit import Item
from rules.reading.codes import Code, DamageType

OKAY, SNAFUED, WOUNDED, MAIMED, DOWN, KILLED, VAPORIZED = range(7)
PROBATION, CENSURE, MEDICATION, BRAINSCRUB, TERMINATION, ERASURE = range(1, 7)


def step_dealt(code: Code, margin: int, armour: int, *, errata: bool = False) -> int:
    """The step that a success deals. The errata take armour off before the maximum applies."""
    boosted = code.minimum + margin // code.boost
    if errata:
        return max(0, min(code.maximum, boosted - armour))
    return max(0, min(code.maximum, boosted) - armour)


def armour_against(gear: tuple[Item, ...], damage: DamageType) -> int:
    """Armour does not stack: the best piece that counts is used.

    A concealed piece is not being worn. If it counted, a public result would give it away.
    """
    worn = [item.armour for item in gear if item.armour and not item.concealed]
    return max((armour.rating for armour in worn if armour.type in (None, damage)), default=0)
