"""A time limit on Discord's answers that does not count the wait after a 429.

Cancelling a call during that wait would leave discord.py blocking every later request.
"""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

import aiohttp

from bot.base.certificates import system_context

SECONDS = 20.0
_SLOWEST_UPLOAD = 20_000
"""Bytes a second. Two uploads may be sharing a slow line."""
_UNSENT_BYTES = 2**16
_TCP_NOTSENT_LOWAT = {"linux": 25, "darwin": 0x201}.get(sys.platform)
"""Portable builds of Python lack the name, and Windows lacks the option."""


class _Clock(NamedTuple):
    limit: asyncio.Timeout
    seconds: float
    is_for_upload: bool = False

    def start(self) -> None:
        self.limit.reschedule(asyncio.get_running_loop().time() + self.seconds)

    def stop(self) -> None:
        if not self.limit.expired():
            self.limit.reschedule(None)


running_clock: ContextVar[_Clock | None] = ContextVar("clock", default=None)


@asynccontextmanager
async def for_each_request(upload: int = 0) -> AsyncIterator[None]:
    """Raises TimeoutError if a request goes unanswered. The client needs a `Connector`."""
    async with asyncio.timeout(None) as limit:
        token = running_clock.set(_Clock(limit, SECONDS + upload / _SLOWEST_UPLOAD, upload > 0))
        try:
            yield
        finally:
            running_clock.reset(token)


class Connector(aiohttp.TCPConnector):
    """Runs the clock while a request holds a connection. It can be made only in a running loop."""

    def __init__(self) -> None:
        # No limit, as in discord.py's own: its rate limiter does the queueing.
        super().__init__(limit=0, ssl=system_context())

    async def connect(self, *args: Any, **kwargs: Any) -> aiohttp.connector.Connection:
        if (clock := running_clock.get()) is None:
            return await super().connect(*args, **kwargs)
        clock.start()
        connection = await super().connect(*args, **kwargs)
        connection.add_callback(clock.stop)
        if clock.is_for_upload and connection.transport:
            _buffer_little(connection.transport)
        return connection


def _buffer_little(transport: asyncio.Transport) -> None:
    """Or a whole picture is handed over at once, and its upload can no longer be broken off."""
    transport.set_write_buffer_limits(_UNSENT_BYTES)
    if _TCP_NOTSENT_LOWAT:
        with suppress(OSError):
            line = transport.get_extra_info("socket")
            line.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
