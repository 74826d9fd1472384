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
