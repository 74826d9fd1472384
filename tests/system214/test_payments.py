"""Who may pay for a challenge, what they are offered, and what is charged in the end."""

import pytest

from rules.admin.lifecycle import End
from rules.base.replies import Offer, Refusal
from rules.base.values import SECOND
from rules.characters.clones import NextClone
from rules.characters.editing import Impose, SetAway, SetStat
from rules.characters.npcs import CreateNpc
from rules.kernel.events import Mark
from rules.scenes.conflict import Accuse, Attack, Call
from rules.scenes.crossings import CrossingsSeen
from rules.scenes.rounds import CloseRound, OpenRound
from rules.scenes.scenes import SetScene
from rules.seats.joining import Join
from rules.seats.leaving import Leave
from rules.system214.calls import CloseStage, NoRoll
from rules.system214.challenges import MakeChallenge
from rules.system214.group_reports import GroupReport
from rules.system214.pledges import AskForTime, Contribute, Decline
from rules.system214.reports import ChallengeReport, TrialCard
from rules.system214.rulings import RulingAsked
from rules.system214.spoils import RewardHeld, TakeEvidence
from rules.system214.voiding import ChallengeVoid, PledgeDropped
from rules.things.giving import Give
from rules.things.handling import UseItem
from rules.views.screen import ShowScreen
from tests.direct import ANN, BOB, CY, GWEN
from tests.played import system214
from tests.system214.test_rulings import (
    helped_by_bob,
    holders,
    line,
    pools,
    rewards,
    round_of_ann_and_bob,
    stage,
    tries,
)


def labels(receipt):
    return [offer.label for offer in receipt.offers]


def refused(game, caller, action):
    with pytest.raises(Refusal) as refusal:
        game.act(caller, action)
    return refusal.value.receipt


def awaited(game):
    return [who.name for who in game.last(TrialCard).awaited]


def outcomes(game):
    return [each.outcome for each in game.last(TrialCard).lines]


def filed(game):
    return [
        (mark.kind, mark.who.name, mark.what, mark.other.name, mark.points)
        for mark in game.all(Mark)
        if mark.other
    ]


def reported(game):
    """What the GM's card of each challenge now says."""
    told = [(report.trial, report.challenge) for report in game.all(ChallengeReport)]
    told += [(report.ref, c) for report in game.all(GroupReport) for c in report.challenges]
    return {c.who.name: (trial, c.dice, c.outcome) for trial, c in told}


def at_payment(game, total):
    ref = tries(game, total)
    game.gm(CloseStage(ref, "help"))
    return ref


# What is offered


@pytest.mark.parametrize(
    ("total", "access", "ways"),
    [
        (8, 4, ["1 Power for 1", "2 Access for 1"]),
        (9, 4, ["1 Power for 1", "2 Power for 2", "2 Access for 1", "4 Access for 2"]),
        (12, 2, ["1 Power for 1", "2 Power for 2", "3 Power for 3", "2 Access for 1"]),
    ],
)
def test_a_helper_is_offered_each_pledge_that_they_can_afford(total, access, ways):
    game = system214()
    game.set("Bob", Access=access)
    ref = tries(game, total)
    offered = game.act(BOB, Contribute(ref, "help")).reply
    purse = f"{game['Bob']} has 3 Power and {access} Access."
    assert offered.text == f"{game['Ann']} is {total - 7} short. {purse}"
    assert labels(offered) == [f"Help: {way}" for way in ways]
    first = Contribute(ref, "help", "power", 1, line(game).ref, game["Bob"].id)
    assert offered.offers[0] == Offer("Help: 1 Power for 1", first, in_place=True)


def test_a_pledge_is_made_once_and_may_be_added_to():
    game = system214()
    ref = tries(game, 11)
    game.act(CY, Contribute(ref, "help", "access", 1))
    pledge = game.act(BOB, Contribute(ref, "help")).reply.offers[1].action
    receipt = game.act(BOB, pledge).reply
    assert receipt.text.startswith("2 Power pledged.")
    assert labels(receipt) == ["Help: 1 Power for 1", "Help: 2 Access for 1"]
    again = refused(game, BOB, pledge)
    assert ("made that pledge already" in again.text, again.offers) == (True, receipt.offers)
    purse = game.act(BOB, Contribute(ref, "help")).reply.text
    assert purse.endswith("has 1 Power and 3 Access not yet pledged.")
    game.act(BOB, receipt.offers[1].action)
    assert (pools(game, "Bob"), pools(game, "Cy")) == ((1, 1), (3, 1))
    assert filed(game) == [
        ("helped", "Cy", "Access", "Ann", 2),
        ("helped", "Bob", "Power", "Ann", 2),
        ("helped", "Bob", "Access", "Ann", 2),
    ]


