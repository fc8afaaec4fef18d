-- +goose Up

ALTER TYPE move_kind ADD VALUE 'swap';

-- games keeps the seats of creation. open_games and results have those after any swaps.
ALTER TABLE games ADD COLUMN opening_rule text;
ALTER TABLE results ADD COLUMN opening_rule text;
CREATE INDEX results_opening_rule ON results (finished_at, game_id) WHERE opening_rule IS NOT NULL;

-- A server of an earlier schema takes a Swap2 game for an ordinary one, and knows neither renju nor
-- caro. It may neither add to such a game nor put off its check.
-- +goose StatementBegin
CREATE FUNCTION refuse_before_rules() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT opening_rule IS NULL AND variant !~ '-(renju|caro)$' FROM games WHERE id = NEW.game_id) IS NOT FALSE THEN
        RETURN NEW;
    ELSIF TG_OP = 'UPDATE' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'this game needs a newer release: stop this server' USING ERRCODE = 'restrict_violation';
END
$$;
-- +goose StatementEnd
CREATE TRIGGER old_server_rules BEFORE INSERT ON moves
    FOR EACH ROW WHEN (coalesce(NEW.writer, 0) < 8) EXECUTE FUNCTION refuse_before_rules();
CREATE TRIGGER old_server_rules BEFORE UPDATE OF check_at ON open_games FOR EACH ROW
    WHEN (coalesce(NEW.check_at, 'infinity') > OLD.check_at AND coalesce(current_setting('tictactoe.writer', true), '') IN ('', '7'))
    EXECUTE FUNCTION refuse_before_rules();

CREATE OR REPLACE VIEW report_games AS
SELECT g.public_id AS id, g.variant, g.first_mark AS player1,
    coalesce(x.name, CASE WHEN swapped THEN g.o_label ELSE g.x_label END) AS x_name,
    coalesce(o.name, CASE WHEN swapped THEN g.x_label ELSE g.o_label END) AS o_name,
    x.public_id AS x_id, o.public_id AS o_id,
    CASE WHEN r.aborted THEN 'aborted' WHEN NOT r.aborted THEN 'finished'
        WHEN g.x_id IS NULL OR g.o_id IS NULL THEN 'waiting' ELSE 'active' END AS status,
    r.ending::text, r.winner, g.rated, g.level, importer.name AS imported_by,
    (SELECT count(*) FROM moves WHERE game_id = g.id AND kind = 'place') AS ply,
    g.time_limit AS move_time_limit_seconds, g.created_at, r.finished_at,
    g.clock_initial AS clock_initial_seconds,
    CASE WHEN g.clock_initial IS NOT NULL THEN coalesce(g.clock_increment, 0) END AS clock_increment_seconds,
    g.clock_max AS clock_max_seconds, (SELECT public_id FROM tournaments WHERE id = g.tournament_id) AS tournament_id,
    g.opening_rule
FROM games AS g
CROSS JOIN LATERAL (SELECT g.opening_rule IS NOT NULL
    AND (SELECT count(*) % 2 = 1 FROM moves WHERE game_id = g.id AND kind::text = 'swap')) AS seats(swapped)
LEFT JOIN results AS r ON r.game_id = g.id
LEFT JOIN players AS x ON x.id = CASE WHEN swapped THEN g.o_id ELSE g.x_id END
LEFT JOIN players AS o ON o.id = CASE WHEN swapped THEN g.x_id ELSE g.o_id END
LEFT JOIN players AS importer ON importer.id = r.imported_by
WHERE g.deleted_at IS NULL;

-- +goose Down
-- The new columns go with their tables, which the first part removes.
DROP FUNCTION refuse_before_rules CASCADE;
