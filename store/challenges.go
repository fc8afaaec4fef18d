package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/challenge"
)

// challenges is the store as package challenge needs it.
type challenges struct{ *Store }

// Challenges returns the store's way to keep policies, blocks and seeks. A domain.Service
// finds it by itself, and refuses clocks and challenges on a store that lacks it.
func (s *Store) Challenges() challenge.Store { return challenges{s} }

func (s challenges) Stance(ctx context.Context, player, other int32) (stance challenge.Stance, err error) {
	var apart bool
	b := indexed()
	each(b.Queue(`SELECT coalesce(challenges, 'start'), EXISTS (SELECT FROM blocks WHERE player_id = $1 AND blocked_id = $2),
			$2 <> 0 AND NOT `+mayMeetSQL(`$1`, `$2`)+`
		FROM players WHERE id = $1`, player, other), func() {}, (*string)(&stance.Policy), &stance.Blocked, &apart)
	if err = s.lookUp(ctx, b); apart {
		return challenge.Stance{}, challenge.ErrNoClubmates
	}
	return stance, err
}

func (s challenges) SetPolicy(ctx context.Context, player int32, policy challenge.Policy) error {
	return s.exec(ctx, `UPDATE players SET challenges = $2 WHERE id = $1`, player, string(policy))
}

func (s challenges) Block(ctx context.Context, player, other int32, most int) (fits bool, err error) {
	b := indexed()
	b.Queue(`SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE`, player)
	each(b.Queue(`
		WITH room AS (SELECT count(*) < $3::integer AS fits FROM blocks WHERE player_id = $1 AND blocked_id <> $2),
		added AS (INSERT INTO blocks (player_id, blocked_id) SELECT $1, $2 FROM room WHERE fits ON CONFLICT DO NOTHING)
		SELECT fits FROM room`, player, other, most), func() {}, &fits)
	err = s.send(ctx, b)
	return fits, err
}

func (s challenges) Unblock(ctx context.Context, player, other int32) error {
	return s.exec(ctx, `DELETE FROM blocks WHERE player_id = $1 AND blocked_id = $2`, player, other)
}

func (s challenges) Blocks(ctx context.Context, player, from int32, limit int) (players []domain.Player, err error) {
	b := indexed()
	collect(b.Queue(`SELECT `+playerColumns+` FROM blocks JOIN players ON id = blocked_id
		WHERE player_id = $1 AND blocked_id >= $2 ORDER BY blocked_id LIMIT $3::integer`, player, from, limit),
		&players, pgx.RowToStructByPos[domain.Player])
	err = s.send(ctx, b)
	return players, err
}

func (s challenges) Unanswered(ctx context.Context, player, other int32) (ids []string, err error) {
	b := indexed()
	collect(b.Queue(`
		SELECT g.public_id FROM open_games AS t JOIN games AS g ON g.id = t.game_id
		WHERE (t.x_id = $1 OR t.o_id = $1 OR t.invited_id = $1) AND g.created_by = $2 AND NOT EXISTS (
			SELECT FROM moves WHERE game_id = g.id AND kind IN ('place', 'swap') AND seq > g.opening_plies
				AND mark = CASE WHEN g.x_id = $2 THEN 'O' ELSE 'X' END
			-- One of the stones that open Swap2 has the second player's mark.
			OFFSET CASE WHEN g.opening_rule IS NOT NULL AND (g.x_id = $2) = (g.first_mark = 'X') THEN 1 ELSE 0 END)`, player, other), &ids, pgx.RowTo[string])
	err = s.send(ctx, b)
	return ids, err
}

func (s challenges) OldestSeek(ctx context.Context, wanted domain.Setup) (id string, err error) {
	b := indexed()
	findSeek(b, wanted, &id)
	err = s.lookUp(ctx, b)
	return id, err
}

// findSeek queues the search for the oldest seek that a new one would join.
func findSeek(b *batch, wanted domain.Setup, id *string) {
	each(b.Queue(`
		SELECT g.public_id FROM open_games AS t,
			LATERAL (SELECT * FROM games WHERE id = t.game_id LIMIT 1) AS g,
			LATERAL (SELECT banned OR deleted AS gone FROM players WHERE id = g.created_by LIMIT 1) AS host
		WHERE t.variant = $2 AND t.rated = $3 AND t.waiting AND g.seek AND NOT host.gone AND coalesce(g.opening_rule, '') = $8
			AND (coalesce(g.time_limit, 0), coalesce(g.clock_initial, 0), coalesce(g.clock_increment, 0), coalesce(g.clock_max, 0))
				= ($4::integer, $5::integer, $6::integer, $7::integer)
			AND NOT EXISTS (SELECT FROM blocks WHERE (player_id, blocked_id) IN (($1, g.created_by), (g.created_by, $1)))
			AND `+mayMeetSQL(`$1`, `g.created_by`)+`
		ORDER BY g.created_by = $1, t.created_at, t.game_id LIMIT 1`,
		wanted.Creator.Key, wanted.Variant.String(), wanted.Rated, seconds(wanted.TimeLimit),
		seconds(wanted.Clock.Initial), seconds(wanted.Clock.Increment), seconds(wanted.Clock.Max), string(wanted.OpeningRule)), func() {}, id)
}

func (s challenges) NoteSeek(ctx context.Context, once domain.Digest, request uint64, id string) error {
	return s.exec(ctx, `INSERT INTO seek_keys (once_key, request_hash, game_id) SELECT $1::uuid, $2, id FROM games WHERE public_id = $3
		ON CONFLICT (once_key) DO UPDATE SET game_id = excluded.game_id`, onceKey(once), int64(request), id)
}
