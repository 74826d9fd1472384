"""Noticing that the gateway has been down for too long to leave it to discord.py.

Its pauses between tries grow to 17 minutes. A laptop that woke without Wi-Fi would sit through one
after the Wi-Fi was back.
"""

import asyncio

from bot.app import FriendComputer
from bot.host.outages import Outage

PATIENCE = 60.0
_BETWEEN_SHARDS = 5
"""Seconds. Discord lets shards in one at a time."""


class GatewayWatch:
    def __init__(self, bot: FriendComputer, outage: Outage) -> None:
        self.given_up = asyncio.Event()
        self._outage = outage
        self._patience = PATIENCE + _BETWEEN_SHARDS * ((bot.shard_count or 1) - 1)
        self._timers: dict[int, asyncio.TimerHandle] = {}
        bot.add_listener(self._down, "on_shard_disconnect")
        bot.add_listener(self._up, "on_shard_connect")
        bot.add_listener(self._up, "on_shard_resumed")

    async def _down(self, shard: int) -> None:
        if shard not in self._timers:
            loop = asyncio.get_running_loop()
            self._timers[shard] = loop.call_later(self._patience, self.given_up.set)

    async def _up(self, shard: int) -> None:
        if timer := self._timers.pop(shard, None):
            timer.cancel()
        if not self._timers:
            self._outage.end()
