-- +goose Up

-- The source of truth: a tournament is who made it, and its rows in tournament_log.
CREATE TABLE tournaments (
    id           integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    created_by   integer NOT NULL REFERENCES players,
    created_at   timestamptz NOT NULL,
    request_hash bigint NOT NULL,
    once_key     uuid UNIQUE,
    club_id      integer REFERENCES clubs,
    public_id    text COLLATE "C" NOT NULL UNIQUE,
    version      bigint NOT NULL DEFAULT 1, -- grows with every change that a viewer can see
    due_at       timestamptz,               -- of its next step, if no game ends before
    -- Its latest pause, and when the end of that was last set. Games read these.
    paused_from  timestamptz,
    pause_set_at timestamptz,
    paused_until timestamptz,
    -- These follow from the log, and are for lists.
    status       text NOT NULL,
    settings     jsonb NOT NULL,
    progress     jsonb NOT NULL
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX tournaments_club ON tournaments (club_id, id) WHERE club_id IS NOT NULL;
CREATE INDEX tournaments_status ON tournaments (status, id);
CREATE INDEX tournaments_creator ON tournaments (created_by, status);
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE tournament_log (
    at            timestamptz NOT NULL,
    tournament_id integer NOT NULL,
    seq           integer NOT NULL,
    actor_id      integer, -- null if the row came by itself
    player_id     integer,
    kind          text NOT NULL,
    detail        jsonb NOT NULL,
    PRIMARY KEY (tournament_id, seq)
);
CREATE INDEX tournament_log_rulings ON tournament_log (actor_id) WHERE kind = 'ruling';
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON tournament_log
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
ALTER TABLE tournament_log ENABLE ALWAYS TRIGGER append_only;

-- Everyone whom a log has entered or invited. It follows from the log.
CREATE TABLE tournament_players (
    points        double precision, -- this and rank are set once it is finished
    tournament_id integer NOT NULL,
    player_id     integer NOT NULL,
    rank          integer,
    listed        boolean NOT NULL,
    won           boolean NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
);
CREATE INDEX tournament_players_player ON tournament_players (player_id, tournament_id);

-- What a tournament has yet to hear of: a game that ended or was voided, or with no game, a
-- change to an account. It has no foreign key, so that an ending never waits for a tournament.
CREATE TABLE tournament_steps (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    game_id       bigint,
    tournament_id integer NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX tournament_steps_tournament ON tournament_steps (tournament_id);

-- Who holds an arena's events open. Servers renew it every second, so a crash may empty it.
CREATE UNLOGGED TABLE tournament_presence (
    until         timestamptz NOT NULL,
    tournament_id integer NOT NULL,
    player_id     integer NOT NULL,
    PRIMARY KEY (tournament_id, player_id)
) WITH (fillfactor = 50);

ALTER TABLE games ADD COLUMN tournament_id integer REFERENCES tournaments;
CREATE INDEX games_tournament ON games (tournament_id, id) WHERE tournament_id IS NOT NULL;

-- A trigger, so that tournaments also hear of what a server of an earlier schema does.
-- +goose StatementBegin
CREATE FUNCTION tell_tournaments() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tournament_steps (tournament_id)
    SELECT tournament_id FROM tournament_players WHERE player_id = NEW.id
    UNION SELECT id FROM tournaments WHERE created_by = NEW.id
    UNION SELECT tournament_id FROM tournament_log WHERE actor_id = NEW.id AND kind = 'ruling';
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER tournaments AFTER UPDATE OF name, banned, deleted ON players FOR EACH ROW
    WHEN ((OLD.name, OLD.banned, OLD.deleted) <> (NEW.name, NEW.banned, NEW.deleted)) EXECUTE FUNCTION tell_tournaments();

-- A server of an earlier schema would end a tournament's game without telling the tournament,
-- and ignore its pause. It may neither add to such a game nor put off its check.

-- +goose StatementBegin
CREATE FUNCTION refuse_before_tournaments() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT tournament_id IS NOT NULL FROM games WHERE id = NEW.game_id) THEN
        RAISE EXCEPTION 'this game needs a newer release: stop this server' USING ERRCODE = 'restrict_violation';
    END IF;
    RETURN NEW;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER old_server_tournament BEFORE INSERT ON moves
    FOR EACH ROW WHEN (coalesce(NEW.writer, 0) < 7) EXECUTE FUNCTION refuse_before_tournaments();

-- +goose StatementBegin
CREATE FUNCTION keep_tournament_check() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT tournament_id IS NOT NULL FROM games WHERE id = NEW.game_id) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER old_server_tournament BEFORE UPDATE OF check_at ON open_games FOR EACH ROW
    WHEN (coalesce(NEW.check_at, 'infinity') > OLD.check_at AND coalesce(current_setting('tictactoe.writer', true), '') = '')
    EXECUTE FUNCTION keep_tournament_check();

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
    g.clock_max AS clock_max_seconds, (SELECT public_id FROM tournaments WHERE id = g.tournament_id) AS tournament_id
FROM games AS g
LEFT JOIN results AS r ON r.game_id = g.id
LEFT JOIN players AS x ON x.id = g.x_id
LEFT JOIN players AS o ON o.id = g.o_id
LEFT JOIN players AS importer ON importer.id = r.imported_by
WHERE g.deleted_at IS NULL;

-- A tournament's pause has the mark 'T', which is no player.
CREATE OR REPLACE VIEW report_moves AS
SELECT g.public_id AS game_id, m.*
FROM games AS g, LATERAL (
    SELECT seq, kind::text, nullif(mark, 'T') AS player,
        CASE WHEN kind = 'place' THEN count(*) FILTER (WHERE kind = 'place') OVER (ORDER BY seq) END AS ply,
        "row", col, at, until
    FROM moves WHERE game_id = g.id) AS m
WHERE g.deleted_at IS NULL;

CREATE VIEW report_tournaments AS
SELECT t.public_id AS id, settings->>'name' AS name, settings->>'format' AS format, c.public_id AS club_id, t.status,
    (progress->>'round')::integer AS round, (progress->>'players')::integer AS players, p.name AS created_by, t.created_at,
    (progress->>'started_at')::timestamptz AS started_at, (progress->>'finished_at')::timestamptz AS finished_at
FROM tournaments AS t
JOIN players AS p ON p.id = t.created_by
LEFT JOIN clubs AS c ON c.id = t.club_id;

CREATE VIEW report_tournament_players AS
SELECT t.public_id AS tournament_id, p.public_id AS player_id, p.name, e.rank, e.points, e.won
FROM tournament_players AS e
JOIN tournaments AS t ON t.id = e.tournament_id
JOIN players AS p ON p.id = e.player_id
WHERE e.listed;

-- +goose Down

-- The new column goes with its table, which the first part removes.
DROP VIEW report_tournament_players, report_tournaments;
DROP FUNCTION tell_tournaments, refuse_before_tournaments, keep_tournament_check CASCADE;
DROP TABLE tournament_presence, tournament_steps, tournament_players, tournament_log, tournaments CASCADE;
-- That has removed report_games too, which an earlier part expects to find.
CREATE VIEW report_games AS SELECT;
