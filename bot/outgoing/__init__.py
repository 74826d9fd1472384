"""The outbox, on its way to channels and DMs."""
