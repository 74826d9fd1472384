"""What one server or person may store, and how room is made."""

import dataclasses
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.host import doctor
from bot.store import games
from tests import lift
from tests.admin.test_files import DAY, elsewhere, export, on_disk


async def limit(table, **quotas):
    table.room.settings = dataclasses.replace(table.room.settings, **quotas)
    await table.room.restart()


def count(table, rows):
    with closing(sqlite3.connect(table.room.settings.database)) as db:
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]  # noqa: S608


def manager_of(table):
    role = table.room.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    return table.room.person("Meg", roles=[role])


def pack(ration):
    return "p.toml", f"[house]\nration = {ration}\n".encode()


async def end(table):
    await table.gm.press("End the game", await table.gm.do("game end"))


async def test_a_full_server_says_what_to_delete_and_then_has_room(xp):
    packed, _ = await export(xp)
    await limit(xp, games_per_server=1)
    await end(xp)
    await xp.refused(xp.gm.do("game import", file=("g.json.gz", packed)), "/game delete")
    full = await xp.refused(xp.gm.do("game start"), "as many games as the bot's host allows: 1")
    listed = await xp.gm.press("Delete a game", full)
    assert "#mission on Alpha Complex, run by Gwen\nUp to 1 MB · ended" in listed.text
    warning = await xp.gm.press("Delete 1", listed)
    assert b"Corridor 7" in on_disk(xp)
    stale = xp.stale(warning.shown)
    assert "is deleted" in (await xp.gm.press("Confirm", warning)).text
    assert b"Corridor 7" not in on_disk(xp)
    assert "no longer exists" in (await stale.press(xp.gm, "Confirm")).text
    assert "no longer exists" in (await xp.ann.press("Sheet")).text
    assert "has started" in (await xp.gm.do("game start")).text
    assert "has started" in (await elsewhere(xp).gm.do("game start")).text


async def test_a_player_and_another_servers_manager_can_delete_nothing(xp):
    await end(xp)
    refusal = await xp.refused(xp.ann.do("game delete"), "no game that you may delete")
    assert "ask one of them, or the bot's host" in refusal.text
    beta = elsewhere(xp)
    await beta.refused(manager_of(beta).do("game delete"), "no game that you may delete")
    assert count(xp, "games") == 1


async def test_a_manager_ends_and_deletes_a_game_from_another_channel(xp):
    meg, office = manager_of(xp), xp.room.guild.create_text_channel("office")
    warning = await meg.press("End 1", await meg.do_in(office, "game delete"))
    await meg.press("End the game", warning)
    assert "Meg" in xp.last
    warning = await meg.press("Delete 1", await meg.do_in(office, "game delete"))
    assert "is deleted" in (await meg.press("Confirm", warning)).text
    assert count(xp, "games") == count(xp, "journal") == 0


async def test_each_confirmation_names_the_game_that_was_picked(xp):
    meg, other = manager_of(xp), xp.room.guild.create_text_channel("other")
    await xp.gm.do_in(other, "game start")
    for person, words in ((xp.gm, " for good?"), (meg, " is run by Gwen")):
        for number in (1, 2):
            listed = await person.do("game delete")
            title = listed.text.split(f"{number}. ")[1].split(",")[0]
            assert title + words in (await person.press(f"End {number}", listed)).text


async def asked_to_delete(person):
    return await person.press("Delete 1", await person.do("game delete"))


def deletion_notices(table):
    return [dm.message.content for dm in table.gm.dms if "deleted" in (dm.message.content or "")]


async def test_a_gm_is_told_which_manager_deleted_their_game(xp):
    await end(xp)
    meg = manager_of(xp)
    warning = await asked_to_delete(meg)
    assert "run by Gwen" in warning.text
    assert "Gwen will be told who did" in warning.text
    assert "Its GM has been told" in (await meg.press("Confirm", warning)).text
    (notice,) = deletion_notices(xp)
    assert "Meg" in notice
    assert "#mission" in notice


async def test_a_gm_who_deletes_their_own_game_is_sent_no_notice(xp):
    await end(xp)
    assert "is deleted" in (await xp.gm.press("Confirm", await asked_to_delete(xp.gm))).text
    assert not deletion_notices(xp)


async def test_a_manager_learns_that_the_gm_could_not_be_told(xp):
    await end(xp)
    meg = manager_of(xp)
    warning = await asked_to_delete(meg)
    xp.room.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    assert "could not DM Gwen" in (await meg.press("Confirm", warning)).text
    assert count(xp, "games") == 0


async def test_someone_in_no_game_is_promised_only_that_nothing_is_on_disk(xp):
    await xp.refused(xp.room.person("Eve").do("mydata delete"), "nothing about you on disk")


