"""Files that people give to the bot, or take from it."""
