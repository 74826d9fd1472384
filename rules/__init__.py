"""The game itself, as pure functions. `rules.engine.apply` is the only way in."""

import importlib
import pkgutil
import sys

from rules.legacy.moved import Finder

sys.meta_path.insert(0, Finder())

# Stored games and the readers need every system, whichever module was asked for. The catalogue
# waits until it is asked for, so that it comes after every action.
for _module in pkgutil.walk_packages(__path__, "rules."):
    if not _module.name.startswith(("rules.catalogue", "rules.legacy.")):
        importlib.import_module(_module.name)
