"""Playing a mission: loading it, turning its pages, and giving its parts to the players."""
