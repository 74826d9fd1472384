"""`/game check`: trying each kind of call that the bot relies on, with no game data."""
