"""Sparing the GM's phone: which sounds are left out, and which of those are made up for."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.base import clock, faults
from bot.base.recent import Recent
from bot.outgoing.dm_views import DmView
from bot.store.outbox import Batch, Lane
from rules.base.values import MINUTE, SECOND
from rules.kernel.events import Entry
from rules.kernel.game import Game
from rules.seats.handover import GmWelcomed

_ONE_SOUND_COVERS = 30 * SECOND
_STILL_LOOKING = 2 * MINUTE
_TIME_TO_ANSWER = _RETRY = 30 * SECOND


class Ear(NamedTuple):
    """A GM's lane, and the DM that it goes to."""

    lane: Lane
    channel: int


Remind = Callable[[Ear, Sequence[str], str], Awaitable[bool]]
"""Sound for those of the cards that still wait, under this nonce. False asks for a retry."""


@dataclass
class _Unheard:
    """Decisions that arrived in silence."""

    view: DmView
    nonce: str
    cards: list[str] = field(default_factory=list)
    alarm: asyncio.TimerHandle | None = None


class Sounds:
    def __init__(self, remind: Remind) -> None:
        self._remind = remind
        self._sounded: Recent[Ear, int] = Recent(4096)
        self._allowed: Recent[str, bool] = Recent(4096)
        self._unheard: dict[Ear, _Unheard] = {}
        self._reminding: set[asyncio.Task[None]] = set()

    def allows(self, game: Game, ear: Ear, view: DmView, batch: Batch) -> bool:
        """Asked of a message that is worth a sound. A decision that is refused one is noted."""
        # A try that seemed to fail may have left a push text, which a silent retry would not edit.
        if self._allowed.get(batch.nonce):
            return True
        has_just_sounded = clock.now() - (self._sounded.get(ear) or 0) < _ONE_SOUND_COVERS
        if has_just_sounded or self.puts_off(game, ear, view, batch):
            return False
        self._allowed.put(batch.nonce, value=True)
        return True

    def puts_off(self, game: Game, ear: Ear, view: DmView, batch: Batch) -> bool:
        """Whether the GM will see its decisions unaided. If they leave one, it sounds later."""
        decisions = [entry for entry in batch.entries if entry.event.waiting]
        quiet = _quiet_left(view)
        if not quiet and all(_is_own_doing(game, entry) for entry in decisions):
            quiet = _STILL_LOOKING
        if not (decisions and quiet) or any(map(_cannot_wait, batch.entries)):
            return False
        cards = [entry.card for entry in decisions]
        self._put_off(ear, _Unheard(view, batch.nonce, cards), max(quiet, _TIME_TO_ANSWER))
        return True

    def note_sound(self, ear: Ear, batch: Batch | None = None) -> None:
        """Only for one that Discord took. It calls the GM to all that waits."""
        if not (batch and isinstance(batch.entries[0].event, GmWelcomed)):
            self._sounded.put(ear, clock.now())
        if (unheard := self._unheard.pop(ear, None)) and unheard.alarm:
            unheard.alarm.cancel()

    async def stop(self) -> None:
        for task in self._reminding:
            task.cancel()
        await asyncio.gather(*self._reminding, return_exceptions=True)
        for ear in list(self._unheard):
            self.note_sound(ear)

    def _put_off(self, ear: Ear, unheard: _Unheard, wait: int) -> None:
        if earlier := self._unheard.get(ear):
            earlier.cards += [card for card in unheard.cards if card not in earlier.cards]
        else:
            unheard.alarm = asyncio.get_running_loop().call_later(wait / SECOND, self._ring, ear)
            self._unheard[ear] = unheard

    def _ring(self, ear: Ear) -> None:
        unheard = self._unheard.pop(ear)
        if quiet := _quiet_left(unheard.view):
            self._put_off(ear, unheard, quiet)
        else:
            task = asyncio.create_task(self._make_up(ear, unheard))
            self._reminding.add(task)
            task.add_done_callback(self._reminding.discard)

    async def _make_up(self, ear: Ear, unheard: _Unheard) -> None:
        try:
            if not await self._remind(ear, unheard.cards, unheard.nonce):
                self._put_off(ear, unheard, _RETRY)
        except Exception as error:
            faults.report("reminding the GM", error)


def _quiet_left(view: DmView) -> int:
    return max(0, view.acted_at + _STILL_LOOKING - clock.now())


def _is_own_doing(game: Game, entry: Entry) -> bool:
    return [seat.id for seat in game.seats.values() if seat.acted_at == entry.at] == [game.gm]


def _cannot_wait(entry: Entry) -> bool:
    """News of trouble has no reminder, and a deadline would pass before one."""
    return entry.event.has_deadline if entry.event.waiting else entry.event.alarming
