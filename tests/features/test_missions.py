"""The first release's drafts, dossiers and the declassification."""

import re

from rules.kernel.turn import Caller
from rules.xp.witnessing import Witness
from tests.drafts import released_draft
from tests.table import every_page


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
    assert "delivered" in xp.gm_last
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


async def test_declassifying_posts_the_secrets_but_not_power_or_access(xp):
    await xp.set("Ann", Power=19, Access=17, society="<b>Knitters</b>")
    await xp.gm.do("character npc", name="Lurker")
    await xp.gm.do("attack", target="Lurker", actor="Ann", secret=True)
    xp.dice.d20(2, 20)
    await xp.ann.do("power", intent="<script>alert(1)</script>")
    await xp.ann.do("roll", skill="Violence")
    await xp.bob.press("Hinder -3")
    await xp.wait(10)
    overview = await xp.gm.do("debrief")
    assert "Points spent against: Ann 3" in overview.text
    asked = await xp.gm.press("Declassify", overview)
    assert "Knitters" not in xp.channel_text
    twice = xp.stale(asked.shown)
    await xp.gm.press("Confirm", asked)
    assert "already" in (await twice.press(xp.gm, "Confirm")).text
    assert "Knitters" in xp.last
    assert "Bob-R-ZAP-1\nLeast Helpful Teammate" in xp.last
    (file,) = xp.room.public[-1].message.attachments
    page = (await file.read()).decode()
    assert "&lt;script&gt;alert(1)" in page
    assert "<svg" in page
    body = re.sub(r"<style>.*</style>|<[^>]*>", "", page, flags=re.DOTALL)
    for hidden in ("<script", "<b>Knit", "http:", "https:", "src=", "Lurker"):
        assert hidden not in page
    assert not re.search(r"\b(19|17)\b|Access", body + xp.last)
    await xp.gm.do("mission")
    assert "spotless" in (await xp.gm.do("debrief")).text
    assert "Knitters" in await xp.profile("Ann")


async def test_a_dossier_of_500_entries_loses_nothing(xp):
    xp.close_dms(xp.gm)
    acts = [f"deed {number}. " + "*" * (number % 3 * 140) for number in range(500)]
    game, pipeline = await xp.game(), xp.room.bot.pipeline
    await xp.room.bot.delivery.stop(0)
    for act in acts:
        await pipeline.act(game.id, Caller(xp.gm.member.id, "Gwen"), Witness("Ann", act))
    pages = "\n".join(await every_page(xp.gm, await xp.gm.do("debrief", who="Ann")))
    assert all(pages.count(f"“{act.strip()}”") == 1 for act in acts)
    await xp.room.restart()
    await xp.bob.do("accuse", target="Ann", charge="Everything")
    assert xp.gm.can_press("Allow", await xp.gm.do("inbox"))
    await xp.gm.press("Confirm", await xp.gm.press("Declassify", await xp.gm.do("debrief")))
    page = (await xp.room.public[-1].message.attachments[0].read()).decode()
    assert all(act.strip() in page for act in acts)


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
