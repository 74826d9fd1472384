"""A button that is pressed twice, and a form that is refused."""

import asyncio

import pytest

from rules.characters.awards import Award
from rules.kernel.second_taps import PressedTwice
from rules.kernel.turn import Caller
from tests import lift
from tests.table import joined

TWICE = "has not been done a second time"


@pytest.fixture(params=["xp", "214"])
async def game(request, table):
    return await table.start(request.param)


async def test_a_second_reminder_asks_first_even_after_a_restart(game):
    await game.gm.do("form", name="Damage report")
    card = game.gm.dms[-1]
    await game.gm.press("Remind", card)
    await game.room.restart()
    asked = await game.refused(game.gm.press("Remind", card), TWICE)
    assert joined(game.ann.dms).count("still due") == 1
    confirm = game.stale(asked.shown)
    assert "Reminded" in (await game.gm.press("Confirm: do it again", asked)).text
    await game.refused(confirm.press(game.gm, "Confirm: do it again"), "done already")
    assert joined(game.ann.dms).count("still due") == 2


async def test_after_a_minute_a_button_is_simply_pressed_again(quick):
    receipt = await quick.ann.do("roll", skill="Violence")
    await quick.ann.press("Again", receipt)
    await quick.wait(55)
    await quick.refused(quick.ann.press("Again", receipt), TWICE)
    await quick.wait(10)
    await quick.ann.press("Again", receipt)
    assert joined(quick.gm.dms).count("margin") == 3


async def test_two_taps_that_arrive_together_act_once(xp):
    game, gwen = await xp.game(), Caller(xp.gm.member.id, "Gwen", press="one button")
    taps = [xp.room.bot.pipeline.act(game.id, gwen, Award("Ann", 2)) for _ in range(2)]
    results = await asyncio.gather(*taps, return_exceptions=True)
    assert [isinstance(result, PressedTwice) for result in results] == [False, True]
    assert await xp.perversity(xp.ann) == 29


async def test_a_form_that_is_opened_again_may_say_the_same_again(xp):
    profile = await xp.gm.do("character show", who="Ann")
    for _ in range(2):
        await xp.gm.fill(await xp.gm.press("Award", profile), points="2")
    assert await xp.perversity(xp.ann) == 31


async def test_a_pages_form_is_sent_once_and_then_only_to_a_latecomer(game):
    await lift.load(game.gm, lift.file("# Lift\n## Form: Visa\n1. Why leave?\n"))
    card = game.gm.dms[-1]
    unticked = game.stale(card)
    await game.gm.press("Send form", card)
    assert "✓ form sent" in card.text
    assert "Send form" not in card.buttons
    await game.refused(unticked.press(game.gm, "Send form"), "has that form already")
    await game.seat("Di")
    await game.gm.press("Send form", card)
    assert [joined(player.dms).count("Why leave?") for player in game.players] == [1] * 4
    assert "Not filed: Ann, Bob, Cy, Di" in joined(game.gm.dms)


@pytest.mark.parametrize("concealed", [True, False])
async def test_a_search_is_announced_once(game, concealed):
    await game.gm.do("character give", who="Bob", item="Spoon", concealed=concealed)
    report = await game.gm.do("character search", who="Bob")
    unannounced = game.stale(report.shown)
    await game.gm.press("Announce it", report)
    assert "Announce it" not in report.shown.buttons
    await game.refused(unannounced.press(game.gm, "Announce it"), "already" if concealed else TWICE)


async def test_a_search_announces_only_what_the_gm_was_shown(game):
    report = await game.gm.do("character search", who="Bob")
    await game.gm.do("character give", who="Bob", item="Spoon", concealed=True)
    refused = await game.refused(game.gm.press("Announce it", report), "has changed")
    assert "Spoon" in (await game.gm.press("Search again", refused)).text


@pytest.mark.parametrize("in_a_round", [False, True])
async def test_one_hazard_sent_twice_is_one_roll(xp, in_a_round):
    if in_a_round:
        await xp.gm.do("round")
    vent = {"actor": "Steam vent", "weapon": "S3K", "target": "Bob"}
    await xp.gm.do("attack", **vent)
    await xp.refused(xp.gm.do("attack", **vent), "Steam vent is on its way already")
    assert "⚠️" not in (await xp.gm.do("attack", **vent | {"target": "Cy"})).text


async def test_a_stale_profile_reveals_nobody_twice(game):
    dms = len(game.gm.dms)
    made = await game.gm.do("character npc", name="Lurker")
    profile = await game.gm.press("Sheet", made)
    await game.gm.press("Reveal", made)
    await game.refused(game.gm.press("Reveal", profile), "already knows of Lurker")
    assert len(game.gm.dms) == dms


async def test_a_refused_verdict_reopens_as_it_was_typed(game):
    card = await game.gm.press("Verdicts", await game.gm.do("debrief"))
    form = await game.gm.press("Give verdict", card)
    typed = {"fine": "100 cr", "remarks": "*Disgraceful* @everyone", "measures": ["Demote"]}
    refused = await game.refused(game.gm.fill(form, **typed), "not a whole number")
    assert "100 cr" in refused.text
    assert "*Disgraceful*" in refused.text
    await game.gm.fill(await game.gm.press("Reopen the form", refused), fine="100")
    verdict = next(iter((await game.game()).play.campaign.verdicts.values())).sentence
    assert (verdict.measures, verdict.fine, verdict.remarks.text) == (
        ("demote",),
        100,
        typed["remarks"],
    )


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_note_that_is_being_typed_when_notes_close_is_given_back(game, restarted):
    form = await game.ann.do("note", to="Bob")
    await game.gm.press("Close notes", await game.gm.do("screen"))
    if restarted:
        await game.room.restart()
    refused = await game.refused(game.ann.fill(form, text="Meet me\nat the vats"), "closed")
    assert "Meet me\nat the vats" in refused.text
    assert game.ann.can_press("Reopen the form", refused) != restarted
    assert "vats" not in joined([*game.gm.dms, *game.bob.dms])
