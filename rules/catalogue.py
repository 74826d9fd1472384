"""Every action and event there is, for the code that stores them or puts them on buttons."""

from collections.abc import Iterable

from rules.base.action import Action
from rules.base.values import T, descendants
from rules.kernel.events import Event, GmEvent, PlayerEvent, TableEvent
from rules.kernel.remarks import Remarked
from rules.notes.posting import Letter

_BASES = (TableEvent, PlayerEvent, GmEvent, Remarked, Letter)


def by_name(kinds: Iterable[type[T]]) -> dict[str, type[T]]:
    """Buttons and the journal hold only a class's name, so two classes may not share one."""
    named: dict[str, type[T]] = {}
    for kind in sorted(kinds, key=lambda kind: kind.__name__):
        first = named.setdefault(kind.__name__, kind)
        if first is not kind:
            raise TypeError(f"{first.__module__} and {kind.__module__} both define {kind.__name__}")
    return named


ACTIONS: dict[str, type[Action]] = {
    name: kind
    for name, kind in by_name(descendants(Action)).items()
    if kind.apply is not Action.apply
}
EVENTS: tuple[type[Event], ...] = tuple(
    kind for kind in by_name(descendants(Event)).values() if kind not in _BASES
)
