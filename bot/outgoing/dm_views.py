"""What each person has before them in their DM, as far as this process has seen."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.base import clock
from bot.base.recent import Recent
from bot.outgoing.outcomes import Failed, Pushed
from bot.store.outbox import Batch, Lane, Posted
from rules.base.values import MINUTE, SECOND

_BEING_READ, _STALE = 20 * SECOND, 10 * MINUTE


class Newest(NamedTuple):
    lane: Lane
    posted: Posted
    cards: tuple[str, ...]
    changed_at: int


@dataclass
class DmView:
    newest: Newest | None = None
    """The outbox's message that is the last thing there. None if something else is, or may be."""
    acted_at: int = 0
    """When they last typed or pressed anything there."""
    arrivals: int = 0

    def note_action(self) -> None:
        self.acted_at = clock.now()

    def at_rest(self) -> Newest | None:
        """The last message, if it may grow: no thumb is likely to be over it, and it is recent."""
        if self.newest is None:
            return None
        now, changed_at = clock.now(), self.newest.changed_at
        is_settled = now - max(changed_at, self.acted_at) >= _BEING_READ
        return self.newest if is_settled and now - changed_at <= _STALE else None

    def cover(self) -> int:
        """Something is arriving at the bottom. It is the last while `arrivals` has this value."""
        self.newest = None
        self.arrivals += 1
        return self.arrivals

    def note_sent(
        self, lane: Lane, batch: Batch, result: Posted | Pushed | Failed, arrival: int | None
    ) -> None:
        """`arrival` is from `cover`, or None for an edit."""
        was_newest = self.newest and self.newest.posted == (batch.posted or batch.pushed)
        if arrival != self.arrivals and not was_newest:
            if arrival:
                self.cover()
        elif isinstance(result, Failed):
            self.cover()
        else:
            posted = result.at if isinstance(result, Pushed) else result
            cards = tuple(entry.card for entry in batch.entries)
            self.newest = Newest(lane, posted, cards, clock.now())


class DmViews:
    """By channel, which all of a person's games share. After a restart nothing is known."""

    def __init__(self) -> None:
        self._views: Recent[int, DmView] = Recent(4096)

    def __getitem__(self, channel: int) -> DmView:
        if (view := self._views.get(channel)) is None:
            self._views.put(channel, view := DmView())
        return view
