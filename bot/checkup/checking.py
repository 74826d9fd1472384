"""Who may run the check, where and how often, and its deadline."""

import asyncio
import platform
from importlib import metadata
from math import ceil

import discord

from bot.base import clock
from bot.base.recent import Recent
from bot.checkup.place import Place
from bot.checkup.probe import Probe
from bot.checkup.results import Results
from bot.findings import CheckResult
from bot.incoming.visit import Visit
from bot.outgoing.dm_views import DmViews
from bot.pipeline import fresh_token
from rules.base.replies import Refusal, Reply
from rules.base.values import SECOND

_ANSWER_AFTER = 50
_COOL_DOWN = 30 * SECOND
_KINDS: dict[object, str] = {
    discord.ChannelType.text: "text channel",
    discord.ChannelType.news: "announcement channel",
    discord.ChannelType.voice: "voice chat",
    discord.ChannelType.stage_voice: "stage chat",
    discord.ChannelType.public_thread: "thread",
    discord.ChannelType.news_thread: "thread",
    discord.ChannelType.private_thread: "private thread",
}


class Checks:
    def __init__(self, client: discord.Client, views: DmViews, results: Results) -> None:
        self._client = client
        self._views = views
        self._results = results
        self._running: dict[asyncio.Task[None], tuple[Probe, int]] = {}
        """Each with its channel's id or, for a DM, its person's."""
        self._began: Recent[int, int] = Recent(4096)

    async def run(self, visit: Visit) -> Reply:
        user, channel = visit.interaction.user.id, await _channel_to_check(visit)
        began = self._admit(user, channel)
        here = Probe(Place(self._client, self._views, user, channel))
        in_dm = Probe(Place(self._client, self._views, user))
        # What is late goes on behind the answer, and still clears up after itself.
        tasks = [self._start(here, channel), self._start(in_dm, user)]
        await asyncio.wait(tasks, timeout=_ANSWER_AFTER)
        is_here = channel == visit.interaction.channel_id
        seen = visit.interaction.channel if is_here else self._client.get_channel(channel)
        result = CheckResult(
            fresh_token(),
            _KINDS.get(getattr(seen, "type", None), "channel"),
            _versions(),
            ceil((clock.now() - began) / SECOND),
            here.findings,
            in_dm.findings,
        )
        return self._results.keep(user, result)

    async def close(self, patience: float) -> None:
        for probe, _ in self._running.values():
            probe.stop()
        if self._running:
            await asyncio.wait(self._running, timeout=patience)

    def _admit(self, user: int, channel: int) -> int:
        now = clock.now()
        if any(where in (user, channel) for _, where in self._running.values()):
            raise Refusal("A check is running already, or is still clearing up. Try again soon.")
        last = max(self._began.get(user) or 0, self._began.get(channel) or 0)
        if (wait := last + _COOL_DOWN - now) > 0:
            raise Refusal(f"There was a check just now. Try again in {ceil(wait / SECOND)} s.")
        self._began.put(user, now)
        self._began.put(channel, now)
        return now

    def _start(self, probe: Probe, where: int) -> asyncio.Task[None]:
        task = asyncio.create_task(probe.run())
        self._running[task] = probe, where
        task.add_done_callback(self._running.pop)
        return task


async def _channel_to_check(visit: Visit) -> int:
    interaction = visit.interaction
    if not visit.in_dm:
        visit.game_id = ""  # A button's own game may have ended or moved since.
    game_id = await visit.find_game()
    game = await visit.games.peek(game_id) if game_id else None
    is_gm = game and game.seats[game.gm].user == interaction.user.id
    if visit.in_dm:
        if not (game and is_gm and game.ended_at is None):
            raise Refusal(
                "From here I can check only the game that you are running as its GM. Use /game "
                "check in the channel that you will play in, and I check this DM too."
            )
        if await visit.games.has_others(interaction.user.id, game.id):
            visit.game = game  # So that the reply's footer says which game's channel it was.
        return game.channel
    if game:
        if not is_gm:
            raise Refusal("Only this game's GM can check its channel.")
        # Where its cards go: of its channel's threads, only a party's gets any.
        here = visit.place.channel
        return here if here in game.threads.values() else game.channel
    allowed, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    if not (allowed.send_messages_in_threads if in_thread else allowed.send_messages):
        raise Refusal("The check posts test messages, so use it where you may send messages.")
    return visit.place.channel


def _versions() -> tuple[str, ...]:
    try:
        own = metadata.version("friend-computer")
    except metadata.PackageNotFoundError:
        own = "from source"
    python = platform.python_version()
    return f"Friend Computer {own}", f"Python {python}", f"discord.py {discord.__version__}"
