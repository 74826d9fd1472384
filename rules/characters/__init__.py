"""Characters and NPCs: making, changing, paying and killing them."""
