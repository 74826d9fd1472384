"""What the person who hosts the bot deals with: settings, the first run, and the process."""
