-- +goose Up

-- Notices up to this time are read. Games that ended before there were notices are no news.
ALTER TABLE players ADD COLUMN notices_read_at timestamptz;
UPDATE players SET notices_read_at = clock();

-- The server's own keys for Web Push, made when they are first needed.
ALTER TABLE instance ADD COLUMN push_public_key text, ADD COLUMN push_private_key text;

-- The notices in players' lists, but for game_over, which is read from player_results.
CREATE TABLE notices (
    id            bigint GENERATED ALWAYS AS IDENTITY,
    created_at    timestamptz NOT NULL,
    game_id       bigint,
    player_id     integer NOT NULL,
    kind          text NOT NULL,
    once          text COLLATE "C" NOT NULL, -- names the occasion, so that twice is once
    tournament_id text COLLATE "C",
    wording       text, -- of a notice that is about no game
    PRIMARY KEY (player_id, once)
);
CREATE INDEX notices_player ON notices (player_id, created_at, id);
CREATE INDEX notices_time ON notices (created_at);

CREATE TABLE channels (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    created_at    timestamptz NOT NULL DEFAULT clock(),
    -- No worker takes the channel before this: another has reserved it, or it rests after a failure.
    rest_until    timestamptz NOT NULL DEFAULT clock(),
    last_success  timestamptz,
    last_failure  timestamptz,
    mailed_at     timestamptz,
    reset_expires timestamptz,
    player_id     integer NOT NULL REFERENCES players,
    failures      integer NOT NULL DEFAULT 0, -- since the last success
    confirmed     boolean NOT NULL,
    dead          boolean NOT NULL DEFAULT false,
    public_id     text COLLATE "C" NOT NULL UNIQUE,
    medium        text NOT NULL,
    target        text NOT NULL, -- a URL or a mail address
    secret        text NOT NULL,
    p256dh        text,
    auth          text,
    token_hash    bytea REFERENCES tokens ON DELETE CASCADE, -- a push channel ends with its device's log-in
    kinds         text[], -- null is all
    once_hash     bytea NOT NULL,
    request_hash  bytea NOT NULL,
    failure       text,
    reset_hash    bytea, -- of the reset code that was last mailed here
    UNIQUE (player_id, medium, target)
) WITH (fillfactor = 70);
CREATE INDEX channels_token ON channels (token_hash) WHERE token_hash IS NOT NULL;

-- What is still to be sent. channel_id has no foreign key, by which deleting a channel could
-- hold up or fail a move. Rows that a channel leaves behind are purged.
CREATE TABLE outbox (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    channel_id    bigint NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT clock(),
    due_at        timestamptz NOT NULL DEFAULT clock(),
    first_failure timestamptz,
    game_id       bigint,
    seq           integer, -- the row of the game's log that it tells of
    failures      integer NOT NULL DEFAULT 0,
    kind          text NOT NULL,
    tournament_id text,
    wording       text
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX outbox_due ON outbox (channel_id, due_at);

-- Limits that all servers share, such as on the mails to one address.
CREATE TABLE quotas (
    ends_at  timestamptz NOT NULL,
    used     integer NOT NULL,
    key_hash bytea PRIMARY KEY
);

-- +goose Down

-- The new columns go with their tables, which the earlier parts remove.
DROP TABLE quotas, outbox, channels, notices;
