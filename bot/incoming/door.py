"""What an interaction and a typed message share: being let in once, and why one came to nothing."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.base import faults
from bot.base.recent import Recent
from bot.flood import FloodGuard
from bot.store.commit import AlreadyApplied
from bot.store.connection import StoreUnavailable
from rules.base.replies import Receipt, Refusal

FORESEEN = (Refusal, AlreadyApplied, StoreUnavailable)


class Door:
    def __init__(self, flood: FloodGuard) -> None:
        self._flood = flood
        self._seen: Recent[object, bool] = Recent(4096)
        self._in_flight: Counter[int] = Counter()
        self._serving: set[asyncio.Task[Any]] = set()
        self._closing = False

    def is_new(self, event: object) -> bool:
        """Discord may send an event twice."""
        seen = self._seen.get(event)
        self._seen.put(event, value=True)
        return not seen

    @contextmanager
    def serving(self, user: int) -> Iterator[None]:
        task = asyncio.current_task()
        assert task
        self._in_flight[user] += 1
        self._serving.add(task)
        try:
            yield
        finally:
            self._serving.discard(task)
            self._in_flight[user] -= 1
            if not self._in_flight[user]:
                del self._in_flight[user]

    def require_open(self) -> None:
        if self._closing:
            raise Refusal("The bot is restarting, so that was not done. Try again in a minute.")

    def limit(self, user: int, *, busy: bool) -> None:
        """`busy` is whether earlier results are still on their way to Discord."""
        if self._in_flight[user] > 1 or busy:
            self._flood.charge(user)

    async def close(self, patience: float) -> None:
        self._closing = True
        if self._serving:
            await asyncio.wait(self._serving, timeout=patience)


def explained(error: Exception, doing: str, *, saved: bool) -> Receipt:
    """What to tell the person. Anything but a refusal or a repeat is logged too."""
    match error:
        case Refusal():
            return error.receipt
        case AlreadyApplied():
            return Receipt("That was done already, and has not been done twice.")
        case StoreUnavailable():
            faults.log.error("The database refused an action: %s", error)
            return Receipt(
                "That was saved, but I cannot show you the result just now."
                if saved
                else "I could not save that, so nothing happened and nothing was spent. Try "
                "again. If it keeps failing, ask the bot's host to check its disk."
            )
    reference = faults.report(doing, error)
    state = "It was saved, though." if saved else "Nothing was changed or spent."
    return Receipt(
        f"Something went wrong. {state} The bot's host can look up reference {reference}."
    )
