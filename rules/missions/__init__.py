"""Missions: ordinary Markdown documents that are read, generated and played."""
