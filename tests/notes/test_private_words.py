"""Every private word from the GM can be answered, and only a failed delivery is reported."""

import re

from tests.missions.test_any_paragraph import USE, use, with_prose
from tests.table import joined


async def converse(table, player, persona, quoted):
    """The player answers their latest DM, and the GM answers that."""
    gm, dms = table.gm, len(table.gm.dms)
    await player.fill(await player.press("Reply", player.dms[-1]), text="Why me?")
    note = gm.dms[-1]
    assert f"Note from {player.name}-R-ZAP-1{persona and f' to {persona}'} ·" in note.text
    assert f"In reply to “{quoted}" in note.text
    await gm.fill(await gm.press("Reply", note), text="Because.")
    assert (f"Note from {persona}" if persona else "The GM answers") in player.dms[-1].text
    assert f"You{persona and f', as {persona}'}: Because." in note.text
    assert len(gm.dms) == dms + 1


async def test_each_kind_of_private_word_is_answered_in_its_persona(xp):
    gm, ann = xp.gm, xp.ann
    await with_prose(xp)
    await xp.set("Ann", society="Pro Tech")
    await xp.set("Bob", society="Communists")
    await xp.set("Cy", society="Communists")
    await gm.do("character npc", name="Belle-G-XYZ", reveal=True)
    await gm.do("character npc", name="Lurk-B-XYZ")
    posted, dms = xp.channel_text, len(gm.dms)
    said = await gm.do("say", text="Stay behind.", to="Pro Tech")
    assert said.text == "Said as The Computer, to Ann-R-ZAP-1 alone."
    assert len(gm.dms) == dms
    await converse(xp, ann, "The Computer", "Stay behind.")
    await gm.do("say", text="Psst.", speaker="Belle", to="Ann")
    await converse(xp, ann, "Belle-G-XYZ-1", "Psst.")
    await gm.do("say", text="Boo.", speaker="Lurk", to="Ann")
    await converse(xp, ann, "Lurk", "Boo.")
    await use(xp, "The canteen smells", use="Whisper", to="Pro Tech")
    await converse(xp, ann, "", "The canteen smells of boiled algae.")
    await use(xp, "Find the recipe", use="Send it as secret orders", to="Ann")
    await converse(xp, ann, "Pro Tech", "Find the recipe before [the rival] does")
    await gm.fill(await gm.do("note", to="Ann", actor="Belle"), text="Again.")
    await converse(xp, ann, "Belle-G-XYZ-1", "Again.")
    assert (xp.channel_text, len(gm.dms)) == (posted, dms + 6)
    assert "Your note to Ann, signed Belle-G-XYZ-1\n> Again." in (await gm.do("log")).text
    await xp.refused(gm.do("say", text="Hello?", to="Psion"), "Nobody on the team is in Psion")
    xp.close_dms(xp.cy)
    await gm.fill(await gm.do("say", to="Communists"), text="Rise.")
    assert "Rise." in xp.bob.dms[-1].text
    assert "Rise." not in joined(ann.dms)
    assert "to Bob, Cy, signed The Computer\n⚠️ Cy: DMs closed" in xp.gm_last


async def test_a_paragraph_goes_to_each_player_once_and_with_a_rivals_name(xp):
    gm = (await with_prose(xp)).gm
    dms = len(gm.dms)
    for paragraph, way in (("Find the recipe", "Whisper"), ("Ladle", "Issue it")):
        forms = [await gm.choose(USE, f"¶ {paragraph}", xp.card) for _ in range(3)]
        await gm.fill(forms[0], use=way, to="Ann")
        await xp.refused(gm.fill(forms[1], use=way, to=["Ann", "Bob"]), "went to Ann-R-ZAP-1 after")
        await gm.fill(forms[2], use=way, to="Bob")
    assert re.search("before (Bob|Cy)-R-ZAP-1 does", joined(xp.ann.dms))
    assert "Ladle of Truth" in (await gm.press("Sheet: Bob", xp.card)).text
    again = await gm.choose(USE, "¶ 🤫 Find the recipe", xp.card)
    await xp.refused(gm.fill(again, use="Read it"), "For the table, write a name")
    await gm.fill(await gm.choose(USE, "¶ 🤫 Find the recipe", xp.card), use="Whisper", to="Ann")
    assert joined(xp.ann.dms).count("Find the recipe") == 2
    assert len(gm.dms) == dms
