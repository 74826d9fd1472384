"""Pledges, calls and rulings end in a result or a word, and their cards say what happened."""

import pytest

from tests.table import joined


async def round_of(table, *declarations):
    await table.gm.do("round")
    for person, command, options in declarations:
        await person.do(command, **{"cards": "none"} | options)
    if table.gm.can_press("Close now"):
        await table.gm.press("Close now")


@pytest.mark.parametrize("ann_gives_up", [True, False])
async def test_a_pledge_to_someone_who_fails_is_freed_for_ones_own_roll(t214, ann_gives_up):
    t214.dice.d6(1, 2, 1, 2)
    climb = {"goal": "climb"}
    await round_of(t214, (t214.ann, "challenge", climb), (t214.bob, "challenge", climb))
    await t214.bob.press("Help: 2 Power", await t214.bob.press("Part of it"))
    await t214.gm.press("Close (GM)")
    await t214.wait(15)
    await (t214.ann.press("Give up") if ann_gives_up else t214.wait(5))
    await t214.wait(15)
    await t214.bob.press("Pay: 2 Power", await t214.bob.press("Part of it"))
    await t214.bob.press("Pay: Access", t214.room.public[-1])
    assert "Bob paid 2 Power; Bob paid 3 Access" in t214.last


@pytest.mark.parametrize("ending", ["challenge", "scene", "clone", "Withdraw", "Withdraw calls"])
async def test_a_calls_stakes_end(t214, ending):
    receipt = await t214.gm.do("call", who="Bob", stakes="You glow")
    card, screen = t214.room.public[-1], await t214.gm.do("screen")
    assert "Your call: Bob-R-ZAP-1, with You glow at stake" in screen.text
    t214.dice.d6(3, 4, 3, 4)
    if ending == "challenge":
        await t214.bob.do("challenge", goal="run", cards="none")
        assert "You glow" in t214.last
    elif ending == "scene":
        await t214.gm.do("scene", location="Onward")
    elif ending == "clone":
        await t214.gm.do("character harm", who="Bob", condition="Fallen")
        await t214.gm.press("Next clone")
    else:
        await t214.gm.press(ending, receipt if ending == "Withdraw" else screen)
    assert card.buttons == ["Act"]
    await t214.bob.do("challenge", goal="stroll", cards="none")
    assert "You glow" not in t214.last
    assert "Your call" not in (await t214.gm.do("screen")).text


async def test_two_calls_do_not_mix(t214):
    await t214.gm.do("call", who="Ann, Bob", skill="Duck", stakes="A haircut")
    first = t214.room.public[-1]
    second = await t214.gm.do("call", who="Bob", skill="Jump", stakes="A dunking")
    assert "replaces your earlier call on Bob" in second.text
    await t214.refused(t214.bob.press("Challenge", first), "not open for Bob")
    t214.dice.d6(3, 4)
    await t214.ann.fill(await t214.ann.press("Challenge", first))
    assert "“Duck”\nAt stake: A haircut" in t214.last


async def test_in_a_round_the_gm_can_veto_and_set_stakes(t214):
    await t214.configure(window=10)
    await round_of(
        t214,
        (t214.ann, "challenge", {"goal": "climb", "cards": "none"}),
        (t214.bob, "challenge", {"goal": "swim", "cards": "all"}),
    )
    await t214.gm.choose("Veto", "Bob")
    await t214.gm.fill(await t214.gm.choose("Stakes", "Bob"), stakes="Wet socks")
    await t214.wait(10)
    ann, bob = t214.last.split("Bob-R-ZAP-1 takes")
    assert "Wet socks" not in ann
    assert "At stake: Wet socks" in bob
    assert "2 cards" in bob


