"""XP's contests, attacks, accusations, clones, NPCs and gear."""

import pytest

from tests.table import joined


async def test_the_other_side_of_a_contest_may_answer_with_another_skill(xp):
    await xp.set("Bob", Stealth=15)
    await xp.ann.do("roll", skill="Violence", against="Bob")
    await xp.refused(xp.cy.press("Answer with"), "Only Bob")
    form = await xp.bob.press("Answer with")
    await xp.wait(10)
    await xp.bob.press("Answer with")
    await xp.bob.fill(form, skill="Stealth")
    await xp.cy.press("Help Ann")
    xp.dice.d20(5, 8)
    await xp.wait(10)
    assert "Bob-R-ZAP-1 rolls Stealth" in xp.last
    assert "Bob-R-ZAP-1 wins" in xp.last
    assert "Cy +1) · Tension 5 · on camera" in xp.gm_last
    assert "margin +7\nd20 8 against 15 (Stealth 15) · Tension 5 · off camera" in xp.gm_last


@pytest.mark.parametrize("faces", [(4, 4), (15, 12)])
async def test_after_a_draw_the_gm_can_have_them_roll_again(quick, faces):
    quick.dice.d20(*faces, 1, 20)
    await quick.ann.do("roll", skill="Violence", against="Bob")
    assert "Nobody wins" in quick.last
    await quick.gm.press("Roll again")
    assert "Ann-R-ZAP-1 wins" in quick.last
    assert not quick.gm.can_press("Roll again")


@pytest.mark.parametrize("secret", [False, True])
async def test_a_call_gives_the_gm_one_table_in_margin_order(quick, secret):
    before = quick.channel_text, joined(quick.ann.dms), len(quick.gm.dms)
    quick.dice.d20(12, 2, 7)
    await quick.gm.do("call", skill="Stealth", secret=secret)
    report = quick.gm_last
    assert report.index("Bob") < report.index("Cy") < report.index("Ann")
    assert len(quick.gm.dms) == before[2] + 1
    assert ((quick.channel_text, joined(quick.ann.dms)) == before[:2]) == secret
    await quick.gm.choose("File as treason", "Bob")
    assert "1 treason seen" in (await quick.gm.do("debrief", who="Bob")).text


@pytest.mark.parametrize(
    ("armour", "order", "weapon", "step"),
    [
        ("none", "standard", "", "Killed"),
        ("Reflec", "standard", "", "Down"),
        ("Reflec", "errata", "", "Killed"),
        ("Kevlar", "standard", "", "Killed"),
        ("Kevlar", "standard", "s3k impact", "Wounded"),
        ("E5", "standard", "Blaster", "no effect"),
    ],
)
async def test_armour_counts_against_its_own_type_in_either_order(
    quick, armour, order, weapon, step
):
    await quick.configure(armour=order)
    await quick.set("Ann", Violence=13, **{"Energy Weapons": 13})
    await quick.set("Bob", armour=armour)
    quick.dice.d20(1)
    await quick.gm.do("attack", target="Bob", actor="Ann", **({"weapon": weapon} if weapon else {}))
    assert f"Success · {step}" in quick.last
    assert f"margin +12 · {step}" in joined(quick.gm.dms)
    assert "+ 4 from Boost" in joined(quick.gm.dms)


async def test_bad_attacks_cost_nothing(xp):
    for person, options, cause in [
        (xp.gm, {"weapon": "K3W", "actor": "Ann"}, "minimum (Killed) is worse"),
        (xp.gm, {"weapon": "W0K", "actor": "Ann"}, "at least 1"),
        (xp.ann, {"weapon": "K3W"}, "minimum (Killed) is worse"),
        (xp.ann, {"weapon": "V1V"}, "what you carry"),
        (xp.ann, {"weapon": "Plasma generator"}, "what you carry"),
        (xp.bob, {}, "other than yourself"),
    ]:
        await xp.refused(person.do("attack", target="Bob", spend=2, **options), cause)
    await xp.gm.do("character harm", who="Bob", condition="Killed")
    await xp.refused(xp.bob.do("attack", target="Ann", spend=2), "is dead")
    await xp.refused(xp.ann.do("attack", target="Bob", spend=2), "already dead")


