"""Naming the numbered copies of an NPC."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from rules.kernel import groups
from rules.kernel.character import Character
from rules.kernel.turn import Turn
from rules.reading.lookalikes import look_alike


def _free_numbers(stem: str, others: Sequence[Character]) -> Iterator[int]:
    taken = {groups.number_of(member) for member in groups.members(stem, others)}
    for number in count(1):
        name = groups.numbered(stem, number)
        if number not in taken and not any(look_alike(name, other.name) for other in others):
            yield number


def next_names(turn: Turn, stem: str, how_many: int, *, seen: bool = False) -> list[str]:
    """One that is the first of its kind keeps the bare name.

    Those who are `seen` at once follow on from those whom the table knows, as a gap in the numbers
    would give the hidden ones away. Hidden ones who had those numbers get new ones.
    """
    everyone = list(turn.play.characters.values())
    counted = [c for c in everyone if not (seen and c.hidden)]
    numbers = list(islice(_free_numbers(stem, counted), how_many))
    for member in groups.members(stem, everyone):
        if member.hidden and groups.number_of(member) in numbers:
            free = _free_numbers(stem, list(turn.play.characters.values()))
            turn.change(
                member, name=groups.numbered(stem, next(n for n in free if n not in numbers))
            )
    is_first = not groups.members(stem, counted)
    if how_many == 1 and is_first and not any(look_alike(stem, c.name) for c in counted):
        return [stem]
    return [groups.numbered(stem, number) for number in numbers]