async def test_challenges_rolled_together_resolve_even_if_someone_falls(t214):
    t214.dice.d6(3, 4, 4, 4, 4, 4)
    at_bob = {"target": "Bob"}
    await round_of(
        t214,
        (t214.ann, "attack", at_bob),
        (t214.bob, "attack", {"target": "Ann"}),
        (t214.cy, "attack", at_bob),
    )
    card = t214.room.public[-1]
    await t214.gm.press("A clone")
    await t214.gm.press("Close (GM)", card)
    for roller in (t214.bob, t214.cy):
        await roller.press("Pay: Access", card)
    assert card.text.count("Success") == 3
    assert "Ann-R-ZAP-1, by Bob-R-ZAP-1" in joined(t214.gm.dms)


@pytest.mark.parametrize("sealed", [False, True])
async def test_a_void_challenge_says_why_and_costs_nothing(t214, sealed):
    t214.dice.d6(4, 5, 1, 1)
    await t214.bob.do("challenge", goal="climb", cards="mutation")
    await t214.ann.press("Evidence", await t214.ann.press("Help: Power"))
    before = (await t214.ann.do("sheet")).text.partition("Evidence:")[2].partition("\n")[0]
    if sealed:
        await t214.gm.do("round")
    await t214.ann.do("accuse", target="Bob", charge="Mutant", cards="workers", evidence="yes")
    await t214.gm.do("character harm", who="Bob", condition="Fallen")
    if sealed:
        await t214.gm.press("Close now")
    assert "off, because Bob-R-ZAP-1 has fallen" in t214.ann.dms[-1].text
    sheet = (await t214.ann.do("sheet")).text
    assert f"Evidence:{before}" in sheet
    assert "tapped" not in sheet


async def test_a_committed_card_cannot_be_swapped(t214):
    await t214.configure(window=10)
    sheet = await t214.ann.do("sheet")
    other = next(p for p in sheet.shown.parts if "options" in p)["options"][1]["label"]
    await t214.ann.do("challenge", goal="climb", cards="mutation")
    await t214.refused(t214.ann.choose("Swap Mutation", other, sheet), "under way")


@pytest.mark.parametrize(("power", "news"), [(0, "has no Power to lose"), (1, "loses 1 Power")])
async def test_a_ruling_takes_what_there_is_and_asks_about_a_fall(t214, power, news):
    await t214.set("Bob", Power=power)
    t214.dice.d6(3, 4)
    await t214.ann.do("attack", target="Bob", cards="none")
    await t214.gm.press("-1 Power")
    assert news in t214.last
    assert t214.gm.can_press("They fall")


async def test_a_benny_says_what_it_really_took_and_whose_pledge_it_cost(t214):
    t214.dice.d6(3, 4, 1, 1)
    t214.dice.chip("3 Power")
    await t214.set("Cy", Power=2)
    await t214.ann.do("challenge", goal="climb", cards="none")
    await t214.bob.do("challenge", goal="swim", cards="none")
    await t214.cy.press("Help: 1 Power", await t214.cy.press("Part of it"))
    await t214.ann.fill(await t214.ann.press("Benny: give"), target="Cy", effect="Take")
    assert "-2 Power (a chip of 3) for Cy" in t214.last
    assert "The pledge of 1 Power by Cy-R-ZAP-1 to Bob-R-ZAP-1 is off" in t214.cy.dms[-1].text


@pytest.mark.parametrize("choice", ["Benny", "Evidence"])
async def test_the_gm_is_asked_before_making_a_helpers_choice(t214, choice):
    t214.dice.d6(4, 5)
    await t214.ann.do("challenge", goal="climb", cards="mutation")
    await t214.bob.press("Help: Power")
    before = await t214.game()
    asked = await t214.gm.press(choice, t214.room.public[-1])
    assert await t214.game() == before
    await t214.gm.press("Confirm", asked)
    assert "Bob-R-ZAP-1 took" in t214.gm_last


