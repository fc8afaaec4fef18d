-- +goose Up

-- Servers of schema 2 may still be running, so nothing here changes what they write.

-- One row, of facts about this database as a whole.
CREATE TABLE instance (
    -- Tells this server's cookie from those of others on the same host.
    id                 text NOT NULL,
    -- When the latest void or repair ended. Timeouts wait a moment after it.
    endings_resumed_at timestamptz
);
CREATE UNIQUE INDEX instance_one_row ON instance ((true));
INSERT INTO instance (id) VALUES (left(gen_random_uuid()::text, 8));

-- Variants to rate anew from their first row outside the caps. The program does that,
-- and empties this table, when it migrates.
CREATE TABLE stale_ratings (
    variant text COLLATE "C" PRIMARY KEY,
    since   timestamptz NOT NULL,
    players integer[] NOT NULL
);
INSERT INTO stale_ratings (variant, since, players)
SELECT variant, min(finished_at), array_agg(DISTINCT player_id) FROM player_results
WHERE abs(rating) > 10000 OR deviation > 350 OR volatility > 0.1
GROUP BY variant;

-- Imports are never rated. These tell them from the other unrated games.
CREATE INDEX results_imported ON results (aborted, finished_at, game_id) WHERE imported_by IS NOT NULL;
CREATE INDEX results_casual ON results (aborted, finished_at, game_id) WHERE NOT rated AND imported_by IS NULL;

-- A deleted import keeps its log, and has no names, no once_key and no derived rows.
ALTER TABLE games ADD COLUMN deleted_at timestamptz;

CREATE OR REPLACE VIEW report_games AS
SELECT g.public_id AS id, g.variant, g.first_mark AS player1,
    coalesce(x.name, g.x_label) AS x_name, coalesce(o.name, g.o_label) AS o_name,
    x.public_id AS x_id, o.public_id AS o_id,
    CASE WHEN r.aborted THEN 'aborted' WHEN NOT r.aborted THEN 'finished'
        WHEN g.x_id IS NULL OR g.o_id IS NULL THEN 'waiting' ELSE 'active' END AS status,
    r.ending::text, r.winner, g.rated, g.level, importer.name AS imported_by,
    (SELECT count(*) FROM moves WHERE game_id = g.id AND kind = 'place') AS ply,
    g.time_limit AS move_time_limit_seconds, g.created_at, r.finished_at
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
        "row", col, at
    FROM moves WHERE game_id = g.id) AS m
WHERE g.deleted_at IS NULL;

-- +goose Down

-- This part only clears the way for the earlier ones, which remove the rest of an unused
-- schema. games.deleted_at goes with its table, after the views that read it.
DROP INDEX results_casual, results_imported;
DROP TABLE stale_ratings, instance;
