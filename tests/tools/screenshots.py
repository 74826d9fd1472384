"""Pictures of the real bot's cards: the README's, or with a folder named, a gallery to review."""

import asyncio
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from bot.simulated.room import open_room
from tests.dice import ScriptedDice
from tests.table import Table
from tests.tools.browser import open_page

README_PICTURE = Path(__file__).parents[2] / "docs/one-moment.png"
PHONE, DESKTOP, GAP, BACKGROUND = 390, 760, 16, "#313338"


async def pictures(table, person, width, *, dms=False, scale=1):
    """One picture for each message that this person sees in the channel, or in their DMs."""
    viewer = person.member.user if dms else person.member
    channel = viewer.dm_channel if dms else table.room.channel
    preview = table.env.preview(channel, viewers=[viewer], layout="channel")
    async with preview, open_page(width, 2400, scale) as page:
        await page.goto(preview.url)
        messages = page.locator("#channel-message-list article")
        await messages.first.wait_for()
        await page.wait_for_timeout(1000)
        return [Image.open(BytesIO(await each.screenshot())) for each in await messages.all()]


def side_by_side(columns, titles=()):
    top = 72 if titles else 0
    width = max(picture.width for column in columns for picture in column) + GAP
    height = max(sum(picture.height for picture in column) for column in columns)
    sheet = Image.new("RGB", (width * len(columns), top + height + GAP), BACKGROUND)
    for index, column in enumerate(columns):
        y = top
        for picture in column:
            sheet.paste(picture, (index * width, y))
            y += picture.height
    for index, title in enumerate(titles):
        ImageDraw.Draw(sheet).text(
            (index * width + GAP, GAP), title, "white", ImageFont.load_default(36)
        )
    return sheet


async def one_moment(table):
    await table.start()
    await table.set("Ann", Hacking=11)
    await table.gm.do("scene", location="Computer Core")
    await table.ann.do("roll", skill="Hacking", intent="Mislay our arrest warrants", spend=2)
    await table.bob.press("Hinder -3")
    table.dice.d20(7, 4)
    await table.wait(10)
    await table.bob.do("power", intent="Nudge the camera towards Ann")
    player = await pictures(table, table.cy, 520, scale=2)
    gm = await pictures(table, table.gm, 520, dms=True, scale=2)
    side_by_side(
        [[p.crop((130, 0, *p.size)) for p in view[-2:]] for view in (player, gm)],
        ["What Cy sees in the channel", "What the GM gets by DM"],
    ).save(README_PICTURE, optimize=True)


async def xp_cards(table):
    await table.start()
    await table.level()
    gm, ann, bob, cy = table.gm, *table.players
    await gm.do("scene", location="Mandatory fun hour")
    await ann.do("roll", skill="Stealth", against="Bob", intent="Slip out early")
    await table.wait(10)
    await bob.do("power", intent="Wilt the streamers")
    await cy.fill(await cy.do("note"), text="Can I swap hats with Bob while he looks away?")
    await cy.do("accuse", target="Bob", charge="Proof of mutation")
    await gm.do("round")
    table.dice.d20(1, 9, 15)
    for shooter, target in ((ann, "Bob"), (bob, "Cy"), (cy, "Ann")):
        await shooter.do("attack", target=target)
    await gm.press("Publish")
    await table.configure(window=600, round=600)
    await ann.do("roll", skill="Medical", intent="Look busy")
    await gm.do("round")
    await gm.do("odds", who="Ann", target="Cy")
    await ann.do("roll", skill="Sneeking")
    for command in ("screen", "mission", "team", "game settings", "help", "debrief"):
        await gm.do(command)
    await gm.press("Confirm", await gm.press("Declassify"))


async def cards_of_214(table):
    await table.start("214")
    await table.gm.do("scene", location="Reactor")
    await table.gm.do("call", skill="Calm the reactor", who="Ann", stakes="You glow")
    table.dice.d6(4, 5, 1, 3)
    await table.ann.do("challenge", goal="Talk it down", cards="workers", excuse="I know its moods")
    await table.wait(10)
    await table.bob.press("Help: Power")
    await table.configure(window=600, stage=600)
    await table.bob.do("challenge", goal="Take the credit", cards="none")
    await table.gm.press("Roll now")
    await table.cy.do("attack", target="Ann", cards="mutation")
    for command in ("odds", "screen"):
        await table.gm.do(command)
    await table.bob.do("inbox")


async def gallery(table, name, folder):
    views = {"player": (table.bob, False), "gm": (table.gm, False), "gm-dms": (table.gm, True)}
    for width in (PHONE, DESKTOP):
        for view, (person, dms) in views.items():
            columns = [[]]
            for picture in await pictures(table, person, width, dms=dms):
                if columns[-1] and sum(p.height for p in (*columns[-1], picture)) > 1300:
                    columns.append([])
                columns[-1].append(picture)
            side_by_side(columns).save(folder / f"{name}-{view}-{width}.png")
    for shown in table.room.public:
        for file in shown.message.attachments:
            async with open_page(PHONE, 800) as page:
                await page.set_content((await file.read()).decode())
                await page.screenshot(path=folder / f"report-{PHONE}.png", full_page=True)


async def main(folder):
    for script in (xp_cards, cards_of_214) if folder else (one_moment,):
        with TemporaryDirectory() as scratch:
            dice = ScriptedDice(4)
            async with open_room(Path(scratch, "games.sqlite3"), dice) as room:
                table = Table(room, dice)
                await script(table)
                if folder:
                    await gallery(table, script.__name__, folder)


if __name__ == "__main__":
    target = Path(sys.argv[1]) if sys.argv[1:] else None
    if target:
        target.mkdir(parents=True, exist_ok=True)
    asyncio.run(main(target))
