"""Pictures on a home's uplink, and what they cost everything else that the bot sends.

`python -m tests.wire.bench_uplink strict` plays the same on the strict stand-in.
"""

import asyncio
import math
import re
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import lift
from tests.wire.process import Bot, seed
from tests.wire.standin import DM_OFFSET, StandIn, text_of, until
from tests.wire.standin.people import Person

MEGABIT, MEGABYTE = 10**6, 10**6
LONGEST_EVENING = 170


class Timing(StandIn):
    """Notes when each roll's result first shows in each place."""

    def __init__(self, **options):
        super().__init__(**options)
        self.shown_at = {}

    def received(self, channel, number, body):
        super().received(channel, number, body)
        for deed in re.findall(r"deed \d+", text_of(body)):
            self.shown_at.setdefault((channel, deed), time.perf_counter())


@asynccontextmanager
async def started(games, **options):
    with TemporaryDirectory() as folder:
        async with Timing.listening(**options) as discord:
            bot = Bot(discord, Path(folder))
            tables = seed(bot.database, games)
            try:
                await bot.start()
                yield discord, bot, tables
            finally:
                await bot.kill()


class Illustrated:
    """A table whose mission has a picture of its own on each page but the first."""

    def __init__(self, discord, table, size, pictures=1):
        self.discord, self.table = discord, table
        self.pictures = {
            page: lift.png(f"{table.game} {page}", size - 1000) for page in range(2, pictures + 2)
        }
        self.in_place, self.in_dm = (
            Person(discord, table.gm, place) for place in (table.channel, table.gm_dm)
        )
        self.player_dms = [player + DM_OFFSET for player in table.players]

    async def load(self):
        scenes = "".join(
            f"\n## Scene {page}: Room {page}\n\n> A door opens.\n\n![Map {page}](p{page}.png)\n"
            for page in self.pictures
        )
        named = {f"p{page}": picture for page, picture in self.pictures.items()}
        file = lift.zipped("# Maps\n\nA mission with maps.\n" + scenes, **named)
        await (await self.in_place.do("mission", file=file)).text(60)
        await self.in_place.press("Confirm")
        for reader in (self.in_place, self.in_dm):
            await reader.finds("page 1 of", patience=60)

    async def turn(self, reader, page):
        """Gives where the GM reads on, which is the DM if a private reply was lost."""
        asked = await reader.press("Next")
        await until(lambda: asked.first_response or asked.expired, LONGEST_EVENING)
        reader = self.in_dm if asked.expired else reader
        await reader.finds(f"page {page} of", self.pictures[page], LONGEST_EVENING)
        return reader

    async def choose_everyone(self, reader):
        """Gives the sending of the form, to be awaited."""
        form = await reader.press("Handout: send to chosen")
        await form.text()
        return lambda: self.discord.submit(form, to=["Everyone"])

    def copies(self, page, places):
        return [
            sum(content == self.pictures[page] for _, content in self.discord.files(place))
            for place in places
        ]


def uploads_in_words(discord):
    kept = Counter((file.message, file.content) for file in discord.uploads if file.message)
    return (
        f"{len(discord.uploads)} uploads for {len(kept)} pictures on messages (at most "
        f"{max(kept.values(), default=0)} of one picture to one message, and "
        f"{len(discord.uploads) - kept.total()} refused)"
    )


async def one_page(size, rate, *, strict):
    async with started(2, uplink=math.inf, strict=strict) as (discord, bot, tables):
        games = [Illustrated(discord, table, size) for table in tables]
        for game in games:
            await game.load()
        discord.uplink.rate = rate * MEGABIT
        readers = {"in a private reply": games[0].in_place, "in the DM": games[1].in_dm}
        for game, (where, reader) in zip(games, readers.items(), strict=True):
            discord.uploads.clear()
            await game.turn(reader, 2)
            asked = next(reversed(discord.asked.values()))
            seen = time.perf_counter() - asked.sent_at
            await until(bot.drained, 60)
            await quiet(discord.uplink)
            heard = (
                "expired" if asked.expired else f"acknowledged in {asked.acknowledged_after:.2f} s"
            )
            print(
                f"Next to {size // 1000} kB at {rate} Mbit/s, {where}: {heard}, "
                f"picture seen after {seen:.1f} s; {uploads_in_words(discord)}"
            )


