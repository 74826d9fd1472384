"""What one table's long work costs another table, and what it costs in time and memory."""

import asyncio
import time
from itertools import count
from pathlib import Path

from rules.kernel.shelf import ALL_PICTURES_BYTES
from rules.missions.document.model import CHARACTERS
from rules.reading.pack_file.syntax import MOST_BYTES
from tests import lift
from tests.wire import bench_missions
from tests.wire.driving import FLOOR, compare_rates, megabytes, roll, running
from tests.wire.standin import until

ENTRIES = (9_000, 90_000, 900_000)
ROLLS_A_SECOND, PAIRS, PATIENCE = 20, 5, 600
EMPTY_CHANNEL = 4_000_000


async def said(asking, expected):
    asked = await asking
    assert expected in await asked.text(PATIENCE), await asked.text()
    return asked


class Neighbours:
    """The first table works while the second rolls."""

    def __init__(self, discord, bot, tables):
        self.discord, self.bot, (self.busy, self.other) = discord, bot, tables
        self.exported = None

    async def measure(self, label, work):
        Path(f"/proc/{self.bot.process.pid}/clear_refs").write_text("5")  # noqa: ASYNC240 - the peak starts afresh
        sent, expired, began = [], self.discord.expired, time.perf_counter()
        rolling = asyncio.create_task(self._keep_rolling(sent))
        await work
        seconds = time.perf_counter() - began
        rolling.cancel()
        await until(lambda: sum(not a.answered.is_set() for a in sent) <= self.discord.expired)
        print(
            f"{label:50} {seconds:6.2f} s {megabytes(self.bot, 'VmHWM'):4.0f} MB   slowest of "
            f"{len(sent):3} receipts {max(a.took for a in sent) * 1000:4.0f} ms, "
            f"{self.discord.expired - expired} expired",
            flush=True,
        )

    async def _keep_rolling(self, sent):
        for number in count():
            sent.append(await roll(self.discord, self.other, number))
            await asyncio.sleep(1 / ROLLS_A_SECOND)

    async def gm(self, command, expected, **options):
        asking = self.discord.slash(self.busy.gm, self.busy.channel, command, **options)
        return await said(asking, expected)

    async def press(self, asked, label, expected):
        return await said(self.discord.press(asked, label), expected)

    async def export(self):
        self.exported = await (await self.gm("game export", "whole game")).file(PATIENCE)

    async def import_(self):
        asking = self.discord.slash(self.busy.gm, EMPTY_CHANNEL, "game import", file=self.exported)
        await said(asking, "Imported")

    async def declassify(self):
        warning = await self.press(await self.gm("debrief", "Debriefing"), "Declassify", "secrets")
        await self.press(warning, "Confirm", "Declassified")
        await until(lambda: self.discord.files(self.busy.channel))

    async def delete_my_data(self):
        asking = self.discord.slash(self.busy.players[0], self.busy.channel, "mydata delete")
        await self.press(await said(asking, "unlinks"), "Confirm", "is deleted")

    async def delete_game(self):
        await self.press(await self.gm("game end", "for good"), "End the game", "has ended")
        warning = await self.press(await self.gm("game delete", "ended"), "Delete 1", "for good")
        await self.press(warning, "Confirm", "is deleted")

    async def load(self, command, file, expected):
        await self.press(await self.gm(command, "", file=file), "Confirm", expected)


async def long_journals():
    """An export holds 32 MiB, so that of the longest journal is little more than the last one."""
    for entries in ENTRIES:
        async with running(games=2, history=entries) as started:
            both = Neighbours(*started)
            size = f"{entries:,} entries"
            await both.measure(f"Export, {size}", both.export())
            if entries < max(ENTRIES):
                await both.measure(f"Import, {size}", both.import_())
            await both.measure(f"Declassify, {size}", both.declassify())
            await both.measure(f"Delete a player's data, {size}", both.delete_my_data())
            await both.measure(f"Delete the game, {size}", both.delete_game())


def mission(shape, share):
    pictures = {f"p{n}": lift.png(n, int(ALL_PICTURES_BYTES * share / 5) - 1000) for n in range(5)}
    text = bench_missions.SHAPES[shape](int(CHARACTERS * share) - 100)
    return lift.zipped(text + "".join(f"\n![]({name}.png)\n" for name in pictures), **pictures)


def packs(share):
    """The slowest that is accepted, and those that are refused only after the most work."""
    size = int(MOST_BYTES * share) - 100
    rooms = "".join(f'"Room {n}" = 5\n' for n in range(int(1400 * share)))
    remarks = "# “a remark”, and 'more'\n" * ((size - len(rooms)) // 29)
    yield "a full pack", f"[locations]\n{rooms}{remarks}", "would change"
    yield "a pack of quotes", '\\"""x"\n' * (size // 7), "Line"
    yield "a pack of blank lines", "\n" * size + "[house]\nratoin = 3\n", "Line"
    yield "a pack of curly quotes", "[lists]\nalerts = [" + "“a “b”, " * (size // 14), "⚠️"


async def uploads():
    for share, size in ((0.1, "a tenth of the limit"), (1, "at the limit")):
        async with running(games=2) as started:
            both = Neighbours(*started)
            file = mission("an ordinary mission", share)
            await both.measure(f"Load a mission, {size}", both.load("mission", file, "Quiet Lift"))
            file = ("m.md", bench_missions.SHAPES["emphasis"](int(CHARACTERS * share)).encode())
            await both.measure(f"Read a hostile mission, {size}", both.gm("mission", "", file=file))
            for label, text, expected in packs(share):
                work = both.gm("game pack", expected, file=("p.toml", text.encode()))
                await both.measure(f"Read {label}, {size}", work)


async def rolls_with_a_mission():
    file = ("lift.md", bench_missions.ordinary(CHARACTERS).encode())
    async with running(FLOOR) as floor, running() as ours:
        discord, _, tables = ours
        for table in tables:
            preview = await said(discord.slash(table.gm, table.channel, "mission", file=file), "")
            await said(discord.press(preview, "Confirm"), "Quiet Lift")
        rates = await compare_rates(floor, ours, 1, PAIRS)
    print(f"Rolls a second, with a full-size mission at every table: {rates}")


async def neighbours():
    await long_journals()
    await uploads()
    await rolls_with_a_mission()
