-- +goose Up

ALTER TYPE move_kind ADD VALUE 'pause';

ALTER TABLE games
    ADD COLUMN clock_initial   integer, -- seconds, as are the next two
    ADD COLUMN clock_increment integer,
    ADD COLUMN clock_max       integer,
    ADD COLUMN invited_id      integer REFERENCES players, -- the free seat is kept for them
    ADD COLUMN unlisted        boolean,
    ADD COLUMN seek            boolean;

ALTER TABLE moves
    ADD COLUMN until  timestamptz, -- of a pause
    ADD COLUMN writer smallint;    -- the schema whose rules judged the row; null before 4

-- Both are null once the game has started.
ALTER TABLE open_games ADD COLUMN invited_id integer, ADD COLUMN unlisted boolean;
CREATE INDEX open_games_invited ON open_games (invited_id) WHERE invited_id IS NOT NULL;

-- Slow games are now also checked when their deadline is near.
UPDATE open_games SET check_at = least(check_at, clock())
WHERE check_at IS NOT NULL AND (SELECT time_limit >= 43200 FROM games WHERE id = game_id);

ALTER TABLE players
    ADD COLUMN challenges     text, -- null is 'start'
    ADD COLUMN time_zone      text, -- null is UTC
    -- Their latest holiday, and when its end was last set. Games read these.
    ADD COLUMN holiday_from   timestamptz,
    ADD COLUMN holiday_set_at timestamptz,
    ADD COLUMN holiday_until  timestamptz;

-- The same for the operator's pause.
ALTER TABLE instance
    ADD COLUMN paused_from  timestamptz,
    ADD COLUMN pause_set_at timestamptz,
    ADD COLUMN paused_until timestamptz;

CREATE TABLE holidays (
    starts_at timestamptz NOT NULL,
    ends_at   timestamptz NOT NULL,
    player_id integer NOT NULL REFERENCES players,
    changes   integer NOT NULL,
    PRIMARY KEY (player_id, starts_at)
);

CREATE TABLE blocks (
    player_id  integer NOT NULL REFERENCES players,
    blocked_id integer NOT NULL REFERENCES players,
    PRIMARY KEY (player_id, blocked_id)
);
CREATE INDEX blocks_blocked ON blocks (blocked_id);

-- The idempotency keys of requests that joined a seek, and so created no game.
CREATE TABLE seek_keys (
    once_key     uuid PRIMARY KEY,
    request_hash bigint NOT NULL,
    game_id      bigint NOT NULL
);

-- A server of an earlier schema takes a game with a clock for one with no time, and a
-- challenge or an unlisted game for an open one.
-- It may neither add to such a game nor end its checks.

-- +goose StatementBegin
CREATE FUNCTION refuse_old_server() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT clock_initial IS NOT NULL OR (invited_id IS NOT NULL OR unlisted) AND (x_id IS NULL OR o_id IS NULL)
        FROM games WHERE id = NEW.game_id) THEN
        RAISE EXCEPTION 'this game needs a newer release: stop this server' USING ERRCODE = 'restrict_violation';
    END IF;
    RETURN NEW;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER old_server BEFORE INSERT ON moves
    FOR EACH ROW WHEN (NEW.writer IS NULL) EXECUTE FUNCTION refuse_old_server();

-- +goose StatementBegin
CREATE FUNCTION keep_check() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.invited_id IS NOT NULL OR (
        SELECT CASE WHEN NEW.waiting THEN seek ELSE clock_initial IS NOT NULL END FROM games WHERE id = NEW.game_id) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER old_server BEFORE UPDATE OF check_at ON open_games
    FOR EACH ROW WHEN (NEW.check_at IS NULL) EXECUTE FUNCTION keep_check();

CREATE OR REPLACE VIEW report_games AS
SELECT g.public_id AS id, g.variant, g.first_mark AS player1,
    coalesce(x.name, g.x_label) AS x_name, coalesce(o.name, g.o_label) AS o_name,
    x.public_id AS x_id, o.public_id AS o_id,
    CASE WHEN r.aborted THEN 'aborted' WHEN NOT r.aborted THEN 'finished'
        WHEN g.x_id IS NULL OR g.o_id IS NULL THEN 'waiting' ELSE 'active' END AS status,
    r.ending::text, r.winner, g.rated, g.level, importer.name AS imported_by,
    (SELECT count(*) FROM moves WHERE game_id = g.id AND kind = 'place') AS ply,
    g.time_limit AS move_time_limit_seconds, g.created_at, r.finished_at,
    g.clock_initial AS clock_initial_seconds,
    CASE WHEN g.clock_initial IS NOT NULL THEN coalesce(g.clock_increment, 0) END AS clock_increment_seconds,
    g.clock_max AS clock_max_seconds
FROM games AS g
LEFT JOIN results AS r ON r.game_id = g.id
LEFT JOIN players AS x ON x.id = g.x_id
LEFT JOIN players AS o ON o.id = g.o_id
LEFT JOIN players AS importer ON importer.id = r.imported_by
WHERE g.deleted_at IS NULL;

CREATE OR REPLACE VIEW report_moves AS
SELECT g.public_id AS game_id, m.*
FROM games AS g, LATERAL (
    SELECT seq, kind::text, mark AS player,
        CASE WHEN kind = 'place' THEN count(*) FILTER (WHERE kind = 'place') OVER (ORDER BY seq) END AS ply,
        "row", col, at, until
    FROM moves WHERE game_id = g.id) AS m
WHERE g.deleted_at IS NULL;

-- +goose Down

-- The new columns go with their tables, which the earlier parts remove.
DROP TABLE seek_keys, blocks, holidays;
DROP FUNCTION refuse_old_server, keep_check CASCADE;
