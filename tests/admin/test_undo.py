from tests.table import joined


async def undo(table):
    return await table.gm.press("Undo it", await table.gm.do("undo"))


async def test_undo_names_the_step_and_corrects_a_public_result(quick):
    before = (await quick.game()).play
    quick.dice.d20(1)
    await quick.ann.do("attack", target="Bob", spend=2)
    asked = await quick.gm.do("undo")
    assert "the attack by Ann-R-ZAP-1 (Laser pistol against Bob-R-ZAP-1)" in asked.text
    assert "Already sent to the table" in asked.text
    decision = quick.stale(quick.gm.dms[-1])
    await quick.gm.press("Undo it", asked)
    assert (await quick.game()).play == before
    assert "Correction. The GM has undone the attack by Ann-R-ZAP-1." in quick.last
    assert quick.room.public[-2].text.startswith("↩️ Undone by the GM")
    assert "dealt with" in (await decision.press(quick.gm, "Next clone")).text
    assert "spotless" in (await quick.gm.do("debrief", who="Bob")).text


async def test_a_roll_with_its_bids_is_one_step_and_undoing_it_cancels_and_refunds(xp):
    await xp.ann.do("roll", skill="Violence", spend=2)
    await xp.bob.press("Hinder -3")
    await undo(xp)
    await xp.wait(30)
    assert [await xp.perversity(player) for player in xp.players] == [27] * 3
    assert "margin" not in joined(xp.gm.dms)
    assert not xp.bob.can_press("Help +")


async def test_what_happened_during_a_window_goes_with_the_roll(xp):
    await xp.ann.do("roll", skill="Violence")
    await xp.gm.do("award", who="Bob", points=5)
    await xp.wait(10)
    assert "an award (+5 Perversity). These overlapped" in (await xp.gm.do("undo")).text
    await undo(xp)
    assert "award" not in xp.channel_text
    assert "Undone by the GM\n+5 Perversity" in joined(xp.bob.dms)
    assert await xp.perversity(xp.bob) == 27


async def test_a_secret_that_is_undone_with_a_roll_is_corrected_to_its_player_alone(xp):
    await xp.ann.do("roll", skill="Violence")
    await xp.bob.do("power", spend=2)
    await xp.wait(10)
    await undo(xp)
    assert "Bob" not in xp.last
    assert ["concerned you" in joined(player.dms) for player in xp.players] == [False, True, False]


async def test_undoing_a_secret_is_silent_in_public_and_leaves_notes_alone(xp):
    posted = xp.channel_text
    await xp.ann.do("power", spend=3)
    await xp.bob.fill(await xp.bob.do("note"), text="still here")
    await undo(xp)
    assert xp.channel_text == posted
    assert "undone something" in xp.ann.dms[-1].text
    assert await xp.perversity(xp.ann) == 27
    assert "spotless" in (await xp.gm.do("debrief", who="Ann")).text
    assert xp.gm.can_press("Yes", await xp.gm.do("inbox"))


async def test_undoing_a_publication_hands_the_round_back_to_the_gm(xp):
    await xp.gm.do("round")
    await xp.ann.do("attack", target="Bob")
    xp.dice.d20(10)
    await xp.gm.press("Close now")
    await xp.gm.press("Publish")
    await undo(xp)
    assert "Okay" in await xp.profile("Bob")
    await xp.gm.fill(await xp.gm.press("Amend"), outcome="Success", step="Maimed")
    await xp.gm.press("Publish")
    assert "Maimed" in await xp.profile("Bob")
    assert "Success · Maimed" in xp.last


async def test_a_stale_confirmation_undoes_nothing(xp):
    asked = await xp.gm.do("undo")
    await xp.gm.do("award", who="Ann", points=1)
    assert "Things have moved on" in (await xp.gm.press("Undo it", asked)).text
    assert await xp.perversity(xp.ann) == 28


async def test_undo_goes_back_twenty_steps(xp):
    for _ in range(21):
        await xp.gm.do("award", who="Ann", points=1)
    await xp.room.restart()
    for _ in range(20):
        await undo(xp)
    await xp.refused(xp.gm.do("undo"), "nothing to undo")
    assert await xp.perversity(xp.ann) == 28


async def test_undo_asks_again_if_its_step_has_grown(xp):
    await xp.ann.do("roll", skill="Violence")
    asked = await xp.gm.do("undo")
    await xp.gm.do("award", who="Bob", points=5)
    await xp.wait(10)
    before = (await xp.game()).play
    again = await xp.gm.press("Undo it", asked)
    assert "nothing was undone" in again.text
    assert "an award" in again.text
    assert (await xp.game()).play == before


async def test_undo_says_whom_a_ruling_was_on_and_what_it_skips(xp):
    await xp.gm.do("character npc", name="Lurker")
    await xp.gm.do("character harm", who="Bob, Lurker", condition="Killed")
    assert "skips" not in (await xp.gm.do("undo")).text
    await xp.gm.fill(await xp.gm.do("note", to="Cy"), text="Pity")
    asked = await xp.gm.do("undo")
    assert "a ruling on Bob-R-ZAP-1 (Killed), a ruling on Lurker" in asked.text
    assert "It skips what you have since posted or mailed to Cy" in asked.text
    await xp.gm.press("Undo it", asked)
    assert "undone a ruling on Bob-R-ZAP-1." in xp.last
    assert "Lurker" not in xp.channel_text + joined(xp.bob.dms)


async def test_a_player_hears_that_the_sheet_of_an_undone_reroll_is_out_of_date(xp):
    await xp.gm.do("character reroll", who="Bob")
    await undo(xp)
    assert "has undone something" in xp.bob.dms[-1].text
    assert "has undone" not in joined(xp.ann.dms)
