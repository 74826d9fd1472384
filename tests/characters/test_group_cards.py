"""How NPCs and their groups are shown to the GM and listed for players."""

import re

import pytest

from tests.scenes.test_groups_apart import guards


@pytest.mark.parametrize("count", [1, 3])
async def test_the_profile_of_a_revealed_newcomer_does_not_say_hidden(xp, count):
    await guards(xp, count)
    profile = await xp.gm.press("Sheet")
    assert profile.text.startswith("Guard")
    assert "hidden" not in profile.text
    assert "Reveal" not in profile.shown.buttons


async def test_a_group_is_listed_in_its_order(xp):
    await guards(xp, 3)
    victims = await xp.ann.press("Steal", await xp.ann.do("gear"))
    assert victims.shown.buttons[-4:] == ["Guard 1", "Guard 2", "Guard 3", "Someone else…"]


async def test_the_screen_gives_alike_members_one_row(xp):
    await guards(xp, 6)
    await xp.gm.do("character harm", who="Guard 3", condition="Wounded")
    npcs = await xp.gm.press("Next", await xp.gm.do("screen"))
    assert re.findall(r"Guard .*", npcs.text) == ["Guard 1–2, 4–6 · Okay", "Guard 3 · Wounded"]


async def test_the_card_for_someone_down_does_not_pass_off_a_death_as_a_recovery(xp):
    await xp.gm.do("character harm", who="Bob", condition="Down")
    card = xp.gm.dms[-1]
    await xp.gm.do("character harm", who="Bob", condition="Killed")
    assert card.text == "Bob-R-ZAP-1 was Down, and is now dead or gone."
