"""The cards of `rules.missions`."""
