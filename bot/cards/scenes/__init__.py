"""The cards of `rules.scenes`."""
