"""The process's memory while many tables hand out the largest pictures at once. Linux only."""

import math
import time
from contextlib import suppress
from pathlib import Path

from tests.wire.bench_uplink import MEGABIT, Illustrated, started
from tests.wire.driving import megabytes
from tests.wire.standin import until

TABLES, SIZE, SLOWED, PATIENCE = 10, 8 * 2**20, 100, 180


async def hand_out(label, rate=None):
    async with started(TABLES, uplink=rate and math.inf) as (discord, bot, tables):
        games = [Illustrated(discord, table, SIZE) for table in tables]
        for game in games:
            await game.load()
            await game.in_dm.press("Next")
            await game.in_dm.finds("page 2 of")  # So large a picture is not on the GM's page.
        sendings = [await game.choose_everyone(game.in_dm) for game in games]
        await until(bot.drained, PATIENCE)
        before, loading = megabytes(bot), megabytes(bot, "VmHWM")
        Path(f"/proc/{bot.process.pid}/clear_refs").write_text("5")  # noqa: ASYNC240 - the peak starts afresh
        discord.uploads.clear()
        if rate:
            discord.uplink.rate = rate
        began, sent = time.perf_counter(), [await send() for send in sendings]
        with suppress(TimeoutError):
            await until(lambda: all(a.first_response or a.expired for a in sent), PATIENCE)
            await until(bot.drained, PATIENCE)
        seconds = time.perf_counter() - began
        copies = [number for game in games for number in game.copies(2, game.player_dms)]
        print(
            f"Ten tables each send 8 MiB to six players, {label}: {copies.count(1)} of "
            f"{len(copies)} arrived once in {seconds:.0f} s, by {len(discord.uploads)} uploads; "
            f"{discord.expired} expired. Peak {megabytes(bot, 'VmHWM'):.0f} MB, from {before:.0f}; "
            f"loading the missions had reached {loading:.0f}"
        )


async def pictures():
    await hand_out("at loopback's speed")
    await hand_out(f"at {SLOWED} Mbit/s", SLOWED * MEGABIT)
