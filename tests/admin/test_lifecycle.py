"""Next week, another GM, play by post, and a channel that goes away."""

import discord
import pytest

from tests.table import joined

HOUR = 3600


async def test_a_pause_holds_deadlines_and_resuming_recaps_for_each_audience(xp):
    await xp.ann.do("power", intent="a secret deed")
    await xp.ann.do("roll", skill="Violence")
    await xp.wait(4)
    await xp.gm.do("game pause")
    await xp.refused(xp.bob.do("roll", skill="Violence"), "paused")
    await xp.room.restart(down_for=7 * 24 * HOUR)
    await xp.gm.do("game resume")
    assert "Where you were: Corridor 7" in xp.last
    assert "Tension 5 · 1 waiting" in xp.gm_last
    assert "a secret deed" in xp.gm_last
    assert "you are Bob-R-ZAP-1" in xp.bob.dms[-1].text
    assert "a secret deed" not in xp.channel_text + joined(xp.bob.dms)
    assert "rolls Violence" not in joined(xp.gm.dms)
    await xp.wait(6)
    assert "rolls Violence" in xp.gm_last


async def test_slow_pace_counts_in_hours_and_reminds_once(table):
    await table.start(pace="slow")
    await table.gm.do("round")
    await table.ann.press("Do nothing")
    due = int(table.env.now().timestamp()) + 24 * HOUR
    assert f"<t:{due}:f>" in table.room.public[-1].markdown
    await table.wait(17 * HOUR)
    assert "⏰" not in table.channel_text
    await table.wait(2 * HOUR)
    assert "Waiting for: Bob-R-ZAP-1, Cy-R-ZAP-1" in table.last
    await table.room.restart()
    await table.wait(5 * HOUR)
    assert table.channel_text.count("⏰") == 1
    assert table.gm.can_press("Publish")


async def test_by_post_a_result_comes_as_a_new_message_since_edits_go_unnoticed(table):
    await table.start(pace="slow")
    await table.ann.do("roll", skill="Violence")
    posts = len(table.room.public)
    table.dice.d20(1)
    await table.wait(4 * HOUR)
    assert "rolls Violence\n✅ Success" in table.room.public[posts - 1].text
    assert "rolls Violence\n✅ Success" in table.last
    assert len(table.room.public) > posts


async def test_by_post_each_stage_of_a_challenge_is_announced_once(table):
    await table.start("214", pace="slow")
    await table.ann.do("challenge", goal="open the door", cards="none")
    table.dice.d6(2, 3)
    await table.wait(4 * HOUR)
    assert "Ann-R-ZAP-1 is 2 short.\nTeammates may help" in table.last
    await table.bob.press("Pass")
    await table.cy.press("Pass")
    assert "the roller's turn to pay" in table.last
    await table.ann.press("Pay: Access")
    assert "Success" in table.last
    assert table.channel_text.count("card above") == 2


async def test_a_handover_moves_the_seat_with_its_mail(xp):
    heir = xp.room.person("Hal")
    await xp.ann.fill(await xp.ann.do("note"), text="old business")
    await xp.gm.do("game handover", to=heir.member)
    await xp.refused(heir.do("screen"), "Only this game's GM")
    await xp.refused(xp.bob.press("Accept"), "not on offer")
    await heir.press("Accept")
    assert "Hal is the GM now" in xp.last
    await xp.refused(xp.gm.press("Yes"), "Only this game's GM, Hal")
    assert "old business" not in (await xp.gm.do("inbox")).text
    old_mail = joined(xp.gm.dms)
    await heir.press("Yes", await heir.do("inbox"))
    await xp.ann.do("power", intent="new business")
    assert "Yes." in joined(xp.ann.dms)
    assert "new business" in heir.dms[-1].text
    assert joined(xp.gm.dms) == old_mail
    await xp.refused(heir.do("character show", who="Gwen"), "No character")


@pytest.mark.logs_errors
async def test_mail_still_queued_at_a_handover_goes_to_the_new_gm(xp):
    path = f"/channels/{xp.gm.member.user.dm_channel.id}/messages"
    xp.env.inject_error("POST", path, status=503, times=2)
    await xp.ann.do("power", intent="delayed secret")
    await xp.gm.do("game handover", to=xp.cy.member)
    await xp.cy.press("Accept")
    await xp.wait(60)
    assert "delayed secret" in joined(xp.cy.dms)
    assert "delayed secret" not in joined(xp.gm.dms)


async def test_a_server_manager_ends_an_abandoned_game_in_public_and_sees_nothing(xp):
    role = xp.room.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    manager = xp.room.person("Mo", roles=[role])
    await xp.refused(xp.ann.do("game end"), "Manage Server")
    await manager.press("End the game", await manager.do("game end"))
    assert "Mo, a server manager, ended it" in xp.last
    dm = manager.member.user.dm_channel
    assert "nothing here" in (await manager.do_in(dm, "inbox")).text
    assert "Only this game's GM" in (await manager.do_in(dm, "game export")).text


async def test_a_deleted_card_is_posted_again(xp):
    await xp.ann.do("roll", skill="Violence")
    xp.env.backend.delete_message(xp.room.channel.id, xp.room.public[-1].message.id)
    xp.dice.d20(1)
    await xp.wait(10)
    assert "rolls Violence\n✅ Success" in xp.last


async def test_after_a_deleted_channel_the_game_moves_and_loses_nothing(xp):
    await xp.ann.do("roll", skill="Violence", intent="mid-flight")
    xp.env.backend.delete_channel(xp.room.channel.id)
    await xp.wait(10)
    assert "/game move" in joined(xp.gm.dms)
    xp.room.channel = xp.room.guild.create_text_channel("second")
    assert "not the GM of a game" in (await xp.ann.do("game move")).text
    await xp.gm.do("game move")
    assert "mid-flight" in xp.channel_text
    assert await xp.perversity(xp.ann) == 27


@pytest.mark.parametrize("system", ["xp", "214"])
async def test_the_end_of_a_game_calls_off_what_has_a_deadline(table, system):
    await table.start(system)
    await table.ann.do("attack", target="Bob", **({"cards": "none"} if system == "214" else {}))
    roll = table.room.public[-1]
    await table.gm.do("round")
    round_ = table.room.public[-1]
    await table.gm.press("End the game", await table.gm.do("game end"))
    assert roll.buttons == round_.buttons == []
    assert ("No roll" if system == "214" else "Cancelled") in roll.text
    assert "cancelled" in round_.text
    assert "Nothing was spent" in round_.text
