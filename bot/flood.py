"""Slowing down someone who acts faster than Discord can carry the results."""

from bot.base import clock
from bot.base.recent import Recent
from rules.base.replies import Refusal
from rules.base.values import HOUR, SECOND

_REFILL = SECOND // 2
_KNOCKS_IN_A_DAY = 2


class FloodGuard:
    """Each person has a small allowance of actions made while earlier ones are still in flight."""

    def __init__(self, burst: int, refill: int = _REFILL) -> None:
        self._refill = refill
        self._allowance = burst * refill
        self._paid_until: Recent[int, int] = Recent(4096)

    def charge(self, user: int) -> None:
        now = clock.now()
        paid_until = max(now, self._paid_until.get(user) or 0) + self._refill
        if paid_until - now > self._allowance:
            raise Refusal(
                "You are going too fast, so that was not done and nothing was spent. "
                "Wait a few seconds and try again."
            )
        self._paid_until.put(user, paid_until)


class KnockGuard:
    """Each request to join is a DM to the GM, so one person may make only a few in a day.

    It is counted in memory, because deleting one's data must leave nothing on disk.
    """

    def __init__(self) -> None:
        self._asked: Recent[tuple[int, str], list[int]] = Recent(4096)

    def check(self, user: int, game: str) -> None:
        if len(self._recent(user, game)) >= _KNOCKS_IN_A_DAY:
            raise Refusal(
                "You have asked to join this game twice today, so its GM was not asked again. Try "
                "tomorrow, or ask them to open it with /game settings."
            )

    def count(self, user: int, game: str) -> None:
        self._asked.put((user, game), [*self._recent(user, game), clock.now()])

    def _recent(self, user: int, game: str) -> list[int]:
        return [at for at in self._asked.get((user, game)) or () if clock.now() - at < 24 * HOUR]
