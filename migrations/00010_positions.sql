-- +goose Up

-- The index of positions is one sorted list with an entry for each move of each game that is
-- over: the hash of the position, when the game ended, and the game. A row packs the entries
-- from its own start to the next row's. Half of each page stays free, since one step of indexing
-- may rewrite all of its rows.
CREATE TABLE positions (
    start   bytea PRIMARY KEY,
    entries bytea NOT NULL
) WITH (fillfactor = 50);

-- Games whose entries are to be added or, if results has no such row any more, removed.
CREATE TABLE position_queue (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    game_id     bigint NOT NULL,
    finished_at timestamptz NOT NULL
);

-- Triggers fill the queue, so that servers of earlier schemas do so too.
-- +goose StatementBegin
CREATE FUNCTION queue_positions() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO position_queue (game_id, finished_at) SELECT game_id, finished_at FROM changed;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER queue_added AFTER INSERT ON results REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION queue_positions();
CREATE TRIGGER queue_removed AFTER DELETE ON results REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION queue_positions();

-- One row while games that ended before those triggers remain to be queued: those up to this key.
CREATE TABLE position_backlog (last_game bigint PRIMARY KEY);
INSERT INTO position_backlog (last_game) SELECT game_id FROM results ORDER BY game_id DESC LIMIT 1;

-- +goose Down

DROP FUNCTION queue_positions CASCADE;
DROP TABLE position_backlog, position_queue, positions;
