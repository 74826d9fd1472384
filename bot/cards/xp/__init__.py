"""The cards of `rules.xp`."""
