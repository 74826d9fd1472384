"""Bob is sent somewhere in secret: a new place in one game, and Cy's in the other."""

from tests.scenes.test_split_party import thread_of
from tests.secrecy.test_conversation_twins import twins


async def test_only_those_who_are_there_learn_a_secret_place(tmp_path):
    async def script(table, second):
        await table.start("xp", names=("Ann", "Bob", "Cy", "Dee"))
        gm, ann, bob = table.gm, table.ann, table.bob
        await table.configure(window=0)
        await gm.do("scene", location="Corridor 7")
        thread = await thread_of(table)
        told = await gm.do_in(thread, "scene", location="The vats", who="Cy")
        assert "The place is announced" in told.text
        spy = await gm.do("character npc", name="Spy")
        await gm.do("scene", location="The rafters", who="Spy")
        await table.refused(gm.do("scene", location="Ducts", secret=True), "Name them in who")
        place = "The vats" if second else "The rafters"
        await gm.do("scene", location=place, who="Bob", phase="briefing", secret=True)
        assert table.last.startswith("Somewhere else\nMeanwhile: Bob")
        assert bob.dms[-1].text.startswith(place)
        assert f"📍 {place}: Bob" in (await bob.do("team")).text
        await gm.do("scene", location=place, who="Bob", adjust=True)
        if not second:
            await table.refused(gm.do("scene", location=place, adjust=True), "is a secret place")
        form = await gm.press("Scene", await gm.do("screen"))
        await gm.fill(form, location="Ducts" if second else place, who=["🤫 In secret", "Dee"])
        team = (await ann.do("team")).text
        assert "📍 Corridor 7: Ann-R-ZAP-1\n📍 The vats: Cy-R-ZAP-1\n📍 Somewhere else: Bob" in team
        await gm.press("Undo it", await gm.do("undo"))
        table.dice.d20(5, 5, 5)
        await bob.do("roll", skill="Stealth")
        await bob.press("Ask the GM", await bob.do("attack", target="a rat"))
        await gm.press("New NPC")
        assert "Somewhere else: Bob-R-ZAP-1, Rat" in (await ann.do("team")).text
        await gm.do("round")
        await gm.press("Cancel")
        await gm.do("game pause")
        await gm.do("game resume")
        await ann.do("log")
        await gm.do("scene", location="The cells", who="Bob", secret=True)
        await gm.do("scene", location="The cells", who="Spy")
        await gm.press("Reveal", spy)
        assert "cells" not in (await ann.do("team")).text
        assert "🤫 secret" in (await gm.do("screen")).text
        await gm.do("scene", location="The cells", who="Bob", secret=False)
        assert "📍 The cells: Bob" in (await ann.do("team")).text

    await twins(tmp_path, script)


async def test_a_secret_place_is_announced_only_when_the_gm_says_so(xp):
    await xp.gm.do("scene", location="Commie HQ", who="Ann", secret=True)
    await xp.gm.do("scene", location="Corridor 7", who="Ann")
    for who in ("Ann", "Bob"):
        await xp.gm.do("scene", location="commie hq", who=who)
    assert "commie" not in (xp.channel_text + (await xp.cy.do("team")).text).lower()
    await xp.gm.do("scene", location="Commie HQ", who="Ann, Bob", secret=False)
    assert "commie hq" in xp.last.lower()
