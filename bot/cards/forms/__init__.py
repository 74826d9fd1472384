"""The cards of `rules.forms`."""
