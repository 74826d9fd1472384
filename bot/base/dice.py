"""Sources of die rolls."""

import random
import secrets
from collections import defaultdict

from rules.kernel.dice import Dice


class SystemDice:
    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class SeededDice:
    """For a demo that can be repeated."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)  # noqa: S311 - predictable on purpose

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class Replay:
    """Gives the rules the same rolls when they start again, so no die is ever thrown twice."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._thrown: defaultdict[int, list[int]] = defaultdict(list)
        self._used: defaultdict[int, int] = defaultdict(int)

    def rewind(self) -> None:
        self._used.clear()

    def roll(self, sides: int) -> int:
        thrown = self._thrown[sides]
        if self._used[sides] == len(thrown):
            thrown.append(self._dice.roll(sides))
        self._used[sides] += 1
        return thrown[self._used[sides] - 1]
