-- A jotting's `about` is its pad. It has no `mark`, so no dossier can find it.
CREATE INDEX jottings ON journal (game, seq, struck) WHERE mark IS NULL AND about IS NOT NULL;
CREATE INDEX pads ON journal (game, about, seq, struck) WHERE mark IS NULL AND about IS NOT NULL;

-- The card's message is to be deleted, and the card posted again at the bottom.
ALTER TABLE outbox ADD COLUMN afresh INTEGER NOT NULL DEFAULT 0;

-- A public card's place in the story so far, from 1. Unlike `seq` it counts no secrets, so a
-- button may hold it.
ALTER TABLE cards ADD COLUMN beat INTEGER;
UPDATE cards SET beat = told.beat FROM (
    SELECT game, cards.card, row_number() OVER (PARTITION BY game ORDER BY seq) AS beat
    FROM cards CROSS JOIN journal USING (game, seq)
    WHERE cards.audience = 'table'
    AND iif(json_valid(CAST(event AS TEXT)), json_extract(CAST(event AS TEXT), '$.event'), '') IN (
        'SceneSet', 'SceneCorrected', 'CutTo', 'Presented', 'MissionPosted', 'Speech', 'Death',
        'MissionClosed', 'VerdictAnnounced'
    )
) AS told WHERE (cards.game, cards.audience, cards.card) = (told.game, 'table', told.card);
CREATE INDEX beats ON cards (game, beat) WHERE beat IS NOT NULL;
CREATE INDEX beats_by_seq ON cards (game, seq, beat) WHERE beat IS NOT NULL;
