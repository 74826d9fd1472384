"""The 214 System."""

import asyncio

import pytest

from rules.base.replies import Refusal
from rules.kernel.turn import Caller
from rules.system214.pledges import Contribute
from tests.table import joined


async def challenge(table, total, cards="none", who="ann", **options):
    table.dice.d6(total // 2, total - total // 2)
    return await getattr(table, who).do("challenge", goal="open the door", cards=cards, **options)


async def hand_of(table, name):
    characters = (await table.game()).play.characters.values()
    return {deck: face.name for c in characters if c.name == name for deck, face in c.hand.items()}


async def everyone_passes(table):
    await table.bob.press("Pass")
    await table.cy.press("Pass")


async def test_a_hand_is_playable_at_once_and_open_to_choice_until_the_first_challenge(t214):
    dealt = await hand_of(t214, "Ann")
    assert all(name in joined(t214.gm.dms) for name in dealt.values())
    assert not any(name in t214.channel_text for name in dealt.values())
    offers = next(iter((await t214.game()).play.characters.values())).offers["mutation"]
    assert len(set(offers)) == 3
    sheet = await t214.ann.choose("Swap Mutation", offers[2].name, await t214.ann.do("sheet"))
    assert f"{offers[2].name}\nMutation:" in sheet.text
    assert offers[2].name in t214.gm_last
    await challenge(t214, 7)
    await t214.refused(t214.ann.choose("Swap Mutation", offers[1].name, sheet), "settled")


async def test_cards_tap_for_one_challenge_and_only_the_gm_learns_which_and_why(t214):
    card = (await hand_of(t214, "Ann"))["mutation"]
    await challenge(t214, 8, "mutation", excuse="I was born so")
    assert "Success · 🎲 4 + 4 = 8 · 1 card" in t214.last
    assert f"Cards: {card}\nExcuse: I was born so" in joined(t214.gm.dms)
    assert card not in t214.channel_text
    assert "born" not in t214.channel_text
    await t214.refused(
        t214.ann.do("challenge", goal="x", cards="all"),
        f"Tapped until after your next challenge: {card}",
    )
    await challenge(t214, 7, "Workers, affiliation")
    await challenge(t214, 6, "mutation")
    assert t214.channel_text.count("Success") == 3


async def test_with_cards_left_out_a_picker_opens(t214):
    hand = await hand_of(t214, "Ann")
    form = await t214.ann.do("challenge", goal="leap")
    t214.dice.d6(6, 3)
    await t214.ann.fill(form, cards=[hand["mutation"], hand["workers"]], excuse="practice")
    assert "“leap”\n✅ Success · 🎲 6 + 3 = 9 · 2 cards" in t214.last


@pytest.mark.parametrize(
    ("payer", "button", "total", "pools"),
    [
        ("Bob", "Help: Power", 9, (1, 3)),
        ("Bob", "Help: Access", 6, (3, 1)),
        ("Ann", "Pay: Power", 8, (1, 3)),
        ("Ann", "Pay: Access", 4, (3, 0)),
    ],
)
async def test_each_exchange_rate_and_who_gets_the_benny(t214, payer, button, total, pools):
    await challenge(t214, total)
    assert f"{abs(total - 7)} short" in t214.last
    if payer == "Ann":
        await everyone_passes(t214)
    t214.dice.chip("2 Access")
    person = getattr(t214, payer.lower())
    reply = await person.press(button)
    assert f"Benny: 2 Access for {payer}" in reply.text
    assert f"The spoils go to {payer}" in t214.last
    assert await t214.pools(payer) == pools
    await person.press("Benny: add", reply)
    assert await t214.pools(payer) == (pools[0], pools[1] + 2)
    assert not t214.gm.can_press("Reprimand")


async def test_a_natural_success_earns_the_roller_a_benny_to_turn_on_anyone(t214):
    t214.dice.chip("3 Power")
    await challenge(t214, 7, "mutation")
    assert not t214.gm.can_press("Reprimand")
    await t214.refused(t214.bob.press("Benny"), "someone else's")
    form = await t214.ann.press("Benny: give")
    await t214.ann.fill(form, target="Bob", effect="Take", narration="The door hits him")
    assert "-3 Power for Bob-R-ZAP-1, who now has 0.\n“The door hits him”" in t214.last
    await t214.gm.press("They fall")
    assert "has fallen" in t214.last
    await t214.gm.press("Next clone")
    assert await t214.pools("Bob") == (3, 3)
    await t214.refused(t214.ann.press("Benny", t214.room.public[-4]), "used already")


async def test_a_failure_charges_no_pledge_and_gives_the_gm_the_benny(t214):
    await challenge(t214, 11, "workers")
    await t214.bob.press("Help: 1 Power", await t214.bob.press("Part of it"))
    assert "2 short" in t214.last
    await everyone_passes(t214)
    t214.dice.chip("1 Access")
    await t214.ann.press("Give up")
    assert "Failure" in t214.last
    assert await t214.pools("Bob") == (3, 3)
    await t214.gm.fill(await t214.gm.press("Benny: give"), target="Ann", effect="Take")
    await t214.gm.press("Reprimand, -1")
    assert "reprimanded and loses 1 Access" in t214.last
    assert await t214.pools("Ann") == (3, 1)
    assert "Reprimanded" in (await t214.gm.do("debrief", who="Ann")).text


async def test_helpers_combine_and_the_roller_tops_up(t214):
    await challenge(t214, 2, "mutation")
    for helper, part in ((t214.bob, "Help: 2 Power"), (t214.cy, "Help: 2 Access")):
        await helper.press(part, await helper.press("Part of it"))
    await t214.wait(20)
    await t214.ann.press("Pay: Access")
    assert (
        "Bob paid 2 Power; Cy paid 2 Access; Ann paid 1 Access\nThe spoils go to Ann" in t214.last
    )
    posted = t214.channel_text
    await t214.gm.press("Waive")
    assert t214.channel_text == posted
    assert "Reprimand waived" in (await t214.gm.do("debrief", who="Ann")).text


async def test_evidence_instead_of_a_benny_is_presented_with_an_accusation(t214):
    card = (await hand_of(t214, "Ann"))["affiliation"]
    await challenge(t214, 9, "affiliation")
    await t214.bob.press("Help: Power")
    assert 12 not in t214.dice.thrown[-1:]
    posted = t214.room.public[-1].message.components
    assert card in (await t214.bob.press("Evidence", t214.room.public[-1])).text
    assert t214.room.public[-1].message.components == posted
    assert f"evidence against Ann-R-ZAP-1: {card}" in t214.gm_last
    await t214.gm.press("Reprimand")
    assert card not in t214.channel_text
    await t214.refused(
        t214.cy.do("accuse", target="Ann", charge="x", evidence=card), "no such evidence"
    )
    t214.dice.d6(3, 4)
    await t214.bob.do("accuse", target="Ann", charge="Look at this", evidence=card, cards="none")
    assert f"Evidence: {card}" in t214.last
    assert f"Evidence: {card}\n✅ Success" in joined(t214.gm.dms)
    await t214.gm.press("A clone")
    assert "Termination" in t214.last
    assert "Evidence" not in (await t214.bob.do("sheet")).text


@pytest.mark.parametrize(
    ("ruling", "pools"), [("Nothing more", (3, 3)), ("-1 Power", (2, 3)), ("-1 Access", (3, 2))]
)
async def test_after_a_hit_the_gm_picks_the_cost(t214, ruling, pools):
    t214.dice.d6(3, 4)
    await t214.ann.do("attack", target="Bob", cards="none")
    await t214.gm.press(ruling)
    assert await t214.pools("Bob") == pools


async def test_spending_to_zero_is_no_fall_and_an_unused_benny_lapses_with_the_scene(t214):
    t214.close_dms(t214.bob)
    await challenge(t214, 10)
    await t214.bob.press("Help: Power")
    assert not t214.gm.can_press("They fall")
    inbox = await t214.bob.do("inbox")
    assert t214.bob.can_press("Benny: add", inbox)
    await t214.gm.do("scene", location="Elsewhere")
    await t214.refused(t214.bob.press("Benny: add", inbox), "lapsed")


async def test_bad_pledges_are_refused_at_no_cost(t214):
    await challenge(t214, 10)
    first = t214.room.public[-1]
    await t214.refused(t214.ann.press("Help: Power"), "cannot help yourself")
    await t214.refused(t214.bob.press("Help: Access"), "takes 6 Access")
    await t214.refused(t214.ann.do("challenge", goal="more", cards="none"), "middle of a challenge")
    panel = await t214.bob.press("Part of it")
    twice = t214.stale(panel.shown)
    await t214.bob.press("Help: 2 Power", panel)
    assert "made that pledge already" in (await twice.press(t214.bob, "Help: 1 Power")).text
    await challenge(t214, 9, who="cy")
    await t214.refused(
        t214.bob.press("Help: Power", t214.room.public[-1]), "1 Power and 3 Access not yet pledged"
    )
    late = t214.stale(first)
    await t214.gm.press("Close", first)
    assert "stage has closed" in (await late.press(t214.cy, "Help: Power")).text
    assert await t214.pools("Cy") == (3, 3)


async def test_of_two_helpers_at_once_one_pays(t214):
    await challenge(t214, 9)
    game = await t214.game()
    help_ = Contribute(next(iter(game.play.open)), "help", "power")
    presses = [
        t214.room.bot.pipeline.act(game.id, Caller(p.member.id, p.name), help_)
        for p in (t214.bob, t214.cy)
    ]
    results = await asyncio.gather(*presses, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert sorted([await t214.pools("Bob"), await t214.pools("Cy")]) == [(1, 3), (3, 3)]


async def test_a_stage_that_nobody_can_afford_is_skipped(t214):
    for name in ("Bob", "Cy"):
        await t214.set(name, Power=0, Access=1)
    await challenge(t214, 9)
    assert "The roller may pay" in t214.last
    await t214.ann.press("Give up")
    await challenge(t214, 12)
    assert "Failure" in t214.last


async def test_every_stage_has_a_deadline_and_survives_a_restart(t214):
    await t214.configure(window=10)
    await challenge(t214, 9)
    for seconds, now_showing in ((10, "may help"), (20, "may pay"), (20, "Failure")):
        await t214.room.restart()
        await t214.wait(seconds)
        assert now_showing in t214.last
    assert t214.channel_text.count("takes a challenge") == 1


async def test_the_gm_sets_stakes_and_vetoes_before_the_dice(t214):
    await t214.configure(window=10)
    hand = await hand_of(t214, "Ann")
    await challenge(t214, 9, "mutation, workers")
    form = await t214.gm.press("Stakes…")
    await t214.wait(20)
    await t214.gm.fill(form, stakes="You lose a boot")
    await t214.gm.press(f"Veto {hand['workers']}")
    await t214.gm.press("Roll now")
    assert "At stake: You lose a boot\n1 short" in t214.last
    sheet = (await t214.ann.do("sheet")).text
    assert f"{hand['mutation']} · 💤 tapped\nMutation:" in sheet
    assert sheet.count("tapped") == 1


async def test_no_roll_earns_and_untaps_nothing(t214):
    await challenge(t214, 7, "mutation")
    await t214.configure(window=10)
    await t214.ann.do("challenge", goal="breathe", cards="workers")
    await t214.gm.press("No roll")
    assert "No roll" in t214.last
    assert "💤 tapped\nMutation:" in (await t214.ann.do("sheet")).text
    assert joined(t214.ann.dms).count("Benny") == 1


async def test_a_call_carries_its_stakes_into_the_challenge(t214):
    await t214.gm.do("call", skill="Cross the vat", who="Bob", stakes="You go in")
    t214.dice.d6(3, 4)
    await t214.bob.fill(await t214.bob.press("Challenge", t214.room.public[-1]))
    assert "“Cross the vat”\nAt stake: You go in" in t214.last


async def test_a_round_rolls_together_and_shares_one_help_stage(t214):
    await t214.gm.do("round")
    for name, total in (("ann", 9), ("bob", 7), ("cy", 6)):
        assert "door" not in t214.channel_text
        await challenge(t214, total, who=name)
    assert t214.last.count("takes a challenge") == 3
    await t214.bob.press("Ann-R", await t214.bob.press("Help: Power"))
    await t214.wait(20)
    await t214.cy.press("Pay: Access")
    assert t214.last.count("Success") == 3
    assert (await t214.pools("Bob"), await t214.pools("Cy")) == ((1, 3), (3, 2))


async def test_a_lone_gm_helps_pays_and_takes_bennies_for_practice_characters(table):
    gm = table.gm
    await gm.press("Add practice", await gm.do("game start", system="214"))
    await table.configure(window=0)
    first, second, _ = (c.name for c in (await table.game()).play.characters.values())
    table.dice.d6(4, 5, 4, 4)
    await gm.do("challenge", goal="try", cards="none", actor=first)
    table.dice.chip("1 Power")
    await gm.press("Benny: add", await gm.press(second, await gm.press("Help: Power")))
    assert await table.pools(second) == (2, 3)
    await gm.do("challenge", goal="again", cards="none", actor=first)
    await gm.press("Pass")
    await gm.press("Pay: Access")
    assert await table.pools(first) == (3, 2)


async def test_the_shared_commands_speak_214(t214):
    await t214.gm.do("award", who="Ann", points=2, pool="access")
    assert "Ann-R-ZAP-1\nRed · Power 3 · Access 5" in (await t214.bob.do("team")).text
    assert "1 card: 16 in 36" in (await t214.gm.do("odds")).text
    await t214.set("Ann", mutation="spare")
    assert "Spare Elbows" in (await t214.ann.do("sheet")).text
    await t214.refused(t214.ann.do("roll", skill="Violence"), "Use /challenge")
    await t214.refused(t214.gm.do("scene", location="x", tension=3), "no Tension")


async def test_starting_pools_and_the_bag_are_the_gms_to_change(t214):
    await t214.configure(power=5, access=1, bag="4 access")
    await t214.seat("Dee")
    assert await t214.pools("Dee") == (5, 1)
    await challenge(t214, 7)
    assert "Benny: 4 Access" in t214.ann.dms[-1].text
    await t214.gm.press("Send all orders", await t214.gm.do("mission"))
    assert await t214.pools("Ann") == (5, 1)


@pytest.mark.parametrize(
    ("pool", "left", "falls"), [("Power", (0, 3), True), ("Access", (3, 0), False)]
)
async def test_only_losing_the_last_power_raises_the_question_of_falling(t214, pool, left, falls):
    t214.dice.chip(f"3 {pool}")
    t214.dice.d6(3, 4)
    await t214.ann.do("challenge", goal="open the door", cards="mutation")
    await t214.ann.fill(await t214.ann.press("Benny: give"), target="Bob", effect="Take")
    assert await t214.pools("Bob") == left
    assert t214.gm.can_press("They fall") == falls


async def test_a_sealed_214_attack_names_its_target(t214):
    await t214.gm.do("round")
    assert "attack against Bob" in (await t214.ann.do("attack", target="b", cards="none")).text
