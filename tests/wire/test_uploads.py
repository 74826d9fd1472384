"""Pictures follow their text: on a slow line, past a refusal, and across a crash."""

import asyncio
import math
import re
import sqlite3
from contextlib import closing, suppress

import pytest

from tests import lift
from tests.wire.process import seed
from tests.wire.standin import DM_OFFSET, Doubt, Fault, StandIn, files_of, text_of, until
from tests.wire.standin.people import Person
from tests.wire.test_faults import roll

CRAWLING = 400_000
MAP = lift.png("map", 900_000)
PAGES = "# Tour\n\nThree rooms.\n\n" + "\n\n".join(
    f"## Scene: Room {n}\nTension: {n}\n\n> Room {n} is grey.\n\nWait.\n\n> It hums.\n\n"
    + f"![Map](map{n}.png)" * (n < 3)
    for n in (1, 2, 3)
)
MAPS = {f"map{n}": lift.png(n, 900_000) for n in (1, 2)}
SMALL_MAPS = {"map1": lift.png(1, 40_000), "map2": lift.png(2)}
"""The second is too small to wait for a turn."""
FOLLOWS = "The picture follows"


@pytest.fixture
async def discord():
    async with StandIn.listening(uplink=math.inf) as standin:
        yield standin
    assert standin.violations == []


async def show(discord, table, **options):
    asked = await discord.slash(table.gm, table.channel, "say", picture=("map.png", MAP), **options)
    assert "⚠️" not in await asked.text()


async def undo(discord, table):
    await (await discord.press(await _done(discord, table, "undo"), "Undo it")).text()


async def _done(discord, table, command, **options):
    asked = await discord.slash(table.gm, table.channel, command, **options)
    await asked.text()
    return asked


async def load(discord, table, maps):
    preview = await _done(discord, table, "mission", file=lift.zipped(PAGES, **maps))
    await (await discord.press(preview, "Confirm")).text()


async def under_way(discord):
    before = discord.uplink.carried
    await until(lambda: discord.uplink.carried > before + 20_000)


def pictures(discord, channel):
    return [content for _, content in discord.files(channel)]


async def test_text_passes_an_upload_and_an_undone_picture_is_never_seen(discord, bot, tables):
    ours, other, third, _ = tables
    discord.uplink.rate = CRAWLING
    for table in (ours, other, third):
        await show(discord, table)
    await under_way(discord)
    for table in tables:
        await roll(discord, table, "deed")
    await until(lambda: all("deed" in discord.texts(table.channel) for table in tables))
    assert all(FOLLOWS in discord.texts(table.channel) for table in (ours, other, third))
    assert discord.uploads == []

    for _ in ("the roll", "the picture"):
        await undo(discord, ours)
    await until(lambda: FOLLOWS not in discord.texts(ours.channel))
    discord.uplink.rate = math.inf
    await until(bot.drained)
    assert sorted(file.channel for file in discord.uploads) == [other.channel, third.channel]
    assert [pictures(discord, table.channel) for table in tables] == [[], [MAP], [MAP], []]
    assert FOLLOWS not in discord.texts(other.channel)
    assert "WARNING" not in bot.log


@pytest.mark.parametrize("where", ["in the DM", "in a private reply"])
async def test_a_page_turns_at_once_and_each_picture_goes_up_once(discord, idle_bot, tables, where):
    table, bot = tables[0], idle_bot
    bot.settings["DEFER_AFTER"] = "0"  # As if every press were slow.
    await bot.start()
    await load(discord, table, MAPS)
    await until(bot.drained)
    if where == "in the DM":
        place, messages = table.gm_dm, discord.channels[table.gm_dm]
    else:
        place, messages = table.channel, discord.private[table.channel]
    page = max(n for n, body in messages.items() if "Next" in str(body["components"]))

    presses = []

    async def press(label, until_it_says):
        asked = await discord.use(table.gm, place, [page], lambda each: each.startswith(label))
        await until(lambda: asked.first_response and until_it_says in str(messages[page]))
        assert asked.first_response in (6, 7)
        presses.append(asked)

    def uploads():
        return [file.content for file in discord.uploads if file.message == page]

    count, discord.uplink.rate = len(messages), CRAWLING
    await press("Next", "Room 1 is grey")
    await under_way(discord)
    await press("Next", "Room 2 is grey")
    await press("Begin scene", "✓")
    assert FOLLOWS in text_of(messages[page])
    discord.uplink.rate = math.inf
    await until(lambda: files_of(messages[page]) and "✓" in str(messages[page]))
    await until(bot.drained)
    await press("Read out", "Room 2")
    await until(bot.drained)
    assert list(files_of(messages[page]).values()) == uploads() == [MAPS["map2"]]
    await press("Next", "Room 3 is grey")
    assert not messages[page]["files"]
    await press("3. Scene", "Room 2 is grey")
    await until(lambda: files_of(messages[page]))
    if where == "in the DM":
        assert not any(asked.written for asked in presses), "the outbox alone draws a DM"
    else:
        assert len(messages) == count
    assert not re.search("WARNING|Traceback", bot.log)


