-- What became of the card's pictures and files, as JSON. NULL until they have been tried.
ALTER TABLE cards ADD COLUMN files BLOB;
