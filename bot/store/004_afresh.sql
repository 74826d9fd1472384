-- The card's message is to be deleted, and the card posted again at the bottom.
ALTER TABLE outbox ADD COLUMN afresh INTEGER NOT NULL DEFAULT 0;