def _put_a_bad_card_first(bot, table):
    """A dossier's line has no card, so it fails as a renderer with a bug would."""
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute(
            """INSERT INTO cards (game, audience, card, seq, waiting, channel, message)
            SELECT game, 'table', 'bad', seq, 0, 1, 1 FROM journal
            WHERE game = ? AND mark IS NOT NULL LIMIT 1""",
            (table.game,),
        )
        row = "INSERT INTO outbox (id, game, audience, card) VALUES (0, ?, '📎table', 'bad')"
        db.execute(row, (table.game,))


async def test_a_picture_that_came_apart_is_taken_back_by_an_undo_after_a_crash(
    discord, bot, tables
):
    table = tables[0]
    discord.refusing = {Doubt.FILE_BY_EDIT}
    await show(discord, table, text="Behold")
    await until(lambda: pictures(discord, table.channel) == [MAP] and bot.drained())
    card, picture = discord.channels[table.channel].values()
    assert ("Behold" in text_of(card), "Act" in str(picture["components"])) == (True, True)

    await show(discord, table, to="P1")
    await until(lambda: pictures(discord, table.players[0] + DM_OFFSET) == [MAP])
    assert (len(discord.uploads), discord.refused[Doubt.FILE_BY_EDIT]) == (3, 1), "it has learnt"

    discord.faults = [Fault(f"/{tables[2].channel}/", "lost", only_uploads=True)]
    await show(discord, tables[2])
    await until(lambda: pictures(discord, tables[2].channel))
    await undo(discord, tables[2])
    await until(bot.drained)
    assert not pictures(discord, tables[2].channel), "though the answer that named it was lost"

    discord.uplink.rate = CRAWLING
    await show(discord, tables[1])
    await under_way(discord)
    await bot.kill()
    _put_a_bad_card_first(bot, tables[1])
    discord.uplink.rate = math.inf
    await bot.start()
    await undo(discord, table)
    await until(bot.drained)
    assert [pictures(discord, each.channel) for each in tables[:2]] == [[], [MAP]]


async def test_text_goes_on_when_a_picture_is_refused_and_the_gm_hears_why(discord, bot, tables):
    discord.no_files = {tables[0].channel}
    refusals = {(403, 400001): "limited uploads", (400, 20009): "explicit", (413, 0): "larger"}
    by_channel = dict(zip((table.channel for table in tables[1:]), refusals, strict=True))
    discord.rejects = lambda body: body["files"] and by_channel[body["files"][0].channel]
    for table, cause in zip(tables, ["Attach Files", *refusals.values()], strict=True):
        await show(discord, table, text="Behold")
        await until(lambda table=table, cause=cause: cause in discord.texts(table.gm_dm))
        await roll(discord, table, "deed")
        await until(lambda table=table: "deed" in discord.texts(table.channel))
    await until(bot.drained)
    assert len(discord.uploads) == len(tables), "none is tried a second way"
    for table in tables:
        assert "Behold\n-# The picture could not be sent" in discord.texts(table.channel)

    discord.no_files, outages = set(), [(503, 0)]
    discord.rejects = lambda body: body["files"] and outages and outages.pop()
    await show(discord, tables[0])
    await until(lambda: pictures(discord, tables[0].channel) == [MAP])

    table, discord.rejects = tables[1], lambda body: body["files"] and (400, 20009)
    await load(discord, table, SMALL_MAPS)
    for _ in range(2):
        await show(discord, table, to="P1, P2, P3")
        await until(bot.drained)
    for label, number in (("Next", 2), ("Back", 1), ("Next", 2)):
        await Person(discord, table.gm).press(label)
        await Person(discord, table.gm).finds(f"page {number} of")
        await until(bot.drained)
    warned = re.findall("A card for (.*) went without", discord.texts(table.gm_dm))
    copies = {"P1", "P2", "P3"}
    assert [set(each.split(", ")) for each in warned] == [{"the table"}, copies, copies, {"you"}]


