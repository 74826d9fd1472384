"""The cards of `rules.things`."""
