"""The cards of `rules.notes`."""
