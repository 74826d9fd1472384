"""Numbered NPCs. `Guard 1` to `Guard 6` are the group `Guard`, by their names alone."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypeVar

from rules.base import limits
from rules.base.values import Who
from rules.kernel.character import C, Character
from rules.reading.names import fold

Named = TypeVar("Named", bound=Character | Who)

_NUMBERED = re.compile(r"(.+?) #?([1-9][0-9]?)")
_RUN = r"#?([1-9][0-9]?)(?:(?: ?[-\u2010-\u2015\u2212] ?| to )#?([1-9][0-9]?))?"
_NAMED_RUN = re.compile(rf"(.+?) {_RUN}", re.IGNORECASE)
_BARE_RUN = re.compile(_RUN, re.IGNORECASE)
_LONGEST_STEM = limits.NPC_NAME - len(" 99")


def split(name: str) -> tuple[str, int | None]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def numbered(stem: str, number: int) -> str:
    return f"{stem[:_LONGEST_STEM].rstrip()} {number}"


def key(stem: str) -> str:
    """The form in which the names of groups are compared."""
    return fold(stem[:_LONGEST_STEM])


def number_of(member: Character | Who) -> int:
    """A `Guard` who was there before the others counts as the first."""
    return split(member.name)[1] or 1


def members(stem: str, among: Iterable[C]) -> list[C]:
    found = [c for c in among if not c.seat and key(split(c.name)[0]) == key(stem)]
    return sorted(found, key=number_of)


def is_a_range(typed: str) -> bool:
    found = _NAMED_RUN.fullmatch(typed.strip())
    return bool(found and found[3])


def with_numbers(typed: str, among: Sequence[C]) -> list[C]:
    """Those whom `Guard 2` or `Guards 1-3` means. A player counts only by a number in the name."""
    found = _NAMED_RUN.fullmatch(" ".join(typed.split()))
    if not found:
        return []
    low, high = sorted((int(found[2]), int(found[3] or found[2])))
    counted = [c for c in among if not c.seat or split(c.name)[1]]
    for stem in (found[1], fold(found[1]).removesuffix("s")):
        if group := [c for c in counted if key(split(c.name)[0]) == key(stem)]:
            # An older game may have both a `Guard` and a `Guard 1`.
            by_number = {number_of(c): c for c in sorted(group, key=lambda c: len(c.name))}
            return [by_number[number] for number in range(low, high + 1) if number in by_number]
    return []


def continued(before: str, part: str) -> str:
    """The `3` of `Guard 1, 3` as `Guard 3`. Any other part of a list is left as it is."""
    earlier = _NAMED_RUN.fullmatch(before.strip())
    return f"{earlier[1]} {part.strip()}" if earlier and _BARE_RUN.fullmatch(part.strip()) else part


def gathered(everyone: Iterable[Named]) -> list[list[Named]]:
    """Each group in its order, where its first member stood. Anyone else is a group of one."""
    found: dict[tuple[str, str], list[Named]] = {}
    for each in everyone:
        stem, number = split(each.name)
        # A `Who` has no seat, but every player has a sector.
        is_player = each.seat if isinstance(each, Character) else each.sector and not number
        found.setdefault((key(stem), each.id if is_player else ""), []).append(each)
    return [sorted(group, key=number_of) for group in found.values()]


def in_sight(group: Sequence[C]) -> list[C]:
    """The members that act in public: the revealed ones or, if none is revealed, all."""
    return [c for c in group if not c.hidden] or list(group)


def runs(numbers: Iterable[int]) -> str:
    """Such as `1-3, 5`."""
    parts = []
    for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        parts.append(f"{first}\N{EN DASH}{rest[-1]}" if rest else str(first))
    return ", ".join(parts)


def title(group: Sequence[Character | Who]) -> str:
    """`cast.find_many` reads it back."""
    if len(group) == 1:
        return str(group[0])
    return f"{split(group[0].name)[0]} {runs(map(number_of, group))}"


def titles(everyone: Iterable[Character | Who]) -> list[str]:
    return [title(group) for group in gathered(everyone)]


def reference(group: Sequence[Character]) -> str:
    """For a button or a form. A name may be too long for one, so it is a member's id, starred."""
    return group[0].id if len(group) == 1 else f"*{group[0].id}"


def label(group: Sequence[Character]) -> str:
    """For a list. `cast` reads it as the group."""
    return str(group[0]) if len(group) == 1 else f"{split(group[0].name)[0]} (all {len(group)})"
