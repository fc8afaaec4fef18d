-- +goose Up

-- For reading with SQL. These keep their columns from release to release, and hold no secret.

CREATE VIEW report_players AS
SELECT public_id AS id, name, banned, deleted, created_at FROM players;

CREATE VIEW report_games AS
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
LEFT JOIN players AS importer ON importer.id = r.imported_by;

CREATE VIEW report_moves AS
SELECT g.public_id AS game_id, m.*
FROM games AS g, LATERAL (
    SELECT seq, kind::text, mark AS player,
        CASE WHEN kind = 'place' THEN count(*) FILTER (WHERE kind = 'place') OVER (ORDER BY seq) END AS ply,
        "row", col, at
    FROM moves WHERE game_id = g.id) AS m;

CREATE VIEW report_results AS
SELECT g.public_id AS game_id, r.variant, r.finished_at, p.public_id AS player_id, p.name,
    o.public_id AS opponent_id, o.name AS opponent, r.result::text,
    CASE r.result WHEN 'win' THEN 1 WHEN 'draw' THEN 0.5 ELSE 0 END AS points,
    r.rated, r.rating, r.deviation
FROM player_results AS r
JOIN games AS g ON g.id = r.game_id
JOIN players AS p ON p.id = r.player_id
JOIN players AS o ON o.id = r.opponent_id
WHERE r.result IS NOT NULL;

CREATE VIEW report_standings AS
SELECT s.variant, p.public_id AS player_id, p.name, s.score, s.rating, s.deviation,
    s.wins + s.draws + s.losses AS games, s.wins, s.draws, s.losses, s.streak, s.best_streak, s.last_game
FROM standings AS s JOIN players AS p ON p.id = s.player_id
WHERE NOT p.banned AND NOT p.deleted;

-- +goose Down

DROP VIEW report_standings, report_results, report_moves, report_games, report_players;
