"""The bot as an operating-system process, and games for it to find."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from bot.host.environment import NAMES
from bot.store import schema
from bot.store.codec import decode_game
from bot.store.commit import Commit, write_commit
from rules.admin.settings import Configure
from rules.characters.awards import Award
from rules.engine import Outcome
from rules.kernel.turn import Caller
from rules.scenes.scenes import SetScene
from tests.direct import GWEN, Direct
from tests.wire import payloads
from tests.wire.standin import DM_OFFSET, TOKEN

ROOT = Path(__file__).parents[2]
PURSE = 100_000


def environment(url, **settings):
    inherited = {name: value for name, value in os.environ.items() if name not in NAMES}
    return inherited | {"STAND_IN": url, "PYTHONPATH": str(ROOT)} | settings


class Bot:
    def __init__(self, discord, folder, module="tests.wire.launch", **settings):
        self.discord, self.folder, self.module = discord, folder, module
        self.database = folder / "games.sqlite3"
        self.settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_PATH": str(self.database)} | settings
        self.process, self.log, self._reader = None, "", None

    async def spawn(self, *arguments):
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", self.module, *arguments),
            cwd=self.folder,
            env=environment(self.discord.url, **self.settings),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self.process.stdout:
            self.log += line.decode()

    async def start(self):
        self.discord.gateway.connected.clear()
        await self.spawn("run")
        try:
            await asyncio.wait_for(self.discord.gateway.connected.wait(), 30)
        except TimeoutError:
            await self.kill()
            raise AssertionError(self.log) from None

    async def exit_code(self):
        await asyncio.wait_for(asyncio.shield(self._reader), 30)
        return await self.process.wait()

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.exit_code()

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database, timeout=10)) as db:
            return db.execute(sql, values).fetchall()

    def drained(self):
        return self.query("SELECT count(*) FROM outbox") == [(0,)]

    def spent(self, table):
        (document,) = self.query("SELECT document FROM states WHERE game = ?", table.game)[0]
        return sum(PURSE - c.perversity for c in decode_game(document).play.characters.values())


class Seated:
    """The ids of one table of six."""

    def __init__(self, number):
        self.game, self.channel, self.gm = f"g{number}", 5_000_000 + number, 1000 + 10 * number
        self.players = list(range(self.gm + 1, self.gm + 7))
        self.gm_dm = self.gm + DM_OFFSET


@cache
def template():
    direct = Direct(players=[Caller(user, f"P{user - 1}") for user in range(2, 8)])
    direct.act(GWEN, Configure("window", "0"))
    direct.act(GWEN, SetScene("Cafeteria"))
    direct.act(GWEN, Award("everyone", PURSE - 27))
    return replace(direct.game, history=()), direct.journal()


def seed(database, count, *, same_people=False):
    """Games of six players in a scene, with no bidding window and deep purses."""
    game, journal = template()
    tables = [Seated(number) for number in range(count)]
    with closing(schema.connect(database, writer=True)) as db:
        db.execute("BEGIN")
        for table in tables:
            gm = (tables[0] if same_people else table).gm
            seats = {key: replace(s, user=gm + s.user - 1) for key, s in game.seats.items()}
            placed = replace(
                game, id=table.game, guild=payloads.GUILD, channel=table.channel, seats=seats
            )
            write_commit(db, Commit(None, Outcome(placed), imported=journal))
        db.execute("COMMIT")
    return tables
