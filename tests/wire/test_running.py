"""Starting, stopping and looking after the real process."""

import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.wire.process import Bot
from tests.wire.standin import TOKEN, until

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="It uses Unix signals or terminals.")


async def command(bot, *arguments, **settings):
    other = Bot(bot.discord, bot.folder, **(bot.settings | settings))
    await other.spawn(*arguments)
    try:
        return await other.exit_code(), other.log
    finally:
        await other.kill()


def is_one_sentence(result, cause):
    code, log = result
    (line,) = [line for line in log.splitlines() if " INFO " not in line]
    return code == 1 and line.startswith("Error: ") and cause in line


async def test_each_failure_to_start_is_one_sentence(idle_bot):
    bot = idle_bot
    assert is_one_sentence(await command(bot, "run", DISCORD_TOKEN=""), "DISCORD_TOKEN is not set")
    assert is_one_sentence(await command(bot, "run", DISCORD_TOKEN="wrong"), "rejected the token")
    unwritable = str(bot.database / "inside-a-file.sqlite3")
    assert is_one_sentence(await command(bot, "run", DATABASE_PATH=unwritable), "DATABASE_PATH")


@unix_only
async def test_it_waits_for_discord_from_the_start_and_stops_when_asked(idle_bot, front):
    idle_bot.settings["SEND_PATIENCE"] = "1"  # macOS may not refuse a connection to this port.
    await idle_bot.spawn("run")
    await until(lambda: "cannot be reached" in idle_bot.log)
    idle_bot.process.send_signal(signal.SIGINT)
    assert await idle_bot.exit_code() == 0
    assert "Traceback" not in idle_bot.log


@unix_only
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_logs_the_invite_link_and_stops_cleanly(discord, idle_bot, stop):
    bot = idle_bot
    bot.settings["LOG_LEVEL"] = "DEBUG"
    await bot.start()
    assert "test DM has reached you" in await (await discord.slash(7, 70, "game start")).text()
    await (await discord.slash(7, 70, "say", text="a private matter")).text()
    if stop == signal.SIGTERM:
        await until(lambda: "Ready" in bot.log)
    bot.process.send_signal(stop)
    assert await bot.exit_code() == 0
    assert "a private matter" in discord.texts(70)
    assert "client_id=900&scope=bot+applications.commands&permissions=274877942784" in bot.log
    assert all(" INFO " in line for line in bot.log.splitlines()), bot.log
    assert "private matter" not in bot.log
    assert TOKEN not in bot.log
    assert not bot.database.with_name("games.sqlite3-wal").exists()
    assert bot.database.stat().st_mode & 0o777 == 0o600


async def test_backup_works_beside_a_running_bot_but_a_second_bot_or_a_restore_does_not(
    discord, bot, tables
):
    async def roll():
        await (
            await discord.slash(tables[0].players[0], tables[0].channel, "power", spend=1)
        ).text()

    await roll()
    assert (await command(bot, "backup", "copy.sqlite3"))[0] == 0
    await roll()
    assert is_one_sentence(await command(bot, "run"), "already running")
    assert is_one_sentence(await command(bot, "restore", "copy.sqlite3"), "already running")
    await bot.kill()
    assert (await command(bot, "restore", "copy.sqlite3"))[0] == 0
    assert bot.spent(tables[0]) == 1
    (replaced,) = bot.folder.glob("games-replaced-*.sqlite3")
    bot.database = replaced
    assert bot.spent(tables[0]) == 2


async def test_the_doctor_checks_everything_and_never_prints_the_token(idle_bot, tables):
    code, log = await command(idle_bot, "doctor")
    assert code == 0
    assert all(f"ok      {part}" in log for part in ("Settings", "Token", "Database", "Mail"))
    assert TOKEN not in log
    with closing(sqlite3.connect(idle_bot.database)) as db, db:
        db.execute("INSERT INTO outbox (game, audience, card) VALUES ('g0', 'table', '#0')")
    code, log = await command(idle_bot, "doctor", DISCORD_TOKEN="not.the.token")
    assert code == 1
    assert "PROBLEM Token: Discord rejected" in log
    assert "PROBLEM Mail: 1 message(s) are undelivered" in log
    assert "not.the.token" not in log
