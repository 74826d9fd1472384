"""The README's picture: one moment of the real bot, as a player and as the GM see it."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.simulated.room import open_room
from tests.dice import ScriptedDice
from tests.table import Table
from tests.tools import pictures

README_PICTURE = Path(__file__).parents[2] / "docs/one-moment.png"
AVATAR = 130


async def one_moment(table):
    await table.start()
    await table.set("Ann", Hacking=11)
    await table.gm.do("scene", location="Computer Core")
    await table.ann.do("roll", skill="Hacking", intent="Mislay our arrest warrants", spend=2)
    await table.bob.press("Hinder -3")
    table.dice.d20(7, 4)
    await table.wait(10)
    await table.bob.do("power", intent="Nudge the camera towards Ann")
    gm = table.gm.member.user
    views = [
        await pictures.of_messages(table.env, table.room.channel, table.cy.member, 520, scale=2),
        await pictures.of_messages(table.env, gm.dm_channel, gm, 520, scale=2),
    ]
    pictures.side_by_side(
        [[p.crop((AVATAR, 0, *p.size)) for p in view[-2:]] for view in views],
        ["What Cy sees in the channel", "What the GM gets by DM"],
    ).save(README_PICTURE, optimize=True)


async def main():
    with TemporaryDirectory() as scratch:
        dice = ScriptedDice(4)
        async with open_room(Path(scratch, "games.sqlite3"), dice) as room:
            await one_moment(Table(room, dice))


if __name__ == "__main__":
    asyncio.run(main())
