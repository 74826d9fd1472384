"""Generating a whole mission from the tables, as Markdown."""
