"""The game itself, as pure functions. `rules.engine.apply` is the only way in."""

import sys

from rules.legacy.moved import Finder

sys.meta_path.insert(0, Finder())
