"""docs/rules-214.md. Its odds are in test_arithmetic.py, and its gear is in `tests/things/`."""

from collections import Counter

import pytest

from rules.characters.clones import NextClone
from rules.characters.editing import Impose
from rules.characters.npcs import CreateNpc
from rules.characters.sheets import ShowTeam
from rules.missions.play.page_card import PageCard
from rules.missions.play.sending import SendAllOrders
from rules.missions.play.showing import Present
from rules.reading.pack_file.reader import default_pack
from rules.scenes.conflict import Accuse, Attack, Call
from rules.scenes.rounds import CloseRound, OpenRound
from rules.scenes.scenes import SetScene
from rules.system214.calls import CloseStage, NoRoll, SetStakes, Veto
from rules.system214.challenges import MakeChallenge
from rules.system214.hands import ChooseCard
from rules.system214.open_calls import WithdrawCall
from rules.system214.pledges import AskForTime, Contribute, Decline
from rules.system214.reports import TrialCard
from rules.system214.rulings import GiveRuling, Reprimanded, RulingAsked
from rules.system214.spoils import TakeBenny, TakeEvidence, UseBenny
from rules.system214.state import Reward
from tests.direct import ANN, BOB, CY, GWEN
from tests.played import system214


def tries(game, total, cards="none", action=None, caller=ANN):
    """A challenge whose dice come to `total`. Gives the reference of its card."""
    game.dice.d6(total // 2, total - total // 2)
    game.act(caller, action or MakeChallenge("Open the hatch", cards))
    return game.last(TrialCard).ref


def stage(game):
    return game.last(TrialCard).stage


def line(game):
    return game.last(TrialCard).lines[0]


def pools(game, name):
    return game[name].power, game[name].access


def rewards(game):
    return {ref: item for ref, item in game.game.play.open.items() if isinstance(item, Reward)}


def holders(game):
    return [
        game.game.play.characters[reward.holder].name if reward.holder else "GM"
        for reward in rewards(game).values()
    ]


def asked(game):
    return [each.question for each in game.all(RulingAsked) if not each.choice]


def helped_by_bob(game, cards="mutation"):
    """Gives the reference of Bob's spoils."""
    game.act(BOB, Contribute(tries(game, 8 + cards.count(",") + 1, cards), "help", "power"))
    return line(game).ref


# Characters


def test_a_character_has_two_public_pools_six_clones_and_the_first_of_three_private_cards():
    game = system214()
    ann = game["Ann"]
    assert (pools(game, "Ann"), ann.clones) == ((3, 3), 6)
    assert {deck: len(set(faces)) for deck, faces in ann.offers.items()} == {
        "mutation": 3,
        "affiliation": 3,
        "workers": 3,
    }
    assert ann.hand == {deck: faces[0] for deck, faces in ann.offers.items()}
    assert game.act(BOB, ShowTeam()).reply.lines[0].facts == ("Power 3", "Access 3")


def test_a_card_can_be_switched_until_the_first_challenge():
    game = system214()
    game.act(ANN, ChooseCard("mutation", 2))
    assert game["Ann"].hand["mutation"] == game["Ann"].offers["mutation"][2]
    tries(game, 7)
    game.refuses(ANN, ChooseCard("mutation", 1), "settled")


@pytest.mark.parametrize("by", ["clone", "reading", "orders"])
def test_a_new_clone_or_mission_refills_and_untaps(by):
    game = system214()
    game.set("Ann", Power=1, Access=0, tapped="all")
    game.load("# Stairs\n\n> Many steps.\n\n## Orders\n\nAnyone: Count them.\n")
    page = game.last(PageCard)
    assert pools(game, "Ann") == (1, 0)
    if by == "clone":
        game.gm(Impose("Ann", "Fallen"))
        game.gm(NextClone("Ann"))
    elif by == "reading":
        game.gm(Present(page.ref, page.here.key, page.blocks[0].key))
    else:
        game.gm(SendAllOrders(page.ref, page.orders))
    assert (pools(game, "Ann"), game["Ann"].tapped) == ((3, 3), ())


# A challenge


def test_a_card_taps_even_if_it_was_not_needed_and_misses_one_challenge():
    game = system214()
    tries(game, 7, "mutation")
    game.refuses(ANN, MakeChallenge("Again", "mutation"), "Tapped")
    tries(game, 7, "workers")
    assert game["Ann"].tapped == ("workers",)


@pytest.mark.parametrize(
    ("payer", "in_stage", "pool", "left"),
    [
        (BOB, "help", "power", (2, 3)),
        (BOB, "help", "access", (3, 1)),
        (ANN, "pay", "power", (1, 3)),
        (ANN, "pay", "access", (3, 2)),
    ],
)
def test_what_a_step_costs_and_that_whoever_makes_the_7_gets_the_benny(payer, in_stage, pool, left):
    game = system214()
    ref = tries(game, 8)
    if in_stage == "pay":
        game.refuses(ANN, Contribute(ref, "pay", pool), "closed")
        game.gm(CloseStage(ref, "help"))
    game.act(payer, Contribute(ref, in_stage, pool))
    assert (line(game).outcome, pools(game, payer.name)) == ("success", left)
    assert holders(game) == [payer.name]


def test_in_the_window_the_gm_sets_stakes_vetoes_and_rolls_at_once():
    game = system214(window=10)
    ref = tries(game, 7, "mutation, workers")
    game.gm(SetStakes(ref))
    game.wait(30)
    game.gm(SetStakes(ref, "A boot"))
    game.gm(Veto(ref, "mutation"))
    game.gm(CloseStage(ref, "window"))
    assert (line(game).stakes.text, line(game).outcome) == ("A boot", "success")
    assert game["Ann"].tapped == ("workers",)


def test_no_roll_earns_and_untaps_nothing():
    game = system214(window=10)
    game.set("Ann", tapped="workers")
    game.gm(NoRoll(tries(game, 7, "mutation")))
    assert (holders(game), game["Ann"].tapped) == ([], ("workers",))


def test_helpers_combine_in_order_and_nobody_overshoots():
    game = system214()
    ref = tries(game, 10)
    game.refuses(ANN, Decline(ref, "help"), "not waiting for you")
    game.act(BOB, Contribute(ref, "help", "power", 2))
    game.refuses(CY, Contribute(ref, "help", "power", 2), "overshoot")
    game.act(CY, Contribute(ref, "help", "power"))
    assert (pools(game, "Bob"), pools(game, "Cy"), holders(game)) == ((1, 3), (2, 3), ["Cy"])


def test_pledged_points_cannot_be_pledged_elsewhere_and_a_failure_charges_none():
    game = system214()
    game.act(BOB, Contribute(tries(game, 12), "help", "power", 3))
    game.refuses(BOB, Contribute(tries(game, 8, caller=CY), "help", "power"), "not yet pledged")
    game.wait(20)
    game.wait(20)
    assert (pools(game, "Bob"), holders(game)) == ((3, 3), ["GM", "GM"])


def test_a_stage_ends_when_all_pass():
    game = system214()
    ref = tries(game, 8)
    game.act(BOB, Decline(ref, "help"))
    assert stage(game) == "help"
    game.act(CY, Decline(ref, "help"))
    assert stage(game) == "pay"


@pytest.mark.parametrize(("after_10", "lasts"), [(None, 20), ("more time", 55), ("pledge", 30)])
def test_a_stage_lasts_20_seconds_or_45_from_more_time_or_20_from_a_pledge(after_10, lasts):
    game = system214()
    ref = tries(game, 9)
    game.wait(10)
    if after_10 == "more time":
        game.act(BOB, AskForTime(ref, "help"))
    elif after_10 == "pledge":
        game.act(BOB, Contribute(ref, "help", "power", 1))
    game.wait(lasts - 11)
    assert stage(game) == "help"
    game.wait(1)
    assert stage(game) == "pay"


@pytest.mark.parametrize(("total", "then"), [(11, "pay"), (12, None)])
def test_help_is_skipped_if_only_the_target_could_and_payment_if_the_gap_is_too_wide(total, then):
    game = system214()
    game.set("Cy", Power=0, Access=1)
    tries(game, total, action=Attack("Bob", cards="none"))
    assert stage(game) == then


def test_the_stakes_of_a_call_go_with_the_next_challenge_alone():
    game = system214()
    game.gm(Call("Jump", "Ann", stakes="A boot"))
    tries(game, 7)
    assert line(game).stakes.text == "A boot"
    tries(game, 7)
    assert line(game).stakes is None


@pytest.mark.parametrize(
    "ending",
    [
        [SetScene("Sewers")],
        [Impose("Ann", "Fallen"), NextClone("Ann")],
        [WithdrawCall()],
        [Call("Duck", "Ann")],
    ],
)
def test_a_call_ends_with_the_scene_the_clone_or_the_gms_word(ending):
    game = system214()
    for action in (Call("Jump", "Ann", stakes="A boot"), *ending):
        game.gm(action)
    tries(game, 7)
    assert line(game).stakes is None


@pytest.mark.parametrize("fallen", ["Ann", "Bob"])
def test_a_challenge_is_void_if_either_side_falls_and_its_cards_and_evidence_come_back(fallen):
    game = system214()
    game.act(BOB, TakeEvidence(helped_by_bob(game), game["Bob"].id))
    held = game["Bob"].evidence
    tries(game, 9, action=Accuse("Ann", "Mutant", cards="workers", evidence="yes"), caller=BOB)
    assert (game["Bob"].evidence, game["Bob"].tapped) == ((), ("workers",))
    game.gm(Impose(fallen, "Fallen"))
    assert (line(game).outcome, game["Bob"].evidence, game["Bob"].tapped) == ("no roll", held, ())


def test_a_character_has_one_challenge_at_a_time():
    game = system214()
    tries(game, 8)
    game.refuses(ANN, MakeChallenge("Another", "none"), "middle of a challenge")


def test_an_npc_has_no_teammates_and_its_challenge_reveals_it():
    game = system214()
    game.gm(CreateNpc("Guard"))
    tries(game, 8, action=MakeChallenge("Shout", actor="Guard"), caller=GWEN)
    assert (stage(game), game["Guard"].hidden) == ("pay", False)


# Afterwards


@pytest.mark.parametrize("cards", ["none", "mutation"])
@pytest.mark.parametrize(
    ("helped", "paid", "holder", "reprimand"),
    [(0, 2, "Ann", False), (1, 1, "Ann", True), (2, 0, "Bob", True), (0, 0, "GM", True)],
)
def test_who_gets_the_benny_and_when_a_card_is_open_to_a_reprimand(
    cards, helped, paid, holder, reprimand
):
    game, used = system214(), cards != "none"
    ref = tries(game, 9 + used, cards)
    if helped:
        game.act(BOB, Contribute(ref, "help", "power", helped))
    game.wait(20)
    if paid:
        game.act(ANN, Contribute(ref, "pay", "access"))
    game.wait(20)
    assert (holders(game), asked(game)) == ([holder], ["reprimand"] * (reprimand and used))
    evidence = TakeEvidence(line(game).ref, game["Bob"].id)
    assert game.allows(BOB, evidence) == (holder == "Bob" and used)


def test_the_bag_and_that_a_chip_goes_back():
    assert Counter(default_pack().house.bag) == {
        f"{points} {pool}": 4 - points for points in (1, 2, 3) for pool in ("Power", "Access")
    }
    game = system214()
    for _ in range(2):
        game.dice.chip("3 Power")
        tries(game, 7)
    assert [str(reward.chip) for reward in rewards(game).values()] == ["3 Power", "3 Power"]


@pytest.mark.parametrize(("effect", "left"), [("add", 5), ("take", 1)])
def test_a_benny_is_added_to_or_taken_from_anyone(effect, left):
    game = system214(bag="2 Access")
    tries(game, 7)
    game.act(ANN, UseBenny(line(game).ref, game["Ann"].id, "Cy", effect))
    assert (pools(game, "Cy"), holders(game)) == ((3, left), [])


def test_a_benny_is_used_only_on_someone_in_the_scene():
    game = system214()
    tries(game, 7)
    benny = UseBenny(line(game).ref, game["Ann"].id, "Cy")
    game.gm(Impose("Cy", "Fallen"))
    game.refuses(ANN, benny, "not in the scene")


def test_nobody_holds_more_than_ten_bennies_and_they_lapse_at_the_next_scene():
    game = system214()
    for _ in range(11):
        tries(game, 7)
    assert holders(game) == ["Ann"] * 10
    game.gm(SetScene("Sewers"))
    assert holders(game) == []


def test_the_teammate_chooses_before_any_draw():
    game = system214()
    ref, bob = helped_by_bob(game), game["Bob"].id
    assert rewards(game)[ref].chip is None
    game.act(BOB, TakeBenny(ref, bob))
    game.refuses(BOB, TakeEvidence(ref, bob), "too late")


@pytest.mark.parametrize(("die", "deck"), [(1, "mutation"), (2, "workers")])
def test_evidence_names_a_card_at_random_and_is_shown_once_without_moving_the_dice(die, deck):
    game = system214()
    ref = helped_by_bob(game, "mutation, workers")
    game.dice.queued[2].append(die)
    assert game.told(BOB, TakeEvidence(ref, game["Bob"].id)) == {"Bob", "gm"}
    tries(game, 8, action=Accuse("Ann", "Mutant", cards="none", evidence="yes"), caller=BOB)
    assert (line(game).evidence.card, line(game).short) == (game["Ann"].hand[deck].name, 1)
    assert game["Bob"].evidence == ()


def test_evidence_is_kept_beside_what_was_taken_before():
    game = system214()
    for card in ("mutation", "workers"):
        game.act(BOB, TakeEvidence(helped_by_bob(game, card), game["Bob"].id))
    assert len(game["Bob"].evidence) == 2


@pytest.mark.parametrize(("total", "ruled"), [(7, ["attack"]), (12, [])])
def test_the_gm_rules_only_on_an_attack_that_succeeds(total, ruled):
    game = system214()
    tries(game, total, action=Attack("Bob", cards="none"))
    game.wait(20)
    game.wait(20)
    assert (stage(game), asked(game)) == (None, ruled)


@pytest.mark.parametrize(("choice", "access"), [("reprimand", 3), ("access", 2), ("nothing", 3)])
def test_a_reprimand_may_cost_1_access_or_be_waived(choice, access):
    game = system214()
    helped_by_bob(game)
    game.gm(GiveRuling(game.last(RulingAsked).ref, choice))
    assert (game["Ann"].access, len(game.all(Reprimanded))) == (access, choice != "nothing")


@pytest.mark.parametrize(
    "action", [Attack("Bob", cards="none"), Accuse("Bob", "Mutant", cards="none")]
)
@pytest.mark.parametrize(
    ("choice", "left", "dead", "fall"),
    [
        ("nothing", (1, 1), False, False),
        ("power", (0, 1), False, True),
        ("access", (1, 0), False, False),
        ("clone", (1, 1), True, False),
    ],
)
def test_the_gm_picks_what_a_success_against_someone_costs(action, choice, left, dead, fall):
    game = system214()
    game.set("Bob", Power=1, Access=1)
    tries(game, 7, action=action)
    game.gm(GiveRuling(game.last(RulingAsked).ref, choice))
    assert (pools(game, "Bob"), game["Bob"].dead, "fall" in asked(game)) == (left, dead, fall)


@pytest.mark.parametrize(("chip", "fall"), [("3 Power", 1), ("2 Power", 0), ("3 Access", 0)])
def test_only_a_chip_that_takes_the_last_power_asks_about_a_fall(chip, fall):
    game = system214(bag=chip)
    tries(game, 7)
    game.act(ANN, UseBenny(line(game).ref, game["Ann"].id, "Cy", "take"))
    assert asked(game) == ["fall"] * fall


def test_spending_to_0_is_no_fall():
    game = system214()
    game.act(BOB, Contribute(tries(game, 10), "help", "power"))
    assert (game["Bob"].power, asked(game)) == (0, [])


def round_of_ann_and_bob(game, *totals):
    game.gm(OpenRound())
    game.act(ANN, MakeChallenge("Run", "none"))
    game.act(BOB, MakeChallenge("Hide", "none"))
    game.dice.d6(*(die for total in totals for die in (total // 2, total - total // 2)))
    game.gm(CloseRound(game.game.play.round.ref))
    return game.last(TrialCard)


def test_a_round_shares_one_help_stage_and_a_fall_stops_none_of_it():
    game = system214()
    card = round_of_ann_and_bob(game, 8, 8)
    assert (card.stage, len(card.lines)) == ("help", 2)
    game.gm(Impose("Ann", "Fallen"))
    game.act(CY, Contribute(card.ref, "help", "power", challenge=card.lines[0].ref))
    assert line(game).outcome == "success"


def test_a_pledge_to_someone_who_fails_is_freed_in_time_to_pay_for_ones_own():
    game = system214()
    game.set("Ann", Power=0, Access=0)
    game.set("Bob", Power=0, Access=2)
    ref = round_of_ann_and_bob(game, 12, 8).ref
    game.act(BOB, Contribute(ref, "help", "access", 1))
    game.wait(20)
    game.act(BOB, Contribute(ref, "pay", "access"))
    assert [each.outcome for each in game.last(TrialCard).lines] == ["failure", "success"]
