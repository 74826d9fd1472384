"""What a message typed in a DM means."""
