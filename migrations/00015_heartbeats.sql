-- +goose Up

-- Each server with a --replica-url writes its row on the primary and looks for it on the
-- standby, which shows how far that is behind. Any row may be deleted at any time.
CREATE TABLE heartbeats (
    -- A random name that the server takes when it starts.
    server     text COLLATE "C" PRIMARY KEY,
    -- For how many nanoseconds it had run, by its own clock.
    uptime     bigint NOT NULL,
    written_at timestamptz NOT NULL DEFAULT now()
);

-- +goose Down
DROP TABLE heartbeats;
