-- A jotting's `about` is its pad. It has no `mark`, so no dossier can find it.
CREATE INDEX jottings ON journal (game, seq, struck) WHERE mark IS NULL AND about IS NOT NULL;
CREATE INDEX pads ON journal (game, about, seq, struck) WHERE mark IS NULL AND about IS NOT NULL;
