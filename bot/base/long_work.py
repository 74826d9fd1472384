"""Work that needs much memory or time: imports, exports and uploads."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import ParamSpec
from weakref import WeakValueDictionary

from rules.base.values import T

P = ParamSpec("P")
_SWITCH_SECONDS = 0.0005
_intervals_before: list[float] = []
"""One for each busy thread. The first is the interpreter's own, and is the last to be put back."""


def share_the_interpreter() -> None:
    """A commit takes the GIL dozens of times. Beside a busy thread it would wait 5 ms at each."""
    sys.setswitchinterval(_SWITCH_SECONDS)


@contextmanager
def sharing() -> Iterator[None]:
    """While a thread is busy. At other times, switching so often would only slow the bot."""
    _intervals_before.append(sys.getswitchinterval())
    share_the_interpreter()
    try:
        yield
    finally:
        sys.setswitchinterval(_intervals_before.pop())


async def in_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    with sharing():
        return await asyncio.to_thread(work, *args, **kwargs)


class LongWork:
    """Few jobs at a time, which bounds memory. Each person has one place in the queue."""

    def __init__(self, at_once: int = 1) -> None:
        self._working = asyncio.Semaphore(at_once)
        self._people: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def slot(self, user: Hashable) -> AsyncIterator[None]:
        own = self._people.setdefault(user, asyncio.Lock())
        async with own, self._working:
            yield
