"""`/help` names each person's next step, and its buttons take that step."""

from typing import get_args

import pytest

from bot.cards import card
from bot.cards.views.help_pages import TOPICS
from bot.files.transcript import card_text
from cogs.help import Topic
from rules.views.help import HelpPage

SYSTEMS = ("xp", "214")
PHONE_SCREEN = 650
"""Characters: about twenty lines."""


async def next_step(person, words):
    page = await person.do("help")
    assert words in page.text
    assert "</" in page.shown.markdown
    assert "`/" not in page.shown.markdown, "a command that cannot be tapped"
    assert len(page.text) < PHONE_SCREEN
    return page


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_gm_is_led_from_no_mission_to_the_next_one(table, system):
    gm = (await table.start(system, names=())).gm
    page = await gm.press("The Suggestion Box", await next_step(gm, "choose a mission"))
    assert "page 1 of" in page.text
    await gm.press("Add practice", await next_step(gm, "have the players /join"))
    running = await next_step(gm, "open your page")
    assert ("witnessed" in running.text) == (system == "xp")
    await gm.choose("Contents", "12", await gm.press("Mission", running))
    verdict = await gm.press("Verdicts", await next_step(gm, "give the verdicts"))
    for _ in range(3):
        verdict = await gm.fill(await gm.press("Give verdict", verdict))
    await gm.press("Close mission", verdict)
    assert "page 1 of" in (await gm.press("Draw one", await next_step(gm, "choose a mission"))).text


async def test_a_debriefing_with_no_mission_lasts_until_it_is_closed(xp):
    gm = xp.gm
    await gm.do("scene", location="Room 9", phase="debriefing")
    verdict = await gm.press("Verdicts", await next_step(gm, "give the verdicts"))
    verdict = await gm.fill(await gm.press("Give verdict", verdict))
    await gm.do("scene", location="Corridor 9")
    await next_step(gm, "give the verdicts")
    await gm.do("scene", location="Room 9", phase="debriefing")
    for _ in range(2):
        verdict = await gm.fill(await gm.press("Give verdict", verdict))
    await gm.press("Close mission", verdict)
    await next_step(gm, "choose a mission")


@pytest.mark.parametrize(("system", "command"), [("xp", "/roll"), ("214", "/challenge")])
async def test_a_newcomer_is_led_in_and_to_whatever_waits_for_them(table, system, command):
    gm, dee = (await table.start(system, names=("Ann",))).gm, table.room.person("Dee")
    await table.configure(joining="approved")
    await dee.press("Join", await next_step(dee, "First, /join"))
    await next_step(dee, "You have asked")
    await gm.press("Approve")
    acting = await next_step(dee, command)
    assert "What does Dee" in (await dee.press("Act", acting)).text
    await gm.do("form", name="Who did it?", who="Dee")
    assert not table.ann.can_press("Fill in", await next_step(table.ann, "press Act"))
    assert (await dee.press("Fill in", await next_step(dee, "press Act"))).result.modal
    await gm.do("round")
    assert dee.can_press("Attack", await dee.press("Declare", await next_step(dee, "declare")))
    await dee.press("Do nothing")
    await next_step(dee, "press Act")


async def test_a_pause_a_death_and_the_end(xp):
    await xp.gm.do("game pause")
    await next_step(xp.ann, "until the GM resumes")
    await xp.gm.press("Resume", await next_step(xp.gm, "paused"))
    await xp.gm.do("character harm", who="Ann", condition="Killed")
    await next_step(xp.ann, "You are dead")
    await xp.gm.press("End the game", await xp.gm.do("game end"))
    ended = await xp.ann.do_in(xp.ann.member.user.dm_channel, "help")
    assert "This game has ended" in ended.text
    assert "The game has ended" in (await xp.ann.press("Log", ended.messages[0])).text


def topics_on(page):
    return {option["label"] for part in page.shown.parts for option in part.get("options", ())}


async def test_a_player_is_shown_only_what_they_can_use_now(xp):
    gm, ann, always = xp.gm, xp.ann, {"Who sees what", "Your data"}
    page = await ann.do("help")
    assert topics_on(page) == {*always, "Playing", "Fighting and accusing"}
    assert all(words in page.text for words in ("Hinder", "Type in our DM"))
    asked = await ann.do("help", topic="gm")
    assert "is for the GM" in asked.text
    assert "/scene" not in asked.text

    await xp.configure(perversity="off")
    await gm.press("Close notes", await gm.do("screen"))
    for page in (await ann.do("help"), await ann.do("help", topic="playing")):
        assert "/roll" in page.text
        assert not any(words in page.text for words in ("Hinder", "Type in our DM", "/note"))
    assert "Hinder" in (await gm.do("help", topic="playing")).text

    await gm.do("game pause")
    for person in (ann, xp.room.person("Dee")):
        page = await person.do("help", topic="fighting")
        assert topics_on(page) == always
        assert "for when you can act" in page.text
        assert not any(words in page.text for words in ("/attack", "/roll"))
        assert "Note" not in page.shown.buttons


async def test_a_topic_leads_back_to_the_next_step(xp):
    topic = await xp.gm.choose("Read about", "Missions", await xp.gm.do("help"))
    assert "loads your notes" in topic.text
    assert "`/" not in topic.shown.markdown
    assert "choose a mission" in (await xp.gm.press("My next step", topic)).text


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_topic_is_offered_and_fits_a_phone(system):
    assert set(TOPICS) == set(get_args(Topic))
    for topic in TOPICS:
        assert len(card_text(card.render(HelpPage(topic, system, is_gm=True)))) < PHONE_SCREEN, (
            topic
        )