@pytest.mark.parametrize(
    ("pool", "steps", "cause"),
    [("power", 3, "only 2 short"), ("power", -1, "only 2 short"), ("access", 2, "takes 4 Access")],
)
def test_a_refused_pledge_offers_those_that_would_do(pool, steps, cause):
    game = system214()
    receipt = refused(game, BOB, Contribute(tries(game, 9), "help", pool, steps))
    assert (cause in receipt.text, len(receipt.offers)) == (True, 3)


def test_whoever_makes_the_7_is_answered_with_their_benny():
    game = system214(bag="2 Power")
    held = game.act(BOB, Contribute(tries(game, 8), "help", "power")).reply
    ((ref, reward),) = rewards(game).items()
    assert held == game.last(RewardHeld)
    assert held == RewardHeld(ref, game["Bob"].who, game["Ann"].who, reward.chip)


def test_a_roller_who_used_a_card_draws_their_benny_at_once():
    game = system214(bag="2 Power")
    tries(game, 7, "mutation")
    assert str(game.last(RewardHeld).chip) == "2 Power"


def test_a_helper_is_asked_which_of_several_challenges():
    game = system214()
    card = round_of_ann_and_bob(game, 8, 9)
    asked = game.act(CY, Contribute(card.ref, "help", "power")).reply
    assert (asked.text, pools(game, "Cy")) == ("Help whom?", (3, 3))
    assert asked.offers == tuple(
        Offer(
            f"{each.who}: {short} short", Contribute(card.ref, "help", "power", 0, each.ref), True
        )
        for each, short in zip(card.lines, (1, 2), strict=True)
    )
    game.act(CY, asked.offers[0].action)
    game.refuses(CY, asked.offers[0].action, "has been settled")
    assert (outcomes(game), pools(game, "Cy")) == (["success", None], (2, 3))


# Who may pay


def test_only_a_teammate_in_the_scene_helps_and_only_the_roller_pays():
    game = system214()
    game.gm(CreateNpc("Guard", reveal=True))
    game.gm(SetAway("Cy"))
    ref = tries(game, 8)
    assert awaited(game) == ["Bob"]
    game.refuses(ANN, Contribute(ref, "help", "power"), "cannot help yourself")
    for outsider in ("Guard", "Cy"):
        game.refuses(GWEN, Contribute(ref, "help", "power", actor=outsider), "not with the team")
    game.gm(Impose("Cy", "Fallen"))
    game.refuses(CY, Contribute(ref, "help", "power"), "dead and cannot act")
    game.refuses(GWEN, Contribute(ref, "help", "power"), "Nobody that you play")
    assert game.act(BOB, Decline(ref, "help")).reply.text == "You pass."
    assert awaited(game) == ["Ann"]
    game.refuses(BOB, Contribute(ref, "pay", "power"), "Only the roller")
    game.act(ANN, Contribute(ref, "pay", "power"))
    game.refuses(ANN, Contribute(ref, "pay", "power"), "has closed")
    assert filed(game) == []


def test_nobody_helps_from_another_place_or_is_waited_for():
    game = system214()
    game.gm(SetScene("Sewers", who="Cy"))
    ref = tries(game, 8)
    assert awaited(game) == ["Bob"]
    game.refuses(CY, Contribute(ref, "help", "power"), f"{game['Ann']} is elsewhere")


@pytest.mark.parametrize(("power", "access", "waits"), [(1, 0, True), (0, 2, True), (0, 1, False)])
def test_a_teammate_is_waited_for_if_they_can_afford_one_step(power, access, waits):
    game = system214()
    game.set("Bob", Power=power, Access=access)
    tries(game, 8)
    assert awaited(game) == ["Bob"] * waits + ["Cy"]


@pytest.mark.parametrize(
    ("power", "access", "then"), [(4, 0, "pay"), (3, 0, None), (2, 1, "pay"), (0, 2, "pay")]
)
def test_payment_is_skipped_unless_the_two_pools_cover_the_gap(power, access, then):
    game = system214()
    game.set("Ann", Power=power, Access=access)
    at_payment(game, 9)
    assert (stage(game), line(game).unaffordable) == (then, then is None)


