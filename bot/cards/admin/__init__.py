"""The cards of `rules.admin`."""
