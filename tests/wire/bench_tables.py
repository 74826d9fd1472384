"""What many tables, each on its own mission, cost the tables beside them. Linux only."""

import asyncio
import os
import re
import statistics
import time
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bot.store import schema
from bot.store.codec import decode_game
from bot.store.commit import Commit, write_commit
from rules.engine import Outcome
from rules.kernel.shelf import Shelf, digest_of
from rules.missions.document.model import Bundle
from rules.missions.play.uploading import LoadMission, PreviewMission
from tests import limits
from tests.direct import GWEN, Direct
from tests.wire.driving import Counting, megabytes, roll
from tests.wire.process import ROOT, Bot, seed, template
from tests.wire.standin import text_of, until

TABLES, CHARACTERS = 250, 40_000
ROLLS_A_SECOND, SECONDS_A_PAGE, PATIENCE = 20, 10, 300
SHIPPED = [path.read_text() for path in sorted(ROOT.glob("rules/missions/shipped/*.md"))]


def mission(number):
    """A shipped one, filled up with scenes of another, and unlike any other table's."""
    own, other = (SHIPPED[(number + step) % len(SHIPPED)] for step in (0, 1))
    scenes = other[other.index("## Scene 1") :]
    prose = re.sub(r"^(Cast|Tension|!\[).*\n|^## (?!Scene).*\n", "", scenes, flags=re.MULTILINE)
    more = prose.replace("## Scene ", "## Scene 2")[: CHARACTERS - len(own) - 20]
    return f"{own}\n{more.rpartition(chr(10))[0]}\n\nTable {number}.\n".ljust(CHARACTERS)


@cache
def _loading(number):
    game, journal = template()
    direct = Direct(game=game, journal=journal)
    preview = direct.act(GWEN, PreviewMission(Bundle(mission(number)), {})).reply
    return direct.act(GWEN, LoadMission(preview.ref, preview.over))


def shelve(database, tables):
    """Each table gets its mission, and the first page waits in the outbox. None is read here."""
    with closing(schema.connect(database, writer=True)) as db:
        db.execute("BEGIN")
        for number, table in enumerate(tables):
            loaded, source = _loading(number % len(SHIPPED)), mission(number).encode()
            state = db.execute("SELECT document FROM states WHERE game = ?", (table.game,))
            before = decode_game(state.fetchone()[0])
            entries = tuple(replace(e, seq=n) for n, e in enumerate(loaded.entries, before.entries))
            game = replace(before, entries=before.entries + len(entries))
            shelf = Shelf(replace(loaded.shelf.current, source=digest_of(source)))
            files = {digest_of(source): source}
            write_commit(
                db, Commit(before, Outcome(game, entries=entries, shelf=shelf, files=files))
            )
        db.execute("COMMIT")


class Paging(Counting):
    """Keeps each GM's page card, whatever else arrives in their DM."""

    def __init__(self):
        super().__init__()
        self.pages = {}

    def received(self, channel, number, body):
        if any(part.get("label") == "Next" for part in limits.walk(body.get("components", []))):
            self.pages[channel] = text_of(body)
        elif channel in self.pages:
            return
        super().received(channel, number, body)


class Hall:
    """One bystander has no mission, and rolls. Another turns the pages of one that is read."""

    def __init__(self, discord, bot, tables):
        self.discord, self.bot = discord, bot
        self.rolling, self.reading, *self.tables = tables

    async def turn_page(self, table, label="Next"):
        """In the GM's DM. Gives the seconds until the card shows the new page."""
        discord, dm, began = self.discord, table.gm_dm, time.perf_counter()
        before = discord.pages[dm]
        await discord.click(table.gm, dm, label)
        async with asyncio.timeout(PATIENCE):
            while discord.pages[dm] == before:
                discord.arrivals[dm].clear()
                await discord.arrivals[dm].wait()
        return time.perf_counter() - began

    async def all_at_once(self):
        return await asyncio.gather(*map(self.turn_page, self.tables))

    async def steadily(self):
        async def later(place, table):
            await asyncio.sleep(SECONDS_A_PAGE * place / len(self.tables))
            return await self.turn_page(table)

        return await asyncio.gather(*(later(*each) for each in enumerate(self.tables)))

    async def measure(self, label, work):
        rolls, turns, expired = [], [], self.discord.expired
        over = asyncio.Event()
        beside = asyncio.gather(self._keep_rolling(rolls, over), self._keep_turning(turns, over))
        pages = await work
        over.set()
        await beside
        await until(lambda: sum(not a.answered.is_set() for a in rolls) <= self.discord.expired)
        print(
            f"{label:32} slowest of {len(rolls):3} receipts {max(a.took for a in rolls):.2f} s, "
            f"of a bystander's pages {max(turns):.2f} s; the GMs' pages: median "
            f"{statistics.median(pages):.2f} s, slowest {max(pages):.2f} s; "
            f"{self.discord.expired - expired} expired; peak {megabytes(self.bot, 'VmHWM'):.0f} MB",
            flush=True,
        )

    async def _keep_rolling(self, rolls, over):
        while not over.is_set():
            rolls.append(await roll(self.discord, self.rolling, len(rolls)))
            await asyncio.sleep(1 / ROLLS_A_SECOND)

    async def _keep_turning(self, turns, over):
        while not over.is_set():
            for label in ("Next", "Back"):
                turns.append(await self.turn_page(self.reading, label))
                await asyncio.sleep(0.25)


async def tables():
    with TemporaryDirectory() as folder:
        async with Paging.listening() as discord:
            bot = Bot(discord, Path(folder), FLOOD_BURST="100000")
            hall = Hall(discord, bot, seed(bot.database, TABLES + 2))
            shelve(bot.database, [hall.reading, *hall.tables])
            os.sync()
            try:
                await bot.start()
                await until(bot.drained, PATIENCE)
                await bot.kill()
                await bot.start()
                await hall.turn_page(hall.reading)
                await hall.measure("All at once, after a restart", hall.all_at_once())
                await hall.measure(f"A page each in {SECONDS_A_PAGE} s", hall.steadily())
                await hall.measure("All at once again", hall.all_at_once())
            finally:
                await bot.kill()
            assert "Traceback" not in bot.log, bot.log
