"""A split party: its places, its Tensions and its threads."""

import discord
import pytest

from bot import legacy
from tests.table import joined


async def thread_of(table, kind=discord.ChannelType.public_thread):
    channel = table.room.bot.get_channel(table.room.channel.id)
    made = await channel.create_thread(name="below", type=kind)
    await table.env.settle()
    return next(thread for thread in table.room.channel.threads if thread.id == made.id)


@pytest.fixture
async def below(quick):
    """Ann is in the sewers, in a thread."""
    thread = await thread_of(quick)
    await quick.gm.do_in(thread, "scene", location="Sewers", who="Ann")
    return thread


async def is_seen(table, player, die=3):
    table.dice.d20(die)
    await player.do("power")
    return "Witnessed" in table.gm_last


async def test_every_witness_check_uses_the_rollers_tension(xp):
    gm = xp.gm
    await gm.do("scene", location="Sewers", who="Ann")
    assert xp.last.startswith("Sewers\nMeanwhile: Ann-R-ZAP-1")
    await gm.do("scene", location="Bathroom", who="Bob")
    assert [await is_seen(xp, player) for player in xp.players] == [False, True, True]
    assert [await is_seen(xp, player, 6) for player in xp.players] == [False, True, False]
    for who, tension in (("Ann", 0), ("Bob", 20), ("Cy", 5)):
        assert f"Tension {tension}" in (await gm.do("odds", who=who, skill="Stealth")).text
        xp.dice.d20(5)
        assert (await gm.do("witness", who=who)).text.startswith("Witnessed") == (tension >= 5)
    assert "Tension" not in xp.channel_text


async def test_cutting_pays_no_ration_and_reuniting_is_a_new_scene(xp):
    gm = xp.gm
    await gm.do("scene", location="The vats", tension=9, who="Ann")
    await gm.do("scene", location="Corridor 7", who="Bob, Cy")
    assert "Tension 9" in (await gm.do("scene", location="the vats", who="Ann, Bob")).text
    await gm.do("scene", location="Corridor 7", tension=6, adjust=True)
    assert await xp.perversity(xp.ann) == 27
    screen = (await gm.do("screen")).text
    assert "Tension 6" in screen
    assert "The vats: Ann-R-ZAP-1, Bob-R-ZAP-1 · Tension 9" in screen
    assert "The vats: Ann-R-ZAP-1, Bob-R-ZAP-1\n" in (await xp.cy.do("team")).text
    assert "together again" in (await gm.do("scene", location="Bathroom")).text
    assert (await xp.perversity(xp.ann), await is_seen(xp, xp.ann, 20)) == (29, True)
    await gm.press("Undo it", await gm.do("undo"))
    await gm.press("Undo it", await gm.do("undo"))
    assert not await is_seen(xp, xp.ann, 10)


async def test_recaps_say_who_is_where_and_only_the_gms_how_watched(xp):
    await xp.gm.do("character npc", name="Zed")
    await xp.gm.do("scene", location="The vats", tension=9, who="Ann, Zed")
    await xp.gm.do("game pause")
    await xp.gm.do("game resume")
    assert "The vats: Ann-R-ZAP-1\n" in xp.last
    assert "The vats: Ann-R-ZAP-1, Zed · Tension 9" in joined(xp.gm.dms)
    assert "Zed" not in xp.channel_text


async def test_a_party_splits_by_buttons_and_in_214(t214):
    form = await t214.gm.press("Scene", await t214.gm.do("screen"))
    done = await t214.gm.fill(form, location="The vats", who=["Bob"])
    assert "Tension" not in done.text
    assert "Meanwhile: Bob-R-ZAP-1" in t214.last
    assert "The vats: Bob-R-ZAP-1" in (await t214.gm.do("screen")).text


