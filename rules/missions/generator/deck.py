"""Drawing without replacement."""

from collections.abc import Callable, Collection

from rules.base.text import name_hash
from rules.base.values import T
from rules.kernel.dice import Dice, pick
from rules.kernel.draws import Drawn, Used
from rules.missions.generator.pools import EntryPool

Preference = Callable[[list[str]], list[str]]


class EntryDeck:
    """Every table of one game. `used` is what to store afterwards."""

    def __init__(self, dice: Dice, used: Used) -> None:
        self.dice = dice
        self._played, self._passed = dict(used.played), dict(used.passed)

    @property
    def used(self) -> Used:
        return Used(dict(self._played), dict(self._passed))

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
            name = pick(self.dice, [name for name in fresh if name in pool.own] or prefer(fresh))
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
