"""Numbered NPCs, what they do together, area weapons and hazards."""

from contextlib import contextmanager

import pytest

from tests import lift
from tests.table import joined

TO = "\N{EN DASH}"
SIX = f"Guard 1{TO}6"


@contextmanager
def costs(table, interactions, messages):
    before = table.gm.interactions, len(table.room.public)
    yield
    spent = table.gm.interactions - before[0], len(table.room.public) - before[1]
    assert spent == (interactions, messages)


async def guards(table, count=6, **options):
    return await table.gm.do("character npc", name="Guard", count=count, reveal=True, **options)


async def npc_names(table):
    return [c.name for c in (await table.game()).play.characters.values() if not c.seat]


async def wait_for_the_team(table):
    for player in table.players:
        await player.press("Do nothing")


async def test_six_guards_cost_one_interaction_three_a_round_and_one_to_clear(xp):
    gm, dms = xp.gm, len(xp.gm.dms)
    with costs(xp, interactions=1, messages=1):
        await guards(xp, weapon="Sonic pistol")
    assert xp.last == f"{SIX} enter the scene."
    assert len(gm.dms) == dms
    for order in ("All fire", "Same again", "Same again"):
        with costs(xp, interactions=3, messages=2):
            with costs(xp, interactions=1, messages=1):
                await gm.do("round")
            with costs(xp, interactions=1, messages=0):
                sealed = await gm.press(order)
            xp.dice.d20(8, 20, 20, 20, 2, 20)
            await wait_for_the_team(xp)
            assert "#5 → Bob · ✅ Success, margin +6 · Wounded · d20 2/8" in xp.gm_last
            with costs(xp, interactions=1, messages=1):
                await gm.press("Publish")
        assert f"Sealed: {SIX}, against Ann-R-ZAP-1, Bob-R-ZAP-1, Cy-R-ZAP-1." in sealed.text
        assert xp.last == (
            f"The round\n{SIX} attack: Sonic pistol · ✅ Ann Snafued (#1), Bob Wounded (#5) · "
            "❌ missed Bob (#2), Cy (#3, 6), Ann (#4)"
        )
    with costs(xp, interactions=1, messages=1):
        await gm.do("character remove", who="guards")
    assert xp.last == f"No longer in the scene: {SIX}."
    assert await npc_names(xp) == []
    await gm.press("Undo it", await gm.do("undo"))
    assert len(await npc_names(xp)) == 6


async def test_those_who_cannot_attack_are_skipped_and_a_late_order_still_counts(xp):
    await guards(xp)
    for who, condition in (("Guard 1", "Killed"), ("Guard 2", "Down"), ("Guard 3", "Snafued")):
        await xp.gm.do("character harm", who=who, condition=condition)
    opened = await xp.gm.do("round")
    await xp.gm.do("roll", actor="Guard 4", skill="Stealth")
    await wait_for_the_team(xp)
    xp.dice.d20(20, 20)
    late = await xp.gm.press("All fire", opened)
    assert late.text.startswith(f"Added to the round: Guard 5{TO}6, against Ann")
    for skipped in ("1 (dead)", "2 (Down)", "3 (reeling from a hit)", "4 (have an action)"):
        assert f"Guard {skipped}" in late.text
    assert (await xp.gm.press("All fire", opened)).text.startswith("Nobody acts.")
    await xp.gm.press("Publish")
    await xp.refused(xp.gm.press("All fire", opened), "That round has closed")
    await xp.gm.do("character harm", who="Ann", condition="Killed")
    await xp.gm.do("round")
    again = await xp.gm.press("Same again")
    assert again.text.startswith(f"Sealed: Guard 4{TO}6, against Bob-R-ZAP-1.")


async def test_a_new_scene_forgets_what_same_again_would_repeat(quick):
    await guards(quick, 2)
    quick.dice.d20(20, 20)
    await quick.gm.do("attack", actor="Guard", target="Cy")
    assert quick.last == f"Guard 1{TO}2 attack: Laser pistol · ❌ missed Cy (#1{TO}2)"
    assert "Same again" in (await quick.gm.do("round")).shown.buttons
    await quick.gm.press("Cancel")
    await quick.gm.do("scene", location="Sewers")
    assert "Same again" not in (await quick.gm.do("round")).shown.buttons


