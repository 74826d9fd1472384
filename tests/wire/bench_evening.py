"""One scripted evening of five players and a latecomer on SimCord, and what it costs them."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.base.dice import SeededDice
from bot.simulated.room import Person, open_room
from tests.real_clients import SILENT

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve")
SKILLS = ("Stealth", "Management", "Hardware", "Software", "Wetware", "Sneaking")
PURCHASES = (["Grenade", "Rope", "Mop"], ["Rope", "Bucket", "Mop"], *[["Knife", "Cheer"]] * 3)
SCENES, ROLLS_A_SCENE, NOTES_A_SCENE = 5, 7, 9
TARGETS = {
    "interactions": 160,
    "DMs": 70,
    "sounds": 30,
    "messages below the deepest press": 2,
    "lasting receipts": 40,
    "channel messages": 100,
}


class Scroller(Person):
    """Notes how many messages of any kind lie below each one that they press."""

    def __init__(self, room, member):
        super().__init__(room, member)
        self.presses = []

    @property
    def whole_dm(self):
        """Private replies and what they typed included."""
        return self.room.messages(self.member.user.dm_channel, self)

    async def press(self, label, on=None):
        if found := self._find("label", label, on):
            around = self.whole_dm if self._is_dm(found[0]) else self.sees
            below = sum(shown.message.id > found[0].message.id for shown in around)
            self.presses.append((below, self.name, label))
        return await super().press(label, on)


class Evening:
    def __init__(self, room):
        room.person_type = Scroller
        self.room, self.rng, self.gm = room, random.Random(214), room.person("Gwen")
        self.players = [room.person(name) for name in NAMES]

    async def talk(self):
        """Between any two things, the table talks for up to three minutes."""
        await self.room.env.advance_time(self.rng.uniform(5, 180))

    async def pause(self):
        """The same on average, and with no draw that would change what the scenes hold."""
        await self.room.env.advance_time(90)

    async def play(self):
        await self.brief()
        for number in range(SCENES):
            await self.scene(number)
            if number == 0:
                await self.latecomer()
            if number == 1:
                await self.improvise()
        await self.firefight()
        await self.debrief()
        await self.talk()

    async def brief(self):
        gm = self.gm
        await gm.do("game start")
        for player in self.players:
            await player.do("join", name=player.name)
        await gm.do_in(gm.member.user.dm_channel, "mission")
        await gm.press("Send all orders", await self.page())
        await self.next_scene()
        for player in self.players[:2]:
            await self.pause()
            await player.type("Who else knows?", reply_to=player.dms[-1])
            await gm.type("Nobody, yet.", reply_to=gm.dms[-1])
        await self.talk()
        for player, things in zip(self.players, PURCHASES, strict=True):
            await player.fill(
                await player.press("Requisition", await player.do("gear")), first=things
            )
            await gm.press("Approve")

    async def page(self):
        """Unless it is the last thing in the DM, the GM taps Page on the newest that has it."""
        dm = self.gm.whole_dm
        if not self.gm.can_press("Download", dm[-1]):
            await self.gm.press("Page", next(s for s in reversed(dm) if "Page" in s.buttons))
        return self.gm.dms[-1]

    async def next_scene(self):
        """On to the next page that is a scene."""
        while True:
            page = await self.page()
            await self.gm.press("Next", page)
            if "Tension" in page.text:
                return await self.gm.press("Begin scene", page)

    async def latecomer(self):
        fay = self.room.person("Fay")
        await fay.press("Join", await fay.press("Act"))
        self.players.append(fay)
        await self.gm.press("Send their orders")
        await self.pause()
        await fay.type("I only just got here. Whom do I shoot?")
        await self.gm.type("Use your initiative.", reply_to=self.gm.dms[-1])
        await self.pause()

    async def improvise(self):
        """The team leaves the script, and the GM takes back one roll."""
        gm, (ann, bob, *_) = self.gm, self.players
        await gm.do("scene", location="Algae canteen", tension=4)
        await gm.do("character npc", name="Cook", reveal=True)
        await gm.type("The cook saw everything.")
        await self.pause()
        for player in (ann, bob):
            form = await player.press("Roll", await player.press("Act"))
            await player.fill(form, skill="Management")
            await self.room.env.advance_time(10)
            await self.pause()
        await gm.press("Undo it", await gm.do("undo"))
        await self.pause()

    async def scene(self, number):
        await self.next_scene()
        if number == 2:
            await self.gm.do("scene", location="Sewers", who="Ann, Bob")
        happenings = [*[self.roll] * ROLLS_A_SCENE, *[self.note] * NOTES_A_SCENE, self.award]
        self.rng.shuffle(happenings)
        for happening in happenings:
            await happening(*self.rng.sample(self.players[: len(NAMES)], 2))
            await self.talk()
        if number == 3:
            await self.gm.do("form", name="Peer review")
            for player in self.players:
                form = await player.press("Fill in")
                fields = [label["component"] for label in form.result.modal["components"]]
                await player.fill(form, **{field["custom_id"]: "No comment" for field in fields})

    async def roll(self, roller, rival):
        """One in five is a mutation, which the GM answers. Half of the rest draw a bid."""
        if self.rng.random() < 0.2:
            await roller.do("power", intent="Meddle")
            return await self.gm.press("It works")
        await roller.do("roll", skill=self.rng.choice(SKILLS), intent="Get by")
        if self.rng.random() < 0.5:
            await rival.press("Hinder -1")
        return await self.room.env.advance_time(10)

    async def note(self, sender, other):
        """A third go between players. The GM answers a third of the rest in words."""
        chance = self.rng.random()
        to = {"to": other.name} if chance < 1 / 3 else {}
        await sender.fill(await sender.do("note", **to), text="A word in private")
        if chance > 7 / 9:
            await self.gm.fill(await self.gm.press("Reply", self.gm.dms[-1]), text="Perhaps")
        elif not to:
            await self.gm.press("Yes", self.gm.dms[-1])

    async def award(self, player, _):
        await self.gm.do("award", who=player.name, points=2, reason="Style")

    async def firefight(self):
        gm = self.gm
        await gm.do("character npc", name="Guard", count=6, reveal=True)
        for orders in ("All fire", "Same again", "Same again"):
            await gm.press(orders, await gm.do("round"))
            for player in self.players:
                guards = (await self.game()).play.characters.values()
                standing = [c.name for c in guards if c.name.startswith("Guard ") and not c.dead]
                if "⚠️" in (await player.do("attack", target=self.rng.choice(standing))).text:
                    await player.press("Do nothing")
            await gm.press("Publish")
            for decision in ("Next clone", "Heal"):
                while gm.can_press(decision):
                    await gm.press(decision)
            await self.talk()
        await gm.do("character remove", who="Guard")

    async def debrief(self):
        card = await self.gm.press("Verdicts", await self.gm.do("debrief"))
        for measure in ("Commend", "Reprimand", "Promote", "Demote", "Reprimand", "Commend"):
            card = await self.gm.fill(await self.gm.press("Give verdict", card), measures=[measure])
        await self.gm.press("Close mission", card)

    async def game(self):
        games = self.room.bot.games
        return await games.peek(await games.in_channel(self.room.channel.id))

    @property
    def presses(self):
        return [press for person in (self.gm, *self.players) for press in person.presses]

    def costs(self):
        dm = f"/channels/{self.gm.member.user.dm_channel.id}/messages"
        posts = [r for r in self.room.env.http_requests if (r.method, r.path) == ("POST", dm)]
        return {
            "interactions": self.gm.interactions,
            "DMs": len(posts),
            "sounds": sum(not post.json.get("flags", 0) & SILENT for post in posts),
            "messages below the deepest press": max(self.presses)[0],
            "lasting receipts": sum(s.message.ephemeral for s in self.gm.sees + self.gm.whole_dm),
            "channel messages": len(self.room.public),
        }


async def played():
    with TemporaryDirectory() as folder:
        async with open_room(Path(folder, "games.sqlite3"), SeededDice(214)) as room:
            evening = Evening(room)
            await evening.play()
            seen = evening.gm.sees + evening.gm.whole_dm
            refusals = [s.text for s in seen if s.text.startswith("⚠️")]
            assert refusals == [], "the script no longer fits the bot"
            return evening.costs()


async def evening():
    for name, count in (await played()).items():
        target = f" (target {TARGETS[name]})" if name in TARGETS else ""
        print(f"An evening: {count} {name}{target}")
