"""The inbox, and the cards that wait in it."""

import pytest

from tests import lift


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


async def test_the_log_fetches_the_pictures_that_its_reader_may_see_and_no_others(xp):
    assert not xp.ann.can_press("Show pictures", await xp.ann.do("log"))
    await xp.gm.do("say", picture=("all.png", lift.png("all")))
    await xp.gm.do("say", picture=("bob.png", lift.png("bob")), to="Bob")
    await xp.gm.do("say", picture=("oops.png", lift.png("oops")))
    await xp.gm.press("Undo it", await xp.gm.do("undo"))
    dee = xp.room.person("Dee")
    await dee.do("join")
    for person, names in [(dee, ["all"]), (xp.bob, ["bob", "all"])]:
        log = await person.do("log")
        assert log.text.count("with a picture") == len(names)
        assert not log.shown.message.attachments
        shown = (await person.press("Show pictures", log)).shown
        assert shown.message.ephemeral
        assert [await each.read() for each in shown.message.attachments] == [*map(lift.png, names)]
