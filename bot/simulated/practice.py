"""The real bot in a browser, on this computer alone, with every seat yours."""

import asyncio
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.simulated.narrator import Narrator
from bot.simulated.room import Person, Room, open_room
from rules.game import SystemName

_TICK = 0.5
_SUGGESTIONS = {
    "xp": (
        "1. As Ann, type /roll and pick a skill.\n"
        "2. Switch to Bob and press Hinder while the die waits.\n"
        "3. Switch to GM and type /inbox: the die, who bid, and whether it was witnessed.\n"
        "4. Then try /power, /attack and /note, and as GM /screen and /round."
    ),
    "214": (
        "1. As Ann, type /challenge and give a goal.\n"
        "2. If the dice fall short, switch to Bob and press Help.\n"
        "3. Switch to GM and type /inbox: the cards, the excuse and the reprimand.\n"
        "4. Then try /accuse and /note, and as GM /screen and /round."
    ),
}


async def seat_everyone(room: Room, system: SystemName) -> list[Person]:
    """The players, and last the GM."""
    *players, gm = people = [room.person(name) for name in ("Ann", "Bob", "Cy", "GM")]
    await gm.do("game start", system=system)
    # One person needs longer than a table does, to change seats.
    await gm.do("game settings", name="window", value="20")
    for player in players:
        await player.do("join")
    await gm.do("scene", location="Briefing room")
    await gm.do(
        "say",
        text=f"You hold every seat: switch with Viewing as, at the top.\n{_SUGGESTIONS[system]}",
    )
    return people


async def host(system: SystemName, *, open_browser: bool) -> None:
    with TemporaryDirectory() as folder:
        async with open_room(Path(folder, "practice.sqlite3")) as room:
            people = await seat_everyone(room, system)
            narrator = Narrator(room, people, dms_only=True)
            narrator.catch_up(quietly=True)
            viewers = [person.member for person in people]
            async with room.env.preview(room.channel, viewers=viewers, layout="channel") as preview:
                narrator.console.print(f"The practice table is at {preview.url}", soft_wrap=True)
                narrator.console.print(_SUGGESTIONS[system])
                narrator.console.print(
                    "DMs appear here and in /inbox. Ctrl-C ends it; nothing is kept."
                )
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await _keep_time(room, preview, narrator)


def _deliveries(room: Room) -> int:
    return sum(request.path.startswith("/channels/") for request in room.env.http_requests)


async def _keep_time(room: Room, preview: Preview, narrator: Narrator) -> None:
    """Move the simulated clock with the real one, and redraw the page after each delivery."""
    closed = asyncio.create_task(preview.wait_closed())
    began, began_there, drawn = time.perf_counter(), room.env.now(), _deliveries(room)
    while not (await asyncio.wait([closed], timeout=_TICK))[0]:
        behind = time.perf_counter() - began - (room.env.now() - began_there).total_seconds()
        # SimCord refuses while a click is being handled. The next tick catches up.
        with suppress(simcord.SetupError):
            await room.env.advance_time(max(0, behind))
            # A redraw outdates any click in flight, so there is none without cause.
            if (delivered := _deliveries(room)) != drawn:
                await preview.refresh()
                drawn = delivered
                narrator.catch_up()
