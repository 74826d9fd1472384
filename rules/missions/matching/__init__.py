"""Which parts of a corrected mission are which parts of the one before. It knows of no game."""
