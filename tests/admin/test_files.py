"""Packs, exports and a person's own data."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from bot.files import archive
from tests.reading.test_packs import SAMPLE
from tests.table import Table, downloads, joined

DAY = 86400


async def test_a_pack_is_previewed_then_applied_to_this_game_only(xp):
    other = xp.room.guild.create_text_channel("other")
    await xp.gm.do_in(other, "game start")
    preview = await xp.gm.do("game pack", file=("my pack.txt", SAMPLE.encode("utf-16")))
    assert "Change ration = 3" in preview.text
    assert "Add Café laser" in preview.text
    assert "Tension 5" in (await xp.gm.do("scene", location="Director")).text
    await xp.room.restart()
    await xp.gm.press("Confirm", preview)
    await xp.refused(xp.gm.do("undo"), "nothing to undo")
    assert "Tension 17" in (await xp.gm.do("scene", location="Director")).text
    assert "+3 Perversity" in xp.last
    made = await xp.gm.do("character npc", name="Nurse")
    assert "Foil hat E2" in (await xp.gm.press("Sheet", made)).text
    assert "Tension 5" in (await xp.gm.do_in(other, "scene", location="Director")).text


async def test_the_pack_that_the_gm_is_handed_can_be_edited_and_returned(xp):
    text = (await downloads(await xp.gm.do("game pack")))["pack.toml"].decode()
    assert "# Tension, from 0 to 20.\n[locations]" in text
    await xp.refused(xp.gm.do("game pack", file=("p.toml", text.encode())), "changes nothing")
    edited = text.replace("Sewers = 0", "Sewers = 99").encode()
    line = text.split("\n").index("Sewers = 0") + 1
    await xp.refused(
        xp.gm.do("game pack", file=("p.toml", edited)), f"Line {line}: locations > Sewers"
    )
    await xp.refused(xp.gm.do("game pack", file=("p.toml", b" " * 2**21)), "at most 1 MiB")
    await xp.refused(
        xp.ann.do("game pack", file=("p.toml", SAMPLE.encode())), "Only this game's GM"
    )


async def export(table):
    files = await downloads(await table.gm.do("game export"))
    return next(data for name, data in files.items() if name.endswith(".json.gz")), files[
        "transcript.txt"
    ].decode()


def elsewhere(table):
    room = table.room
    room.guild = room.env.create_guild("Beta Complex")
    room.channel = room.guild.create_text_channel("second")
    return Table(room, table.dice)


async def test_an_import_is_paused_and_players_claim_their_characters(xp):
    await xp.gm.press("Confirm", await xp.gm.do("game pack", file=("p.toml", SAMPLE.encode())))
    await xp.gm.fill(await xp.gm.do("note", to="Ann"), text="an old secret")
    await xp.ann.do("roll", skill="Violence", spend=2)
    packed, transcript = await export(xp)
    assert "to Ann\n    ✉️ Note from the GM\n    > an old secret" in transcript
    assert str(xp.ann.member.id).encode() not in gzip.decompress(packed)
    original, mail = await xp.game(), joined(xp.ann.dms)
    await xp.gm.do("game pause")
    new = elsewhere(xp)
    assert (
        "Imported, and paused" in (await new.gm.do("game import", file=("g.json.gz", packed))).text
    )
    game = await new.game()
    assert (game.play, game.id == original.id) == (original.play, False)
    await new.refused(new.gm.do("game import", file=("g.json.gz", packed)), "has a game already")
    await new.wait(600)
    amy = new.room.person("Amy")
    await amy.press("I am Ann", await amy.press("Join"))
    assert (amy.dms, joined(xp.ann.dms)) == ([], mail)
    assert "old secret" not in (await amy.do("inbox")).text
    await new.gm.press("Approve")
    assert "an old secret" in (await amy.do("inbox")).text
    await new.gm.do("game resume")
    await new.wait(10)
    assert "Ann +2" in new.gm_last
    assert "Tension 17" in (await new.gm.do("scene", location="Director")).text


def edited(change):
    def edit(packed):
        document = json.loads(gzip.decompress(packed))
        change(document)
        return gzip.compress(json.dumps(document).encode())

    return edit


def ann(document):
    return next(iter(document["game"]["play"]["characters"].values()))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda packed: packed[:-30], "damaged"),
        (lambda packed: b"hello", "not a game export"),
        (edited(lambda d: d.update(format=archive.FORMAT + 1)), "newer release"),
        (edited(lambda d: ann(d).update(perversity=-4)), "damaged or was edited"),
        (edited(lambda d: ann(d).update(clone=9)), "clone number is impossible"),
        (edited(lambda d: d["game"].update(system="214")), "mixes the two systems"),
        (edited(lambda d: d["game"].update(system="chess")), "its system is not one of mine"),
        (edited(lambda d: d["journal"][1].__setitem__(2, "table")), "wrong people"),
    ],
)
async def test_a_bad_export_is_refused_whole(xp, spoil, cause):
    packed, _ = await export(xp)
    new = elsewhere(xp)
    assert cause in (await new.gm.do("game import", file=("g.json.gz", spoil(packed)))).text
    assert (await new.game(), new.room.public) == (None, [])


async def test_my_data_holds_only_what_i_may_see(quick):
    await quick.gm.fill(await quick.gm.do("note", to="Ann"), text="for Ann")
    await quick.gm.fill(await quick.gm.do("note", to="Bob"), text="for Bob")
    await quick.ann.do("roll", skill="Violence", intent="in the open")
    text = (await downloads(await quick.ann.do("mydata export")))["my-data.txt"].decode()
    assert all(
        mine in text
        for mine in ("for Ann", "in the open", "27 Perversity", str(quick.ann.member.id))
    )
    assert not any(secret in text for secret in ("for Bob", "margin", "Tension", "Power 10"))


def on_disk(table):
    return b"".join(path.read_bytes() for path in table.room.settings.database.parent.iterdir())


async def test_deleting_my_data_closes_the_offer_of_the_gms_seat_to_me(xp):
    quentin = await xp.seat("Quentin")
    await xp.gm.do("game handover", to=quentin.member)
    await quentin.press("Confirm", await quentin.do("mydata delete"))
    (offer,) = (card for card in xp.room.public if "GM's seat" in card.text)
    assert ("has closed" in offer.text, offer.buttons) == (True, ["Act"])
    assert "Quentin" not in offer.text
    assert b"Quentin" not in on_disk(xp)


async def test_deleting_my_data_leaves_nothing_on_disk_and_the_game_goes_on(quick):
    quentin = await quick.seat("Quentin")
    await quentin.do("roll", skill="Violence", intent="zebra crossing")
    await quentin.fill(await quentin.do("note", to="Bob"), text="zebra stripes")
    await quick.set("Quentin", name="Quirinius")
    await quick.gm.do("mission")
    await quick.gm.do("round")
    await quentin.do("power", intent="zebra powers")
    await quick.bob.do("attack", target="Quirinius")
    assert b"zebra" in on_disk(quick)
    await quentin.press("Confirm", await quentin.do("mydata delete"))
    for trace in (
        b"zebra",
        b"Quentin",
        b"Quirinius",
        str(quentin.member.id).encode(),
        quentin.member.id.to_bytes(8, "big"),
    ):
        assert trace not in on_disk(quick)
    assert "Note from Redacted-R-XXX-1\n> [deleted]" in (await quick.bob.do("inbox")).text
    await quick.refused(quentin.do("mydata export"), "nothing about you")
    await quick.gm.press("Close now")
    await quick.gm.press("Publish")
    assert "attacks Redacted" in quick.last


async def test_a_gm_hands_over_or_ends_before_deleting(xp):
    await xp.refused(xp.gm.do("mydata delete"), "/game handover or /game end first")
    await xp.gm.press("End the game", await xp.gm.do("game end"))
    await xp.gm.press("Confirm", await xp.gm.do("mydata delete"))
    assert b"Gwen" not in on_disk(xp)
    assert b"Corridor 7" not in on_disk(xp)


def rows(table):
    with closing(sqlite3.connect(table.room.settings.database)) as db:
        names = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return sum(len(db.execute(f"SELECT * FROM {name}").fetchall()) for name in names)  # noqa: S608


async def test_an_ended_game_is_purged_after_90_days(xp):
    await xp.gm.press("End the game", await xp.gm.do("game end"))
    await xp.wait(89 * DAY)
    assert "Ann-R-ZAP-1" in (await xp.ann.do_in(xp.ann.member.user.dm_channel, "inbox")).text
    await xp.wait(2 * DAY)
    assert rows(xp) == 0
    assert "no longer exists" in (await xp.ann.press("Sheet")).text


@pytest.mark.parametrize("added_again", [False, True])
async def test_a_servers_games_are_purged_30_days_after_the_bot_is_removed(xp, added_again):
    backend, guild = xp.env.backend, xp.room.bot.get_guild(xp.room.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await xp.wait(29 * DAY)
    assert rows(xp) > 0
    if added_again:
        await xp.room.restart()
    await xp.wait(2 * DAY)
    assert (rows(xp) > 0) == added_again
