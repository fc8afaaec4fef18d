SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.ending AS ENUM (
    'line',
    'board_full',
    'resignation',
    'timeout',
    'agreement',
    'forfeit',
    'decision',
    'void'
);
CREATE TYPE public.move_kind AS ENUM (
    'place',
    'join',
    'resign',
    'timeout',
    'draw_offer',
    'draw_accept',
    'draw_decline',
    'forfeit',
    'decision',
    'void',
    'pause',
    'swap'
);
CREATE TYPE public.result AS ENUM (
    'win',
    'draw',
    'loss'
);
CREATE FUNCTION public.clock() RETURNS timestamp with time zone
    LANGUAGE sql
    AS $$SELECT clock_timestamp()$$;
CREATE FUNCTION public.keep_check() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NEW.invited_id IS NOT NULL OR (
        SELECT CASE WHEN NEW.waiting THEN seek ELSE clock_initial IS NOT NULL END FROM games WHERE id = NEW.game_id) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
END
$$;
CREATE FUNCTION public.keep_tournament_check() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF (SELECT tournament_id IS NOT NULL FROM games WHERE id = NEW.game_id) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
END
$$;
CREATE FUNCTION public.note_table_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO table_changes DEFAULT VALUES;
    RETURN NULL;
END
$$;
CREATE FUNCTION public.queue_positions() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO position_queue (game_id, finished_at) SELECT game_id, finished_at FROM changed;
    RETURN NULL;
END
$$;
CREATE FUNCTION public.refuse_before_rules() RETURNS trigger
    LANGUAGE plpgsql
    AS $_$
BEGIN
    IF (SELECT opening_rule IS NULL AND variant !~ '-(renju|caro)$' FROM games WHERE id = NEW.game_id) IS NOT FALSE THEN
        RETURN NEW;
    ELSIF TG_OP = 'UPDATE' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'this game needs a newer release: stop this server' USING ERRCODE = 'restrict_violation';
END
$_$;
CREATE FUNCTION public.refuse_before_tournaments() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF (SELECT tournament_id IS NOT NULL FROM games WHERE id = NEW.game_id) THEN
        RAISE EXCEPTION 'this game needs a newer release: stop this server' USING ERRCODE = 'restrict_violation';
    END IF;
    RETURN NEW;
END
$$;
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP
        USING ERRCODE = 'restrict_violation';
END
$$;
CREATE FUNCTION public.refuse_old_server() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF (SELECT clock_initial IS NOT NULL OR (invited_id IS NOT NULL OR unlisted) AND (x_id IS NULL OR o_id IS NULL)
        FROM games WHERE id = NEW.game_id) THEN
        RAISE EXCEPTION 'this game needs a newer release: stop this server' USING ERRCODE = 'restrict_violation';
    END IF;
    RETURN NEW;
END
$$;
CREATE FUNCTION public.renew_table_changes() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF EXISTS (TABLE folded) THEN
        DELETE FROM table_changes;
        INSERT INTO table_changes DEFAULT VALUES;
    END IF;
    RETURN NULL;
END
$$;
CREATE FUNCTION public.skip_former_name() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(7631988, 16);
    IF EXISTS (SELECT FROM former_names WHERE key_hash = sha256(convert_to(NEW.name_key, 'UTF8'))) THEN
        RETURN NULL;
    END IF;
    RETURN NEW;
END
$$;
CREATE FUNCTION public.tell_tournaments() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO tournament_steps (tournament_id)
    SELECT tournament_id FROM tournament_players WHERE player_id = NEW.id
    UNION SELECT id FROM tournaments WHERE created_by = NEW.id
    UNION SELECT tournament_id FROM tournament_log WHERE actor_id = NEW.id AND kind = 'ruling';
    RETURN NULL;
