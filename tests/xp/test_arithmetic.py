"""The rules' sums against independent enumeration: each oracle counts where the code calculates."""

from collections import Counter
from itertools import product

import pytest

from rules.base.values import Who
from rules.reading.codes import Code, parse_code
from rules.xp import checks
from rules.xp.checks import Result
from rules.xp.generation import roll_power, roll_skill
from rules.xp.ladder import step_dealt
from rules.xp.state import Attempt, Bid, Strike
from tests.dice import ScriptedDice

FACES = range(1, 21)


def result(rank, die, tension=None, name="a", strike=None, **attempt):
    return Result(
        Attempt(Who(name, name), "Violence", strike=strike, **attempt), rank, die, tension
    )


def test_checks_and_witnesses_for_every_die_threshold_and_tension():
    for threshold, tension in product(range(-5, 31), range(21)):
        winning, watched = list(FACES)[: max(0, threshold)], list(FACES)[:tension]
        for die in FACES:
            check = result(threshold, die, tension)
            assert check.success == (die in winning)
            assert check.witnessed == (die in watched)
            assert die + check.margin == threshold


def test_perversity_and_the_modifier_move_the_threshold_but_not_what_is_seen():
    bids = (Bid(Who("b", "b"), 3), Bid(Who("c", "c"), -5))
    check = result(10, 9, tension=8, bids=bids, modifier=1)
    assert (check.threshold, check.success, check.margin, check.witnessed) == (9, True, 0, False)


def test_with_no_scene_nothing_is_checked():
    assert result(10, 1).witnessed is None


def test_an_overruled_result_shows_a_die_that_could_have_given_it():
    for threshold, die in product(range(1, 20), FACES):
        rolled = result(threshold, die, tension=10)
        flipped = checks.ruled(rolled, success=not rolled.success)
        honest = result(threshold, flipped.shown_die)
        assert flipped.shown_die in FACES
        assert (honest.success, honest.margin) == (not rolled.success, flipped.margin)
        assert flipped.margin == (0 if flipped.success else -1)
        assert flipped.witnessed == rolled.witnessed


def every_face(roll):
    dice = ScriptedDice()
    dice.d20(*FACES)
    return Counter(roll(dice) for _ in FACES)


def test_power_is_8_in_8_cases_of_20():
    assert every_face(roll_power) == {8: 8, **dict.fromkeys(range(9, 21), 1)}


def test_a_skill_is_half_a_d20_rounded_up_and_at_least_4():
    assert every_face(roll_skill) == {4: 8, **dict.fromkeys(range(5, 11), 2)}


def walk_the_ladder(minimum, boost, maximum, margin, armour, errata):
    step = minimum - armour if errata else minimum
    while margin >= boost and step < maximum:
        step, margin = step + 1, margin - boost
    for _ in range(0 if errata else armour):
        step -= 1
    return max(0, step)


@pytest.mark.parametrize("errata", [False, True])
@pytest.mark.parametrize(("track", "letters"), [("harm", "OSWMDKV"), ("treason", "OPCMBTE")])
def test_every_code_margin_and_armour(track, letters, errata):
    for low, high, boost in product(range(7), range(7), range(1, 11)):
        if low <= high:
            code = parse_code(f"{letters[low]}{boost}{letters[high]}", track)
            for margin, armour in product(range(31), range(8)):
                expected = walk_the_ladder(low, boost, high, margin, armour, errata)
                assert step_dealt(code, margin, armour, errata=errata) == expected


def test_the_two_armour_orders_differ_as_documented():
    w3k = parse_code("W3K", "harm")
    assert (step_dealt(w3k, 12, 1), step_dealt(w3k, 12, 1, errata=True)) == (4, 5)


@pytest.mark.parametrize(("first", "second"), [(10, 10), (14, 6), (1, 25), (0, 0), (-3, 12)])
def test_opposed_checks_over_all_400_pairs(first, second):
    for a, b in product(FACES, FACES):
        room_a = len(range(a, first + 1))
        room_b = len(range(b, second + 1))
        expected = None if room_a == room_b else "a" if room_a > room_b else "b"
        won = checks.winner([result(first, a, name="a"), result(second, b, name="b")])
        assert (won and won.attempt.who.id) == expected


def shot(by, at, die):
    return result(
        10, die, name=by, strike=Strike(Who(at, at), "gun", Code("harm", 2, 3, 5), "energy")
    )


def test_in_sequence_a_higher_margin_stops_a_lower_and_a_stopped_shot_stops_nobody():
    assert checks.stopped_in_sequence(
        [shot("a", "b", 1), shot("b", "c", 5), shot("c", "a", 9)]
    ) == {"b"}


def test_equal_margins_are_simultaneous_even_in_sequence():
    assert checks.stopped_in_sequence([shot("a", "b", 3), shot("b", "a", 3)]) == set()


def test_a_wound_stops_an_attack_but_only_down_stops_anything_else():
    running = result(10, 10, name="b")
    assert checks.stopped_in_sequence([shot("a", "b", 9), running]) == set()
    assert checks.stopped_in_sequence([shot("a", "b", 4), running]) == {"b"}