@pytest.mark.parametrize("fate", ["dies", "leaves", "is replaced"])
async def test_an_attack_on_someone_who_goes_in_the_window_is_refunded(xp, fate):
    await xp.configure(clones="auto" if fate == "is replaced" else "gm")
    await xp.ann.do("attack", target="Bob", spend=3)
    await xp.cy.press("Help +3")
    await (
        xp.bob.do("leave")
        if fate == "leaves"
        else xp.gm.do("character harm", who="Bob", condition="Killed")
    )
    await xp.wait(10)
    assert "Nothing was spent" in xp.ann.dms[-1].text
    assert (await xp.perversity(xp.ann), await xp.perversity(xp.cy)) == (27, 27)
    assert "margin" not in joined(xp.gm.dms)


async def test_injuries_do_not_add_up_and_a_lesser_hit_renews_its_effect(quick):
    quick.dice.d20(7, 20, 10, 10)
    await quick.ann.do("attack", target="Bob")
    await quick.refused(quick.bob.do("attack", target="Ann"), "reeling")
    await quick.bob.do("roll", skill="Stealth")
    await quick.refused(quick.bob.do("roll", skill="Stealth", spend=1), "Maimed bars Perversity")
    await quick.ann.do("attack", target="Bob")
    await quick.cy.do("attack", target="Bob")
    assert "Maimed" in await quick.profile("Bob")
    await quick.refused(quick.bob.do("attack", target="Ann"), "reeling")
    await quick.gm.do("scene", location="Sewers")
    assert "⚠️" not in (await quick.bob.do("attack", target="Ann", spend=1)).text
    assert "Maimed" in await quick.profile("Bob")


async def test_snafued_ends_with_a_recover_tap_but_not_with_a_secret_roll(quick):
    await quick.gm.do("character harm", who="Bob", condition="Snafued")
    await quick.bob.do("power")
    await quick.bob.press(
        "Recover", await quick.refused(quick.bob.do("attack", target="Ann"), "reeling")
    )
    assert "Snafued" not in (await quick.ann.do("team")).text


async def test_the_hurt_and_the_dead_may_spend_on_others(xp):
    await xp.gm.do("character harm", who="Bob", condition="Down")
    await xp.gm.do("character harm", who="Cy", condition="Vaporized")
    await xp.refused(xp.bob.do("roll", skill="Stealth"), "is Down")
    await xp.ann.do("roll", skill="Stealth")
    for spender in (xp.bob, xp.cy):
        assert "24 Perversity left" in (await spender.press("Hinder -3")).text


@pytest.mark.parametrize(("button", "state"), [("Heal", "Okay"), ("Finish off", "Killed")])
async def test_the_gms_card_for_someone_down(xp, button, state):
    await xp.gm.do("character harm", who="Bob", condition="Down")
    card = xp.stale(xp.gm.dms[-1])
    await xp.gm.press(button)
    assert state in await xp.profile("Bob")
    await xp.refused(card.press(xp.gm, button), "no longer Down")


async def test_the_next_clone_is_one_tap_and_keeps_secrets_and_perversity(xp):
    secrets = (await xp.profile("Bob")).split("Power")[-1]
    await xp.gm.do("character harm", who="Bob", condition="Censure")
    await xp.gm.do("character harm", who="Bob", condition="Vaporized")
    assert "Bob-R-ZAP-1 is Vaporized" in xp.last
    card = xp.stale(xp.gm.dms[-1])
    await xp.gm.press("Next clone")
    assert "dealt with" in (await card.press(xp.gm, "Next clone")).text
    profile = await xp.profile("Bob")
    assert "clone 2 of 6" in profile
    assert "Okay" in profile
    assert profile.endswith(secrets)


async def test_at_the_end_of_the_line_the_gm_grants_more_or_the_player_joins_anew(xp):
    for player in ("Ann", "Bob"):
        await xp.set(player, clone=6, Perversity=9)
        await xp.gm.do("character harm", who=player, condition="Killed")
    assert "last of the line" in xp.last
    await xp.gm.press(
        "Grant one more", await xp.refused(xp.gm.do("character clone", who="Bob"), "last of")
    )
    assert "Bob-R-ZAP-7 has arrived" in xp.last
    assert "9 Perversity" in (await xp.ann.do("join", name="Anew")).text


