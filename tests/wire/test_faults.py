"""Each fault has the outcome that docs/reliability.md states."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.wire.standin import Fault, until


async def roll(discord, table, intent, player=0):
    return await discord.slash(
        table.players[player], table.channel, "roll", skill="Violence", intent=intent, spend=1
    )


def arrived_once(discord, table, intent):
    return [discord.texts(place).count(intent) for place in (table.channel, table.gm_dm)] == [1, 1]


async def test_temporary_faults_delay_a_message_but_neither_lose_nor_double_it(
    discord, bot, tables
):
    table = tables[0]
    for kind in (429, 500, 503, "reset", "lost"):
        discord.faults = [
            Fault(f"/channels/{place}/", kind) for place in (table.channel, table.gm_dm)
        ]
        for number in range(2):
            assert "rolled" in await (await roll(discord, table, f"<{kind} {number}>")).text()
        await until(bot.drained)
        assert [fault.times for fault in discord.faults] == [0, 0]
        assert all(arrived_once(discord, table, f"<{kind} {number}>") for number in range(2))
    assert bot.spent(table) == 10


async def test_a_send_that_hangs_holds_up_no_other_destination(discord, idle_bot, tables, soak):
    stuck, other = tables[:2]
    idle_bot.settings |= {} if soak else {"SEND_PATIENCE": "2"}
    await idle_bot.start()
    discord.faults = [Fault(f"/channels/{stuck.gm_dm}/", "hang")]
    for table in (stuck, other):
        await roll(discord, table, "patience")
    await until(lambda: arrived_once(discord, other, "patience") and discord.texts(stuck.channel))
    assert discord.texts(stuck.gm_dm) == ""
    assert "patience" in await (await discord.slash(stuck.gm, stuck.channel, "inbox")).text()
    await until(lambda: arrived_once(discord, stuck, "patience"), patience=40)
    assert "TimeoutError" in idle_bot.log


@pytest.mark.parametrize("everywhere", [True, False])
async def test_a_429_longer_than_the_time_limit_is_waited_out(
    discord, idle_bot, tables, soak, everywhere
):
    idle_bot.settings |= {} if soak else {"SEND_PATIENCE": "1"}
    await idle_bot.start()
    wait = 22 if soak else 1.5
    discord.faults = [Fault("/messages", 429, wait=wait, everywhere=everywhere)]
    for table in tables[:2]:
        assert "rolled" in await (await roll(discord, table, "held")).text()
    await until(lambda: all(arrived_once(discord, t, "held") for t in tables[:2]), wait + 10)
    await roll(discord, tables[2], "later")
    await until(lambda: arrived_once(discord, tables[2], "later"))
    assert discord.faults[0].times == 0
    assert "TimeoutError" not in idle_bot.log


async def test_a_reply_that_discord_loses_is_retried_and_then_sent_by_dm(discord, bot, tables):
    table = tables[0]
    discord.faults = [Fault("/callback", 503)]
    assert "rolled" in await (await roll(discord, table, "first")).text()
    discord.faults = [Fault("/callback", (404, 10062))]
    await roll(discord, table, "second")
    players_dm = table.gm_dm + 1
    await until(lambda: "went through" in discord.texts(players_dm))
    assert "99998 Perversity left" in discord.texts(players_dm)


async def test_a_reply_that_hangs_is_given_up_and_sent_by_dm(discord, idle_bot, tables, soak):
    idle_bot.settings |= {} if soak else {"SEND_PATIENCE": "3.5"}
    await idle_bot.start()
    discord.faults = [Fault("/callback", "hang")]
    await roll(discord, tables[0], "unanswered")
    await until(lambda: "went through" in discord.texts(tables[0].gm_dm + 1), patience=40)
    assert "A reply was lost" in idle_bot.log


async def test_a_dropped_gateway_resumes_and_a_repeated_interaction_counts_once(
    discord, bot, tables
):
    table = tables[0]
    first = await roll(discord, table, "before")
    await discord.gateway.dispatch("INTERACTION_CREATE", first.payload)
    await first.text()
    await discord.gateway.drop()
    await roll(discord, table, "during")
    await until(lambda: arrived_once(discord, table, "during"))
    assert discord.gateway.resumes == 1
    await bot.kill()
    await bot.start()
    await discord.gateway.dispatch("INTERACTION_CREATE", first.payload)
    await (await roll(discord, table, "after")).text()
    await until(bot.drained)
    assert arrived_once(discord, table, "before")
    assert bot.spent(table) == 3


async def test_closed_dms_and_a_lost_permission_lose_nothing(discord, bot, tables):
    closed, muted = tables[:2]
    discord.faults = [
        Fault(f"/channels/{closed.gm_dm}/", (403, 50007), times=100),
        Fault(f"/channels/{muted.channel}/", (403, 50013), times=100),
    ]
    await discord.slash(closed.players[0], closed.channel, "power", intent="hush")
    await roll(discord, muted, "unheard")
    await until(
        lambda: "I may not post" in discord.texts(muted.gm_dm) and discord.faults[0].times < 100
    )
    assert "hush" in await (await discord.slash(closed.gm, closed.channel, "inbox")).text()
    assert discord.texts(closed.channel) == ""
    assert [fault.times for fault in discord.faults] == [99, 99]
    discord.faults = []
    await roll(discord, muted, "heard")
    await until(bot.drained)
    assert arrived_once(discord, muted, "unheard")


async def test_a_locked_database_says_that_nothing_was_spent(discord, bot, tables):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        asked = await roll(discord, tables[0], "blocked")
        assert "nothing was spent" in await asked.text()
        assert asked.first_response == 5
    assert "rolled" in await (await roll(discord, tables[0], "free")).text()
    assert bot.spent(tables[0]) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
async def test_a_full_disk_says_that_nothing_was_spent(discord, bot, tables):
    import resource

    unlimited = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    assert "nothing was spent" in await (await roll(discord, tables[0], "no room")).text()
    assert (
        "Perversity"
        in await (await discord.slash(tables[0].players[0], tables[0].channel, "sheet")).text()
    )
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert "rolled" in await (await roll(discord, tables[0], "room")).text()
    assert bot.spent(tables[0]) == 1
    assert bot.query("PRAGMA integrity_check") == [("ok",)]
    assert "no room" not in bot.log


async def test_one_person_flooding_is_slowed_and_nobody_else_is(discord, bot, tables):
    discord.rate_limited = True
    flood = [await roll(discord, tables[0], "spam") for _ in range(100)]
    others = [
        await roll(discord, tables[0], "mate", player=1),
        await roll(discord, tables[1], "calm"),
    ]
    replies = await asyncio.gather(*(asked.text() for asked in flood + others))
    slowed = sum("going too fast" in reply for reply in replies[:100])
    assert slowed > 60
    assert all("rolled" in reply for reply in replies[100:])
    assert bot.spent(tables[0]) == 101 - slowed
    await until(lambda: arrived_once(discord, tables[1], "calm"))


async def test_six_rolls_at_once_merge_to_fit_the_rate_limit(discord, bot, tables):
    discord.rate_limited, table = True, tables[0]
    for player in range(6):
        await roll(discord, table, f"volley {player}", player)
    await until(
        lambda: all(arrived_once(discord, table, f"volley {player}") for player in range(6))
    )
    assert max(discord.calls[table.channel], discord.calls[table.gm_dm]) <= 5
