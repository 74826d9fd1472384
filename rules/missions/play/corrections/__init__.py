"""Changing the text of the mission in play, without losing anything that was done in it."""
