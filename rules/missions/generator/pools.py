"""Drawing entries without replacement: a pack's own, and then the built-in ones."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from rules.base.values import T
from rules.kernel.dice import Dice, pick
from rules.kernel.shelf import Drawn, Used
from rules.reading.names import fold, name_hash
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import Prototype, QuarrelEntry, QuarrelSide, built_in_tables
from rules.reading.pack_file.reader import default_pack

Preference = Callable[[list[str]], list[str]]


@dataclass(frozen=True)
class EntryPool(Generic[T]):
    table: str
    entries: Mapping[str, T]
    own: frozenset[str]
    """The names of those that the GM wrote."""


def _pool(pack: Pack, table: str, built_in: Mapping[str, T], own: Mapping[str, T]) -> EntryPool[T]:
    replaced = {fold(name) for name in own}
    kept = {name: entry for name, entry in built_in.items() if fold(name) not in replaced}
    entries = own if own and table in pack.tables.only_mine else {**kept, **own}
    return EntryPool(table, entries, frozenset(own))


def _own(listed: Mapping[str, T], samples: Mapping[str, T]) -> dict[str, T]:
    """Every pack begins with samples in its short tables. The built-in entries are fuller."""
    return {name: entry for name, entry in listed.items() if samples.get(name) != entry}


def named(pack: Pack, table: str) -> EntryPool[Any]:
    return _pool(pack, table, getattr(built_in_tables(), table), getattr(pack, table))


def lines(pack: Pack, table: str) -> EntryPool[str]:
    """One of the lists under `mission`."""
    samples = getattr(default_pack().mission, table)
    own = {line: line for line in getattr(pack.mission, table) if line not in samples}
    return _pool(pack, table, {line: line for line in built_in_tables().mission[table]}, own)


def prototypes(pack: Pack) -> EntryPool[Prototype]:
    """With the pack's `gadgets`, which are prototypes that have no sales pitch."""
    gadgets = _own(pack.gadgets, default_pack().gadgets)
    own = {name: Prototype(truth) for name, truth in gadgets.items()} | dict(pack.prototypes)
    return _pool(pack, "prototypes", built_in_tables().prototypes, own)


def quarrels(pack: Pack) -> EntryPool[QuarrelEntry]:
    """With the pack's `conflicts`, which are quarrels that have only their tasks."""
    conflicts = _own(pack.conflicts, default_pack().conflicts)
    own = {
        name: QuarrelEntry(QuarrelSide(c.first), QuarrelSide(c.second))
        for name, c in conflicts.items()
    }
    return _pool(pack, "quarrels", built_in_tables().quarrels, own | dict(pack.quarrels))


class EntryDeck:
    """Every table of one game. `used` is what to store afterwards."""

    def __init__(self, dice: Dice, used: Used) -> None:
        self.dice = dice
        self._played, self._passed = dict(used.played), dict(used.passed)

    @property
    def used(self) -> Used:
        return Used(dict(self._played), dict(self._passed))

    def unseen(self, pool: EntryPool[T]) -> list[T]:
        seen = {*self._played.get(pool.table, ()), *self._passed.get(pool.table, ())}
        return [entry for name, entry in pool.entries.items() if name_hash(name) not in seen]

    def draw(
        self, pool: EntryPool[T], without: Collection[str] = (), prefer: Preference = list
    ) -> Drawn[T]:
        """A fresh entry, the GM's own first; or else the one that was used longest ago.

        Those named in `without` come only when there is nothing else at all.
        """
        table, names = pool.table, {name_hash(name): name for name in pool.entries}
        # Forgetting entries that the pack no longer has keeps the record no larger than the pack.
        played = [key for key in self._played.get(table, ()) if key in names]
        passed = [key for key in self._passed.get(table, ()) if key in names]
        seen = {*played, *passed}
        wanted = {key for key, name in names.items() if name not in without} or set(names)
        fresh = [name for key, name in names.items() if key in wanted and key not in seen]
        if fresh:
            name = pick(self.dice, prefer([name for name in fresh if name in pool.own] or fresh))
        else:
            name = names[next(key for key in (*passed, *played) if key in wanted)]
        drawn = name_hash(name)
        self._played[table] = (*(key for key in played if key != drawn), drawn)
        self._passed[table] = tuple(key for key in passed if key != drawn)
        return Drawn(name, pool.entries[name], repeat=drawn in played)

    def turn_down(self, table: str, drawn: Drawn[T]) -> None:
        """Record that the GM rejected it. If it had been played before, it stays played."""
        if not drawn.repeat:
            self._move(table, drawn.name, self._played, self._passed)

    def take_up(self, table: str, name: str) -> None:
        """The GM has used an entry after all."""
        self._move(table, name, self._passed, self._played)

    @staticmethod
    def _move(
        table: str, name: str, out_of: dict[str, tuple[str, ...]], into: dict[str, tuple[str, ...]]
    ) -> None:
        moved = name_hash(name)
        if moved in out_of.get(table, ()):
            out_of[table] = tuple(key for key in out_of[table] if key != moved)
            into[table] = (*into.get(table, ()), moved)