async def test_a_groups_attack_takes_bids_and_outlives_one_of_its_members(xp):
    await guards(xp, 3)
    with costs(xp, interactions=1, messages=1):
        await xp.gm.do("attack", actor="Guard", target="everyone")
    assert "at Ann (#1), Bob (#2), Cy (#3)" in xp.last
    card = xp.room.public[-1]
    await xp.ann.fill(await xp.ann.press("Help or hinder"), on="Guard 1", points="Hinder -3")
    await xp.gm.do("character remove", who="Guard 3")
    xp.dice.d20(6, 6)
    await xp.wait(10)
    assert "✅ Bob Wounded (#2) · ❌ missed Ann (#1 Perversity -3)" in card.text


async def test_a_report_that_leaves_nothing_out_offers_no_show_all(quick):
    await quick.ann.do("roll", skill="Violence", against="Bob")
    report = quick.gm.dms[-1]
    assert "Contest" in report.text
    assert "Show all" not in report.buttons


async def test_a_group_acts_by_buttons_alone(quick):
    gm = quick.gm
    await guards(quick, 2)
    details = await gm.press("Details", await gm.do("screen"))
    menu = await gm.press("Guard (all 2)", await gm.press("Act as", details))
    quick.dice.d20(20, 20, 1, 20)
    await gm.fill(await gm.press("Attack", menu), target=["Ann", "Bob"])
    assert "missed Ann (#1), Bob (#2)" in quick.last
    await gm.fill(await gm.press("Roll", menu), skill="Stealth")
    assert quick.last == f"Guard 1{TO}2 roll Stealth · ✅ Success (#1) · ❌ Failure (#2)"
    assert "against 8 (Stealth 8)" in (await gm.press("Show all")).text
    await gm.do("character remove", who="Guard 2")
    await gm.fill(await gm.press("Attack", menu), target="Cy")
    assert "Guard 1 attacks Cy" in quick.last


async def test_the_bare_name_is_the_group_for_who(quick):
    gm = quick.gm
    await guards(quick, 20)
    await gm.do("character set", who="Guard", stat="Violence", value="13")
    assert "Violence 13" in await quick.profile("Guard 20")
    for command, options, news in [
        ("call", {"skill": "Stealth"}, f"Guard 1{TO}20 roll Stealth"),
        ("character give", {"item": "Kevlar"}, "Kevlar"),
        ("character harm", {"condition": "Wounded"}, f"Guard 1{TO}20 are Wounded."),
    ]:
        with costs(quick, interactions=1, messages=1):
            await gm.do(command, who="Guard", **options)
        assert news in quick.last
    await gm.do("character harm", who="Guard 2", condition="Killed")
    with costs(quick, interactions=1, messages=1):
        done = await gm.do("character harm", who="Guard", condition="Vaporized", reason="A *leak*")
    assert f"💀 Guard 1, 3{TO}20 are Vaporized.\n“A *leak*”" in quick.last
    assert "It changes nothing for Guard 2." in done.text
    await quick.refused(gm.do("character remove", who="Guard, Ann"), "cannot be undone")
    await quick.refused(gm.do("character remove", who="everyone"), "all NPCs")
    await gm.do("character remove", who="all NPCs")
    assert await npc_names(quick) == []


async def test_a_death_notice_gives_the_reason(xp):
    await xp.gm.do("character harm", who="Ann", condition="Killed", reason="Fell in the food vat")
    assert "Ann-R-ZAP-1 is Killed.\n“Fell in the food vat”" in xp.last


async def test_players_who_name_a_group_each_get_one_of_it(quick):
    await guards(quick, 2)
    quick.dice.d20(20, 20, 20)
    for player, member in zip(quick.players, (1, 2, 1), strict=True):
        await player.do("attack", target="Guard")
        assert f"attacks Guard {member}:" in quick.last
    await quick.refused(quick.ann.do("attack", target="Guard 1, Bob"), "Only an area weapon")
    await quick.refused(quick.ann.do("attack", target="Bob", actor="Guard"), "Only the GM")


