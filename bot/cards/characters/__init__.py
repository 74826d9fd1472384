"""The cards of `rules.characters`."""
