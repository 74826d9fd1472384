"""kill -9 at random moments under load."""

import asyncio
import random
import re
from collections import Counter
from itertools import count

import pytest

from tests.wire.standin import Fault, until

DEED = re.compile(r"deed-[0-9]+-[a-z]+")
GUILDS, DIRECT_MESSAGES = 1 << 0, 1 << 12
TYPED = re.compile(r"typed-[0-9]+-secret")


async def keep_playing(discord, table, player, numbers, sent):
    for number in numbers:
        command, options = ("roll", {"skill": "Violence"}) if number % 3 else ("power", {})
        intent = f"deed-{number}-{command}"
        sent[intent] = await discord.slash(
            player, table.channel, command, intent=intent, spend=1, **options
        )
        await sent[intent].answered.wait()


async def keep_typing(discord, player, numbers):
    for number in numbers:
        message = await discord.type(player, f"typed-{number}-secret")
        await until(lambda sent=message: sent in discord.marks)


def check_typed(discord, bot, table):
    """A message has its mark if, and only if, the GM has it."""
    events = bot.query("SELECT event FROM journal WHERE game = ?", table.game)
    marked = Counter(discord.typed[message]["content"] for message in discord.marks)
    assert Counter(TYPED.findall(str(events))) == marked
    assert Counter(TYPED.findall(discord.texts(table.gm_dm))) == marked


def check(discord, bot, tables, sent):
    assert bot.query("PRAGMA integrity_check") == [("ok",)]
    saved = Counter()
    for table in tables:
        reports = bot.query(
            "SELECT event FROM journal WHERE game = ? AND instr(event, CAST('RollReport' AS BLOB))",
            table.game,
        )
        here = Counter(DEED.search(event.decode())[0] for (event,) in reports)
        public = Counter(deed for deed in here if deed.endswith("roll"))
        assert bot.spent(table) == here.total()
        assert Counter(DEED.findall(discord.texts(table.channel))) == public
        if table is not tables[0]:
            assert Counter(DEED.findall(discord.texts(table.gm_dm))) == here
        assert discord.plain(table.gm_dm) == [], "a push text never became its card"
        inbox = bot.query(
            """SELECT event FROM cards JOIN journal USING (game, seq) WHERE game = ?
            AND cards.audience = 'gm' AND instr(event, CAST('RollReport' AS BLOB))""",
            table.game,
        )
        assert sorted(inbox) == sorted(reports)
        saved += here
    acknowledged = [
        deed for deed, asked in sent.items() if asked.body and "Perversity left" in str(asked.body)
    ]
    assert all(saved[deed] == 1 for deed in acknowledged)
    assert set(saved.values()) <= {1}
    return len(acknowledged), len(saved)


@pytest.mark.parametrize("run", range(10))
async def test_whatever_was_acknowledged_is_there_exactly_once(
    discord, idle_bot, tables, soak, run
):
    if run and not soak:
        pytest.skip("Only in the long run: make soak")
    bot, rng, numbers, sent = idle_bot, random.Random(run), count(), {}
    bot.settings["FLOOD_BURST"] = "100000"
    discord.faults = [Fault(f"/channels/{tables[0].gm_dm}/", (403, 50007), times=10**9)]
    kills = 20 if soak else 4
    await bot.start()
    for _ in range(kills):
        players = [
            keep_playing(discord, t, p, numbers, sent) for t in tables for p in t.players[:3]
        ]
        load = asyncio.gather(*players, keep_typing(discord, tables[1].players[3], numbers))
        under_way = len(sent) + 24
        await until(lambda enough=under_way: len(sent) > enough)
        await asyncio.sleep(rng.uniform(0, 0.3))
        await bot.kill()
        load.cancel()
        await asyncio.gather(load, return_exceptions=True)
        await bot.start()
        await until(bot.drained)
        acknowledged, saved = check(discord, bot, tables, sent)
        check_typed(discord, bot, tables[1])
    assert acknowledged > 10 * kills
    assert discord.marks
    print(f"{kills} kills: {acknowledged} actions acknowledged, {saved} saved")


async def test_an_open_window_and_an_owed_mark_each_end_once_after_a_kill(discord, bot, tables):
    table, other = tables[:2]
    assert discord.gateway.intents == GUILDS | DIRECT_MESSAGES
    discord.faults = [fault := Fault("/reactions/", 503, times=10**9)]
    first = await discord.type(other.players[0], "typed-1-secret")
    await discord.gateway.dispatch("MESSAGE_CREATE", discord.typed[first])
    await until(lambda: fault.times < 10**9)
    await (
        await discord.slash(table.gm, table.channel, "game settings", name="window", value="3")
    ).text()
    await discord.slash(table.players[0], table.channel, "roll", skill="Violence")
    await until(lambda: discord.texts(table.channel))
    assert (
        "Hindering"
        in await (await discord.click(table.players[1], table.channel, "Hinder -3")).text()
    )
    await bot.kill()
    fault.times = 1
    await bot.start()
    await discord.gateway.dispatch("MESSAGE_CREATE", discord.typed[first])
    second = await discord.type(other.players[0], "typed-2-secret")
    await until(lambda: second in discord.marks)
    await until(lambda: "Perversity -3" in discord.texts(table.channel) and bot.drained())
    assert discord.marks == {first: ["✅"], second: ["✅"]}
    check_typed(discord, bot, other)
    assert "secret" not in bot.log
    assert (len(discord.channels[table.channel]), discord.texts(table.gm_dm).count("margin")) == (
        1,
        1,
    )
