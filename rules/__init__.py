"""The game itself, as pure functions. `rules.engine.apply` is the only way in."""