END
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.acme_cache (
    directory text NOT NULL,
    name text NOT NULL,
    data bytea,
    claim text,
    claimed_until timestamp with time zone
);
CREATE TABLE public.acts (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT public.clock() NOT NULL,
    actor_id integer,
    club_id integer,
    player_id integer,
    for_admins boolean NOT NULL,
    action text NOT NULL,
    game_id text,
    tournament_id text,
    detail text
);
ALTER TABLE public.acts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.acts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.blocks (
    player_id integer NOT NULL,
    blocked_id integer NOT NULL
);
CREATE TABLE public.channels (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    rest_until timestamp with time zone DEFAULT public.clock() NOT NULL,
    last_success timestamp with time zone,
    last_failure timestamp with time zone,
    mailed_at timestamp with time zone,
    reset_expires timestamp with time zone,
    player_id integer NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    confirmed boolean NOT NULL,
    dead boolean DEFAULT false NOT NULL,
    public_id text NOT NULL COLLATE pg_catalog."C",
    medium text NOT NULL,
    target text NOT NULL,
    secret text NOT NULL,
    p256dh text,
    auth text,
    token_hash bytea,
    kinds text[],
    once_hash bytea NOT NULL,
    request_hash bytea NOT NULL,
    failure text,
    reset_hash bytea
)
WITH (fillfactor='70');
ALTER TABLE public.channels ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.channels_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.club_members (
    joined_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    club_id integer NOT NULL,
    player_id integer NOT NULL,
    organiser boolean NOT NULL,
    real_name text
);
CREATE TABLE public.club_removals (
    club_id integer NOT NULL,
    player_id integer NOT NULL
);
CREATE TABLE public.clubs (
    id integer NOT NULL,
    created_by integer NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    deleted_at timestamp with time zone,
    invites boolean NOT NULL,
    public_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    join_code text COLLATE pg_catalog."C",
    once_hash bytea,
    request_hash bytea NOT NULL
);
ALTER TABLE public.clubs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.clubs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.daily_backups (
    instance text NOT NULL,
    taken_at timestamp with time zone,
    file text DEFAULT ''::text NOT NULL,
    bytes bigint DEFAULT 0 NOT NULL,
    failed_at timestamp with time zone,
    failure text DEFAULT ''::text NOT NULL,
    claimed_at timestamp with time zone,
    claimed_until timestamp with time zone
);
CREATE TABLE public.explorer (
    variant text NOT NULL COLLATE pg_catalog."C",
    "position" bytea NOT NULL,
    cell smallint NOT NULL,
    first_wins bigint NOT NULL,
    draws bigint NOT NULL,
    second_wins bigint NOT NULL
)
WITH (fillfactor='80');
CREATE TABLE public.explorer_queue (
    id bigint NOT NULL,
    game_id bigint NOT NULL,
    result public.result NOT NULL,
    weight smallint NOT NULL
);
ALTER TABLE public.explorer_queue ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.explorer_queue_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.former_names (
    player_id integer NOT NULL,
    key_hash bytea NOT NULL
);
CREATE TABLE public.games (
    id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    request_hash bigint,
    once_key uuid,
    created_by integer NOT NULL,
    x_id integer,
    o_id integer,
    time_limit integer,
    opening_plies smallint NOT NULL,
    rated boolean NOT NULL,
    imported boolean NOT NULL,
    first_mark text NOT NULL,
    free_seat text,
    public_id text NOT NULL COLLATE pg_catalog."C",
    variant text NOT NULL COLLATE pg_catalog."C",
    level text,
    x_label text,
    o_label text,
    deleted_at timestamp with time zone,
    clock_initial integer,
    clock_increment integer,
    clock_max integer,
    invited_id integer,
    unlisted boolean,
    seek boolean,
    tournament_id integer,
    opening_rule text
);
ALTER TABLE public.games ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.games_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.heartbeats (
    server text NOT NULL COLLATE pg_catalog."C",
    uptime bigint NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.holidays (
    starts_at timestamp with time zone NOT NULL,
    ends_at timestamp with time zone NOT NULL,
    player_id integer NOT NULL,
    changes integer NOT NULL
);
CREATE TABLE public.identities (
    player_id integer NOT NULL,
    issuer text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.instance (
    id text NOT NULL,
    endings_resumed_at timestamp with time zone,
    paused_from timestamp with time zone,
    pause_set_at timestamp with time zone,
    paused_until timestamp with time zone,
    push_public_key text,
    push_private_key text
);
CREATE TABLE public.moves (
    game_id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    seq integer NOT NULL,
    kind public.move_kind NOT NULL,
    "row" smallint,
    col smallint,
    mark text,
    until timestamp with time zone,
    writer smallint
);
CREATE TABLE public.notices (
    id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    game_id bigint,
    player_id integer NOT NULL,
    kind text NOT NULL,
    once text NOT NULL COLLATE pg_catalog."C",
    tournament_id text COLLATE pg_catalog."C",
    wording text
);
ALTER TABLE public.notices ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.notices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.open_games (
    game_id bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    check_at timestamp with time zone,
    x_id integer,
    o_id integer,
    rated boolean NOT NULL,
    waiting boolean NOT NULL,
    variant text NOT NULL COLLATE pg_catalog."C",
    invited_id integer,
    unlisted boolean
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE public.outbox (
    id bigint NOT NULL,
    channel_id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    due_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    first_failure timestamp with time zone,
    game_id bigint,
    seq integer,
    failures integer DEFAULT 0 NOT NULL,
    kind text NOT NULL,
    tournament_id text,
    wording text
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE public.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.pending_links (
    expires_at timestamp with time zone NOT NULL,
    player_id integer NOT NULL,
    secret_hash bytea NOT NULL,
    token_hash bytea NOT NULL
);
CREATE TABLE public.pending_sign_ups (
    expires_at timestamp with time zone NOT NULL,
    secret_hash bytea NOT NULL,
    issuer text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL
);
CREATE TABLE public.player_results (
    game_id bigint NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    rating double precision,
    deviation double precision,
    volatility double precision,
    player_id integer NOT NULL,
    opponent_id integer,
    wins integer,
    draws integer,
    losses integer,
    streak integer,
    best_streak integer,
    result public.result,
    rated boolean NOT NULL,
    variant text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.players (
    id integer NOT NULL,
    public_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    name_key text COLLATE pg_catalog."C",
    password_hash text,
    reset_hash bytea,
    reset_expires timestamp with time zone,
    banned boolean DEFAULT false NOT NULL,
    deleted boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL,
    challenges text,
    time_zone text,
    holiday_from timestamp with time zone,
    holiday_set_at timestamp with time zone,
    holiday_until timestamp with time zone,
    notices_read_at timestamp with time zone,
    admin boolean,
    managed_by integer
);
ALTER TABLE public.players ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.players_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.position_backlog (
    last_game bigint NOT NULL
);
CREATE TABLE public.position_queue (
    id bigint NOT NULL,
    game_id bigint NOT NULL,
    finished_at timestamp with time zone NOT NULL
);
ALTER TABLE public.position_queue ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.position_queue_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.positions (
    start bytea NOT NULL,
    entries bytea NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.quotas (
    ends_at timestamp with time zone NOT NULL,
    used integer NOT NULL,
    key_hash bytea NOT NULL
);
CREATE VIEW public.report_acts AS
 SELECT a.at,
    actor.public_id AS actor_id,
    actor.name AS actor,
    a.action,
    c.public_id AS club_id,
    p.public_id AS player_id,
    p.name AS player,
    a.game_id,
    a.tournament_id,
    a.detail
   FROM (((public.acts a
     LEFT JOIN public.players actor ON ((actor.id = a.actor_id)))
     LEFT JOIN public.clubs c ON ((c.id = a.club_id)))
     LEFT JOIN public.players p ON ((p.id = a.player_id)));
CREATE VIEW public.report_club_members AS
 SELECT c.public_id AS club_id,
    p.public_id AS player_id,
    p.name,
        CASE
            WHEN m.organiser THEN 'organiser'::text
            ELSE 'member'::text
        END AS role,
    (p.managed_by IS NOT NULL) AS managed,
    m.joined_at
   FROM ((public.club_members m
     JOIN public.clubs c ON ((c.id = m.club_id)))
     JOIN public.players p ON ((p.id = m.player_id)))
  WHERE (NOT p.deleted);
CREATE VIEW public.report_clubs AS
 SELECT clubs.public_id AS id,
    clubs.name,
    clubs.created_at,
    clubs.deleted_at
   FROM public.clubs;
CREATE TABLE public.results (
    game_id bigint NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    x_id integer,
    o_id integer,
    imported_by integer,
    ending public.ending,
    rated boolean NOT NULL,
    aborted boolean NOT NULL,
    winner text,
    variant text NOT NULL COLLATE pg_catalog."C",
    opening_rule text
);
CREATE TABLE public.tournaments (
    id integer NOT NULL,
    created_by integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    request_hash bigint NOT NULL,
    once_key uuid,
    club_id integer,
    public_id text NOT NULL COLLATE pg_catalog."C",
    version bigint DEFAULT 1 NOT NULL,
    due_at timestamp with time zone,
    paused_from timestamp with time zone,
    pause_set_at timestamp with time zone,
    paused_until timestamp with time zone,
    status text NOT NULL,
    settings jsonb NOT NULL,
    progress jsonb NOT NULL
)
WITH (fillfactor='70', autovacuum_vacuum_scale_factor='0.02');
CREATE VIEW public.report_games AS
 SELECT g.public_id AS id,
    g.variant,
    g.first_mark AS player1,
    COALESCE(x.name,
        CASE
            WHEN seats.swapped THEN g.o_label
            ELSE g.x_label
        END) AS x_name,
    COALESCE(o.name,
        CASE
            WHEN seats.swapped THEN g.x_label
            ELSE g.o_label
        END) AS o_name,
    x.public_id AS x_id,
    o.public_id AS o_id,
        CASE
            WHEN r.aborted THEN 'aborted'::text
            WHEN (NOT r.aborted) THEN 'finished'::text
            WHEN ((g.x_id IS NULL) OR (g.o_id IS NULL)) THEN 'waiting'::text
            ELSE 'active'::text
        END AS status,
    (r.ending)::text AS ending,
    r.winner,
    g.rated,
    g.level,
    importer.name AS imported_by,
    ( SELECT count(*) AS count
           FROM public.moves
          WHERE ((moves.game_id = g.id) AND (moves.kind = 'place'::public.move_kind))) AS ply,
    g.time_limit AS move_time_limit_seconds,
    g.created_at,
    r.finished_at,
    g.clock_initial AS clock_initial_seconds,
        CASE
            WHEN (g.clock_initial IS NOT NULL) THEN COALESCE(g.clock_increment, 0)
            ELSE NULL::integer
        END AS clock_increment_seconds,
    g.clock_max AS clock_max_seconds,
    ( SELECT tournaments.public_id
           FROM public.tournaments
          WHERE (tournaments.id = g.tournament_id)) AS tournament_id,
    g.opening_rule
   FROM (((((public.games g
     CROSS JOIN LATERAL ( SELECT ((g.opening_rule IS NOT NULL) AND ( SELECT ((count(*) % (2)::bigint) = 1)
                   FROM public.moves
                  WHERE ((moves.game_id = g.id) AND ((moves.kind)::text = 'swap'::text)))) AS "?column?") seats(swapped))
     LEFT JOIN public.results r ON ((r.game_id = g.id)))
     LEFT JOIN public.players x ON ((x.id =
        CASE
            WHEN seats.swapped THEN g.o_id
            ELSE g.x_id
        END)))
     LEFT JOIN public.players o ON ((o.id =
        CASE
            WHEN seats.swapped THEN g.x_id
            ELSE g.o_id
        END)))
     LEFT JOIN public.players importer ON ((importer.id = r.imported_by)))
  WHERE (g.deleted_at IS NULL);
CREATE VIEW public.report_moves AS
 SELECT g.public_id AS game_id,
    m.seq,
    m.kind,
    m.player,
    m.ply,
    m."row",
    m.col,
    m.at,
    m.until
   FROM public.games g,
    LATERAL ( SELECT moves.seq,
            (moves.kind)::text AS kind,
            NULLIF(moves.mark, 'T'::text) AS player,
                CASE
                    WHEN (moves.kind = 'place'::public.move_kind) THEN count(*) FILTER (WHERE (moves.kind = 'place'::public.move_kind)) OVER (ORDER BY moves.seq)
                    ELSE NULL::bigint
                END AS ply,
            moves."row",
            moves.col,
            moves.at,
            moves.until
           FROM public.moves
          WHERE (moves.game_id = g.id)) m
  WHERE (g.deleted_at IS NULL);
CREATE VIEW public.report_players AS
 SELECT players.public_id AS id,
    players.name,
    players.banned,
    players.deleted,
    players.created_at
   FROM public.players;
CREATE VIEW public.report_results AS
 SELECT g.public_id AS game_id,
    r.variant,
    r.finished_at,
    p.public_id AS player_id,
    p.name,
    o.public_id AS opponent_id,
    o.name AS opponent,
    (r.result)::text AS result,
        CASE r.result
            WHEN 'win'::public.result THEN (1)::numeric
            WHEN 'draw'::public.result THEN 0.5
            ELSE (0)::numeric
        END AS points,
    r.rated,
    r.rating,
    r.deviation
   FROM (((public.player_results r
     JOIN public.games g ON ((g.id = r.game_id)))
     JOIN public.players p ON ((p.id = r.player_id)))
     JOIN public.players o ON ((o.id = r.opponent_id)))
  WHERE (r.result IS NOT NULL);
CREATE TABLE public.standings (
    last_game timestamp with time zone NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    player_id integer NOT NULL,
    score integer NOT NULL,
    wins integer NOT NULL,
    draws integer NOT NULL,
    losses integer NOT NULL,
    streak integer NOT NULL,
    best_streak integer NOT NULL,
    variant text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE VIEW public.report_standings AS
 SELECT s.variant,
    p.public_id AS player_id,
    p.name,
    s.score,
    s.rating,
    s.deviation,
    ((s.wins + s.draws) + s.losses) AS games,
    s.wins,
    s.draws,
    s.losses,
    s.streak,
    s.best_streak,
    s.last_game
   FROM (public.standings s
     JOIN public.players p ON ((p.id = s.player_id)))
  WHERE ((NOT p.banned) AND (NOT p.deleted));
CREATE TABLE public.tournament_players (
    points double precision,
    tournament_id integer NOT NULL,
    player_id integer NOT NULL,
    rank integer,
    listed boolean NOT NULL,
    won boolean NOT NULL
);
CREATE VIEW public.report_tournament_players AS
 SELECT t.public_id AS tournament_id,
    p.public_id AS player_id,
    p.name,
    e.rank,
    e.points,
    e.won
   FROM ((public.tournament_players e
     JOIN public.tournaments t ON ((t.id = e.tournament_id)))
     JOIN public.players p ON ((p.id = e.player_id)))
  WHERE e.listed;
CREATE VIEW public.report_tournaments AS
 SELECT t.public_id AS id,
    (t.settings ->> 'name'::text) AS name,
    (t.settings ->> 'format'::text) AS format,
    c.public_id AS club_id,
    t.status,
    ((t.progress ->> 'round'::text))::integer AS round,
    ((t.progress ->> 'players'::text))::integer AS players,
    p.name AS created_by,
    t.created_at,
    ((t.progress ->> 'started_at'::text))::timestamp with time zone AS started_at,
    ((t.progress ->> 'finished_at'::text))::timestamp with time zone AS finished_at
   FROM ((public.tournaments t
     JOIN public.players p ON ((p.id = t.created_by)))
     LEFT JOIN public.clubs c ON ((c.id = t.club_id)));
CREATE TABLE public.reviews (
    game_id bigint NOT NULL,
    bytes_so_far bigint NOT NULL,
    claim bigint,
    claimed_until timestamp with time zone,
    percent smallint DEFAULT 0 NOT NULL,
    edition smallint NOT NULL,
    part double precision DEFAULT 0 NOT NULL,
    moves bytea
);
CREATE TABLE public.seek_keys (
    once_key uuid NOT NULL,
    request_hash bigint NOT NULL,
    game_id bigint NOT NULL
);
CREATE TABLE public.stale_ratings (
    variant text NOT NULL COLLATE pg_catalog."C",
    since timestamp with time zone NOT NULL,
    players integer[] NOT NULL
);
CREATE TABLE public.standbys_seen (
    instance text NOT NULL,
    standbys integer NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
CREATE TABLE public.table_changes (
    number bigint DEFAULT (((('x'::text || "right"((gen_random_uuid())::text, 12)) || "left"((gen_random_uuid())::text, 4)))::bit(64))::bigint NOT NULL
);
CREATE TABLE public.tokens (
    hash bytea NOT NULL,
    player_id integer NOT NULL,
    created_at timestamp with time zone DEFAULT public.clock() NOT NULL
);
CREATE TABLE public.tournament_log (
    at timestamp with time zone NOT NULL,
    tournament_id integer NOT NULL,
    seq integer NOT NULL,
    actor_id integer,
    player_id integer,
    kind text NOT NULL,
    detail jsonb NOT NULL
);
CREATE UNLOGGED TABLE public.tournament_presence (
    until timestamp with time zone NOT NULL,
    tournament_id integer NOT NULL,
    player_id integer NOT NULL
)
WITH (fillfactor='50');
CREATE TABLE public.tournament_steps (
    id bigint NOT NULL,
    game_id bigint,
    tournament_id integer NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
ALTER TABLE public.tournament_steps ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tournament_steps_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE public.tournaments ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tournaments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
COPY public.acme_cache (directory, name, data, claim, claimed_until) FROM stdin;
\.
COPY public.acts (id, at, actor_id, club_id, player_id, for_admins, action, game_id, tournament_id, detail) FROM stdin;
\.
COPY public.blocks (player_id, blocked_id) FROM stdin;
\.
COPY public.channels (id, created_at, rest_until, last_success, last_failure, mailed_at, reset_expires, player_id, failures, confirmed, dead, public_id, medium, target, secret, p256dh, auth, token_hash, kinds, once_hash, request_hash, failure, reset_hash) FROM stdin;
\.
COPY public.club_members (joined_at, club_id, player_id, organiser, real_name) FROM stdin;
\.
COPY public.club_removals (club_id, player_id) FROM stdin;
\.
COPY public.clubs (id, created_by, created_at, deleted_at, invites, public_id, name, join_code, once_hash, request_hash) FROM stdin;
\.
COPY public.daily_backups (instance, taken_at, file, bytes, failed_at, failure, claimed_at, claimed_until) FROM stdin;
\.
COPY public.explorer (variant, "position", cell, first_wins, draws, second_wins) FROM stdin;
3x3x3	\\x000000020001	3	0	1	0
3x3x3	\\x0000000200010003	5	0	1	0
3x3x3	\\x00000001000600080002000300040007	5	0	1	0
4x5x3-exact	\\x0000	5	1	0	0
3x3x3	\\x000000010006000300040007	8	0	1	0
3x3x3	\\x000000010005000600080002000300040007	-1	0	1	0
4x5x3-exact	\\x	0	1	0	0
4x5x3-exact	\\x0000000100050006	2	1	0	0
3x3x3	\\x00000001	2	0	1	0
3x3x3	\\x00000001000600030007	4	0	1	0
3x3x3	\\x0000000100060008000300040007	2	0	1	0
4x5x3-exact	\\x00000005	1	1	0	0
4x5x3-exact	\\x000000010005	6	1	0	0
4x5x3-exact	\\x00000001000200050006	-1	1	0	0
3x3x3	\\x00040000	-1	0	1	1
3x3x3	\\x	4	0	1	1
3x3x3	\\x0004	0	0	1	1
15x15x5-renju	\\x	112	0	0	1
15x15x5-renju	\\x0070	97	0	0	1
15x15x5-renju	\\x00700061	96	0	0	1
15x15x5-renju	\\x006000700061	128	0	0	1
15x15x5-renju	\\x0060007000610080	80	0	0	1
15x15x5-renju	\\x00500060007000610080	144	0	0	1
15x15x5-renju	\\x005000600070006100800090	-1	0	0	1
3x3x3	\\x00000001	3	4	0	0
3x3x3	\\x000000010003	4	4	0	0
3x3x3	\\x0000000100030004	2	4	0	0
3x3x3	\\x00000001000200030004	-1	4	0	0
3x3x3	\\x0000	1	6	1	2
3x3x3	\\x00000001	-1	2	0	2
3x3x3	\\x	0	6	1	2
\.
COPY public.explorer_queue (id, game_id, result, weight) FROM stdin;
\.
COPY public.former_names (player_id, key_hash) FROM stdin;
\.
COPY public.games (id, created_at, request_hash, once_key, created_by, x_id, o_id, time_limit, opening_plies, rated, imported, first_mark, free_seat, public_id, variant, level, x_label, o_label, deleted_at, clock_initial, clock_increment, clock_max, invited_id, unlisted, seek, tournament_id, opening_rule) FROM stdin;
1	2024-03-01 12:00:00.988365+00	\N	\N	2	2	3	\N	0	t	f	X	\N	mcqaauqsnqyq6q7g	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
2	2024-03-01 12:00:01.06224+00	\N	\N	3	3	2	\N	0	t	f	X	\N	3elvg4rmzo7elu7z	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
3	2024-03-01 12:00:01.083231+00	\N	\N	3	3	2	\N	0	t	f	X	\N	xxbi3ou6kgrfmapc	4x5x3-exact	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
4	2024-03-01 12:00:01.094083+00	\N	\N	4	4	2	\N	0	t	f	X	\N	4nkusgend5u6o2bb	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	2024-03-01 12:00:01.100168+00	\N	\N	2	2	5	\N	0	t	f	X	\N	7etgg6beg2ecqhmh	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
6	2024-03-01 12:00:01.106367+00	\N	\N	2	2	3	\N	0	t	f	X	\N	gc2yjjma4j3rxfiz	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
7	2024-03-01 12:00:01.116108+00	\N	\N	2	2	3	\N	1	f	f	X	\N	ga26p4jv5ub3h2ud	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
8	2024-03-01 12:00:01.124171+00	\N	\N	2	2	3	\N	0	t	f	X	\N	qa2arct7iuxg7c4n	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
9	2024-03-01 12:00:01.133316+00	\N	\N	2	2	3	\N	0	t	f	X	\N	62bfifbnhkmduj3b	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
10	2024-03-01 12:00:01.139328+00	\N	\N	2	2	3	3600	0	t	f	X	\N	c2zqq6pb42ire2fa	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
11	2024-03-20 12:00:00.224888+00	\N	\N	2	2	3	\N	0	t	f	X	O	r26iparyu2sszdww	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
12	2024-03-20 12:00:00.275305+00	\N	5016ff32-0c64-00c0-2c13-0aed6747d459	3	2	3	\N	0	t	f	O	\N	m6cv2lq3wm4m5e7t	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
13	2024-03-20 12:00:00.280737+00	\N	\N	3	3	\N	\N	0	t	f	X	O	cbmvsqfeh2donptc	5x5x5	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
14	2024-03-20 12:00:00.286373+00	\N	\N	2	2	1	\N	0	f	f	X	\N	c6kfvcxzybmnnyjs	3x3x3	easy	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
15	2020-05-01 00:00:00+00	1	f2d935f7-0a52-e5a1-9955-01c978120fbb	2	\N	\N	\N	0	f	t	X	\N	7atzoctg7fi2hhfy	3x3x3	\N	Ada	Max	\N	\N	\N	\N	\N	\N	\N	\N	\N
16	2024-03-20 12:00:00.298279+00	1	e38aa0b8-6ffe-c711-0c54-488a9205203c	2	\N	\N	\N	0	f	t	X	\N	j6bv4hgu76zyairn	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
17	2024-03-20 12:00:00.322776+00	\N	\N	2	2	3	\N	0	t	f	X	\N	kupe7blyysb44hjv	3x3x3	\N	\N	\N	\N	259200	86400	259200	\N	\N	\N	\N	\N
18	2024-03-20 12:00:00.360366+00	\N	\N	2	2	\N	\N	0	t	f	X	O	5eqrtqilhmbf6q4l	3x3x3	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	\N
19	2024-03-20 12:00:00.374973+00	\N	\N	2	2	3	\N	0	t	f	X	O	dddxa4puesmxvbnj	15x15x5-renju	\N	\N	\N	\N	\N	\N	\N	3	\N	\N	\N	swap2
20	2024-03-20 12:00:00.401906+00	-5112530086453469661	308ea210-a6f0-ebc0-44e2-f19d20990acf	2	2	3	\N	0	t	f	X	\N	w3vsxalhftgvzd2r	3x3x3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
\.
COPY public.goose_db_version (id, version_id, is_applied, tstamp) FROM stdin;
1	0	t	2026-12-29 06:25:02.653559
2	1	t	2026-12-29 06:25:02.671351
3	2	t	2026-12-29 06:25:02.714907
4	3	t	2026-12-29 06:25:02.732909
5	4	t	2026-12-29 06:25:02.74941
6	5	t	2026-12-29 06:25:02.768133
7	6	t	2026-12-29 06:25:02.810313
8	7	t	2026-12-29 06:25:02.870742
9	8	t	2026-12-29 06:25:02.901574
10	9	t	2026-12-29 06:25:02.913545
11	10	t	2026-12-29 06:25:02.915562
12	11	t	2026-12-29 06:25:02.920306
13	12	t	2026-12-29 06:25:02.925819
14	13	t	2026-12-29 06:25:02.930226
15	14	t	2026-12-29 06:25:02.933272
16	15	t	2026-12-29 06:25:02.93887
\.
COPY public.heartbeats (server, uptime, written_at) FROM stdin;
\.
COPY public.holidays (starts_at, ends_at, player_id, changes) FROM stdin;
2024-03-20 12:00:00.334854+00	2024-03-26 00:00:00+00	2	0
\.
COPY public.identities (player_id, issuer, subject) FROM stdin;
\.
COPY public.instance (id, endings_resumed_at, paused_from, pause_set_at, paused_until, push_public_key, push_private_key) FROM stdin;
bb5bbd10	2024-03-20 12:00:00.592999+00	\N	\N	\N	\N	\N
\.
COPY public.moves (game_id, at, finished_at, seq, kind, "row", col, mark, until, writer) FROM stdin;
1	2024-03-01 12:00:01.008764+00	\N	1	place	0	0	X	\N	8
1	2024-03-01 12:00:01.016844+00	\N	2	place	1	0	O	\N	8
1	2024-03-01 12:00:01.018108+00	\N	3	place	0	1	X	\N	8
1	2024-03-01 12:00:01.019717+00	\N	4	place	1	1	O	\N	8
1	2024-03-01 12:00:01.025985+00	2024-03-01 12:00:01.025985+00	5	place	0	2	X	\N	8
2	2024-03-01 12:00:01.066148+00	\N	1	place	0	0	X	\N	8
2	2024-03-01 12:00:01.066924+00	\N	2	place	0	1	O	\N	8
2	2024-03-01 12:00:01.067722+00	\N	3	place	0	2	X	\N	8
2	2024-03-01 12:00:01.073493+00	\N	4	place	1	0	O	\N	8
2	2024-03-01 12:00:01.075921+00	\N	5	place	1	2	X	\N	8
2	2024-03-01 12:00:01.077103+00	\N	6	place	1	1	O	\N	8
2	2024-03-01 12:00:01.077737+00	\N	7	place	2	0	X	\N	8
2	2024-03-01 12:00:01.078305+00	\N	8	place	2	2	O	\N	8
2	2024-03-01 12:00:01.079306+00	2024-03-01 12:00:01.079306+00	9	place	2	1	X	\N	8
3	2024-03-01 12:00:01.085955+00	\N	1	place	0	0	X	\N	8
3	2024-03-01 12:00:01.086702+00	\N	2	place	1	0	O	\N	8
3	2024-03-01 12:00:01.087282+00	\N	3	place	0	1	X	\N	8
3	2024-03-01 12:00:01.089093+00	\N	4	place	1	1	O	\N	8
3	2024-03-01 12:00:01.089835+00	2024-03-01 12:00:01.089835+00	5	place	0	2	X	\N	8
4	2024-03-01 12:00:01.095444+00	\N	1	place	0	0	X	\N	8
4	2024-03-01 12:00:01.096128+00	\N	2	place	1	0	O	\N	8
4	2024-03-01 12:00:01.096714+00	\N	3	place	0	1	X	\N	8
4	2024-03-01 12:00:01.097472+00	\N	4	place	1	1	O	\N	8
4	2024-03-01 12:00:01.098444+00	2024-03-01 12:00:01.098444+00	5	place	0	2	X	\N	8
5	2024-03-01 12:00:01.101305+00	\N	1	place	0	0	X	\N	8
5	2024-03-01 12:00:01.103065+00	\N	2	place	1	0	O	\N	8
5	2024-03-01 12:00:01.103771+00	\N	3	place	0	1	X	\N	8
5	2024-03-01 12:00:01.10431+00	\N	4	place	1	1	O	\N	8
5	2024-03-01 12:00:01.104832+00	2024-03-01 12:00:01.104832+00	5	place	0	2	X	\N	8
6	2024-03-01 12:00:01.107141+00	\N	1	place	0	0	X	\N	8
6	2024-03-01 12:00:01.107952+00	\N	2	place	1	0	O	\N	8
6	2024-03-01 12:00:01.108744+00	2024-03-01 12:00:01.108744+00	3	resign	\N	\N	X	\N	8
7	2024-03-01 12:00:01.116108+00	\N	1	place	1	1	X	\N	8
7	2024-03-01 12:00:01.12121+00	2024-03-01 12:00:01.12121+00	2	resign	\N	\N	O	\N	8
8	2024-03-01 12:00:01.125251+00	\N	1	place	0	0	X	\N	8
8	2024-03-01 12:00:01.125856+00	\N	2	place	1	0	O	\N	8
8	2024-03-01 12:00:01.126859+00	\N	3	place	0	1	X	\N	8
8	2024-03-01 12:00:01.12815+00	\N	4	place	1	1	O	\N	8
8	2024-03-01 12:00:01.129+00	2024-03-01 12:00:01.129+00	5	place	0	2	X	\N	8
9	2024-03-01 12:00:01.134693+00	\N	1	place	0	0	X	\N	8
9	2024-03-01 12:00:01.136063+00	\N	2	place	1	0	O	\N	8
10	2024-03-01 12:00:01.148717+00	\N	1	place	0	0	X	\N	8
10	2024-03-01 12:00:01.150045+00	\N	2	place	1	0	O	\N	8
10	2024-03-01 13:00:01.150045+00	2024-03-01 13:00:01.150045+00	3	timeout	\N	\N	X	\N	8
11	2024-03-20 12:00:00.23364+00	\N	1	join	\N	\N	O	\N	8
11	2024-03-20 12:00:00.243105+00	\N	2	place	1	1	X	\N	8
11	2024-03-20 12:00:00.244428+00	\N	3	place	0	0	O	\N	8
11	2024-03-20 12:00:00.245475+00	\N	4	draw_offer	\N	\N	X	\N	8
11	2024-03-20 12:00:00.252075+00	\N	5	draw_decline	\N	\N	O	\N	8
11	2024-03-20 12:00:00.260061+00	\N	6	draw_offer	\N	\N	O	\N	8
11	2024-03-20 12:00:00.263496+00	2024-03-20 12:00:00.263496+00	7	draw_accept	\N	\N	X	\N	8
14	2024-03-20 12:00:00.291061+00	\N	1	place	1	1	X	\N	8
14	2024-03-20 12:00:00.291061+00	\N	2	place	0	2	O	\N	8
15	2020-05-01 00:00:00+00	\N	1	place	0	0	X	\N	8
15	2020-05-01 00:00:00+00	\N	2	place	1	0	O	\N	8
15	2020-05-01 00:00:00+00	\N	3	place	0	1	X	\N	8
15	2020-05-01 00:00:00+00	\N	4	place	1	1	O	\N	8
15	2020-05-01 00:00:00+00	2020-05-01 00:00:00+00	5	place	0	2	X	\N	8
16	2024-03-20 12:00:00.298279+00	\N	1	place	1	1	X	\N	8
16	2024-03-20 12:00:00.298279+00	\N	2	place	0	0	O	\N	8
16	2024-03-20 12:00:00.298279+00	2024-03-20 12:00:00.298279+00	3	forfeit	\N	\N	X	\N	8
17	2024-03-20 12:00:00.326596+00	\N	1	place	0	0	X	\N	8
17	2024-03-20 12:00:00.327743+00	\N	2	place	1	0	O	\N	8
17	2024-03-20 12:00:00.334854+00	\N	3	pause	\N	\N	X	2024-03-26 00:00:00+00	8
17	2024-03-20 12:00:00.357564+00	2024-03-20 12:00:00.357564+00	4	resign	\N	\N	O	\N	8
18	2024-03-20 12:00:00.362422+00	2024-03-20 12:00:00.362422+00	1	resign	\N	\N	O	\N	8
19	2024-03-20 12:00:00.375866+00	\N	1	join	\N	\N	O	\N	8
19	2024-03-20 12:00:00.380653+00	\N	2	place	7	7	X	\N	8
19	2024-03-20 12:00:00.380653+00	\N	3	place	7	8	O	\N	8
19	2024-03-20 12:00:00.380653+00	\N	4	place	8	8	X	\N	8
19	2024-03-20 12:00:00.384927+00	\N	5	place	6	6	O	\N	8
19	2024-03-20 12:00:00.384927+00	\N	6	place	9	9	X	\N	8
19	2024-03-20 12:00:00.384927+00	\N	7	swap	\N	\N	O	\N	8
19	2024-03-20 12:00:00.389471+00	\N	8	place	5	5	O	\N	8
19	2024-03-20 12:00:00.391006+00	2024-03-20 12:00:00.391006+00	9	resign	\N	\N	X	\N	8
20	2024-03-20 12:00:00.404696+00	\N	1	place	0	0	X	\N	8
20	2024-03-20 12:00:00.405928+00	\N	2	place	1	0	O	\N	8
20	2024-03-20 12:00:00.40816+00	\N	3	place	0	1	X	\N	8
8	2024-03-20 12:00:00.574228+00	\N	6	void	\N	\N	\N	\N	8
9	2024-03-20 12:00:00.645501+00	2024-03-20 12:00:00.645501+00	3	decision	\N	\N	X	\N	8
\.
COPY public.notices (id, created_at, game_id, player_id, kind, once, tournament_id, wording) FROM stdin;
1	2024-03-20 12:00:00.248114+00	11	3	draw_offer	draw_offer r26iparyu2sszdww 4	\N	\N
2	2024-03-20 12:00:00.260444+00	11	2	draw_offer	draw_offer r26iparyu2sszdww 6	\N	\N
3	2024-03-20 12:00:00.360897+00	18	3	challenge	challenge 5eqrtqilhmbf6q4l 0	\N	\N
4	2024-03-20 12:00:00.375203+00	19	3	challenge	challenge dddxa4puesmxvbnj 0	\N	\N
\.
COPY public.open_games (game_id, created_at, check_at, x_id, o_id, rated, waiting, variant, invited_id, unlisted) FROM stdin;
12	2024-03-20 12:00:00.275305+00	\N	2	3	t	f	3x3x3	\N	\N
13	2024-03-20 12:00:00.280737+00	\N	3	\N	t	t	5x5x5	\N	\N
14	2024-03-20 12:00:00.286373+00	\N	2	1	f	f	3x3x3	\N	\N
20	2024-03-20 12:00:00.401906+00	\N	2	3	t	f	3x3x3	\N	\N
\.
COPY public.outbox (id, channel_id, created_at, due_at, first_failure, game_id, seq, failures, kind, tournament_id, wording) FROM stdin;
\.
COPY public.pending_links (expires_at, player_id, secret_hash, token_hash) FROM stdin;
\.
COPY public.pending_sign_ups (expires_at, secret_hash, issuer, subject, name) FROM stdin;
\.
COPY public.player_results (game_id, finished_at, rating, deviation, volatility, player_id, opponent_id, wins, draws, losses, streak, best_streak, result, rated, variant) FROM stdin;
1	2024-03-01 12:00:01.025985+00	1662.310893906298	290.31896371798047	0.05999967537233814	2	3	1	0	0	1	1	win	t	3x3x3
1	2024-03-01 12:00:01.025985+00	1337.689106093702	290.31896371798047	0.05999967537233814	3	2	0	0	1	0	0	loss	t	3x3x3
2	2024-03-01 12:00:01.079306+00	1423.311335693136	260.4887635640221	0.05999914867562188	3	2	0	1	1	0	0	draw	t	3x3x3
2	2024-03-01 12:00:01.079306+00	1576.688664306864	260.4887635640221	0.05999914867562188	2	3	1	1	0	0	1	draw	t	3x3x3
3	2024-03-01 12:00:01.089835+00	1662.310893906298	290.31896371798047	0.05999967537233814	3	2	1	0	0	1	1	win	t	4x5x3-exact
3	2024-03-01 12:00:01.089835+00	1337.689106093702	290.31896371798047	0.05999967537233814	2	3	0	0	1	0	0	loss	t	4x5x3-exact
4	2024-03-01 12:00:01.098444+00	1700.3594628942678	278.0216407497992	0.05999985992556598	4	2	1	0	0	1	1	win	t	3x3x3
4	2024-03-01 12:00:01.098444+00	1456.3087265401464	233.49053967167367	0.05999924094197038	2	4	1	1	1	0	1	loss	t	3x3x3
5	2024-03-01 12:00:01.104832+00	1551.2394844220657	213.25658150418343	0.05999924094197038	2	5	2	1	1	1	1	win	t	3x3x3
5	2024-03-01 12:00:01.104832+00	1310.7467558374108	272.6761770458969	0.05999966288357105	5	2	0	0	1	0	0	loss	t	3x3x3
6	2024-03-01 12:00:01.108744+00	1444.3148274981534	194.3265970388524	0.05999994837797581	2	3	2	1	2	0	1	loss	t	3x3x3
6	2024-03-01 12:00:01.108744+00	1578.5371350848977	224.17751187124742	0.059999712059329816	3	2	1	1	1	1	1	win	t	3x3x3
7	2024-03-01 12:00:01.12121+00	\N	\N	\N	2	3	\N	\N	\N	\N	\N	\N	f	3x3x3
7	2024-03-01 12:00:01.12121+00	\N	\N	\N	3	2	\N	\N	\N	\N	\N	\N	f	3x3x3
18	2024-03-20 12:00:00.362422+00	\N	\N	\N	2	\N	\N	\N	\N	\N	\N	\N	t	3x3x3
19	2024-03-20 12:00:00.391006+00	1337.689106093702	290.31896371798047	0.05999967537233814	3	2	0	0	1	0	0	loss	t	15x15x5-renju
19	2024-03-20 12:00:00.391006+00	1662.310893906298	290.31896371798047	0.05999967537233814	2	3	1	0	0	1	1	win	t	15x15x5-renju
8	2024-03-01 12:00:01.129+00	\N	\N	\N	2	3	\N	\N	\N	\N	\N	\N	t	3x3x3
8	2024-03-01 12:00:01.129+00	\N	\N	\N	3	2	\N	\N	\N	\N	\N	\N	t	3x3x3
10	2024-03-01 13:00:01.150045+00	1392.3803171449583	178.47387599330312	0.05999900497555436	2	3	2	1	3	0	1	loss	t	3x3x3
10	2024-03-01 13:00:01.150045+00	1644.7531065230178	198.9994291477881	0.05999868758655385	3	2	2	1	1	2	2	win	t	3x3x3
11	2024-03-20 12:00:00.263496+00	1430.123759202614	168.49767970545506	0.059998075426093804	2	3	2	2	3	0	1	draw	t	3x3x3
11	2024-03-20 12:00:00.263496+00	1597.0862379529617	184.58418326229832	0.05999777193981935	3	2	2	2	1	0	2	draw	t	3x3x3
17	2024-03-20 12:00:00.357564+00	1515.9187271280239	157.51357236754856	0.05999991674173744	2	3	3	2	3	1	1	win	t	3x3x3
17	2024-03-20 12:00:00.357564+00	1494.58126828813	169.83910372457083	0.05999957568435732	3	2	2	2	2	0	2	loss	t	3x3x3
9	2024-03-20 12:00:00.645501+00	1567.4287857633028	146.59949991100075	0.0599994086438548	2	3	4	2	3	2	2	win	t	3x3x3
9	2024-03-20 12:00:00.645501+00	1435.4450853878773	155.8973332801657	0.0599990154402872	3	2	2	2	3	0	2	loss	t	3x3x3
\.
COPY public.players (id, public_id, name, name_key, password_hash, reset_hash, reset_expires, banned, deleted, created_at, challenges, time_zone, holiday_from, holiday_set_at, holiday_until, notices_read_at, admin, managed_by) FROM stdin;
1	computer	computer	computer	\N	\N	\N	f	f	2026-12-29 06:25:02.680937+00	\N	\N	\N	\N	\N	2026-12-29 06:25:02.773113+00	\N	\N
3	5ocg7jovnxtorzf6	Hoàng	hoàng	\N	\N	\N	f	f	2024-03-01 12:00:00.901589+00	\N	\N	\N	\N	\N	\N	\N	\N
2	sfxetk5vh3necuv4	ann	ann	$argon2id$v=19$m=19456,t=2,p=1$T46CKP7sR98q4i4wVRW1VQ$r4vTmnB/H5LV062og4JVI7GVpGUidTtRHG/ZUAnUKEI	\N	\N	f	f	2024-03-01 12:00:00.886728+00	\N	\N	2024-03-20 12:00:00.334854+00	2024-03-20 12:00:00.334854+00	2024-03-26 00:00:00+00	\N	\N	\N
4	tr4j4dihkpnq4alz	cy	cy	\N	\N	\N	t	f	2024-03-01 12:00:00.903162+00	\N	\N	\N	\N	\N	\N	\N	\N
5	nm4muj4kzxtmpeul	[deleted]	\N	\N	\N	\N	f	t	2024-03-01 12:00:00.903935+00	\N	\N	\N	\N	\N	\N	\N	\N
\.
COPY public.position_backlog (last_game) FROM stdin;
\.
COPY public.position_queue (id, game_id, finished_at) FROM stdin;
\.
COPY public.positions (start, entries) FROM stdin;
\\x	\\xeecab09bd102bc9dcbc8ca858a0626c2f6b2b3f808a7fd8cefc65f21e8ecb4e42300009697c48c8b03c2a40102ced2c8a37bc1a40101ae8ea6ceaf03c2a40102b493eae5b502d5c48a8da88337180082df828da883371b0092c106020084ab020400e8630200903d0200c0bc020400ead89fe91a0400be91e385ac5f0e008293230fe88bd890db08bd881f14c2e3f5fc0aa7fd8cefc65f2184ddadfa59a8fd8cefc65f22dac384fb16bb9d96fceee237070082df828da883371b0096ec080600e8630200d0f90206b0b1dac07bcfa88f8da883370e0082df828da883371b0092c106020084ab020400e8630200903d0200c0bc020400ead89fe91a0400be91e385ac5f0e008293230fc4d3ffca16a3e1aaefc65f0be687cd8ba302c1a40101c8a6b5d2c606e08e050a009ca6f8eec65f0800be9f040ac6deb8e7f401eea80b06dcb6b58b03bb9d96fceee237070082df828da883371b0096ec080600e8630200d0f90206eef6a3fb24bb88060bceb4fadbd501fcb4fdeec65f1200be9f040aba86f2d2b405eea80b069cc485df2de5d88befc65f1f90a7eea18503e6d88befc65f20c697a48b6fbb9d96fceee237070082df828da883371b0096ec080600e8630200d0f90206cccedb85c505f9e30409fe8eb9a60dc1a40101
\.
COPY public.quotas (ends_at, used, key_hash) FROM stdin;
\.
COPY public.results (game_id, finished_at, x_id, o_id, imported_by, ending, rated, aborted, winner, variant, opening_rule) FROM stdin;
1	2024-03-01 12:00:01.025985+00	2	3	\N	line	t	f	X	3x3x3	\N
2	2024-03-01 12:00:01.079306+00	3	2	\N	board_full	t	f	\N	3x3x3	\N
3	2024-03-01 12:00:01.089835+00	3	2	\N	line	t	f	X	4x5x3-exact	\N
4	2024-03-01 12:00:01.098444+00	4	2	\N	line	t	f	X	3x3x3	\N
5	2024-03-01 12:00:01.104832+00	2	5	\N	line	t	f	X	3x3x3	\N
6	2024-03-01 12:00:01.108744+00	2	3	\N	resignation	t	f	O	3x3x3	\N
7	2024-03-01 12:00:01.12121+00	2	3	\N	\N	f	t	\N	3x3x3	\N
10	2024-03-01 13:00:01.150045+00	2	3	\N	timeout	t	f	O	3x3x3	\N
11	2024-03-20 12:00:00.263496+00	2	3	\N	agreement	t	f	\N	3x3x3	\N
15	2020-05-01 00:00:00+00	\N	\N	2	line	f	f	X	3x3x3	\N
16	2024-03-20 12:00:00.298279+00	\N	\N	2	forfeit	f	f	O	3x3x3	\N
17	2024-03-20 12:00:00.357564+00	2	3	\N	resignation	t	f	X	3x3x3	\N
18	2024-03-20 12:00:00.362422+00	2	\N	\N	\N	t	t	\N	3x3x3	\N
19	2024-03-20 12:00:00.391006+00	3	2	\N	resignation	t	f	O	15x15x5-renju	swap2
8	2024-03-01 12:00:01.129+00	2	3	\N	void	t	t	\N	3x3x3	\N
9	2024-03-20 12:00:00.645501+00	2	3	\N	decision	t	f	X	3x3x3	\N
\.
COPY public.reviews (game_id, bytes_so_far, claim, claimed_until, percent, edition, part, moves) FROM stdin;
\.
COPY public.seek_keys (once_key, request_hash, game_id) FROM stdin;
\.
COPY public.stale_ratings (variant, since, players) FROM stdin;
\.
COPY public.standbys_seen (instance, standbys, seen_at) FROM stdin;
\.
COPY public.standings (last_game, rating, deviation, volatility, player_id, score, wins, draws, losses, streak, best_streak, variant) FROM stdin;
2024-03-01 12:00:01.089835+00	1662.310893906298	290.31896371798047	0.05999967537233814	3	1082	1	0	0	1	1	4x5x3-exact
2024-03-01 12:00:01.089835+00	1337.689106093702	290.31896371798047	0.05999967537233814	2	757	0	0	1	0	0	4x5x3-exact
2024-03-01 12:00:01.098444+00	1700.3594628942678	278.0216407497992	0.05999985992556598	4	1144	1	0	0	1	1	3x3x3
2024-03-01 12:00:01.104832+00	1310.7467558374108	272.6761770458969	0.05999966288357105	5	765	0	0	1	0	0	3x3x3
2024-03-20 12:00:00.391006+00	1337.689106093702	290.31896371798047	0.05999967537233814	3	757	0	0	1	0	0	15x15x5-renju
2024-03-20 12:00:00.391006+00	1662.310893906298	290.31896371798047	0.05999967537233814	2	1082	1	0	0	1	1	15x15x5-renju
2024-03-20 12:00:00.645501+00	1567.4287857633028	146.59949991100075	0.0599994086438548	2	1274	4	2	3	2	2	3x3x3
2024-03-20 12:00:00.645501+00	1435.4450853878773	155.8973332801657	0.0599990154402872	3	1124	2	2	3	0	2	3x3x3
\.
COPY public.table_changes (number) FROM stdin;
-3983239285742881490
\.
COPY public.tokens (hash, player_id, created_at) FROM stdin;
\\x11b2134fd1572da7ff2e99948a900f0fe3ef28432667d2b9c6f9bf73c42e5598	2	2024-03-01 12:00:00.898708+00
\\x066ff66c5257528fdf5a605533ca64db3f61b7ca79b9cb43212a08ba9fa319ce	3	2024-03-01 12:00:00.901702+00
\\xcf13166a5c68badecc39ebe111b240b60b7e4af2c8488427f2142d30128c4f1b	4	2024-03-01 12:00:00.903269+00
\.
COPY public.tournament_log (at, tournament_id, seq, actor_id, player_id, kind, detail) FROM stdin;
\.
COPY public.tournament_players (points, tournament_id, player_id, rank, listed, won) FROM stdin;
\.
COPY public.tournament_presence (until, tournament_id, player_id) FROM stdin;
\.
COPY public.tournament_steps (id, game_id, tournament_id) FROM stdin;
\.
COPY public.tournaments (id, created_by, created_at, request_hash, once_key, club_id, public_id, version, due_at, paused_from, pause_set_at, paused_until, status, settings, progress) FROM stdin;
\.
SELECT pg_catalog.setval('public.acts_id_seq', 1, false);
SELECT pg_catalog.setval('public.channels_id_seq', 1, false);
SELECT pg_catalog.setval('public.clubs_id_seq', 1, false);
SELECT pg_catalog.setval('public.explorer_queue_id_seq', 15, true);
SELECT pg_catalog.setval('public.games_id_seq', 20, true);
SELECT pg_catalog.setval('public.goose_db_version_id_seq', 16, true);
SELECT pg_catalog.setval('public.notices_id_seq', 4, true);
SELECT pg_catalog.setval('public.outbox_id_seq', 1, false);
SELECT pg_catalog.setval('public.players_id_seq', 5, true);
SELECT pg_catalog.setval('public.position_queue_id_seq', 16, true);
SELECT pg_catalog.setval('public.tournament_steps_id_seq', 1, false);
SELECT pg_catalog.setval('public.tournaments_id_seq', 1, false);
ALTER TABLE ONLY public.acme_cache
    ADD CONSTRAINT acme_cache_pkey PRIMARY KEY (directory, name);
ALTER TABLE ONLY public.acts
    ADD CONSTRAINT acts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (player_id, blocked_id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_player_id_medium_target_key UNIQUE (player_id, medium, target);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_public_id_key UNIQUE (public_id);
ALTER TABLE ONLY public.club_members
    ADD CONSTRAINT club_members_pkey PRIMARY KEY (club_id, player_id);
ALTER TABLE ONLY public.club_removals
    ADD CONSTRAINT club_removals_pkey PRIMARY KEY (club_id, player_id);
ALTER TABLE ONLY public.clubs
    ADD CONSTRAINT clubs_join_code_key UNIQUE (join_code);
ALTER TABLE ONLY public.clubs
    ADD CONSTRAINT clubs_once_hash_key UNIQUE (once_hash);
ALTER TABLE ONLY public.clubs
    ADD CONSTRAINT clubs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.clubs
    ADD CONSTRAINT clubs_public_id_key UNIQUE (public_id);
ALTER TABLE ONLY public.daily_backups
    ADD CONSTRAINT daily_backups_pkey PRIMARY KEY (instance);
ALTER TABLE ONLY public.explorer
    ADD CONSTRAINT explorer_pkey PRIMARY KEY (variant, "position", cell);
ALTER TABLE ONLY public.explorer_queue
    ADD CONSTRAINT explorer_queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.former_names
    ADD CONSTRAINT former_names_pkey PRIMARY KEY (key_hash);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_public_id_key UNIQUE (public_id);
ALTER TABLE ONLY public.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.heartbeats
    ADD CONSTRAINT heartbeats_pkey PRIMARY KEY (server);
ALTER TABLE ONLY public.holidays
    ADD CONSTRAINT holidays_pkey PRIMARY KEY (player_id, starts_at);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (issuer, subject);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_player_id_issuer_key UNIQUE (player_id, issuer);
ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_pkey PRIMARY KEY (game_id, seq);
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (player_id, once);
ALTER TABLE ONLY public.open_games
    ADD CONSTRAINT open_games_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pending_links
    ADD CONSTRAINT pending_links_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY public.pending_sign_ups
    ADD CONSTRAINT pending_sign_ups_pkey PRIMARY KEY (issuer, subject);
ALTER TABLE ONLY public.pending_sign_ups
    ADD CONSTRAINT pending_sign_ups_secret_hash_key UNIQUE (secret_hash);
ALTER TABLE ONLY public.player_results
    ADD CONSTRAINT player_results_pkey PRIMARY KEY (player_id, finished_at);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_name_key_key UNIQUE (name_key);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_public_id_key UNIQUE (public_id);
ALTER TABLE ONLY public.position_backlog
    ADD CONSTRAINT position_backlog_pkey PRIMARY KEY (last_game);
ALTER TABLE ONLY public.position_queue
    ADD CONSTRAINT position_queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.positions
    ADD CONSTRAINT positions_pkey PRIMARY KEY (start);
ALTER TABLE ONLY public.quotas
    ADD CONSTRAINT quotas_pkey PRIMARY KEY (key_hash);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (game_id, edition);
ALTER TABLE ONLY public.seek_keys
    ADD CONSTRAINT seek_keys_pkey PRIMARY KEY (once_key);
ALTER TABLE ONLY public.stale_ratings
    ADD CONSTRAINT stale_ratings_pkey PRIMARY KEY (variant);
ALTER TABLE ONLY public.standbys_seen
    ADD CONSTRAINT standbys_seen_pkey PRIMARY KEY (instance);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (player_id, variant);
ALTER TABLE ONLY public.table_changes
    ADD CONSTRAINT table_changes_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.tournament_log
    ADD CONSTRAINT tournament_log_pkey PRIMARY KEY (tournament_id, seq);
ALTER TABLE ONLY public.tournament_players
    ADD CONSTRAINT tournament_players_pkey PRIMARY KEY (tournament_id, player_id);
ALTER TABLE ONLY public.tournament_presence
    ADD CONSTRAINT tournament_presence_pkey PRIMARY KEY (tournament_id, player_id);
ALTER TABLE ONLY public.tournament_steps
    ADD CONSTRAINT tournament_steps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_once_key_key UNIQUE (once_key);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_public_id_key UNIQUE (public_id);
CREATE INDEX acts_admins ON public.acts USING btree (id) WHERE for_admins;
CREATE INDEX acts_club ON public.acts USING btree (club_id, id) WHERE (club_id IS NOT NULL);
CREATE INDEX blocks_blocked ON public.blocks USING btree (blocked_id);
CREATE INDEX channels_token ON public.channels USING btree (token_hash) WHERE (token_hash IS NOT NULL);
CREATE INDEX club_members_player ON public.club_members USING btree (player_id, club_id);
CREATE INDEX clubs_founder ON public.clubs USING btree (created_by) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX games_once ON public.games USING btree (once_key) WHERE (once_key IS NOT NULL);
CREATE INDEX games_tournament ON public.games USING btree (tournament_id, id) WHERE (tournament_id IS NOT NULL);
CREATE UNIQUE INDEX instance_one_row ON public.instance USING btree ((true));
CREATE INDEX notices_player ON public.notices USING btree (player_id, created_at, id);
CREATE INDEX notices_time ON public.notices USING btree (created_at);
CREATE INDEX open_games_due ON public.open_games USING btree (check_at) WHERE (check_at IS NOT NULL);
CREATE INDEX open_games_invited ON public.open_games USING btree (invited_id) WHERE (invited_id IS NOT NULL);
CREATE INDEX open_games_o ON public.open_games USING btree (o_id);
CREATE INDEX open_games_time ON public.open_games USING btree (rated, waiting, created_at, game_id);
CREATE INDEX open_games_variant ON public.open_games USING btree (variant, rated, waiting, created_at, game_id);
CREATE INDEX open_games_x ON public.open_games USING btree (x_id);
CREATE INDEX outbox_due ON public.outbox USING btree (channel_id, due_at);
CREATE INDEX player_results_opponent ON public.player_results USING btree (player_id, opponent_id, finished_at);
CREATE INDEX player_results_rating ON public.player_results USING btree (player_id, variant, finished_at) WHERE (rating IS NOT NULL);
CREATE INDEX players_admins ON public.players USING btree (id) WHERE admin;
CREATE INDEX players_hidden ON public.players USING btree (id) WHERE (banned OR deleted);
CREATE INDEX players_managed ON public.players USING btree (managed_by) WHERE (managed_by IS NOT NULL);
CREATE INDEX results_casual ON public.results USING btree (aborted, finished_at, game_id) WHERE ((NOT rated) AND (imported_by IS NULL));
CREATE INDEX results_ending ON public.results USING btree (ending, finished_at, game_id);
CREATE INDEX results_imported ON public.results USING btree (aborted, finished_at, game_id) WHERE (imported_by IS NOT NULL);
CREATE INDEX results_importer ON public.results USING btree (imported_by, finished_at, game_id) WHERE (imported_by IS NOT NULL);
CREATE INDEX results_opening_rule ON public.results USING btree (finished_at, game_id) WHERE (opening_rule IS NOT NULL);
CREATE INDEX results_time ON public.results USING btree (rated, aborted, finished_at, game_id);
CREATE INDEX results_variant ON public.results USING btree (variant, rated, aborted, finished_at, game_id);
CREATE INDEX reviews_age ON public.reviews USING btree (bytes_so_far);
CREATE INDEX standings_table ON public.standings USING btree (variant, score DESC, player_id) INCLUDE (last_game);
CREATE INDEX tokens_player ON public.tokens USING btree (player_id);
CREATE INDEX tournament_log_rulings ON public.tournament_log USING btree (actor_id) WHERE (kind = 'ruling'::text);
CREATE INDEX tournament_players_player ON public.tournament_players USING btree (player_id, tournament_id);
CREATE INDEX tournament_steps_tournament ON public.tournament_steps USING btree (tournament_id);
CREATE INDEX tournaments_club ON public.tournaments USING btree (club_id, id) WHERE (club_id IS NOT NULL);
CREATE INDEX tournaments_creator ON public.tournaments USING btree (created_by, status);
CREATE INDEX tournaments_due ON public.tournaments USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX tournaments_status ON public.tournaments USING btree (status, id);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.acts FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OF id OR TRUNCATE ON public.games FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
ALTER TABLE public.games ENABLE ALWAYS TRIGGER append_only;
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.moves FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
ALTER TABLE public.moves ENABLE ALWAYS TRIGGER append_only;
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.tournament_log FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
ALTER TABLE public.tournament_log ENABLE ALWAYS TRIGGER append_only;
CREATE TRIGGER former_name BEFORE INSERT ON public.players FOR EACH ROW EXECUTE FUNCTION public.skip_former_name();
CREATE TRIGGER old_server BEFORE INSERT ON public.moves FOR EACH ROW WHEN ((new.writer IS NULL)) EXECUTE FUNCTION public.refuse_old_server();
CREATE TRIGGER old_server BEFORE UPDATE OF check_at ON public.open_games FOR EACH ROW WHEN ((new.check_at IS NULL)) EXECUTE FUNCTION public.keep_check();
CREATE TRIGGER old_server_rules BEFORE INSERT ON public.moves FOR EACH ROW WHEN ((COALESCE((new.writer)::integer, 0) < 8)) EXECUTE FUNCTION public.refuse_before_rules();
CREATE TRIGGER old_server_rules BEFORE UPDATE OF check_at ON public.open_games FOR EACH ROW WHEN (((COALESCE(new.check_at, 'infinity'::timestamp with time zone) > old.check_at) AND (COALESCE(current_setting('tictactoe.writer'::text, true), ''::text) = ANY (ARRAY[''::text, '7'::text])))) EXECUTE FUNCTION public.refuse_before_rules();
CREATE TRIGGER old_server_tournament BEFORE INSERT ON public.moves FOR EACH ROW WHEN ((COALESCE((new.writer)::integer, 0) < 7)) EXECUTE FUNCTION public.refuse_before_tournaments();
CREATE TRIGGER old_server_tournament BEFORE UPDATE OF check_at ON public.open_games FOR EACH ROW WHEN (((COALESCE(new.check_at, 'infinity'::timestamp with time zone) > old.check_at) AND (COALESCE(current_setting('tictactoe.writer'::text, true), ''::text) = ''::text))) EXECUTE FUNCTION public.keep_tournament_check();
CREATE TRIGGER queue_added AFTER INSERT ON public.results REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.queue_positions();
CREATE TRIGGER queue_removed AFTER DELETE ON public.results REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.queue_positions();
CREATE TRIGGER tables AFTER DELETE ON public.explorer_queue REFERENCING OLD TABLE AS folded FOR EACH STATEMENT EXECUTE FUNCTION public.renew_table_changes();
CREATE TRIGGER tables AFTER DELETE OR UPDATE ON public.player_results FOR EACH STATEMENT EXECUTE FUNCTION public.note_table_change();
CREATE TRIGGER tables AFTER UPDATE OF banned, deleted ON public.players FOR EACH ROW WHEN (((old.banned OR old.deleted) <> (new.banned OR new.deleted))) EXECUTE FUNCTION public.note_table_change();
CREATE TRIGGER tournaments AFTER UPDATE OF name, banned, deleted ON public.players FOR EACH ROW WHEN (((old.name <> new.name) OR (old.banned <> new.banned) OR (old.deleted <> new.deleted))) EXECUTE FUNCTION public.tell_tournaments();
ALTER TABLE ONLY public.acts
    ADD CONSTRAINT acts_actor_id_fkey FOREIGN KEY (actor_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.acts
    ADD CONSTRAINT acts_club_id_fkey FOREIGN KEY (club_id) REFERENCES public.clubs(id);
ALTER TABLE ONLY public.acts
    ADD CONSTRAINT acts_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_blocked_id_fkey FOREIGN KEY (blocked_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_token_hash_fkey FOREIGN KEY (token_hash) REFERENCES public.tokens(hash) ON DELETE CASCADE;
ALTER TABLE ONLY public.club_members
    ADD CONSTRAINT club_members_club_id_fkey FOREIGN KEY (club_id) REFERENCES public.clubs(id);
ALTER TABLE ONLY public.club_members
    ADD CONSTRAINT club_members_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.club_removals
    ADD CONSTRAINT club_removals_club_id_fkey FOREIGN KEY (club_id) REFERENCES public.clubs(id);
ALTER TABLE ONLY public.club_removals
    ADD CONSTRAINT club_removals_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.clubs
    ADD CONSTRAINT clubs_created_by_fkey FOREIGN KEY (created_by) REFERENCES public.players(id);
ALTER TABLE ONLY public.former_names
    ADD CONSTRAINT former_names_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_created_by_fkey FOREIGN KEY (created_by) REFERENCES public.players(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_invited_id_fkey FOREIGN KEY (invited_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_o_id_fkey FOREIGN KEY (o_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_tournament_id_fkey FOREIGN KEY (tournament_id) REFERENCES public.tournaments(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_x_id_fkey FOREIGN KEY (x_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.holidays
    ADD CONSTRAINT holidays_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.pending_links
    ADD CONSTRAINT pending_links_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_managed_by_fkey FOREIGN KEY (managed_by) REFERENCES public.clubs(id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_player_id_fkey FOREIGN KEY (player_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_club_id_fkey FOREIGN KEY (club_id) REFERENCES public.clubs(id);
ALTER TABLE ONLY public.tournaments
    ADD CONSTRAINT tournaments_created_by_fkey FOREIGN KEY (created_by) REFERENCES public.players(id);
