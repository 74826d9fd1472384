"""Acts that reach from one part of a split party to another."""

import pytest

from rules.base.replies import Refusal
from rules.characters.npcs import CreateNpc
from rules.scenes.conflict import Attack
from rules.scenes.crossings import CrossingsSeen
from rules.scenes.scenes import SetScene
from rules.things.handling import GiveItem
from tests.direct import CY, GWEN, Direct
from tests.scenes.test_groups_apart import guards
from tests.system214.test_challenges import challenge
from tests.table import joined
from tests.things.test_gear import does, give, steals

CY_ON_ANN = "Apart: Cy-R-ZAP-1 (Sewers) → Ann-R-ZAP-1 (Corridor 7)"


async def send_away(table, who="Cy"):
    await table.gm.do("scene", location="Sewers", who=who)


def told(table):
    return joined(table.gm.dms)


async def test_same_again_and_all_fire_spare_those_who_are_elsewhere(quick):
    await guards(quick, 2)
    quick.dice.d20(20, 20)
    await quick.gm.do("attack", actor="Guard", target="everyone")
    await send_away(quick)
    await quick.gm.do("character harm", who="Ann, Bob", condition="Killed")
    opened = await quick.gm.do("round")
    for button in ("Same again", "All fire"):
        reply = await quick.gm.press(button, opened)
        assert "Nobody acts. Skipped: Guard 1–2 (nobody within reach)." in reply.text


async def test_in_214_only_those_with_the_team_fire(t214):
    await guards(t214, 2)
    await send_away(t214)
    await t214.gm.do("scene", location="Vats", who="Guard 2")
    sealed = await t214.gm.press("All fire", await t214.gm.do("round"))
    assert "Sealed: Guard 1, against " in sealed.text
    assert "Skipped: Guard 2 (nobody within reach)." in sealed.text
    sealed = await t214.gm.do("attack", actor="Guard", target="everyone")
    assert "Guard 1, against Ann-R-ZAP-1. Skipped: Guard 2 (nobody within reach)." in sealed.text


async def test_a_grenade_on_all_stays_in_its_place(quick):
    await give(quick, "Cy", "Grenade")
    await send_away(quick)
    thrown = quick.cy.do("attack", target="all", weapon="Grenade")
    await quick.refused(thrown, "None of the team is within reach of Cy")
    await quick.gm.do("character harm", who="Ann, Bob", condition="Killed")
    await quick.refused(quick.gm.do("attack", actor="Flood", weapon="S3K", target="all"), "reach")


async def test_a_shot_into_another_place_waits_for_the_gm(quick):
    await send_away(quick)
    quick.dice.d20(1)
    assert "the GM decides" in (await quick.cy.do("attack", target="Ann")).text
    assert f"{CY_ON_ANN}\nSo the result waits for you." in told(quick)
    assert quick.notified(quick.gm)
    await quick.gm.press("Overrule")
    assert "Failure" in quick.last
    assert "Apart" not in quick.channel_text


async def test_a_bid_a_charge_and_a_round_are_each_marked(xp):
    await send_away(xp)
    await xp.ann.do("roll", skill="Stealth")
    await xp.cy.press("Help +1")
    await xp.wait(30)
    assert "Apart: Perversity from Cy-R-ZAP-1 (Sewers) → Ann" in told(xp)
    await xp.cy.do("accuse", target="Ann", charge="Humming")
    assert told(xp).count(CY_ON_ANN) == 1
    await xp.gm.press("Dismiss")
    await xp.gm.do("round")
    await xp.cy.do("attack", target="Ann")
    await xp.gm.press("Close now")
    assert told(xp).count(CY_ON_ANN) == 2


async def test_a_challenge_into_another_place_is_marked_once(t214):
    await t214.configure(window=10)
    await send_away(t214)
    await t214.cy.do("attack", target="Ann", cards="none")
    assert CY_ON_ANN in told(t214)
    assert t214.gm.can_press("No roll")
    await t214.wait(10)
    assert told(t214).count(CY_ON_ANN) == 1


async def test_help_and_bennies_stay_in_their_place(t214):
    await send_away(t214)
    await challenge(t214, 8)
    await t214.refused(t214.cy.press("Help: Power"), "Ann-R-ZAP-1 is elsewhere (Corridor 7)")
    await t214.bob.press("Pass")
    await t214.ann.press("Pay: Access")
    form = await t214.ann.press("Benny: give")
    await t214.gm.do("scene", location="Sewers", who="Bob")
    await t214.refused(t214.ann.fill(form, target="Bob"), "Bob-R-ZAP-1 is elsewhere (Sewers)")


async def test_a_gift_is_refused_and_a_theft_is_marked(quick):
    await give(quick, "Ann", "Spoon")
    await send_away(quick)
    form = await quick.ann.press("Give", await quick.ann.do("gear"))
    await send_away(quick, "Bob")
    await quick.refused(quick.ann.fill(form, item="Spoon", target="Bob"), "is elsewhere")
    alone = await quick.ann.press("Give", await quick.ann.do("gear"))
    targets = alone.result.modal["components"][1]["component"]["options"]
    assert [option["label"] for option in targets] == ["Someone else…"]
    await steals(quick.cy, "Ann", "Spoon")
    assert CY_ON_ANN in told(quick)
    await quick.gm.press("It works")
    assert "You slip Bob" in (await does(quick.cy, "Give", item="Spoon", target="Bob")).text


def crosses(outcome):
    return any(isinstance(entry.event, CrossingsSeen) for entry in outcome.entries)


def test_the_gm_may_reach_across_and_a_hidden_npc_is_still_unknown():
    game = Direct()
    game.act(GWEN, SetScene("Lobby"))
    game.act(GWEN, CreateNpc("Spy"))
    game.act(GWEN, SetScene("Sewers", who="Cy"))
    thing = game.character("Cy").gear[0].name
    with pytest.raises(Refusal, match="No character") as refusal:
        game.act(CY, GiveItem(item=thing, target="Spy"))
    assert "elsewhere" not in str(refusal.value)
    assert crosses(game.act(GWEN, Attack("Cy", actor="Spy")))
    assert crosses(game.act(GWEN, GiveItem("Cy", thing, "Ann")))


def test_two_parties_in_one_place_are_together():
    game = Direct()
    game.act(GWEN, SetScene("Lobby"))
    game.act(GWEN, SetScene("lobby", 20, who="Cy"))
    thing = game.character("Cy").gear[0].name
    assert not crosses(game.act(CY, GiveItem(item=thing, target="Ann")))
