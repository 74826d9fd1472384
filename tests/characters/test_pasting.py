"""Stat lines, and the GM's words about a character, through the commands."""

import pytest

from tests.table import joined


async def test_ranks_are_read_whole(xp):
    ranks = "Violence 10 (Energy Weapons 14, Pie Throwing 16); all other skills 07; Demolitions 3"
    await xp.gm.do("character npc", name="Vic-B-ZAP-4", ranks=ranks + ", " * 150 + "steal 15")
    profile = (await xp.profile("Vic")).replace("\xa0", " ")
    assert "Vic-B-ZAP-4" in profile
    assert "Management 7, Stealth 15, Violence 10" in profile
    assert "Energy Weapons 14, Pie Throwing 16, Demolition 3" in profile
    for ranks, cause in [("Violense 3", "Did you mean Violence"), ("Violence", "is not a stat")]:
        await xp.refused(xp.gm.do("character npc", name="Zed", ranks=ranks), cause)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Sue-G", "Green"),
        ("Pat-KEY-1", "Infrared"),
        ("Vulture Squadron guard", "Vulture Squadron guard"),
        ("IntSec trooper 2", "Blaster"),
    ],
)
async def test_an_npcs_name(xp, name, shown):
    await xp.gm.do("character npc", name=name)
    assert shown in await xp.profile(name.partition("-")[0])


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_the_tic_and_background_reach_their_player_and_the_notes_nobody(table, system):
    await table.start(system, names=("Ann", "Bob"))
    await table.set("Ann", tic="Hums *softly*.", background="You signed it.", notes="She lies.")
    sheet = (await table.ann.do("sheet")).text
    assert "Tic: Hums *softly*.\nBackground: You signed it." in sheet
    assert "You signed it." in table.ann.dms[-1].text
    assert "✏️ She lies." in await table.profile("Ann")
    assert "She lies" not in sheet + joined(table.ann.dms)
    others = table.channel_text + joined(table.bob.dms) + (await table.bob.do("team")).text
    assert not [words for words in ("Hums", "signed", "She lies") if words in others]
    await table.set("Ann", tic="none")
    assert "Hums" not in (await table.ann.do("sheet")).text
