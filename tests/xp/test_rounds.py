"""XP rounds."""

from tests.table import joined


async def test_a_five_way_firefight_takes_the_gm_two_interactions_and_a_clone_one(table):
    await table.start(names=["Ann", "Bob", "Cy", "Dee", "Eve"])
    await table.level()
    await table.gm.do("scene", location="Cafeteria")
    gm, used, dms = table.gm, table.gm.interactions, len(table.gm.dms)
    await gm.do("round")
    posted = len(table.room.public)
    table.dice.d20(1, 15, 1, 10, 6)
    for player, target in zip(table.players, ["Bob", "Ann", "Bob", "Eve", "Dee"], strict=True):
        await player.do("attack", target=target, spend=1 if player is table.cy else 0)
    assert "attacks" not in table.channel_text
    assert len(gm.dms) == dms + 1
    await gm.press("Publish")
    assert gm.interactions - used == 2
    assert len(table.room.public) == posted + 1
    shooters = [line[:3].strip("-") for line in table.last.split("\n") if "attacks" in line]
    assert shooters == ["Cy", "Ann", "Eve", "Dee", "Bob"]
    assert table.last.count("💀") == 1
    await gm.press("Next clone")
    assert gm.interactions - used == 3
    roster = (await table.ann.do("team")).text
    assert "Bob-R-ZAP-2" in roster
    assert ("Maimed" in roster, "Wounded" in roster) == (True, True)


async def test_the_card_shows_only_who_is_ready(xp):
    await xp.gm.do("round")
    card = xp.room.public[-1].markdown
    await xp.ann.do("power", intent="melt Bob")
    await xp.ann.fill(await xp.ann.press("Bid"), on="Bob", points="Hinder -2")
    assert xp.room.public[-1].markdown == card
    await xp.ann.do("attack", target="Bob", spend=5)
    card, edits = xp.room.public[-1].markdown, len(xp.env.http_requests)
    assert "Ready: Ann-R-ZAP-1\nWaiting for: Bob" in xp.last
    await xp.ann.do("roll", skill="Stealth", spend=1)
    assert (xp.room.public[-1].markdown, len(xp.env.http_requests)) == (card, edits + 1)
    assert await xp.perversity(xp.ann) == 24


async def test_secret_actions_stay_with_the_gm_and_bids_need_a_public_roll(xp):
    await xp.gm.do("round")
    await xp.ann.do("power", intent="melt Bob")
    for target in ("Bob", "Cy"):
        await xp.ann.fill(await xp.ann.press("Bid"), on=target, points="Hinder -2")
    await xp.bob.fill(await xp.bob.press("Roll", await xp.bob.press("Declare")), skill="Stealth")
    xp.dice.d20(9, 2)
    await xp.ann.press("Do nothing")
    await xp.cy.press("Do nothing")
    assert "melt Bob”\n✅ Success, margin +8\n👁️ Witnessed" in joined(xp.gm.dms)
    await xp.gm.press("Publish")
    assert "Failure · Perversity -2" in xp.last
    assert "melt" not in xp.channel_text
    assert await xp.perversity(xp.ann) == 25


async def test_the_absent_never_stall_it_and_a_restart_loses_nothing(xp):
    await xp.gm.do("character away", who="Cy")
    await xp.gm.do("round", seconds=60)
    assert "Cy" not in xp.last
    await xp.ann.do("attack", target="Bob")
    late = await xp.bob.press("Attack", await xp.bob.press("Declare"))
    await xp.room.restart()
    await xp.wait(60)
    await xp.refused(xp.bob.do("attack", target="Ann", spend=2), "round has closed")
    await xp.room.restart()
    await xp.gm.press("Publish")
    assert "Ann-R-ZAP-1 attacks" in xp.last
    await xp.gm.do("scene", location="Sewers")
    await xp.refused(xp.bob.fill(late, target="Ann", spend="2"), "round has closed")


async def test_the_gm_declares_for_npcs_even_late_and_amends_results(xp):
    await xp.gm.do("character npc", name="Guard")
    await xp.gm.do("character npc", name="Bot")
    await xp.gm.do("round")
    await xp.gm.do("attack", target="Ann", actor="Guard")
    await xp.ann.do("attack", target="Bob")
    await xp.bob.do("accuse", target="Cy", charge="Proof", spend=3)
    xp.dice.d20(20, 1, 20, 20)
    await xp.gm.press("Close now")
    await xp.gm.do("roll", skill="Stealth", actor="Bot")
    assert "Guard" not in xp.channel_text
    await xp.gm.fill(await xp.gm.press("Amend"), who="Ann", outcome="Success", step="Snafued")
    await xp.gm.fill(await xp.gm.press("Amend"), who="Bob", outcome="Strike")
    await xp.gm.press("Publish")
    assert "Laser pistol\n✅ Success · Snafued" in xp.last
    assert "Guard attacks Ann" in xp.last
    assert "Bot rolls Stealth" in xp.last
    assert "accuses" not in xp.last
    assert await xp.perversity(xp.bob) == 27


