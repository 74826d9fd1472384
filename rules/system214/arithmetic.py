"""The numbers of the 214 System. Nothing here knows about a game."""

from rules.system214.state import Pool

TARGET = 7
HELP_COST: dict[Pool, int] = {"power": 1, "access": 2}
OWN_COST: dict[Pool, int] = {"power": 2, "access": 1}


def steps_short(total: int, cards: int) -> int:
    """Each card moves the total by up to 1 towards 7, after the roll."""
    return max(0, abs(total - TARGET) - cards)


def chances(cards: int) -> dict[int, int]:
    """For each number of steps short, how many of the 36 rolls end there."""
    gaps = [steps_short(first + second, cards) for first in range(1, 7) for second in range(1, 7)]
    return {gap: gaps.count(gap) for gap in sorted(set(gaps))}
