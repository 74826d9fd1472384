"""The first release's drafts, which keep the promises that the page card makes."""

import re

from tests.drafts import released_draft


async def test_one_tap_sends_everyone_orders_that_name_a_teammate(xp):
    draft = await released_draft(xp)
    for part in ("Alert:", "Briefing:", "Gadget:", "The truth:", "Complications:"):
        assert part in draft.text
    posted = xp.channel_text
    await xp.gm.press("Send all orders", draft)
    for player in xp.players:
        orders = player.dms[-1].text
        (rival,) = set(re.findall(r"(\w+)-R-ZAP-1", orders))
        assert rival != player.name
        (society,) = re.findall("Secret orders from (.*)", orders)
        assert f"Society: {society}" in await xp.profile(player.name)
    assert "Ann" in xp.gm_last
    assert "Your note to Cy, signed Illuminati" in (await xp.gm.do("inbox")).text
    assert xp.channel_text == posted
    assert not xp.gm.can_press("Send all orders")


async def test_the_gm_edits_redraws_and_posts_parts(xp):
    draft = await released_draft(xp)
    old = draft.text.split("\n")
    new = (await xp.gm.choose("Redraw", "Briefing", draft)).text.split("\n")
    assert [line.split(":")[0] for line in new if line not in old] == ["Briefing"]
    await xp.gm.fill(await xp.gm.choose("Edit", "Alert", draft), text="Come here")
    await xp.gm.fill(await xp.gm.choose("Edit", "Orders for Bob", draft), text="Trip up {rival}")
    await xp.gm.fill(await xp.gm.choose("Edit", "Gadget", draft), name="Safe hat", text="It is not")
    await xp.gm.press("Post alert", draft)
    assert xp.last == "Mission alert\n> Come here"
    assert not xp.gm.can_press("Post alert", draft)
    await xp.gm.fill(await xp.gm.choose("Edit", "Alert", draft), text="No, there")
    await xp.gm.press("Post alert", draft)
    assert xp.last == "Mission alert\n> No, there"
    await xp.gm.press("Send all orders", await xp.gm.do("mission"))
    assert re.search(r"Trip up (Ann|Cy)-R-ZAP-1", xp.bob.dms[-1].text)
    await xp.gm.fill(await xp.gm.press("Issue gadget"), who="Ann")
    assert "Safe hat (truth: It is not)" in await xp.profile("Ann")
    assert "It is not" not in xp.channel_text


async def test_a_mission_drafted_early_gains_orders_as_players_join(table):
    await table.start(names=())
    await table.gm.fill(
        await table.gm.choose("Edit", "Alert", await released_draft(table)), text="Mine"
    )
    for name in ("Ann", "Bob"):
        await table.seat(name)
        draft = await table.gm.do("mission")
    await table.gm.press("Send all orders", draft)
    assert "Bob-R-ZAP-1" in table.ann.dms[-1].text
    mail = len(table.ann.dms)
    await table.seat("Cy")
    draft = await table.gm.do("mission")
    assert "Alert: Mine" in draft.text
    await table.gm.press("Send all orders", draft)
    assert re.search(r"Secret orders.*(Ann|Bob)-R-ZAP-1", table.cy.dms[-1].text, re.DOTALL)
    assert len(table.ann.dms) == mail


async def test_orders_edited_after_sending_are_sent_again_to_their_player_alone(xp):
    draft = await released_draft(xp)
    await xp.gm.press("Send all orders", draft)
    mail = [len(player.dms) for player in xp.players]
    await xp.gm.fill(await xp.gm.choose("Edit", "Orders for Bob", draft), text="Count the spoons")
    await xp.gm.press("Send all orders", draft)
    assert "Count the spoons" in xp.bob.dms[-1].text
    assert [len(player.dms) for player in xp.players] == [mail[0], mail[1] + 1, mail[2]]


async def test_the_gms_words_are_named_before_they_are_discarded(xp):
    draft = await released_draft(xp)
    await xp.gm.fill(await xp.gm.choose("Edit", "Orders for Bob", draft), text="Count spoons")
    assert "the orders for Bob-R-ZAP-1" in (await xp.gm.do("mission", new=True)).text
    declassify = await xp.gm.press("Declassify", await xp.gm.do("debrief"))
    assert "the orders for Bob-R-ZAP-1" in declassify.text
    asked = await xp.gm.choose("Redraw", "All orders", draft)
    assert "the orders for Bob-R-ZAP-1" in asked.text
    assert "Count spoons" in (await xp.gm.do("mission")).text
    assert "Mission draft" in (await xp.gm.press("Confirm", asked)).text
    assert "Count spoons" not in (await xp.gm.do("mission")).text


async def test_an_older_card_does_not_post_a_text_that_it_never_showed(xp):
    older = await released_draft(xp)
    await xp.gm.choose("Redraw", "Alert", await xp.gm.do("mission"))
    await xp.refused(xp.gm.press("Post alert", older), "has changed")


async def test_orders_name_the_society_and_the_rival_as_they_are_when_sent(table):
    await table.start(names=("Ann", "Bob"))
    draft = await released_draft(table)
    await table.gm.fill(await table.gm.choose("Edit", "Orders for Ann", draft), text="Trip {rival}")
    await table.set("Ann", society="Knitters")
    await table.set("Bob", name="Rob")
    await table.gm.press("Send all orders", draft)
    assert "from Knitters\n> Trip Rob-R-ZAP-1" in table.ann.dms[-1].text


async def test_pools_are_refilled_again_if_the_start_was_undone(t214):
    await t214.set("Ann", Power=0)
    draft = await released_draft(t214)
    await t214.gm.press("Post alert", draft)
    await t214.gm.press("Undo it", await t214.gm.do("undo"))
    assert await t214.pools("Ann") == (0, 3)
    await t214.gm.press("Post briefing", draft)
    assert await t214.pools("Ann") == (3, 3)
