"""Acting on a game as a whole: its life, settings, clock, files, privacy and undo."""