async def test_an_attack_with_no_cards_named_opens_the_list_and_so_does_again(t214):
    t214.dice.d6(3, 4, 3, 4)
    receipt = await t214.ann.fill(await t214.ann.do("attack", target="Bob", weapon="a mop"))
    assert "“a mop”\n✅ Success · 🎲 3 + 4 = 7 · no cards" in t214.last
    again = await t214.ann.press("Again", receipt)
    card = again.result.modal["components"][1]["component"]["options"][0]["label"]
    await t214.ann.fill(again, cards=card)
    assert "“a mop”\n✅ Success · 🎲 3 + 4 = 7 · 1 card" in t214.last


async def test_a_target_is_not_awaited_and_a_skipped_payment_is_explained(t214):
    await t214.set("Ann", Power=0, Access=0)
    t214.dice.d6(4, 4)
    await t214.ann.do("attack", target="Bob", cards="none")
    await t214.cy.press("Pass")
    assert "Failure" in t214.last
    assert "Ann had too little to pay" in t214.last


@pytest.mark.parametrize(
    ("system", "condition"), [("214", "Fallen"), ("xp", "Killed"), ("xp", "Down")]
)
async def test_the_sheet_of_someone_who_cannot_act_offers_no_action(table, system, condition):
    await table.start(system)
    await table.gm.do("character harm", who="Ann", condition=condition)
    sheet = await table.ann.do("sheet")
    assert "cannot act" in sheet.text
    assert {"Attack", "Challenge", "Roll"}.isdisjoint(sheet.shown.buttons)
    assert "Note" in sheet.shown.buttons


async def test_a_challenge_that_nobody_touches_is_over_within_a_minute(table):
    await table.start("214")
    table.dice.d6(4, 4)
    await table.ann.do("challenge", goal="climb", cards="none")
    for _ in range(6):
        await table.wait(10)
    assert "Failure" in table.last
    assert "to decide" not in (await table.gm.do("screen")).text


async def test_anyone_thinking_can_ask_for_more_time(t214):
    t214.dice.d6(4, 4)
    await t214.ann.do("challenge", goal="climb", cards="none")
    await t214.wait(15)
    await t214.bob.press("More time")
    await t214.wait(40)
    await t214.bob.press("Help: Power")
    assert "Success" in t214.last


async def test_a_clone_who_arrives_in_mid_round_is_not_said_to_be_poor(t214):
    t214.dice.d6(3, 4, 4, 4)
    await round_of(
        t214, (t214.ann, "attack", {"target": "Bob"}), (t214.bob, "challenge", {"goal": "duck"})
    )
    card = t214.room.public[-1]
    await t214.gm.press("A clone")
    await t214.gm.press("Next clone")
    await t214.gm.press("Close (GM)", card)
    assert await t214.pools("Bob") == (3, 3)
    assert "Bob fell, and a new clone cannot pay for the last one's roll." in card.text
    assert "too little" not in card.text


@pytest.mark.parametrize("holder", ["Guard", "Ann"])
async def test_a_benny_lapses_when_its_holder_is_removed(t214, holder):
    await t214.gm.do("character npc", name="Guard", reveal=True)
    t214.dice.d6(3, 4)
    await t214.gm.do("challenge", actor=holder, goal="climb", cards="none")
    reader = t214.gm if holder == "Guard" else t214.ann
    (benny,) = [dm for dm in reader.dms if "Benny:" in dm.text]
    await t214.gm.do("character remove", who=holder)
    assert f"for {holder}" in benny.text
    assert ("It lapsed unused." in benny.text, benny.buttons[:1]) in [(True, []), (True, ["Page"])]
    assert "to decide" not in (await t214.gm.do("screen")).text
    assert (await t214.game()).play.open == {}
    if holder == "Guard":
        await t214.gm.press("Undo it", await t214.gm.do("undo"))
        assert "Guard now has" in (await t214.gm.press("Benny: add it", benny)).text


async def test_again_says_when_the_last_grenade_is_gone(t214):
    await t214.gm.do("character give", who="Ann", item="Grenade")
    t214.dice.d6(3, 4)
    thrown = await t214.ann.do("attack", target="Bob", weapon="Grenade", cards="none")
    await t214.refused(t214.ann.press("Again", thrown), "“Grenade”, and Ann has none left")