async def test_a_partys_cards_go_to_its_thread(quick, below):
    gm, room = quick.gm, quick.room
    posted = len(room.public)
    await quick.ann.do("roll", skill="Stealth", intent="wade")
    await gm.do_in(below, "say", text="Drip.")
    await gm.do_in(below, "character npc", name="Rat", count=2, reveal=True)
    quick.dice.d20(20, 20)
    await gm.do("attack", actor="Rat", target="everyone")
    await gm.do("character harm", who="Rat", condition="Killed")
    assert len(room.public) == posted
    said = joined(room.messages(below))
    assert all(part in said for part in ("Sewers", "wade", "Drip.", "missed Ann (#1", "Killed"))
    assert f"<#{below.id}>" in (await gm.do("screen")).shown.markdown
    assert "wade" in (await quick.bob.do("log")).text
    await room.restart()
    await quick.bob.do_in(below, "roll", skill="Stealth", intent="wait")
    await gm.do("call", skill="Stealth", who="Ann, Bob")
    await quick.ann.do("roll", skill="Stealth", intent="climb")
    await gm.do_in(below, "scene", location="Bathroom")
    await quick.ann.do("roll", skill="Stealth", intent="wash")
    assert len(room.public) == posted + 4
    assert "climb" in room.messages(below)[-1].text


async def test_a_card_stays_where_it_was_posted_and_a_round_is_the_whole_tables(quick, below):
    await quick.configure(window=10)
    await quick.ann.do("roll", skill="Stealth")
    await quick.gm.do("scene", location="Corridor 7", who="Ann")
    quick.dice.d20(1)
    await quick.wait(10)
    assert "Success" in quick.room.messages(below)[-1].text
    await quick.gm.do_in(below, "scene", location="Sewers", who="Ann")
    await quick.gm.do_in(below, "round")
    await quick.ann.do("roll", skill="Stealth")
    await quick.gm.press("Close now")
    await quick.gm.press("Publish")
    assert "Ann-R-ZAP-1 rolls Stealth" in quick.last


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [(404, 10003, "is gone"), (403, 160005, "is locked"), (403, 50013, "is closed to me")],
)
async def test_a_thread_that_fails_hands_its_cards_to_the_channel(
    quick, below, status, code, cause
):
    await quick.configure(window=10)
    await quick.ann.do("roll", skill="Stealth", intent="wade")
    path = f"/channels/{below.id}/messages*"
    for method in ("POST", "PATCH"):
        quick.env.inject_error(method, path, status=status, code=code, times=None)
    quick.dice.d20(1)
    await quick.wait(10)
    assert "wade”\n✅ Success" in quick.last
    await quick.ann.do("roll", skill="Stealth", intent="climb")
    assert "climb" in quick.last
    assert joined(quick.gm.dms).count(f"thread {cause}") == 1
    assert not await is_seen(quick, quick.ann)


async def test_an_archived_thread_is_woken(quick, below):
    await quick.configure(window=10)
    await quick.ann.do("roll", skill="Stealth")
    quick.env.inject_error("PATCH", f"/channels/{below.id}/messages/*", status=400, code=50083)
    quick.dice.d20(1)
    await quick.wait(10)
    assert "Success" in quick.room.messages(below)[-1].text
    assert "Success" not in quick.channel_text


async def test_a_private_thread_gets_no_cards(quick):
    hideout = await thread_of(quick, discord.ChannelType.private_thread)
    await quick.room.bot.get_channel(hideout.id).add_user(discord.Object(quick.gm.member.id))
    asked = await quick.gm.do_in(hideout, "scene", location="The vats", who="Ann")
    await quick.gm.press(asked.shown.buttons[0], asked)
    assert "The vats" in quick.last
    assert quick.room.messages(hideout) == []


async def test_a_move_or_an_export_leaves_the_thread_behind(quick, below):
    await quick.configure(window=10)
    await quick.ann.do("roll", skill="Stealth", intent="wade")
    exported = (await quick.gm.do("game export")).shown.message.attachments[0]
    game = legacy.read(await exported.read()).game
    assert (game.threads, len(game.play.apart)) == ({}, 1)
    elsewhere = quick.room.guild.create_text_channel("elsewhere")
    await quick.gm.do_in(elsewhere, "game move")
    await quick.ann.do_in(elsewhere, "roll", skill="Stealth", intent="climb")
    assert all(part in joined(quick.room.messages(elsewhere)) for part in ("wade", "climb"))


async def test_half_the_party_in_a_written_scene_has_its_tension(xp):
    mission = b"# Soup\n\n## Scene: Soup vat 9\nTension: 17\n\n> It bubbles.\n"
    await xp.gm.press("Confirm", await xp.gm.do("mission", file=("soup.md", mission)))
    assert "Tension 17" in (await xp.gm.do("scene", location="soup vat 9", who="Ann")).text
