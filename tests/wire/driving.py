"""Putting the real process under load, for the benchmarks."""

import asyncio
import gc
import os
import statistics
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.wire.long_games import lengthen_journal
from tests.wire.process import Bot, seed
from tests.wire.standin import StandIn, text_of

TABLES, SECONDS = 64, 1.5
FLOOR, OURS = "tests.wire.floor", "tests.wire.launch"
INTENT = "benchmark"


class Counting(StandIn):
    """Counts results and keeps little else, to leave the bot as much of the machine as it can."""

    def __init__(self):
        super().__init__()
        self.terse = True
        self.results, self.arrivals = Counter(), defaultdict(asyncio.Event)

    def received(self, channel, number, body):
        self.channels[channel] = {number: body}
        self.results[channel] += text_of(body).count(INTENT)
        self.arrivals[channel].set()


@asynccontextmanager
async def running(module=OURS, games=TABLES, history=0, **settings):
    with TemporaryDirectory() as folder:
        async with Counting.listening() as discord:
            bot = Bot(discord, Path(folder), module, FLOOD_BURST="100000", **settings)
            tables = seed(bot.database, games)
            lengthen_journal(bot.database, tables[0].game, history)
            os.sync()  # Or the seeding's writes would be flushed during the measurement.
            try:
                await bot.start()
                await asyncio.sleep(2.5)
                await asyncio.gather(*(roll_and_wait(discord, t) for t in tables[:TABLES]))
                yield discord, bot, tables
            finally:
                await bot.kill()
    gc.collect()


async def roll(discord, table, player=0):
    user = table.players[player % 6]
    return await discord.slash(
        user, table.channel, "roll", skill="Violence", intent=INTENT, spend=1
    )


def delivered(discord, table):
    return min(discord.results[table.channel], discord.results[table.gm_dm])


async def roll_and_wait(discord, table, at_once=1):
    """Until every roll has its receipt, and both the table and the GM have its result."""
    wanted = delivered(discord, table) + at_once
    for asked in [await roll(discord, table, player) for player in range(at_once)]:
        await asked.answered.wait()
    for place in (table.channel, table.gm_dm):
        while discord.results[place] < wanted:
            discord.arrivals[place].clear()
            await discord.arrivals[place].wait()


async def rolls_a_second(discord, tables, at_once):
    began, done = time.perf_counter(), 0

    async def play(table):
        nonlocal done
        while time.perf_counter() - began < SECONDS:
            await roll_and_wait(discord, table, at_once)
            done += at_once

    await asyncio.gather(*map(play, tables))
    return done / (time.perf_counter() - began)


async def compare_rates(floor, ours, at_once, pairs):
    """Short runs in turn, so that a change in the machine's speed falls on both alike."""
    runs = [
        [await rolls_a_second(discord, tables, at_once) for discord, _, tables in (floor, ours)]
        for _ in range(pairs)
    ]
    floor_rate, rate = (statistics.median(rates) for rates in zip(*runs, strict=True))
    ratios = sorted(second / first for first, second in runs)
    return (
        f"{rate:.0f} against {floor_rate:.0f}; median ratio {statistics.median(ratios):.2f}, "
        f"from {ratios[0]:.2f} to {ratios[-1]:.2f}"
    )


def megabytes(bot, field="VmRSS"):
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6