async def quiet(uplink):
    before = None
    while before != uplink.carried:
        before = uplink.carried
        await asyncio.sleep(0.5)


class Evening:
    """Three GMs with pictures. Their players roll now and then, and a fourth table only rolls."""

    def __init__(self, discord, tables):
        self.discord, self.bystander = discord, tables[3]
        self.games = [
            Illustrated(discord, table, MEGABYTE, pictures)
            for table, pictures in zip(tables, (1, 1, 2), strict=False)
        ]
        self.rolls, self._deeds = [], count()

    async def keep_rolling(self, table, pause):
        for turn in count():
            await asyncio.sleep(pause)
            deed, player = f"deed {next(self._deeds)}", table.players[turn % 6]
            asked = await self.discord.slash(
                player, table.channel, "roll", skill="Violence", intent=deed
            )
            self.rolls.append((table, deed, asked))

    async def hand_out(self, game):
        await game.turn(game.in_dm, 2)
        await (await game.choose_everyone(game.in_dm))()
        await until(lambda: all(game.copies(2, game.player_dms)), LONGEST_EVENING)

    async def show(self, game, reader, pages):
        for page in pages:
            reader = await game.turn(reader, page)
            await reader.press("Begin scene")
            await asyncio.sleep(5)
        await reader.press("Show")
        await until(lambda: all(game.copies(page, [game.table.channel])), LONGEST_EVENING)

    async def play(self):
        first, second, third = self.games
        rolling = [
            asyncio.create_task(self.keep_rolling(table, pause))
            for table, pause in ((self.bystander, 2), *((game.table, 7) for game in self.games))
        ]
        try:
            await asyncio.gather(
                self.hand_out(first),
                self.show(second, second.in_place, [2]),
                self.show(third, third.in_dm, [2, 3]),
            )
        finally:
            for task in rolling:
                task.cancel()

    def handouts(self):
        first, second, third = self.games
        return [
            *first.copies(2, first.player_dms),
            *second.copies(2, [second.table.channel]),
            *third.copies(3, [third.table.channel]),
        ]

    def slowest_text(self, tables, place):
        """From a roll to its card. One that has not come counts until now."""
        now, shown_at = time.perf_counter(), self.discord.shown_at
        return max(
            shown_at.get((getattr(table, place), deed), now) - asked.sent_at
            for table, deed, asked in self.rolls
            if table in tables
        )


async def slow_evening(*, strict):
    async with started(4, uplink=math.inf, strict=strict) as (discord, bot, tables):
        evening = Evening(discord, tables)
        for game in evening.games:
            await game.load()
        earlier = set(discord.asked)
        discord.rate_limited = True  # An upload takes one of its channel's five places.
        discord.uplink.rate, discord.uplink.carried, began = MEGABIT, 0, time.perf_counter()
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_EVENING):
                await evening.play()
                await until(bot.drained, LONGEST_EVENING)
                await quiet(discord.uplink)
        seconds, handouts = time.perf_counter() - began, evening.handouts()
        asked = [each for number, each in discord.asked.items() if number not in earlier]
        late = time.perf_counter() - discord.reply_deadline
        print(
            f"An evening at 1 Mbit/s: {handouts.count(1)} of {len(handouts)} handouts of 1 MB "
            f"arrived once in {seconds:.0f} s, and {discord.uplink.carried / MEGABYTE:.1f} MB "
            f"went up\n  {sum(not a.first_response and a.sent_at < late for a in asked)} of "
            f"{len(asked)} interactions expired; slowest acknowledgement "
            f"{max(a.acknowledged_after for a in asked):.2f} s\n  {uploads_in_words(discord)}"
        )
        for label, some in (("the bystanders", tables[3:]), ("tables with pictures", tables[:3])):
            print(
                f"  Slowest roll's card, {label}: {evening.slowest_text(some, 'channel'):.2f} s "
                f"in the channel, {evening.slowest_text(some, 'gm_dm'):.2f} s in the GM's DM"
            )


async def uplink(*, strict=False):
    await one_page(MEGABYTE, 5, strict=strict)
    await one_page(MEGABYTE // 2, 2, strict=strict)
    await slow_evening(strict=strict)


if __name__ == "__main__":
    asyncio.run(uplink(strict="strict" in sys.argv[1:]))
