"""kill -9 in the middle of an import, a deletion or a purge."""

from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from bot.store import schema
from tests.wire.long_games import lengthen_journal, typed_by
from tests.wire.process import seed
from tests.wire.standin import until

ENTRIES, LATE, EMPTY_CHANNEL = 4000, 3800, 4_000_000


@pytest.fixture
def long(idle_bot):
    (table,) = seed(idle_bot.database, 1)
    lengthen_journal(idle_bot.database, table.game, ENTRIES)
    return table


@asynccontextmanager
async def killed_during(bot, change, row):
    """The writer hangs on the journal's late rows, so the kill comes when only some are done."""
    bot.query(
        f"""CREATE TRIGGER hang AFTER {change} ON journal
        WHEN {row}.seq BETWEEN {LATE} AND {ENTRIES}
        BEGIN SELECT count(*) FROM journal a, journal b, journal c, journal d; END"""  # noqa: S608
    )
    await bot.start()
    yield
    await bot.kill()
    bot.query("DROP TRIGGER hang")
    await bot.start()
    assert bot.query("PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in bot.log


def count(bot, rows, *values):
    return bot.query(f"SELECT count(*) FROM {rows}", *values)[0][0]  # noqa: S608


def on_disk(bot):
    return b"".join(path.read_bytes() for path in bot.folder.iterdir())


async def answered(asking):
    asked = await asking
    await asked.text()
    return asked


async def test_a_half_done_import_leaves_nothing_and_can_be_done_again(discord, idle_bot, long):
    bot = idle_bot
    async with killed_during(bot, "INSERT", "new"):
        exported = await answered(discord.slash(long.gm, long.channel, "game export"))
        file = await exported.file()
        await discord.slash(long.gm, EMPTY_CHANNEL, "game import", file=file)
        await until(lambda: count(bot, "journal WHERE game != ?", long.game) > 1000)
        assert "no game" in await (await discord.slash(long.gm, EMPTY_CHANNEL, "team")).text()
    await until(lambda: count(bot, "games") == 1)
    assert count(bot, "journal WHERE game != ?", long.game) == 0
    assert not discord.channels[EMPTY_CHANNEL]
    again = await discord.slash(long.gm, EMPTY_CHANNEL, "game import", file=file)
    assert "Imported" in await again.text()
    events = "SELECT seq, audience, card, event FROM journal WHERE (game = ?) = ? ORDER BY seq"
    original, copy = (bot.query(events, long.game, same) for same in (True, False))
    assert copy[: len(original)] == original


async def test_a_half_done_deletion_is_finished_in_every_game_at_the_next_start(discord, idle_bot):
    bot, words = idle_bot, typed_by(0).encode()
    first, second = seed(bot.database, 2, same_people=True)
    for table in (first, second):
        lengthen_journal(bot.database, table.game, ENTRIES)
    before = count(bot, "journal WHERE instr(event, ?)", words)
    async with killed_during(bot, "UPDATE", "new"):
        asked = await answered(discord.slash(first.players[0], first.channel, "mydata delete"))
        await discord.press(asked, "Confirm")
        await until(lambda: count(bot, "journal WHERE instr(event, ?)", words) < before)
        assert count(bot, "members WHERE user = ?", first.players[0]) == 1
    assert words not in on_disk(bot)
    assert typed_by(1).encode() in on_disk(bot)
    assert count(bot, "members WHERE user = ?", first.players[0]) == 0
    assert count(bot, "erasures") == count(bot, "leavers") == 0


async def test_a_half_deleted_game_is_gone_at_once_and_cleared_up_later(discord, idle_bot, long):
    bot = idle_bot
    async with killed_during(bot, "DELETE", "old"):
        ending = await answered(discord.slash(long.gm, long.channel, "game end"))
        await answered(discord.press(ending, "End the game"))
        listed = await answered(discord.slash(long.gm, long.channel, "game delete"))
        await discord.press(await answered(discord.press(listed, "Delete 1")), "Confirm")
        await until(lambda: count(bot, "journal") < ENTRIES)
        assert count(bot, "journal") > 0
        asked = await discord.slash(long.players[0], long.channel, "mydata export")
        assert "nothing about you" in await asked.text()
    await until(lambda: count(bot, "games") == 0)
    assert count(bot, "journal") == count(bot, "cards") == 0


async def test_a_deletion_is_not_called_done_while_a_backup_keeps_it_on_disk(
    discord, idle_bot, long
):
    bot, words, player = idle_bot, typed_by(0).encode(), long.players[0]
    await bot.start()
    await answered(discord.slash(player, long.channel, "roll", skill="Stealth", intent="zebra"))

    with closing(schema.read_only(bot.database, timeout=5)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM journal").fetchall()
        asked = await answered(discord.slash(player, long.channel, "mydata delete"))
        unfinished = await discord.press(asked, "Confirm")
        assert "Not finished" in await unfinished.text()
    await until(lambda: Path(f"{bot.database}-wal").stat().st_size == 0)
    assert b"zebra" not in on_disk(bot)
    assert words not in on_disk(bot)
    assert "is deleted" in await (await discord.press(unfinished, "Check again")).text()
