"""A shipped mission from start to finish, on a Discord that refuses whatever it might."""

import gzip
import re

from bot.files.picture_metadata import without_metadata
from tests.wire.process import ROOT
from tests.wire.standin import DM_OFFSET, STRICT, Doubt, text_of, until
from tests.wire.standin.messages import LOADING
from tests.wire.standin.people import Person

GM, PLAYERS, CHANNEL = 7, (8, 9, 10), 70
TITLE, PAGES, POSTER_PAGE, LAST_SCENE = "The Suggestion Box", 26, 3, 12
POSTER = without_metadata((ROOT / "rules/missions/shipped/suggestion-day.png").read_bytes(), "png")


class Evening:
    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot
        self.gm, self.gm_dm = Person(discord, GM, CHANNEL), Person(discord, GM)
        self.players = [Person(discord, user, CHANNEL) for user in PLAYERS]

    async def said(self, asking, expected=None):
        """A press on the DM's page card is only acknowledged: the outbox redraws it."""
        asked = await asking
        await until(lambda: asked.first_response, 5)
        if expected is not None:
            await until(lambda: any(expected in text_of(b) for b in asked.written.values()), 5)
        await until(self.bot.drained)

    async def on_page(self, reader, number):
        await reader.finds(f"page {number} of", POSTER if number == POSTER_PAGE else None, 5)
        await until(self.bot.drained)

    async def turn(self, reader, label, number):
        await reader.press(label)
        await self.on_page(reader, number)

    async def gather(self):
        await self.said(self.gm.do("game start"), "has started")
        await self.said(self.gm.do("game settings", name="window", value="0"))
        await self.said(self.gm.do("mission", name=TITLE), "page 1 of")
        for player, name in zip(self.players, ("Lea", "Moe", "Joy"), strict=True):
            await self.said(self.discord.click(player.user, CHANNEL, "Join"), "Who will you be?")
            await self.said(player.press(name), name)

    async def read_in_the_channel(self):
        for number in range(2, PAGES + 1):
            await self.turn(self.gm, "Next", number)
            if number == POSTER_PAGE:
                await self.use_the_poster_page()
        await self.turn(self.gm_dm, "Pages 1 to", 1)

    async def use_the_poster_page(self):
        """Each press redraws a private reply and a DM that have a picture already."""
        await self.said(self.gm.press("Begin scene"), "scene begun")
        await self.on_page(self.gm, POSTER_PAGE)
        form = await self.gm.press("Handout: send to chosen")
        await self.said(self.discord.submit(form, to=["Lea", "Moe"]), "page 3 of")
        for reader in (self.gm, self.gm_dm):
            await self.on_page(reader, POSTER_PAGE)
        assert not self.discord.files(CHANNEL)
        await self.said(self.gm_dm.press("Show"))
        await self.on_page(self.gm_dm, POSTER_PAGE)

    async def play_from_the_dm(self):
        for number in range(2, PAGES + 1):
            await self.turn(self.gm_dm, "Next", number)
            if number == 2:
                await self.said(self.gm_dm.press("Read out"))
                await self.said(self.gm_dm.press("Send all orders"))
            elif POSTER_PAGE < number <= LAST_SCENE and "Tension" in text_of(
                self.gm_dm.latest(f"page {number} of")
            ):
                await self.said(self.gm_dm.press("Begin scene"))

    async def act(self):
        await self.said(self.players[0].do("roll", skill="Violence", intent="a bold kick"), "roll")
        await self.discord.type(PLAYERS[1], "my slip says boo")
        await self.gm_dm.finds("my slip says boo")

    async def finish(self):
        await self.said(self.gm.do("debrief"), "Debriefing")
        await self.said(self.gm.press("Close mission"), "")
        await self.said(self.gm.press("Close mission"), "")
        await self.said(self.gm.do("debrief"), "")
        await self.said(self.gm.press("Declassify"), "secrets")
        await self.said(self.gm.press("Confirm"), "Declassified")
        return await (await self.gm.do("game export")).file(5)


async def test_everything_arrives_once(discord, idle_bot):
    discord.refusing, bot = set(STRICT), idle_bot
    bot.settings["FLOOD_BURST"] = "1000"
    await bot.start()
    evening = Evening(discord, bot)
    await evening.gather()
    await evening.read_in_the_channel()
    discord.refusing.add(Doubt.CARD_BY_EDIT)
    await evening.play_from_the_dm()
    await evening.act()
    assert len(re.findall(rf"page \d+ of {PAGES}", discord.texts(GM + DM_OFFSET))) == 1
    _, export = await evening.finish()
    await until(bot.drained)

    dms = [user + DM_OFFSET for user in PLAYERS]
    posters = [[data for _, data in discord.files(p)].count(POSTER) for p in (CHANNEL, *dms)]
    assert posters == [1, 1, 1, 0]
    assert not discord.files(GM + DM_OFFSET), "a page's picture goes when the page is turned"
    (report,) = [data for name, data in discord.files(CHANNEL) if name.endswith(".html")]
    assert b"Lea-R-NER-1" in report
    assert b"a bold kick" in gzip.decompress(export)

    table, gm_dm = discord.texts(CHANNEL), discord.texts(GM + DM_OFFSET)
    for once in ("underground city where everybody is happy", "pencil snaps", "a bold kick"):
        assert table.count(once) == 1
    assert re.findall(r"^Scene (\d)", table, re.MULTILINE) == list("12345678")
    assert [discord.texts(dm).count("You succeed if") for dm in dms] == [1, 1, 1]
    assert (gm_dm.count("my slip says boo"), table.count("my slip says boo")) == (1, 0)

    assert all(asked.first_response for asked in discord.asked.values())
    replies = [body for place in discord.private.values() for body in place.values()]
    assert not [body for body in replies if body["flags"] & LOADING or body.get("content")]
    plain = {channel: texts for channel in discord.channels if (texts := discord.plain(channel))}
    assert plain == {dms[1]: ["✅ Sent."]}, "no push text is left, only what replaces a reaction"
    for bodies in discord.channels.values():
        texts = [text for body in bodies.values() if (text := text_of(body))]
        assert len(texts) == len(set(texts))
    assert {Doubt.FILE_BY_EDIT, Doubt.CARD_BY_EDIT, Doubt.REACTION_IN_DM} <= set(discord.refused)
    assert not re.search("Traceback|was lost|file.* not delivered", bot.log)
