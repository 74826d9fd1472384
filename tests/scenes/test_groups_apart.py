"""Groups of NPCs that are partly hidden, or divided between the parties."""

import re

import pytest

from tests.scenes.test_split_party import thread_of


async def guards(table, count=4):
    await table.gm.do("character npc", name="Guard", count=count, reveal=True)


async def test_each_member_attacks_those_who_are_with_it(xp):
    await guards(xp)
    await xp.gm.do("scene", location="Sewers", who="Ann, Guard 1")
    await xp.gm.do("attack", actor="Guard", target="everyone")
    assert "at Ann (#1), Bob (#2, 4), Cy (#3)" in xp.last


async def test_each_member_challenges_those_who_are_with_it(t214):
    await guards(t214, 3)
    await t214.gm.do("scene", location="Sewers", who="Ann, Guard 1")
    await t214.gm.do("attack", actor="Guard", target="everyone")
    whole = await t214.ann.press("Show all", t214.room.public[-1])
    aims = re.findall(r"Guard (\d) attacks (\w+)", whole.text)
    assert aims == [("1", "Ann"), ("2", "Bob"), ("3", "Cy")]


@pytest.mark.parametrize(
    ("target", "hit"), [("Guard", "Guard 1–2."), ("Guard 1, Guard 4", "Guard 1, 4.")]
)
async def test_a_grenade_reaches_another_place_only_by_name(xp, target, hit):
    await guards(xp)
    await xp.gm.do("character give", who="Ann", item="Grenade")
    await xp.gm.do("scene", location="Sewers", who="Ann, Guard 1, Guard 2")
    await xp.gm.do("round")
    sealed = await xp.ann.do("attack", target=target, weapon="Grenade")
    assert f"against {hit}" in sealed.text


async def test_same_again_lets_go_of_a_target_who_has_gone_elsewhere(quick):
    await guards(quick, 2)
    quick.dice.d20(20, 20)
    await quick.gm.do("attack", actor="Guard", target="Ann")
    await quick.gm.do("scene", location="Sewers", who="Ann")
    sealed = await quick.gm.press("Same again", await quick.gm.do("round"))
    assert "against Bob-R-ZAP-1, Cy-R-ZAP-1." in sealed.text


async def test_a_hazard_typed_in_a_thread_strikes_that_party(xp):
    thread = await thread_of(xp)
    await xp.gm.do_in(thread, "scene", location="Sewers", who="Ann")
    await xp.gm.do_in(thread, "attack", actor="Flood", weapon="S3K", target="everyone")
    assert "Flood threatens Ann-R-ZAP-1\n" in xp.room.messages(thread)[-1].text


async def test_closing_the_mission_brings_everyone_together(xp):
    gm, thread = xp.gm, await thread_of(xp)
    await gm.do_in(thread, "scene", location="Sewers", who="Ann")
    verdict = await gm.press("Verdicts", await gm.do("debrief"))
    await gm.fill(await gm.press("Give verdict", verdict), measures="Commend")
    await gm.press("Close mission", await gm.press("Close mission", await gm.do("debrief")))
    assert "Commended" in xp.channel_text
    assert "Sewers" not in (await xp.bob.do("team")).text


async def test_a_public_search_leaves_hidden_members_out_and_says_alike_things_once(xp):
    await guards(xp)
    await xp.gm.do("character npc", name="Guard", count=2)
    await xp.gm.do("character give", who="Guard 2", item="Leaflet", concealed=True)
    await xp.gm.do("character search", who="Guard", announce=True)
    assert re.findall(r"🔍 (.*) searched", xp.last) == ["Guard 1, 3–4 are", "Guard 2 is"]
    assert re.findall(r"Search: (.*)", xp.gm_last) == ["Guard 1, 3–4", "Guard 2"]
    assert "Guard 5" not in xp.channel_text
