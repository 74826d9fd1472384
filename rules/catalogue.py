"""Every action and event there is, for the code that stores them or puts them on buttons."""

import importlib
import pkgutil

import rules
from rules.action import Action
from rules.events import Event
from rules.values import descendants

for _module in pkgutil.walk_packages(rules.__path__, "rules."):
    if _module.name != __name__:
        importlib.import_module(_module.name)

ACTIONS: dict[str, type[Action]] = {
    kind.__name__: kind
    for kind in sorted(descendants(Action), key=lambda kind: kind.__name__)
    if kind.apply is not Action.apply
}
EVENTS: tuple[type[Event], ...] = tuple(
    kind for kind in descendants(Event) if not kind.__subclasses__()
)
