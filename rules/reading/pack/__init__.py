"""What a pack holds: a game's content and house values, and the built-in ones."""