async def test_an_accusation_waits_for_the_gm_who_sees_the_dossier(quick):
    await quick.gm.do("witness", who="Bob", act="levitating at lunch")
    await quick.set("Bob", Access=2)
    posted = quick.channel_text
    await quick.ann.do("accuse", target="Bob", charge="proof of mut", spend=1)
    assert quick.channel_text == posted
    assert "levitating at lunch" in quick.gm_last
    quick.dice.d20(4)
    await quick.gm.press("Allow")
    assert "Success · Medication" in quick.last
    assert "M3T: Medication + 2 from Boost, at most Termination, minus Access 2" in quick.gm_last
    await quick.refused(quick.bob.do("roll", skill="Stealth", spend=1), "Medication bars")


async def test_own_words_can_be_given_a_kind_or_dismissed(quick):
    await quick.ann.do("accuse", target="Bob", charge="He whistled", spend=2)
    await quick.gm.press("Dismiss")
    assert "dismissed" in quick.ann.dms[-1].text
    assert await quick.perversity(quick.ann) == 27
    await quick.ann.do("accuse", target="Bob", charge="He whistled")
    await quick.gm.fill(await quick.gm.press("Change the kind"), charge="Harming")
    quick.dice.d20(10)
    await quick.gm.press("Allow")
    assert "“He whistled”\n✅ Success · Brainscrub" in quick.last
    await quick.refused(quick.bob.do("accuse", target="Ann", charge="Spite"), "Brainscrub")
    await quick.gm.do("character harm", who="Bob", condition="Pardon")
    assert "with the GM" in (await quick.bob.do("accuse", target="Ann", charge="Spite")).text


@pytest.mark.parametrize("confirmed", [False, True])
async def test_erasure_is_a_termination_until_the_gm_confirms_it(xp, confirmed):
    await xp.configure(clones="auto")
    await xp.gm.do("character harm", who="Bob", condition="Erasure")
    assert "Termination" in xp.last
    await xp.gm.press("Confirm Erasure" if confirmed else "Next clone")
    assert ("sentenced to Erasure" if confirmed else "Bob-R-ZAP-2 has arrived") in xp.last
    assert ("already playing" in (await xp.bob.do("join")).text) != confirmed


async def test_a_secret_attack_changes_nothing_until_the_gm_lets_it(xp):
    roster = (await xp.cy.do("team")).text
    xp.dice.d20(10)
    await xp.ann.do("attack", target="Bob", secret=True)
    assert (await xp.cy.do("team")).text == roster
    await xp.gm.press("Apply the harm")
    assert xp.last == "Bob-R-ZAP-1 is Wounded."


async def test_held_harm_never_reaches_the_next_clone(quick):
    await quick.configure(results="held", clones="auto")
    quick.dice.d20(1)
    await quick.ann.do("attack", target="Bob")
    await quick.gm.do("character harm", who="Bob", condition="Killed")
    await quick.gm.press("Announce")
    assert "clone 2 of 6" in await quick.profile("Bob")
    assert "Okay" in await quick.profile("Bob")


async def test_an_npc_is_hidden_until_revealed(quick):
    absent = (await quick.ann.do("attack", target="Guard")).text
    made = await quick.gm.do("character npc", name="Guard")
    sheet = await quick.gm.press("Sheet", made)
    for default in ("Power 8", "Access 1", "Violence 8", "Laser pistol"):
        assert default in sheet.text
    assert (await quick.ann.do("attack", target="Guard")).text == absent
    assert "Guard" not in (await quick.ann.do("team")).text + quick.channel_text
    await quick.gm.press("Reveal", made)
    await quick.ann.do("attack", target="Guard")
    assert "attacks Guard" in quick.last


async def test_a_hidden_npcs_shot_is_the_gms_to_announce(quick):
    await quick.gm.do(
        "character npc", name="Vic-B-SOS", ranks="Violence 15", weapon="S3K", armour="Kevlar"
    )
    quick.dice.d20(9)
    await quick.gm.do("attack", target="Ann", actor="Vic")
    assert "Vic" not in quick.channel_text
    await quick.gm.press("Announce")
    assert "Vic-B-SOS-1 attacks Ann-R-ZAP-1: S3K weapon\n✅ Success · Maimed" in quick.last


async def test_a_gadgets_truth_and_code_stay_with_the_gm(quick):
    await quick.gm.do(
        "character give", who="Ann", item="Toothbrush", truth="A bomb", weapon="D1V impact"
    )
    assert "Toothbrush D1V impact (truth: A bomb)" in await quick.profile("Ann")
    quick.dice.d20(10)
    await quick.ann.do("attack", target="Bob", weapon="tooth")
    hers = (await quick.ann.do("sheet")).text + quick.channel_text
    assert "Toothbrush\n✅ Success · Down" in hers
    assert "bomb" not in hers
    assert "D1V" not in hers
    await quick.gm.do("character give", who="Ann", item="tooth", take=True)
    await quick.refused(
        quick.ann.do("attack", target="Cy", weapon="Toothbrush"), "No weapon that you carry"
    )