def test_the_gm_pays_for_npcs_and_the_absent_and_is_asked_which():
    game = system214()
    game.gm(CreateNpc("Guard", reveal=True))
    game.gm(OpenRound())
    for name in ("Ann", "Bob", "Guard"):
        game.gm(MakeChallenge("Run", "none", actor=name))
    game.dice.d6(*[4] * 6)
    game.gm(CloseRound(game.game.play.round.ref))
    ref = game.last(TrialCard).ref
    assert labels(game.act(CY, Contribute(ref, "help")).reply) == [
        f"{game[name]}: 1 short" for name in ("Ann", "Bob")
    ]
    game.gm(CloseStage(ref, "help"))
    game.gm(SetAway("Bob"))
    asked = game.gm(Contribute(ref, "pay", "access"))
    assert asked.text == "Who pays?"
    assert asked.offers == tuple(
        Offer(str(c), Contribute(ref, "pay", "access", actor=c.id), in_place=True)
        for c in (game["Bob"], game["Guard"])
    )
    game.gm(asked.offers[0].action)
    game.gm(Decline(ref, "pay"))
    assert (outcomes(game), pools(game, "Bob")) == ([None, "success", "failure"], (3, 2))


def test_the_gm_helps_with_their_own_character():
    game = system214()
    game.gm(Join("Gwen", "ZAP"))
    game.gm(Contribute(tries(game, 8), "help", "power"))
    assert pools(game, "Gwen") == (2, 3)


def test_a_pass_on_helping_is_no_pass_on_paying_and_closing_that_stage_fails_everyone():
    game = system214()
    ref = round_of_ann_and_bob(game, 8, 8).ref
    for player in (ANN, BOB, CY):
        game.act(player, Decline(ref, "help"))
    assert (stage(game), awaited(game)) == ("pay", ["Ann", "Bob"])
    game.gm(CloseStage(ref, "pay"))
    assert outcomes(game) == ["failure", "failure"]


def test_giving_up_costs_nobody_anything():
    game = system214()
    ref = tries(game, 9)
    game.act(BOB, Contribute(ref, "help", "power", 1))
    game.gm(CloseStage(ref, "help"))
    assert "pay nothing" in game.act(ANN, Decline(ref, "pay")).reply.text
    assert (line(game).outcome, line(game).pledges, stage(game)) == ("failure", (), None)
    assert (line(game).unaffordable, line(game).replaced) == (False, False)
    assert (pools(game, "Ann"), pools(game, "Bob"), holders(game)) == ((3, 3), (3, 3), ["GM"])
    assert reported(game) == {"Ann": (ref, (4, 5), "failure")}


def test_someone_who_fell_in_the_round_still_pays_and_their_next_clone_does_not():
    game = system214()
    ref = round_of_ann_and_bob(game, 9, 8).ref
    game.gm(CloseStage(ref, "help"))
    game.act(ANN, Contribute(ref, "pay", "access", 1))
    game.gm(Impose("Ann, Bob", "Fallen"))
    assert line(game).short == 1
    game.gm(NextClone("Bob"))
    game.refuses(BOB, Contribute(ref, "pay", "access"), "Only the roller")
    game.act(ANN, Contribute(ref, "pay", "access"))
    assert (outcomes(game), pools(game, "Ann")) == (["success", "failure"], (3, 1))
    bobs = game.last(TrialCard).lines[1]
    assert (bobs.replaced, bobs.unaffordable) == (True, False)


# Pledges that are freed or lost


@pytest.mark.parametrize(
    ("caller", "action", "kept"),
    [
        (GWEN, Impose("Bob", "Fallen"), False),
        (BOB, Leave(), False),
        (GWEN, SetStat("Bob", "Power", "1"), False),
        (GWEN, SetStat("Bob", "Power", "2"), True),
        (GWEN, SetStat("Bob", "Access", "0"), True),
    ],
)
def test_a_pledge_lasts_while_its_payer_is_there_with_the_points(caller, action, kept):
    game = system214()
    game.act(BOB, Contribute(tries(game, 10), "help", "power", 2))
    pledges = line(game).pledges
    game.act(caller, action)
    assert (line(game).pledges, line(game).short) == ((pledges, 1) if kept else ((), 3))
    dropped = [] if kept else [PledgeDropped(pledges[0], game["Ann"].who)]
    assert game.all(PledgeDropped) == dropped


