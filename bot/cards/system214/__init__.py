"""The cards of `rules.system214`."""
