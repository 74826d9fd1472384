"""A scene played through the real bot. The script follows wherever the dice lead."""

import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.dice import SeededDice
from bot.simulated.narrator import Narrator
from bot.simulated.room import Person, Response, Room, open_room
from rules.game import SystemName

_MOST_TRIES = 25


class Stage:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.gm, *self.players = (room.person(name) for name in ("GM", "Ann", "Bob", "Cy"))
        self.narrator = Narrator(room, [self.gm, *self.players])

    def act(self, title: str) -> None:
        self.narrator.console.print()
        self.narrator.console.rule(title)

    def _show(self, what: str) -> None:
        self.narrator.console.print(f"\n> {what}", style="bold")
        self.narrator.catch_up()

    async def do(self, person: Person, command: str, /, **options: Any) -> Response:
        response = await person.do(command, **options)
        typed = "".join(f" {name}:{value}" for name, value in options.items())
        self._show(f"{person.name} types /{command}{typed}")
        return response

    async def press(self, person: Person, label: str, on: Response | None = None) -> Response:
        response = await person.press(label, on)
        self._show(f"{person.name} presses {label}")
        return response

    async def fill(self, person: Person, form: Response, **answers: str) -> None:
        await person.fill(form, **answers)
        self._show(f"{person.name} fills in the form: {'; '.join(answers.values())}")

    async def wait(self, seconds: int) -> None:
        await self.room.env.advance_time(seconds)
        self._show(f"{seconds} seconds pass")


async def play(system: SystemName, seed: int | None) -> None:
    seed = secrets.randbelow(10**6) if seed is None else seed
    with TemporaryDirectory() as folder:
        async with open_room(Path(folder, "demo.sqlite3"), SeededDice(seed)) as room:
            stage = Stage(room)
            stage.act("The team assembles")
            await stage.do(stage.gm, "game start", system=system)
            for player in stage.players:
                await stage.press(player, "Join")
            await (_xp(stage) if system == "xp" else _system214(stage))
    stage.act(f"The end. Repeat these dice with --seed {seed}")


async def _xp(stage: Stage) -> None:
    gm, (ann, bob, cy) = stage.gm, stage.players
    stage.act("A roll, with help and betrayal")
    await stage.do(gm, "scene", location="Internal Security station")
    await stage.do(ann, "roll", skill="Hacking", intent="Mislay our arrest warrants", spend=2)
    await stage.press(bob, "Hinder -3")
    await stage.press(cy, "Help +1")
    await stage.wait(10)

    stage.act("A mutant power: the channel sees nothing")
    await stage.do(bob, "power", intent="Unlock the evidence locker")
    await stage.press(gm, "It works" if "Success" in gm.dms[-1].text else "It fails")

    stage.act("An accusation")
    await stage.do(cy, "accuse", target="Bob", charge="Poor hygiene", spend=5)
    await stage.press(gm, "Allow")
    await stage.wait(10)

    stage.act("A firefight: the GM opens it and publishes it")
    await stage.do(gm, "round")
    await stage.do(ann, "attack", target="Bob", spend=5)
    await stage.do(bob, "attack", target="Cy")
    await stage.do(cy, "attack", target="Bob", spend=5)
    await stage.press(gm, "Publish")
    while gm.can_press("Next clone"):
        await stage.press(gm, "Next clone")


async def _fall_short(stage: Stage, roller: Person, goal: str) -> None:
    """Keep trying until the dice leave something for the others to decide."""
    for _ in range(_MOST_TRIES):
        free = await roller.member.autocomplete(stage.room.channel, "challenge", "cards", "")
        await stage.do(
            roller, "challenge", goal=goal, cards=free[1]["value"], excuse="It is routine"
        )
        await stage.wait(10)
        if roller.can_press("Pass"):
            return


async def _help(stage: Stage, helper: Person) -> Response:
    """With Power, and then with Access for any step that is left."""
    response = await stage.press(helper, "Help: Power")
    while helper.can_press("Pass") and helper.can_press("Help", response):
        response = await stage.press(helper, response.shown.buttons[-1], response)
    return response


async def _system214(stage: Stage) -> None:
    gm, (ann, bob, cy) = stage.gm, stage.players
    await stage.do(gm, "scene", location="Reactor")
    await stage.do(gm, "award", who="Bob, Cy", points=1, reason="Keenness")

    stage.act("A help")
    await _fall_short(stage, ann, "Talk the reactor down")
    await stage.press(bob, "Benny", await _help(stage, bob))
    await stage.fill(bob, await bob.press("Benny: give"), target="Bob", narration="I take a bow")
    await stage.press(gm, "Waive")

    stage.act("A betrayal")
    await _fall_short(stage, ann, "Hide the readings")
    await stage.press(cy, "Evidence", await _help(stage, cy))
    await stage.press(gm, "Reprimand")
    await stage.do(cy, "accuse", target="Ann", charge="I saw how you did that", evidence="yes")
    await stage.wait(100)

    stage.act("A failure")
    await stage.do(gm, "call", skill="Outrun the coolant", who="Bob", stakes="You glow")
    await _fall_short(stage, bob, "Outrun the coolant")
    for teammate in (ann, cy):
        if teammate.can_press("Pass"):
            await stage.press(teammate, "Pass")
    if bob.can_press("Give up"):
        await stage.press(bob, "Give up")
    form = await gm.press("Benny: give")
    await stage.fill(gm, form, target="Bob", effect="Take", narration="The coolant wins")
