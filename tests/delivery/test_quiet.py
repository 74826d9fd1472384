"""A table that takes little of anyone's attention, and cuts nothing to do it."""

from collections import Counter

import pytest

from bot import components
from bot.cards.card import Card, card, render_all
from bot.cards.messages import CONTINUED, as_messages
from rules.kernel.events import Mark
from tests import limits, monkey
from tests.delivery.test_real_clients import sounds
from tests.direct import Direct
from tests.table import downloads, joined


async def pass_note(person, text, **options):
    return await person.fill(await person.do("note", **options), text=text)


async def test_the_gm_hears_decisions_but_not_their_own_doing_and_a_burst_makes_one_sound(quick):
    async def heard(happening):
        await quick.wait(30)
        before = len(sounds(quick, quick.gm.member.user.dm_channel))
        await happening
        return len(sounds(quick, quick.gm.member.user.dm_channel)) - before

    async def three_notes():
        for player in quick.players:
            await pass_note(player, f"From {player.name}")
            await quick.wait(5)

    quick.dice.d20(1, 1)
    assert await heard(quick.ann.do("roll", skill="Violence")) == 0
    assert await heard(quick.gm.do("witness", who="Ann")) == 0
    assert "Witnessed" in quick.gm_last
    assert await heard(pass_note(quick.ann, "psst", to="Bob")) == 0
    assert await heard(three_notes()) == 1
    assert joined(quick.gm.dms).count("> From ") == 3


async def test_a_receipt_that_only_repeats_the_channel_removes_itself(xp):
    await xp.gm.do("say", text="Smile")
    await xp.gm.do("award", who="Ann", points=1)
    assert "Said as The Computer" in joined(xp.gm.sees)
    await xp.wait(15)
    assert "Said as" not in joined(xp.gm.sees)
    assert "Ann-R-ZAP-1 +1 (now 28)" in joined(xp.gm.sees)
    assert "Smile" in xp.channel_text


async def test_only_someone_in_several_games_is_told_which_one(xp):
    dm = xp.ann.member.user.dm_channel
    await xp.gm.do("award", who="Ann", points=1)
    assert "Game:" not in joined(xp.ann.dms) + (await xp.ann.do_in(dm, "sheet")).text
    other = xp.room.guild.create_text_channel("other")
    await xp.ann.do_in(other, "game start")
    await xp.gm.do("award", who="Ann, Bob", points=1)
    assert ["Game: #mission" in p.dms[-1].text for p in (xp.ann, xp.bob)] == [True, False]
    await xp.ann.press("End the game", await xp.ann.do_in(other, "game end"))
    await xp.gm.do("award", who="Ann", points=1)
    assert "Game:" not in xp.ann.dms[-1].text


@pytest.mark.parametrize(
    ("command", "options"),
    [("character harm", {"condition": "Killed"}), ("character give", {"item": "Mop"})],
)
async def test_one_command_makes_one_public_message(table, command, options):
    await table.start(names=[f"P{letter}" for letter in "abcdefghijkl"])
    await table.configure(clones="auto")
    before = len(table.room.public)
    await table.gm.do(command, who="everyone", **options)
    assert len(table.room.public) == before + 1
    assert all(player.name in table.last for player in table.players)


async def test_an_innocent_roll_says_only_whether_it_was_on_camera(quick):
    quick.dice.d20(1)
    await quick.ann.do("roll", skill="Violence")
    assert "on camera" in quick.gm_last
    assert "Witnessed" not in quick.gm_last
    await quick.gm.press("File as treason")
    assert "Witnessed · treason, on file" in quick.gm_last


@pytest.mark.parametrize("system", ["xp", "214"])
def test_no_card_has_two_buttons_with_one_label(system):
    doubled = set()
    for *_, outcome, _ in monkey.play(Direct(system), 11, 1500):
        shown = [e.event for e in outcome.entries if not isinstance(e.event, Mark)]
        for each in [*shown, *filter(monkey.is_drawn, [outcome.reply])]:
            for drawn in render_all(each):
                labels = Counter(b.label for p in drawn.parts if isinstance(p, tuple) for b in p)
                doubled |= {(type(each).__name__, label) for label in labels if labels[label] > 1}
    assert doubled == set()