async def test_a_template_serves_any_number_of_times(xp):
    await xp.gm.do("game pack", file=("p.toml", b"[npcs]\nTrooper = { skills = 13 }\n"))
    await xp.gm.press("Confirm")
    await lift.load(xp.gm)
    for name in ("Trooper", "lift guard"):
        for count in (1, 1, 2):
            await xp.gm.do("character npc", name=name, count=count)
    assert await npc_names(xp) == [
        f"{name}{number}" for name in ("Trooper", "Lift guard") for number in ("", " 2", " 3", " 4")
    ]
    assert "Violence 13" in await xp.profile("Trooper 4")
    assert await xp.profile("Lift guard 4") == (await xp.profile("Lift guard 1")).replace(
        "Lift guard", "Lift guard 4", 1
    )
    await xp.gm.do("character remove", who="Trooper")
    assert len(await npc_names(xp)) == 4


async def test_counts_past_the_limits_are_refused_whole(xp):
    await xp.out_of_bounds(xp.gm, "character npc", "from 1 to 20", name="Guard", count=21)
    for _ in range(2):
        await guards(xp, 20)
    await xp.refused(guards(xp, 11), "at most 50 NPCs")
    await xp.gm.do("round")
    fired = await xp.gm.press("All fire")
    assert f"Guard 21{TO}40 (at most 20 NPCs act at once)" in fired.text


async def test_a_grenade_is_one_roll_against_each_targets_own_armour(quick):
    await guards(quick, 2)
    await quick.gm.do("character give", who="Ann", item="Grenade")
    await quick.gm.do("character give", who="Bob", item="Kevlar")
    await quick.gm.do("character give", who="Guard 2", item="Vest", armour="I1")
    await quick.set("Ann", **{"Thrown Weapons": 10})
    thrown = len(quick.dice.thrown)
    quick.dice.d20(7)
    with costs(quick, interactions=0, messages=1):
        await quick.ann.do("attack", target="Guard, Bob", weapon="Grenade")
    assert quick.dice.thrown[thrown:] == [20]
    assert "Success · Guard 1 Maimed; Guard 2 Wounded; Bob no effect" in quick.last
    assert "minus armour (Guard 2 1, Bob 3)" in joined(quick.gm.dms)
    assert "Grenade" not in (await quick.ann.do("sheet")).text


async def test_all_fire_covers_the_team_with_an_area_weapon(xp):
    await guards(xp, 2, weapon="Flamethrower")
    await xp.gm.press("All fire", await xp.gm.do("round"))
    xp.dice.d20(20, 20)
    await wait_for_the_team(xp)
    assert xp.gm_last.count("→ Ann, Bob, Cy") == 2
    await xp.gm.press("Publish")
    await xp.seat("Di")
    await xp.seat("Ed")
    await xp.gm.do("character harm", who="Ann, Bob, Cy", condition="Killed")
    await xp.gm.press("Same again", await xp.gm.do("round"))
    await xp.gm.press("Close now")
    assert xp.gm_last.count("→ Di, Ed") == 2


@pytest.mark.parametrize("thrower", ["Ann", "Guard"])
async def test_again_says_when_the_last_grenade_is_gone(quick, thrower):
    await guards(quick, 1)
    await quick.gm.do("character give", who=thrower, item="Grenade")
    person, actor = (quick.ann, {}) if thrower == "Ann" else (quick.gm, {"actor": thrower})
    quick.dice.d20(20)
    thrown = await person.do("attack", target="Bob", weapon="Grenade", **actor)
    await quick.refused(person.press("Again", thrown), f"“Grenade”, and {thrower} has none left")


async def test_codes_are_mentioned_only_to_someone_who_typed_one(xp):
    await xp.refused(xp.ann.do("attack", target="Bob", weapon="W3K"), "Codes are the GM's")
    named = await xp.refused(xp.ann.do("attack", target="Bob", weapon="grenade"), "no Grenade")
    assert "Codes" not in named.text