def test_of_two_who_pledged_their_all_to_each_other_the_first_fails_and_the_other_may_pay():
    game = system214()
    for name in ("Ann", "Bob"):
        game.set(name, Power=2, Access=0)
    ref = round_of_ann_and_bob(game, 9, 9).ref
    for player in (ANN, BOB):
        game.act(player, Contribute(ref, "help", "power", 1))
    game.gm(CloseStage(ref, "help"))
    assert (outcomes(game), awaited(game)) == (["failure", None], ["Bob"])


def test_a_roller_whose_pledge_is_freed_has_the_whole_stage_to_pay():
    game = system214()
    game.set("Bob", Power=2, Access=0)
    ref = round_of_ann_and_bob(game, 9, 8).ref
    game.act(BOB, Contribute(ref, "help", "power", 1))
    game.gm(CloseStage(ref, "help"))
    assert awaited(game) == ["Ann"]
    game.wait(20)
    assert (outcomes(game), awaited(game)) == (["failure", None], ["Bob"])
    game.wait(19)
    game.act(BOB, Contribute(ref, "pay", "power"))
    assert outcomes(game) == ["failure", "success"]


def test_one_rollers_giving_up_adds_no_time_for_another():
    game = system214()
    ref = round_of_ann_and_bob(game, 8, 8).ref
    game.gm(CloseStage(ref, "help"))
    game.wait(15)
    game.act(ANN, Decline(ref, "pay"))
    game.wait(5)
    assert outcomes(game) == ["failure", "failure"]


def test_a_pledge_adds_no_more_time_than_a_stage_has_and_takes_none_away():
    game = system214(stage=10)
    ref = tries(game, 10)
    game.wait(5)
    game.act(BOB, Contribute(ref, "help", "power", 1))
    assert game.last(TrialCard).closes_at == game.now + 10 * SECOND
    game.act(CY, AskForTime(ref, "help"))
    game.act(CY, Contribute(ref, "help", "power", 1))
    assert game.last(TrialCard).closes_at == game.now + 45 * SECOND


def test_a_stage_ends_when_the_last_who_could_pay_no_longer_can():
    game = system214()
    at_payment(game, 8)
    game.set("Ann", Power=0, Access=0)
    assert (stage(game), line(game).outcome) == (None, "failure")


# From the window to the outcome


def test_the_gms_card_and_screen_follow_a_challenge():
    game = system214(window=10)
    ann, bob, cy = (game[name] for name in ("Ann", "Bob", "Cy"))
    ref = tries(game, 8)
    assert (reported(game), awaited(game)) == ({"Ann": (ref, None, None)}, [])
    assert game.gm(ShowScreen()).waiting == (f"Challenge by {ann}: the dice",)
    game.wait(10)
    game.gm(Call("Jump", "Cy"))
    assert reported(game) == {"Ann": (ref, (4, 4), None)}
    assert game.gm(ShowScreen()).waiting == (
        f"Challenge by {ann}: {bob}, {cy}",
        f"Your call: {cy}",
    )
    game.act(BOB, Contribute(ref, "help", "power"))
    assert reported(game) == {"Ann": (ref, (4, 4), "success")}
    assert game.gm(ShowScreen()).waiting == (f"Your call: {cy}", f"Unused bennies: {bob}")
    cards = [entry for entry in game.entries if isinstance(entry.event, TrialCard)]
    assert {(entry.card, entry.event.ref) for entry in cards} == {(ref, ref)}


def test_the_dice_wait_out_the_window_though_nobody_could_help():
    game = system214(window=10)
    for name in ("Ann", "Bob", "Cy"):
        game.set(name, Power=0, Access=0)
    card = round_of_ann_and_bob(game)
    game.gm(NoRoll(card.ref, card.lines[0].ref))
    assert (stage(game), outcomes(game)) == ("window", ["no roll", None])


def test_ending_the_game_calls_a_challenge_off_at_no_cost():
    game = system214()
    ref = tries(game, 9)
    game.act(BOB, Contribute(ref, "help", "power", 1))
    game.gm(End(confirmed=True))
    assert (stage(game), pools(game, "Bob"), holders(game)) == (None, (3, 3), [])
    assert reported(game) == {"Ann": (ref, (4, 5), "no roll")}


