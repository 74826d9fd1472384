"""Speed and memory of the real process on the stand-in, beside the floor. Linux only."""

import asyncio
import gc
import os
import statistics
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from tempfile import TemporaryFile

from rules.base import limits
from tests.wire import bench_missions, bench_tables
from tests.wire.bench_evening import evening
from tests.wire.bench_neighbours import neighbours
from tests.wire.bench_pdf import pdfs
from tests.wire.bench_pictures import pictures
from tests.wire.bench_uplink import uplink
from tests.wire.driving import (
    FLOOR,
    OURS,
    TABLES,
    compare_rates,
    megabytes,
    roll,
    roll_and_wait,
    running,
)
from tests.wire.standin import until

PAIRS, TURNS = 15, 21


async def throughput():
    async with running(FLOOR) as floor, running(OURS) as ours:
        for at_once, label in ((1, "one roll at a time at each table"), (6, "all six at once")):
            print(f"Rolls a second, {label}: {await compare_rates(floor, ours, at_once, PAIRS)}")


async def receipt_times(discord, tables):
    """Milliseconds to each receipt, over two seconds at 100 actions a second."""
    began, sent = time.perf_counter(), []
    for number in range(200):
        await asyncio.sleep(max(0, began + number / 100 - time.perf_counter()))
        sent.append(await roll(discord, tables[number % len(tables)], number))
    await sent[-1].answered.wait()  # Or reading the others would be counted against it.
    await asyncio.gather(*(asked.text() for asked in sent))
    discord.asked.clear()
    gc.collect()
    return [asked.took * 1000 for asked in sent]


async def latency():
    cases = {
        "the floor": ({"module": FLOOR}, TABLES),
        "64 games": ({}, TABLES),
        "the same 64 among 10,000 stored games": ({"games": 10_000}, TABLES),
        "one game with a short journal": ({}, 1),
        "one game with 100,000 journal entries": ({"history": 100_000}, 1),
    }
    async with AsyncExitStack() as stack:
        bots = {
            label: await stack.enter_async_context(running(**cases[label][0])) for label in cases
        }
        for discord, _, tables in bots.values():
            for _ in range(limits.UNDO_STEPS):  # Until the games and the log stop growing.
                await asyncio.gather(*(roll_and_wait(discord, t) for t in tables[:TABLES]))
        times = defaultdict(list)
        for _ in range(TURNS + 1):
            for label, (discord, _, tables) in bots.items():
                times[label].append(await receipt_times(discord, tables[: cases[label][1]]))
    for label, (_warm_up, *runs) in times.items():
        pooled, each = [taken for run in runs for taken in run], sorted(map(p99, runs))
        print(
            f"Receipt at 100 a second, {label}: median {statistics.median(pooled):.1f} ms, p99 "
            f"{statistics.median(each):.1f} ms in the median turn and {p99(pooled):.1f} ms over "
            f"all; {sum(turn > 50 for turn in each)} of {TURNS} turns passed 50 ms"
        )


async def disk():
    """What the disk does with no bot at all, at about the rate of flushes of 100 rolls a second."""
    with TemporaryFile() as file:
        began, times = time.perf_counter(), []
        for number in range(12_000):
            await asyncio.sleep(max(0, began + number / 400 - time.perf_counter()))
            before = time.perf_counter()
            os.pwrite(file.fileno(), bytes(2**15), number % 128 * 2**15)
            os.fdatasync(file.fileno())
            times.append((time.perf_counter() - before) * 1000)
    print(
        f"A bare write and flush, for 30 s: median {statistics.median(times):.1f} ms, slowest "
        f"{max(times):.0f} ms; {sum(taken > 50 for taken in times)} passed 50 ms"
    )


def p99(times):
    return statistics.quantiles(times, n=100)[98]


async def burst():
    async with running() as (discord, _, tables):
        sent = [await roll(discord, tables[n % TABLES], n // TABLES) for n in range(500)]
        await until(lambda: sum(a.answered.is_set() for a in sent) + discord.expired >= 500)
        deferred, slowest = sum(a.first_response == 5 for a in sent), max(a.took for a in sent)
        print(
            f"Burst of 500: {discord.expired} expired, {deferred} deferred, slowest {slowest:.2f} s"
        )


async def memory():
    async with running(games=10_000) as (discord, bot, tables):
        sizes = [megabytes(bot)]
        for start in range(0, 20_000, 50):
            group = tables[start % 10_000 :][:50]
            await asyncio.gather(*(roll_and_wait(discord, table) for table in group))
            if (start + 50) % 2500 == 0:
                sizes.append(megabytes(bot))
        print(
            "MB at the start and after each 2,500 games, twice through 10,000:", *map(round, sizes)
        )


async def rate_limits():
    async with running() as (discord, _, tables):
        discord.rate_limited, times = True, []
        for table in tables[:5]:
            began = time.perf_counter()
            await roll_and_wait(discord, table, at_once=6)
            times.append(time.perf_counter() - began)
        print(f"Rate limits on, six rolls at once: all delivered within {max(times):.2f} s")
        table = tables[5]
        await (
            await discord.slash(table.gm, table.channel, "game settings", name="window", value="2")
        ).text()
        discord.calls.clear()
        await roll(discord, table)
        await until(lambda: discord.results[table.channel] == 2)
        for player in table.players:
            await (await discord.click(player, table.channel, "Help +1")).text()
        await asyncio.sleep(3)
        calls = discord.calls[table.channel] + discord.calls[table.gm_dm]
        print(f"Rate-limited calls for a roll with six bids: {calls}")


async def missions():
    await asyncio.to_thread(bench_missions.main)


async def main(chosen):
    speed = (throughput, latency, disk, burst, memory, rate_limits, missions, neighbours)
    for measure in (*speed, bench_tables.tables, uplink, pictures, pdfs, evening):
        if not chosen or measure.__name__ in chosen:
            await measure()
            sys.stdout.flush()


if __name__ == "__main__":
    gc.disable()  # A pause in the driver would be counted against the bot.
    asyncio.run(main(sys.argv[1:]))
