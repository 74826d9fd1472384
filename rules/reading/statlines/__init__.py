"""Stat lines as people write them in their notes, for any system."""
