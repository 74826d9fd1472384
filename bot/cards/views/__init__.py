"""The cards of `rules.views`."""