@pytest.mark.parametrize("in_round", [False, True])
def test_a_roller_is_told_whose_fall_made_their_challenge_void(in_round):
    game = system214(window=10)
    if in_round:
        game.gm(OpenRound())
    game.act(ANN, Attack("Bob", cards="none"))
    game.gm(Impose("Bob", "Fallen"))
    if in_round:
        game.gm(CloseRound(game.game.play.round.ref))
    assert game.all(ChallengeVoid) == [ChallengeVoid(game["Ann"].who, game["Bob"].who)]
    assert in_round or reported(game) == {"Ann": (game.last(TrialCard).ref, None, "no roll")}


def test_a_void_challenge_gives_back_what_it_used_up_and_the_taps_before_it():
    game = system214()
    game.gm(Give("Ann", "Flare", consumable=True))
    game.set("Ann", tapped="workers")
    tries(game, 9, action=UseItem(item="Flare", intent="Signal", cards="mutation"))
    assert (game.carried("Ann"), game["Ann"].tapped) == ([], ("mutation",))
    game.gm(Impose("Ann", "Fallen"))
    assert (game.carried("Ann"), game["Ann"].tapped) == (["Flare"], ("workers",))


@pytest.mark.parametrize(("total", "outcome"), [(7, "Success"), (12, "Failure")])
def test_an_attack_and_an_accusation_are_filed_with_their_outcome(total, outcome):
    game = system214()
    for action in (Attack("Bob", cards="none"), Accuse("Bob", "He glows", cards="none")):
        tries(game, total, action=action)
        game.wait(20)
    assert filed(game) == [
        ("attacked", "Ann", outcome, "Bob", 0),
        ("accused", "Bob", outcome, "Ann", 0),
    ]
    assert game.last(Mark).words.text == "He glows"
    assert [(ask.question, ask.who.name, ask.by.name) for ask in game.all(RulingAsked)] == [
        (question, "Bob", "Ann") for question in ("attack", "accusation") if total == 7
    ]


def test_a_reprimand_and_evidence_name_the_card():
    game = system214()
    card = game["Ann"].hand["mutation"].name
    game.act(BOB, TakeEvidence(helped_by_bob(game), game["Bob"].id))
    assert (game.last(RulingAsked).who, game.last(RulingAsked).cards) == (game["Ann"].who, (card,))
    tries(game, 7, action=Accuse("Ann", "Mutant", cards="none", evidence="yes"), caller=BOB)
    assert game.last(Mark).what == f"Evidence of {card}: success"


def test_a_challenge_reveals_its_target():
    game = system214()
    game.gm(CreateNpc("Lurker"))
    tries(game, 7, action=Attack("Lurker", cards="none", actor="Ann"), caller=GWEN)
    assert not game["Lurker"].hidden


def test_answering_a_call_leaves_it_open_for_the_others():
    game = system214()
    game.gm(Call("Jump", "Ann, Bob"))
    tries(game, 7)
    assert (game["Ann"].called, game["Bob"].called.goal.text) == (None, "Jump")


@pytest.mark.parametrize("moves", ["before", "in the window"])
def test_the_gm_sees_one_card_of_an_attack_on_someone_elsewhere(moves):
    game = system214(window=10)
    if moves == "before":
        game.gm(SetScene("Sewers", who="Bob"))
    ref = tries(game, 7, action=Attack("Bob", cards="none"))
    assert len(game.all(CrossingsSeen)) == (moves == "before")
    if moves != "before":
        game.gm(SetScene("Sewers", who="Bob"))
    game.wait(10)
    assert {e.card for e in game.entries if isinstance(e.event, CrossingsSeen)} == {f"apart/{ref}"}


@pytest.mark.parametrize(
    ("closed", "dice", "left"),
    [([], None, 5), (["window"], (4, 4), 15), (["window", "help"], (4, 4), 20)],
)
def test_a_late_npc_joins_the_round_at_the_stage_that_it_has_reached(closed, dice, left):
    game = system214(window=10)
    game.gm(CreateNpc("Guard"))
    ref = round_of_ann_and_bob(game, 8, 8, 8).ref
    for each in closed:
        game.gm(CloseStage(ref, each))
    game.wait(5)
    game.gm(SetScene("Sewers", who="Cy"))
    game.gm(Attack("Cy", actor="Guard"))
    card = game.last(TrialCard)
    assert [each.who.name for each in card.lines] == ["Ann", "Bob", "Guard"]
    assert (card.closes_at, reported(game)["Guard"]) == (
        game.now + left * SECOND,
        (ref, dice, None),
    )
    assert {e.card for e in game.entries if isinstance(e.event, CrossingsSeen)} == {f"apart/{ref}"}
