-- +goose Up

-- Servers keep the leaderboards that they compute, and must notice when one may have changed.
-- A new result shows as a row in explorer_queue, so an ending writes nothing more. Each other
-- cause adds a random number here. Triggers do that, so that servers of earlier schemas do so too.
CREATE TABLE table_changes (
    number bigint PRIMARY KEY DEFAULT ('x' || right(gen_random_uuid()::text, 12) || left(gen_random_uuid()::text, 4))::bit(64)::bigint
);
INSERT INTO table_changes DEFAULT VALUES;

-- +goose StatementBegin
CREATE FUNCTION note_table_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO table_changes DEFAULT VALUES;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER tables AFTER UPDATE OF banned, deleted ON players FOR EACH ROW
    WHEN ((OLD.banned OR OLD.deleted) <> (NEW.banned OR NEW.deleted)) EXECUTE FUNCTION note_table_change();
-- Voids and repairs rewrite these rows. An ending only inserts them.
CREATE TRIGGER tables AFTER UPDATE OR DELETE ON player_results
    FOR EACH STATEMENT EXECUTE FUNCTION note_table_change();

-- When results leave the queue, one new number replaces all. One server at a time empties
-- the queue, so nobody waits for these rows.
-- +goose StatementBegin
CREATE FUNCTION renew_table_changes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (TABLE folded) THEN
        DELETE FROM table_changes;
        INSERT INTO table_changes DEFAULT VALUES;
    END IF;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER tables AFTER DELETE ON explorer_queue REFERENCING OLD TABLE AS folded
    FOR EACH STATEMENT EXECUTE FUNCTION renew_table_changes();

-- +goose Down

DROP FUNCTION note_table_change, renew_table_changes CASCADE;
DROP TABLE table_changes;