async def test_a_secret_blast_lands_on_those_who_are_left(xp):
    await xp.gm.do("character give", who="Ann", item="Popper", weapon="M9M impact area")
    await xp.ann.do("attack", target="Bob and Cy", weapon="Popper", secret=True)
    await xp.gm.do("character harm", who="Bob", condition="Killed")
    await xp.gm.press("It works")
    assert xp.last == "Cy-R-ZAP-1 is Maimed."


async def test_a_hazard_needs_no_npc(quick):
    gm = quick.gm
    await gm.do("character give", who="Bob", item="Reflec")
    quick.dice.d20(8, 20, 20)
    await gm.do("attack", actor="Steam vent", weapon="W3K", target="everyone")
    assert "Steam vent threatens Ann-R-ZAP-1, Bob-R-ZAP-1, Cy-R-ZAP-1" in quick.last
    assert "Ann, Cy Wounded; Bob Snafued" in quick.last
    assert "W3K" not in quick.channel_text
    await gm.do("attack", weapon="Falling pipe (S3K impact)", target="Cy")
    assert "Falling pipe threatens Cy-R-ZAP-1\n❌ Failure" in quick.last
    assert await npc_names(quick) == []
    await guards(quick, 1)
    await quick.refused(gm.do("attack", actor="Gaurd", weapon="W3K", target="Cy"), "mean Guard?")


async def test_a_secret_hazard_has_a_plain_receipt(quick):
    reply = await quick.gm.do("attack", actor="Gas", weapon="W3K", target="Cy", secret=True)
    assert "Gas, a hazard against Cy-R-ZAP-1. The table saw nothing." in reply.text


async def test_a_hazard_takes_its_place_in_a_round(xp):
    form = await xp.gm.press("Hazard", await xp.gm.do("round"))
    await xp.gm.fill(form, name="Acid", code="S9S bio", target=["Ann", "Bob"], rank="19")
    assert "Acid" not in xp.channel_text
    xp.dice.d20(19)
    await wait_for_the_team(xp)
    await xp.gm.press("Publish")
    assert "Acid threatens Ann-R-ZAP-1, Bob-R-ZAP-1\n✅ Success · Ann, Bob Snafued" in xp.last


async def test_groups_in_214(t214):
    gm = t214.gm
    with costs(t214, interactions=1, messages=1):
        await guards(t214)
    t214.dice.d6(3, 4)
    await t214.bob.do("attack", target="Guard", cards="none")
    assert "attacks Guard 2" in t214.last
    t214.dice.d6(*[3, 4] * 6)
    with costs(t214, interactions=1, messages=1):
        await gm.do("attack", actor="Guard", target="everyone")
    assert "Hit: Ann (#1, 4), Bob (#2, 5), Cy (#3, 6)" in t214.last
    with costs(t214, interactions=1, messages=1):
        await gm.do("character harm", who="Guard", condition="Fallen", reason="Bad lunch")
    assert f"{SIX} have fallen.\n“Bad lunch”" in t214.last
    with costs(t214, interactions=1, messages=1):
        await gm.do("character remove", who="Guard")
    assert await npc_names(t214) == []


async def test_a_name_that_is_no_npcs_is_not_called_nobodys(xp):
    await xp.refused(xp.gm.do("character show", who="Bob (NPC)"), "No NPC matches")


async def test_a_count_may_be_in_the_name_but_a_range_is_never_one_character(xp):
    made = await xp.gm.do("character npc", name="Lift guard × 4", reveal=True)
    assert "Lift guard 1\N{EN DASH}4 have entered" in made.text
    await xp.refused(xp.gm.do("character npc", name="Bot × 2", count=3), "given twice")
    await xp.refused(xp.gm.do("character npc", name="Bot 1\N{EN DASH}3"), "a count of 3")
    await xp.refused(xp.gm.do("character show", who="Lift guard 1\N{EN DASH}4"), "Name just one")
