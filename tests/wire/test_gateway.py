"""The bot outlives whatever its gateway does, unless trying again cannot help."""

import signal
import sys

import pytest

from tests.wire.standin import Fault, until
from tests.wire.test_faults import arrived_once, roll


async def test_a_refused_resume_and_then_a_socket_without_a_hello_lose_nothing(
    discord, bot, tables
):
    table, gateway = tables[0], discord.gateway
    await (
        await discord.slash(table.gm, table.channel, "game settings", name="window", value="4")
    ).text()
    await (await roll(discord, table, "before")).text()
    gateway.faults = [503, 4000]
    await gateway.drop()
    await until(lambda: gateway.identifies == 2)
    assert "Lost Discord (ReconnectWebSocket)" in bot.log
    assert "rolled" in await (await roll(discord, tables[1], "after")).text()
    await until(lambda: "margin" in discord.texts(table.gm_dm) and bot.drained())
    assert arrived_once(discord, table, "before")
    assert arrived_once(discord, tables[1], "after")


async def test_nonsense_on_the_gateway_and_a_failed_login_are_outlived(discord, bot, tables):
    discord.faults = [Fault("/users/@me$", 503)]
    await discord.gateway.send_raw("not JSON")
    await until(lambda: discord.gateway.identifies == 2)
    assert "Discord is having trouble (HTTP 503)" in bot.log
    await roll(discord, tables[0], "after")
    await until(lambda: arrived_once(discord, tables[0], "after"))


async def test_a_revoked_token_is_one_sentence(discord, bot):
    await discord.gateway.revoke_token()
    assert await bot.exit_code() == 1
    assert "Error: Discord closed the connection (code 4004)" in bot.log
    assert discord.gateway.identifies == 1


@pytest.mark.skipif(sys.platform == "win32", reason="It uses a Unix signal.")
async def test_it_stops_cleanly_while_it_is_reconnecting(discord, bot):
    discord.gateway.faults = [503] * 100
    await discord.gateway.drop()
    await until(lambda: "The bot keeps trying" in bot.log)
    bot.process.send_signal(signal.SIGTERM)
    assert await bot.exit_code() == 0