async def duel(xp, *, in_sequence):
    await xp.gm.do("round")
    xp.dice.d20(1, 9)
    await xp.ann.do("attack", target="Bob")
    await xp.bob.do("attack", target="Ann")
    await xp.cy.press("Do nothing")
    if in_sequence:
        await xp.gm.press("In sequence")
    await xp.gm.press("Publish")


async def test_the_dying_still_fire(xp):
    await duel(xp, in_sequence=False)
    assert "Wounded" in await xp.profile("Ann")


async def test_in_sequence_a_higher_margin_stops_a_lower(xp):
    await duel(xp, in_sequence=True)
    assert "Stopped before" in xp.last
    assert "Okay" in await xp.profile("Ann")


async def test_a_wound_bars_the_next_round_and_no_more(xp):
    await duel(xp, in_sequence=False)
    await xp.gm.do("round")
    await xp.refused(xp.ann.do("attack", target="Cy"), "cannot attack this round")
    await xp.refused(xp.ann.do("roll", skill="Stealth", spend=1), "through the next round")
    await xp.gm.press("Close now")
    await xp.gm.press("Publish")
    await xp.gm.do("round")
    assert "Sealed" in (await xp.ann.do("attack", target="Cy", spend=1)).text


async def test_cancelling_a_round_refunds_everything(xp):
    await xp.gm.do("round")
    await xp.ann.do("power", spend=2)
    await xp.ann.fill(await xp.ann.press("Bid"), on="Bob", points="Help +2")
    await xp.ann.do("attack", target="Bob", spend=2)
    await xp.refused(xp.gm.do("round"), "open already")
    await xp.gm.press("Cancel")
    assert await xp.perversity(xp.ann) == 27


async def seal_bid(person, on, points):
    return await person.fill(await person.press("Bid"), on=on, points=points)


async def test_a_sealed_bid_counts_against_an_npc_who_is_declared_for_late(xp):
    await xp.gm.do("character npc", name="Guard", reveal=True)
    await xp.gm.do("round")
    await seal_bid(xp.ann, "Guard", "Hinder -5")
    await seal_bid(xp.bob, "Cy", "Help +2")
    await xp.gm.press("Close now")
    xp.dice.d20(5)
    await xp.gm.do("attack", target="Ann", actor="Guard")
    await xp.gm.press("Publish")
    assert "Failure · Perversity -5" in xp.last
    assert "Cy-R-ZAP-1 made no public roll that round, so your 2 Perversity" in xp.bob.dms[-1].text
    assert [await xp.perversity(p) for p in (xp.ann, xp.bob)] == [22, 27]


async def test_a_receipt_says_what_a_new_declaration_replaced(xp):
    await xp.gm.do("round")
    await xp.ann.do("power", spend=2)
    replaced = await xp.ann.do("roll", skill="Stealth", secret=True)
    assert "It replaces your mutation (Power), now refunded. 27 Perversity" in replaced.text
    await xp.ann.do("attack", target="Bob")
    assert "It replaces Laser pistol against Bob" in (await xp.ann.do("roll", skill="Agility")).text
    assert "It replaces the action" in (await xp.ann.press("Do nothing")).text
    assert "replaces" not in (await xp.ann.press("Do nothing")).text
    await seal_bid(xp.bob, "Cy", "Help +2")
    assert "in place of +2" in (await seal_bid(xp.bob, "Cy", "Hinder -1")).text


async def test_a_struck_result_leaves_no_bid_in_a_dossier_and_everyone_is_told(xp):
    await xp.gm.do("round")
    await seal_bid(xp.bob, "Ann", "Hinder -3")
    await xp.ann.do("roll", skill="Stealth")
    await xp.gm.press("Close now")
    await xp.gm.fill(await xp.gm.press("Amend"), outcome="Strike")
    await xp.gm.press("Publish")
    assert "spotless" in (await xp.gm.do("debrief", who="Bob")).text
    assert "3 Perversity is back" in xp.bob.dms[-1].text
    assert "struck out" in xp.ann.dms[-1].text


async def test_a_new_scene_tells_the_gm_of_a_round_left_over(xp):
    await xp.gm.do("round")
    assert "round is still open" in (await xp.gm.do("scene", location="Lift")).text
    await xp.gm.press("Close now")
    assert "waits for you to publish" in (await xp.gm.do("scene", location="Vat")).text
