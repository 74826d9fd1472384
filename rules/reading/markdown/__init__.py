"""Markdown as editors and people write it, read into lines that Discord can show."""