async def test_uploads_past_the_servers_megabytes_are_refused_and_play_goes_on(quick):
    await limit(quick, megabytes_per_server=1, games_per_server=2)
    gm = quick.gm
    await gm.do("say", picture=("a.png", lift.png("a", 600_000)))
    files = count(quick, "files")
    await quick.refused(gm.do("say", picture=("b.png", lift.png("b", 600_000))), "games 1 MB")
    large = lift.zipped("# Big\n\n![](c.png)\n", c=lift.png("c", 600_000))
    await quick.refused(gm.do("mission", file=large), "/game delete")
    assert (count(quick, "files"), count(quick, "uploads")) == (files, 0)
    assert "⚠️" not in (await quick.ann.do("roll", skill="Violence")).text


async def test_a_game_within_its_share_plays_on_when_another_has_filled_the_server(
    quick, monkeypatch
):
    monkeypatch.setattr(games, "_ENTRIES_BETWEEN_AUDITS", 1)
    other = quick.room.guild.create_text_channel("other")
    await quick.gm.do_in(other, "game start")
    await quick.gm.do_in(other, "say", picture=("a.png", lift.png("a", 1_000_000)))
    await limit(quick, megabytes_per_server=1, games_per_server=3)
    assert "rolled" in (await quick.ann.do("roll", skill="Violence")).text
    third = quick.room.guild.create_text_channel("third")
    assert "no room" in (await quick.gm.do_in(third, "game start")).text


async def test_a_game_that_fills_its_server_is_stopped_but_can_be_saved_and_ended(
    quick, monkeypatch
):
    monkeypatch.setattr(games, "_ENTRIES_BETWEEN_AUDITS", 8)
    await quick.gm.do("say", picture=("a.png", lift.png("a", 1_000_000)))
    await limit(quick, megabytes_per_server=1, games_per_server=1000)
    reply = await quick.gm.fill(await quick.gm.do("note", to="everyone"), text="One more")
    assert "/game delete" in reply.text
    await quick.refused(quick.ann.do("roll", skill="Violence"), "no room")
    assert await export(quick)
    assert (
        "is deleted" in (await quick.ann.press("Confirm", await quick.ann.do("mydata delete"))).text
    )
    await end(quick)
    assert await quick.game() is None


async def test_unconfirmed_uploads_are_bounded_and_can_be_deleted(xp):
    await limit(xp, uploads_per_person=2)
    gm = xp.gm
    first = await gm.do("game pack", file=pack(3))
    for title in (b"# One", b"# Two"):
        mission = await gm.do("mission", file=("m.md", title + b"\n\nText.\n"))
        assert gm.can_press("Confirm", mission)
    full = await xp.refused(gm.do("game pack", file=pack(4)), "unconfirmed packs and missions")
    await gm.press("Delete my unconfirmed uploads", full)
    assert count(xp, "packs") == count(xp, "files") == 0
    for preview in (first, mission):
        await xp.refused(gm.press("Confirm", preview), "out of date")
    assert "in use" in (await gm.press("Confirm", await gm.do("game pack", file=pack(4)))).text


async def test_a_pack_goes_when_it_is_replaced_or_has_waited_a_day(xp):
    await xp.gm.do("game pack", file=pack(9))
    for ration in (3, 4):
        await xp.gm.press("Confirm", await xp.gm.do("game pack", file=pack(ration)))
    assert (count(xp, "packs"), count(xp, "uploads")) == (1, 0)
    await xp.gm.do("game pack", file=pack(6))
    await xp.wait(2 * DAY)
    await xp.room.restart()
    assert count(xp, "packs") == 1
    await xp.gm.do("scene", location="Sewers")
    assert "+4 Perversity" in xp.last


async def test_a_pack_outlives_one_of_two_games_that_use_it(xp):
    other = xp.room.guild.create_text_channel("other")
    await xp.gm.do_in(other, "game start")
    for channel in (other, xp.room.channel):
        await xp.gm.press("Confirm", await xp.gm.do_in(channel, "game pack", file=pack(3)))
    await xp.gm.press("Confirm", await xp.gm.do_in(other, "game pack", file=pack(4)))
    await xp.room.restart()
    await xp.gm.do("scene", location="Sewers")
    assert "+3 Perversity" in xp.last


@pytest.mark.usefixtures("xp")
async def test_doctor_shows_the_largest_users_of_disk(table, tmp_path, monkeypatch):
    small = table.room.guild.id
    beta = await elsewhere(table).start(names=())
    await beta.gm.do("say", picture=("a.png", lift.png("a", 2_000_000)))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("DATABASE_PATH", str(table.room.settings.database))
    lines = [line for _, line in doctor.examine(tmp_path / ".env") if line.startswith("Disk")]
    large, game = beta.room.guild.id, await beta.game()
    assert lines[:3] == [
        f"Disk: server {large} has 2.0 of 1,000 MB, and 1 of 100 games.",
        f"Disk: server {small} has 0.0 of 1,000 MB, and 1 of 100 games.",
        f"Disk: game {game.id}, running, in channel {game.channel} of server {large} has 2.0 MB.",
    ]
