"""The GM is still declaring for NPCs when the last player closes the round."""

import pytest

from rules.characters.npcs import CreateNpc
from rules.scenes.all_fire import AllFire
from rules.scenes.conflict import Attack
from rules.scenes.rounds import CancelRound, CloseRound, OpenRound
from rules.system214.calls import CloseStage
from rules.system214.challenges import MakeChallenge
from rules.system214.state import Trial
from rules.things.giving import Give
from rules.things.handling import UseItem
from tests.direct import ANN, BOB, GWEN, Direct

TO = "\N{EN DASH}"


async def guards_in_a_round(table):
    await table.gm.do("character npc", name="Guard", count=3, reveal=True)
    return await table.gm.do("round")


async def only_ann_acts(table):
    await table.ann.do("challenge", goal="duck", cards="none")
    await table.bob.press("Do nothing")
    await table.cy.press("Do nothing")


async def test_all_fire_spreads_the_npcs_with_no_action_over_the_team(t214):
    opened = await guards_in_a_round(t214)
    await t214.gm.do("challenge", actor="Guard 3", goal="run", cards="none")
    fired = await t214.gm.press("All fire", opened)
    assert fired.text == (
        f"Sealed: Guard 1{TO}2, against Ann-R-ZAP-1, Bob-R-ZAP-1. "
        "Skipped: Guard 3 (have an action)."
    )
    t214.dice.d6(*[3, 4] * 4)
    await only_ann_acts(t214)
    for deed in ("Hit: Ann (#1), Bob (#2)", "Guard 3 takes a challenge"):
        assert deed in t214.last


@pytest.mark.parametrize("window", [0, 10])
async def test_a_form_a_command_and_all_fire_each_join_the_round_that_just_closed(t214, window):
    await t214.configure(window=window)
    opened = await guards_in_a_round(t214)
    menu = await t214.gm.press("Guard", await t214.gm.press("Declare for an NPC", opened))
    form = await t214.gm.press("Attack", await t214.gm.press("Guard 1", menu))
    bobs = await t214.bob.press("Attack", await t214.bob.do("sheet"))
    t214.dice.d6(4, 4, *[3, 4] * 3)
    await only_ann_acts(t214)
    posted = len(t214.room.public)
    await t214.refused(t214.bob.fill(bobs, target="Ann"), "That round has closed")
    late = await t214.gm.fill(form, target="Cy")
    assert late.text == "Added to the round: an attack against Cy-R-ZAP-1, with no cards."
    typed = await t214.gm.do("attack", actor="Guard 2", target="Bob", cards="none")
    assert typed.text.startswith("Added to the round")
    assert t214.gm.can_press("All fire", await t214.gm.press("Declare for", opened))
    fired = await t214.gm.press("All fire", opened)
    assert fired.text == (
        f"Added to the round: Guard 3, against Ann-R-ZAP-1. Skipped: Guard 1{TO}2 (have an action)."
    )
    assert ("Hit:" in t214.last) == (not window)
    await t214.wait(window)
    assert len(t214.room.public) == posted
    assert "Hit: Cy (#1), Bob (#2), Ann (#3)" in t214.last
    assert "1 short" in t214.last
    await t214.bob.press("Help: Power")
    assert (await t214.gm.press("All fire", opened)).text.startswith("Nobody acts.")


async def test_once_the_round_has_played_out_they_have_five_minutes_to_act_apart(t214):
    opened = await guards_in_a_round(t214)
    t214.dice.d6(*[3, 4] * 4)
    await only_ann_acts(t214)
    await t214.wait(290)
    late = await t214.gm.press("All fire", opened)
    team = "Ann-R-ZAP-1, Bob-R-ZAP-1, Cy-R-ZAP-1"
    assert late.text == f"Challenge made, apart from the round: Guard 1{TO}3, against {team}."
    assert "Hit: Ann (#1), Bob (#2), Cy (#3)" in t214.last
    assert (await t214.gm.press("All fire", opened)).text.startswith("Nobody acts.")
    await t214.wait(11)
    await t214.refused(t214.gm.press("All fire", opened), "That round has closed")


def in_a_round(guards=2):
    game = Direct("214")
    game.act(GWEN, CreateNpc("Guard", reveal=True, count=guards))
    game.act(GWEN, OpenRound())
    return game, game.game.play.round.ref


def trials(game):
    return {ref: item for ref, item in game.game.play.open.items() if isinstance(item, Trial)}


def rollers(game):
    return [[c.who.name for c in trial.challenges] for trial in trials(game).values()]


def test_the_first_latecomer_starts_a_round_that_had_no_challenges():
    game, ref = in_a_round()
    game.act(GWEN, Give("Guard 1", "Mop"))
    game.act(GWEN, CloseRound(ref))
    game.act(GWEN, UseItem("Guard 1", ref, "Mop"))
    game.act(GWEN, AllFire(ref))
    game.act(ANN, MakeChallenge("duck", "none"))
    assert rollers(game) == [["Guard 1", "Guard 2"], ["Ann"]]


def test_a_late_npc_has_the_whole_time_to_pay_and_a_players_character_keeps_its_help():
    game, ref = in_a_round()
    game.act(ANN, MakeChallenge("duck", "none"))
    game.act(GWEN, CloseRound(ref))
    (trial,) = trials(game)
    game.dice.d6(4, 4, 4, 4)
    for stage in ("window", "help"):
        game.act(GWEN, CloseStage(trial, stage))
    game.now += 15_000
    game.act(GWEN, Attack("Ann", actor="Guard 1", cards="none", round=ref))
    assert trials(game)[trial].timer.due == game.now + 20_000
    apart = game.act(GWEN, MakeChallenge("hide", "none", actor="Bob", round=ref))
    assert "apart from the round" in apart.reply.text
    assert rollers(game) == [["Ann", "Guard 1"], ["Bob"]]


def test_latecomers_count_towards_the_twenty():
    game, ref = in_a_round(20)
    game.act(GWEN, AllFire(ref))
    game.act(GWEN, CreateNpc("Clerk", reveal=True))
    game.act(GWEN, CloseRound(ref))
    assert "Clerk (at most 20 NPCs act at once)" in game.act(GWEN, AllFire(ref)).reply.text
    assert "At most 20" in game.refusal_of(GWEN, Attack("Ann", actor="Clerk", cards="none"))


def test_nobody_joins_a_round_that_was_cancelled_or_has_a_successor():
    game, ref = in_a_round()
    game.act(GWEN, CancelRound(ref))
    assert "round has closed" in game.refusal_of(GWEN, AllFire(ref))
    game, ref = in_a_round()
    game.act(BOB, MakeChallenge("duck", "none"))
    game.act(GWEN, CloseRound(ref))
    game.act(GWEN, OpenRound())
    assert "round has closed" in game.refusal_of(GWEN, AllFire(ref))


async def test_a_groups_sealed_attack_names_its_target(t214):
    await guards_in_a_round(t214)
    sealed = await t214.gm.do("attack", actor="Guard", target="Cy")
    assert sealed.text == f"Sealed: Guard 1{TO}3, against Cy-R-ZAP-1."
