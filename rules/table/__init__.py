"""What both systems share: seats, scenes, notes, rounds, missions and undo."""
