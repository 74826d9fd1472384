"""A time limit on Discord's answers that does not count the wait after a 429.

Cancelling a call during that wait would leave discord.py blocking every later request.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import aiohttp

SECONDS = 20.0
_SLOWEST_UPLOAD = 50_000
"""Bytes a second."""


class _Clock(NamedTuple):
    limit: asyncio.Timeout
    seconds: float

    def start(self) -> None:
        self.limit.reschedule(asyncio.get_running_loop().time() + self.seconds)

    def stop(self) -> None:
        if not self.limit.expired():
            self.limit.reschedule(None)


_clock: ContextVar[_Clock | None] = ContextVar("clock", default=None)


@asynccontextmanager
async def for_each_request(upload: int = 0) -> AsyncIterator[None]:
    """Raises TimeoutError if a request goes unanswered. It needs a `Connector` or `trace()`."""
    async with asyncio.timeout(None) as limit:
        token = _clock.set(_Clock(limit, SECONDS + upload / _SLOWEST_UPLOAD))
        try:
            yield
        finally:
            _clock.reset(token)


class Connector(aiohttp.TCPConnector):
    """Runs the clock while a request holds a connection. It can be made only in a running loop."""

    def __init__(self) -> None:
        super().__init__(limit=0)  # As discord.py's own: its rate limiter does the queueing.

    async def connect(self, *args: Any, **kwargs: Any) -> aiohttp.connector.Connection:
        if (clock := _clock.get()) is None:
            return await super().connect(*args, **kwargs)
        clock.start()
        connection = await super().connect(*args, **kwargs)
        connection.add_callback(clock.stop)
        return connection


def trace() -> aiohttp.TraceConfig:
    """For a client that is made outside a loop. Tracing slows every request, even one unlimited."""
    config = aiohttp.TraceConfig()
    config.on_request_start.append(_start_clock)
    config.on_request_end.append(_stop_clock)
    return config


async def _start_clock(*_: object) -> None:
    if clock := _clock.get():
        clock.start()


async def _stop_clock(*_: object) -> None:
    if clock := _clock.get():
        clock.stop()
