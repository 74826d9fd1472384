"""The 214 System's sums, against independent enumeration."""

from itertools import product

from rules.system214.arithmetic import chances, steps_short


def test_214_successes_in_36_rolls():
    def reachable(total, cards):
        return {total + sum(moves) for moves in product((-1, 0, 1), repeat=cards)}

    for cards, wins in enumerate((6, 16, 24, 30)):
        totals = [a + b for a, b in product(range(1, 7), repeat=2)]
        assert sum(7 in reachable(total, cards) for total in totals) == wins == chances(cards)[0]
        for total in totals:
            assert steps_short(total, cards) == min(abs(end - 7) for end in reachable(total, cards))
