"""What there is to draw from: a pack's own entries, and then the built-in ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

from rules.base.values import T
from rules.reading.names import fold
from rules.reading.pack.built_in import built_in_tables
from rules.reading.pack.schema import Pack
from rules.reading.pack.table_schema import Prototype, QuarrelEntry, QuarrelSide
from rules.reading.pack_file.reader import default_pack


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
