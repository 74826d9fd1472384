"""The inbox, and the cards that wait in it."""

import pytest


@pytest.mark.parametrize(
    ("condition", "button", "command", "options"),
    [
        ("Down", "Finish off", "character harm", {"condition": "Heal"}),
        ("Down", "Finish off", "character harm", {"condition": "Killed"}),
        ("Killed", "Next clone", "character remove", {}),
    ],
)
async def test_a_question_that_is_overtaken_loses_its_buttons(
    xp, condition, button, command, options
):
    await xp.gm.do("character harm", who="Bob", condition=condition)
    assert xp.gm.can_press(button)
    await xp.gm.do(command, who="Bob", **options)
    assert not xp.gm.can_press(button)


async def test_the_inbox_has_the_present_sheet_and_dates_the_rest(quick):
    await quick.ann.do("roll", skill="Stealth", spend=5)
    await quick.gm.do("character harm", who="Ann", condition="Maimed")
    inbox = (await quick.ann.do("inbox")).text
    assert "22 Perversity" in inbox
    assert "Maimed" in inbox
    assert "As of 20" in (await quick.gm.do("inbox")).text


async def test_what_has_a_deadline_comes_first_in_the_inbox(t214):
    await t214.configure(window=600)
    await t214.ann.do("challenge", goal="climb", cards="all")
    await t214.bob.fill(await t214.bob.do("note"), text="newer")
    inbox = (await t214.gm.do("inbox")).text
    assert inbox.index("climb") < inbox.index("newer")