async def test_by_post_the_log_has_each_result_once(xp):
    await xp.configure(pace="slow")
    await xp.ann.do("roll", skill="Violence")
    await xp.gm.press("Roll now")
    assert xp.channel_text.count("rolls Violence") == 2
    assert (await xp.bob.do("log")).text.count("rolls Violence") == 1
    assert str(await downloads(await xp.bob.do("mydata export"))).count("rolls Violence") == 1


async def test_an_ended_games_inbox_and_export_stay_within_reach(xp):
    await xp.gm.fill(await xp.gm.do("note", to="Ann"), text="Old times")
    await xp.gm.press("End the game", await xp.gm.do("game end"))
    assert xp.ann.can_press("Inbox", await xp.ann.press("My games", await xp.ann.do("inbox")))
    await xp.gm.do("game start")
    await xp.ann.do("join")
    games = await xp.ann.press("Switch game", await xp.ann.do("inbox"))
    assert "Old times" in (await xp.ann.press("Inbox", games)).text
    assert not xp.ann.can_press("Export", games)
    games = await xp.gm.press("Switch game", await xp.gm.do("game export"))
    assert b"Old times" in (await downloads(await xp.gm.press("Export", games)))["transcript.txt"]


async def test_a_profile_at_the_limits_is_continued_and_not_cut(xp):
    truths = [f"{number:02}{'_*' * 149}" for number in range(14)]
    for number, truth in enumerate(truths):
        await xp.gm.do("character give", who="Ann", item=f"Thing {number}", truth=truth)
    profile = await xp.gm.do("character show", who="Ann")
    assert len(profile.messages) > 1
    assert all(truth in profile.text for truth in truths)
    assert xp.gm.can_press("Award", profile)


async def test_a_round_at_the_limits_can_be_read_whole(table):
    await table.start(names=[f"P{letter}" for letter in "abcdefghijkl"])
    await table.gm.do("round")
    intents = [f"{player.name} {'x' * 290}" for player in table.players]
    for player, intent in zip(table.players, intents, strict=True):
        await player.do("roll", skill="Stealth", intent=intent)
    whole = await table.gm.press("Show all", table.gm.dms[-1])
    assert all(intent in whole.text for intent in intents)
    await table.gm.press("Publish", whole)
    whole = await table.players[0].press("Show all", table.room.public[-1])
    assert all(intent in whole.text for intent in intents)
    assert "margin" not in whole.text


@pytest.mark.parametrize("unit", ["word ", "line\n", "😀", "\\*"])
def test_continuing_keeps_every_character_within_discords_limits(unit):
    text = (unit * 9000).strip()
    messages = as_messages([card("### Long", f">>> {text}"), Card(("-# footer",), colour=None)])
    assert all(limits.message_faults(components.message(each, "g")) == [] for each in messages)
    parts = [part for each in messages for c in each for part in c.parts if part != CONTINUED]
    kept = "".join("".join(parts).replace(">>> ", "").split())
    assert kept == "".join(f"### Long{text}-# footer".split())


def field(opened, name):
    rows = opened.result.modal["components"]
    return next(row for row in rows if row["component"]["custom_id"] == name)


async def test_a_list_that_is_cut_says_so_and_what_reaches_the_rest(xp):
    target = field(await xp.ann.press("Attack", await xp.ann.press("Act")), "target")
    assert target["label"] == "Target"
    assert "the rest" not in target.get("description", "")
    await xp.gm.do("character npc", name="Guard", count=12, reveal=True)
    await xp.gm.do("character npc", name="Clerk", count=12, reveal=True)
    target = field(await xp.ann.press("Attack", await xp.ann.press("Act")), "target")
    assert target["label"] == "Target (25 of 29)"
    assert "/attack reaches the rest" in target["description"]