async def test_fines_promotion_and_demotion(xp):
    await xp.gm.do("award", who="Ann", points=-250, pool="credits", reason="Littering")
    assert "750 credits" in (await xp.ann.do("sheet")).text
    await xp.set("Ann", clearance="promote")
    assert "promoted to Orange, and now Ann-O-ZAP-1" in xp.last
    await xp.set("Bob", clearance="demote")
    assert "Bob-IR-ZAP-1" in xp.last
    await xp.refused(
        xp.gm.do("character set", who="Bob", stat="clearance", value="demote"), "beyond"
    )
    await xp.refused(
        xp.gm.do("character set", who="Bob", stat="Power", value="lots"), "whole number"
    )


async def test_odds_are_exact(xp):
    lines = (await xp.gm.do("odds", who="Ann", target="Bob", modifier=2)).text.split("\n")
    assert [line[11:] for line in lines[2:]] == [
        "60% Success", "25% Witnessed", "35% succeeds unseen",
        "15% Wounded", "15% Maimed", "15% Down", "15% Killed",
    ]  # fmt: skip
    assert lines[2].startswith("██████░░░░")


@pytest.mark.parametrize(
    ("step", "bob_accuses", "stopped"),
    [
        ("Medication", True, False),
        ("Brainscrub", True, True),
        ("Brainscrub", False, False),
        ("Termination", False, True),
    ],
)
async def test_a_brainscrub_stops_an_accusation_and_a_termination_stops_anything(
    xp, step, bob_accuses, stopped
):
    await xp.gm.do("round")
    await xp.ann.do("accuse", target="Bob", charge="Proof")
    if bob_accuses:
        await xp.bob.do("accuse", target="Cy", charge="Proof")
    else:
        await xp.bob.do("roll", skill="Stealth")
    xp.dice.d20(1, 9)
    await xp.gm.press("Close now")
    await xp.gm.fill(await xp.gm.press("Amend"), who="Ann", outcome="Success", step=step)
    await xp.gm.press("In sequence")
    await xp.gm.press("Publish")
    assert f"Success · {step}" in xp.channel_text
    assert ("Stopped before" in xp.channel_text) == stopped


@pytest.mark.parametrize("die", [10, 20])
@pytest.mark.parametrize("answer", ["It works", "It fails"])
async def test_one_decision_answers_a_secret_attack_and_does_its_harm(xp, die, answer):
    xp.dice.d20(die)
    await xp.ann.do("attack", target="Bob", secret=True)
    await xp.gm.press(answer)
    assert ("Wounded" in (await xp.cy.do("team")).text) == (answer == "It works")
    assert "to decide" not in (await xp.gm.do("screen")).text
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    assert "Ann" not in xp.last.partition("Correction")[2]


async def test_harm_left_open_by_an_answer_in_words_waits_on_the_screen(xp):
    await xp.gm.do("character harm", who="Bob", condition="Maimed")
    for decision in ("No harm", "Apply the harm"):
        xp.dice.d20(10)
        await xp.ann.do("attack", target="Bob", secret=True)
        await xp.gm.press("Can't tell")
        assert "1 to decide" in (await xp.gm.do("screen")).text
        await xp.gm.press(decision)
        assert "to decide" not in (await xp.gm.do("screen")).text
    assert xp.last == "Bob-R-ZAP-1 is hit, and is still Maimed."


async def test_a_confirmed_erasure_is_called_one(xp):
    await xp.gm.do("character harm", who="Bob", condition="Erasure")
    await xp.gm.press("Confirm Erasure")
    roster = (await xp.ann.do("team")).text
    assert "Erasure" in roster
    assert "Termination" not in roster


async def test_a_refused_spend_names_what_bars_it(xp):
    for condition in ("Wounded", "Probation"):
        await xp.gm.do("character harm", who="Ann", condition=condition)
    await xp.refused(xp.ann.do("roll", skill="Stealth", spend=1), "⚠️ Wounded bars")
    await xp.gm.do("character harm", who="Ann", condition="Medication")
    await xp.refused(xp.ann.do("roll", skill="Stealth", spend=1), "⚠️ Medication bars")
