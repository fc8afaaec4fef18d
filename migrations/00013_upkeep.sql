-- +goose Up

-- Both tables have a row for the database's instance id. A restored copy has another id, and
-- so does not take the original's backups and standbys for its own.

-- The latest daily backup, and the attempts since.
CREATE TABLE daily_backups (
    instance      text PRIMARY KEY,
    taken_at      timestamptz,
    file          text NOT NULL DEFAULT '', -- with the name of its machine
    bytes         bigint NOT NULL DEFAULT 0,
    failed_at     timestamptz,
    failure       text NOT NULL DEFAULT '',
    -- When the running attempt began. Another server may take over after claimed_until.
    claimed_at    timestamptz,
    claimed_until timestamptz
);

-- The most standbys that were lately connected at once, and when that last was.
CREATE TABLE standbys_seen (
    instance text PRIMARY KEY,
    standbys integer NOT NULL,
    seen_at  timestamptz NOT NULL
);

-- +goose Down
DROP TABLE daily_backups, standbys_seen;
