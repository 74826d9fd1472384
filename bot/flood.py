"""Slowing down someone who acts faster than Discord can carry the results."""

from bot import clock
from bot.recent import Recent
from rules.replies import Refusal
from rules.values import SECOND

_REFILL = SECOND // 2


class FloodGuard:
    """Each person has a small allowance of actions made while earlier ones are still in flight."""

    def __init__(self, burst: int) -> None:
        self._allowance = burst * _REFILL
        self._paid_until: Recent[int, int] = Recent(4096)

    def charge(self, user: int) -> None:
        now = clock.now()
        paid_until = max(now, self._paid_until.get(user) or 0) + _REFILL
        if paid_until - now > self._allowance:
            raise Refusal(
                "You are going too fast, so that was not done and nothing was spent. "
                "Wait a few seconds and try again."
            )
        self._paid_until.put(user, paid_until)
