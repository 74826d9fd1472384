"""Paranoia XP."""
