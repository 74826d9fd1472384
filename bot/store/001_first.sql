CREATE TABLE games (
    id TEXT PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    due INTEGER,            -- the next deadline
    ended_at INTEGER,
    orphaned_at INTEGER     -- when the bot was removed from the server
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_game_in_a_channel ON games (channel) WHERE ended_at IS NULL;
CREATE INDEX games_by_guild ON games (guild);
CREATE INDEX games_by_deadline ON games (due) WHERE due IS NOT NULL;

CREATE TABLE states (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    document BLOB NOT NULL
);

-- The play state from before each step that can be undone.
CREATE TABLE snapshots (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    step TEXT NOT NULL,
    play BLOB NOT NULL,
    PRIMARY KEY (game, step)
);

-- Rows name seats, never users.
CREATE TABLE journal (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    at INTEGER NOT NULL,
    audience TEXT NOT NULL,
    card TEXT NOT NULL,
    previous INTEGER,       -- the version of this card that it replaced
    mark TEXT,              -- the kind of a dossier entry
    about TEXT,             -- whose dossier
    lasting INTEGER NOT NULL,
    struck INTEGER NOT NULL,
    event BLOB NOT NULL,
    PRIMARY KEY (game, seq)
);
CREATE INDEX marks ON journal (game, seq) WHERE mark IS NOT NULL;
CREATE INDEX dossiers ON journal (game, about, seq, mark, struck) WHERE mark IS NOT NULL;

-- The current version of each card, and the Discord message that shows it.
CREATE TABLE cards (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    audience TEXT NOT NULL,
    card TEXT NOT NULL,
    seq INTEGER NOT NULL,
    waiting INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,  -- if so, a later version gets a message of its own
    channel INTEGER,
    message INTEGER,
    neighbours TEXT,        -- every card of a merged message, in order
    PRIMARY KEY (game, audience, card)
) WITHOUT ROWID;
CREATE INDEX inboxes ON cards (game, audience, waiting, seq);

-- Cards to show. The first attempt fixes the nonce and the version, and so the payload.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    audience TEXT NOT NULL,
    card TEXT NOT NULL,
    nonce TEXT,
    seq INTEGER
);
CREATE INDEX lanes ON outbox (game, audience);
CREATE UNIQUE INDEX queued_once ON outbox (game, audience, card) WHERE nonce IS NULL;

CREATE TABLE applied (
    interaction INTEGER NOT NULL,
    game TEXT NOT NULL,
    action TEXT NOT NULL,
    PRIMARY KEY (interaction, game, action)
) WITHOUT ROWID;

CREATE TABLE members (
    user INTEGER NOT NULL,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    used INTEGER NOT NULL DEFAULT 0,    -- the highest is the game that their DMs go to
    PRIMARY KEY (user, game)
) WITHOUT ROWID;
CREATE INDEX members_by_game ON members (game);

CREATE TABLE mailboxes (
    user INTEGER PRIMARY KEY,
    channel INTEGER,
    closed INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE packs (
    digest TEXT PRIMARY KEY,
    stored_at INTEGER NOT NULL,
    content BLOB NOT NULL
);