class _PrivatePage:
    """A page in a private reply, whose calls cross. Each way gives the page that must result."""

    def __init__(self, discord, table):
        self.discord, self.gm = discord, Person(discord, table.gm, table.channel)

    def _fault(self, asked, kind, **how):
        self.discord.faults.append(Fault(f"/token{asked.payload['id']}/", kind, **how))
        return self.discord.faults[-1]

    async def _to_the_map(self, kind, **how):
        fault = self._fault(await self.gm.press("Next"), kind, only_uploads=True, **how)
        await until(lambda: not fault.times)

    async def answer_after_the_stale_upload(self):
        await self._to_the_map("slow")
        self._fault(await self.gm.press("Back"), "late", wait=0.5)
        return 1

    async def small_picture_after_a_large(self):
        await self._to_the_map("slow")
        await self.gm.press("Next")
        return 3

    async def press_before_the_uploads_answer(self):
        await self._to_the_map("late")
        await self.gm.press("Begin scene")
        return 2

    async def press_before_the_last_ones_answer(self):
        self._fault(await self.gm.press("Next"), "late")
        await self.gm.finds("page 2 of")
        await self.gm.press("Back")
        return 1

    async def first_answer_lost(self):
        await self._to_the_map("slow", wait=0)
        asked = await self.gm.do("mission")
        upload = self._fault(asked, "slow", only_uploads=True)
        self._fault(asked, "lost")
        await until(lambda: not upload.times)
        await self.gm.press("Back")
        return 1

    async def menu_redrawn_after_the_upload(self):
        await self._to_the_map("slow")
        self._fault(await self.gm.press("Handout: send to chosen"), "late", wait=0.5)
        return 2

    async def press_after_the_line_failed(self):
        await self._to_the_map("reset", times=2)
        await self.gm.finds("could not be sent")
        await self.gm.press("Begin scene")
        return 2

    def shows(self, number):
        page = self.gm.latest("Tour · page")
        picture = SMALL_MAPS.get(f"map{number - 1}")
        has_its_picture = list(files_of(page).values()) == ([picture] if picture else [])
        return f"page {number} of" in text_of(page) and has_its_picture


async def test_a_private_page_ends_right_however_its_calls_cross(discord, idle_bot):
    ways = [
        _PrivatePage.answer_after_the_stale_upload,
        _PrivatePage.small_picture_after_a_large,
        _PrivatePage.press_before_the_uploads_answer,
        _PrivatePage.press_before_the_last_ones_answer,
        _PrivatePage.first_answer_lost,
        _PrivatePage.menu_redrawn_after_the_upload,
        _PrivatePage.press_after_the_line_failed,
    ]
    tables = seed(idle_bot.database, len(ways))
    await idle_bot.start()

    async def ends_right(way, table):
        await load(discord, table, SMALL_MAPS)
        page = _PrivatePage(discord, table)
        number = await way(page)
        await asyncio.sleep(0.7)  # Until every call that was held back has had its effect.
        with suppress(TimeoutError):
            await until(lambda: page.shows(number), 5)
        return page.shows(number) or way.__name__

    assert set(await asyncio.gather(*map(ends_right, ways, tables))) == {True}
    assert "Traceback" not in idle_bot.log
    # The bot cannot know that a press took the picture off, until Discord refuses to keep it.
    assert set(discord.violations) <= {"a file that was not uploaded"}
    discord.violations.clear()
