-- +goose Up

-- A deleted club keeps its row, for its tournaments and its acts, and has no members.
CREATE TABLE clubs (
    id           integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    created_by   integer NOT NULL REFERENCES players,
    created_at   timestamptz NOT NULL DEFAULT clock(),
    deleted_at   timestamptz,
    invites      boolean NOT NULL, -- an admin founded it, so it stands in for the invite code
    public_id    text COLLATE "C" NOT NULL UNIQUE,
    name         text NOT NULL,
    join_code    text COLLATE "C" UNIQUE,
    once_hash    bytea UNIQUE, -- of an idempotency key
    request_hash bytea NOT NULL
);
CREATE INDEX clubs_founder ON clubs (created_by) WHERE deleted_at IS NULL;

ALTER TABLE players
    ADD COLUMN admin      boolean, -- null is false
    ADD COLUMN managed_by integer REFERENCES clubs;
CREATE INDEX players_admins ON players (id) WHERE admin;
CREATE INDEX players_managed ON players (managed_by) WHERE managed_by IS NOT NULL;

CREATE TABLE club_members (
    joined_at timestamptz NOT NULL DEFAULT clock(),
    club_id   integer NOT NULL REFERENCES clubs,
    player_id integer NOT NULL REFERENCES players,
    organiser boolean NOT NULL,
    real_name text, -- no other table holds one
    PRIMARY KEY (club_id, player_id)
);
CREATE INDEX club_members_player ON club_members (player_id, club_id);

-- Those whom an organiser removed, and who cannot join again.
CREATE TABLE club_removals (
    club_id   integer NOT NULL REFERENCES clubs,
    player_id integer NOT NULL REFERENCES players,
    PRIMARY KEY (club_id, player_id)
);

-- The names that players had before a rename. Only a hash of each key is kept.
CREATE TABLE former_names (
    player_id integer NOT NULL REFERENCES players,
    key_hash  bytea PRIMARY KEY
);

-- A sign-up under a former name stores nothing, as under a name in use, also on a server
-- of an earlier schema. A rename holds the lock alone.
-- +goose StatementBegin
CREATE FUNCTION skip_former_name() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(7631988, 16);
    IF EXISTS (SELECT FROM former_names WHERE key_hash = sha256(convert_to(NEW.name_key, 'UTF8'))) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER former_name BEFORE INSERT ON players FOR EACH ROW EXECUTE FUNCTION skip_former_name();

-- What admins and organisers did. People stand here by key, never by name.
CREATE TABLE acts (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at            timestamptz NOT NULL DEFAULT clock(),
    actor_id      integer REFERENCES players, -- null is the operator
    club_id       integer REFERENCES clubs,
    player_id     integer REFERENCES players,
    for_admins    boolean NOT NULL, -- it is in the admins' log
    action        text NOT NULL,
    game_id       text,
    tournament_id text,
    detail        text
);
CREATE INDEX acts_club ON acts (club_id, id) WHERE club_id IS NOT NULL;
CREATE INDEX acts_admins ON acts (id) WHERE for_admins;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON acts
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE VIEW report_clubs AS
SELECT public_id AS id, name, created_at, deleted_at FROM clubs;

CREATE VIEW report_club_members AS
SELECT c.public_id AS club_id, p.public_id AS player_id, p.name,
    CASE WHEN m.organiser THEN 'organiser' ELSE 'member' END AS role,
    p.managed_by IS NOT NULL AS managed, m.joined_at
FROM club_members AS m
JOIN clubs AS c ON c.id = m.club_id
JOIN players AS p ON p.id = m.player_id
WHERE NOT p.deleted;

CREATE VIEW report_acts AS
SELECT a.at, actor.public_id AS actor_id, actor.name AS actor, a.action, c.public_id AS club_id,
    p.public_id AS player_id, p.name AS player, a.game_id, a.tournament_id, a.detail
FROM acts AS a
LEFT JOIN players AS actor ON actor.id = a.actor_id
LEFT JOIN clubs AS c ON c.id = a.club_id
LEFT JOIN players AS p ON p.id = a.player_id;

-- +goose Down

-- The new columns go with their table, which the first part removes.
DROP VIEW report_acts, report_club_members, report_clubs;
DROP FUNCTION skip_former_name CASCADE;
DROP TABLE acts, former_names, club_removals, club_members, clubs CASCADE;
