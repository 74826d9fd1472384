"""The cards of `rules.debriefing`."""
