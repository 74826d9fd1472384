"""The cards of `rules.seats`."""
