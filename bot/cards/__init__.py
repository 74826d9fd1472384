"""How events and replies look. A renderer sees only what its reader may know."""

import importlib
import pkgutil

# Importing a module registers its renderers.
for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
