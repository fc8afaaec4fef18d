package store

import (
	"context"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/directory"
)

type directoryStore struct{ *Store }

// Directory returns the store's way to look up names, boards and ratings.
func (s *Store) Directory() directory.Store { return directoryStore{s} }

// Names returns the names whose keys start with prefix. A deleted player has no key.
func (s directoryStore) Names(ctx context.Context, prefix string, limit int) (names []string, err error) {
	b := indexed()
	collect(b.Queue(`SELECT name FROM players WHERE name_key >= $1 AND name_key < $2 AND name_key <> $3 AND NOT banned
		ORDER BY name_key LIMIT $4::integer`, prefix, prefix+string(unicode.MaxRune), domain.ComputerName, limit), &names, pgx.RowTo[string])
	err = s.send(ctx, b)
	return names, err
}

// CountVariants counts the games of each variant. It leaves out those that this release cannot read.
func (s directoryStore) CountVariants(ctx context.Context, limit int) (played []directory.Played, err error) {
	var name string
	var games, rated int
	b := bulk()
	each(b.Queue(`
		SELECT variant, sum(games)::bigint, sum(rated)::bigint FROM (
			SELECT variant, count(*) AS games, count(*) FILTER (WHERE rated AND NOT aborted) AS rated FROM results GROUP BY variant
			UNION ALL
			SELECT variant, count(*), 0 FROM open_games GROUP BY variant) AS counts
		GROUP BY variant ORDER BY 2 DESC, 3 DESC, variant LIMIT $1::integer`, limit),
		func() {
			if v, err := domain.ParseVariant(name); err == nil {
				played = append(played, directory.Played{Variant: v, Games: games, Rated: rated})
			}
		}, &name, &games, &rated)
	err = s.watched(ctx, reportTimeout, func(ctx context.Context) error { return b.send(ctx, s.pool) })
	return played, err
}

// ListVariants steps from each variant to the next in two indexes, and so reads two rows for each.
func (s directoryStore) ListVariants(ctx context.Context, limit int) (variants []domain.Variant, err error) {
	var name string
	b := indexed()
	each(b.Queue(`
		WITH RECURSIVE steps(name) AS (
			SELECT ''::text COLLATE "C"
			UNION ALL
			SELECT least(
				(SELECT min(variant) FROM results WHERE variant > name),
				(SELECT min(variant) FROM open_games WHERE variant > name))
			FROM steps WHERE name IS NOT NULL)
		SELECT name FROM steps WHERE name <> '' LIMIT $1::integer`, limit),
		func() {
			if v, err := domain.ParseVariant(name); err == nil {
				variants = append(variants, v)
			}
		}, &name)
	err = s.send(ctx, b)
	return variants, err
}

// LastRatings returns each player's last two ratings in a variant, the later one first.
func (s directoryStore) LastRatings(ctx context.Context, players []int32, v domain.Variant, until time.Time) (map[int32][]directory.GameRating, error) {
	last := map[int32][]directory.GameRating{}
	var player int32
	var r directory.GameRating
	b := indexed()
	each(b.Queue(`
		SELECT id, game_id, rating, deviation FROM unnest($1::integer[]) AS id, LATERAL (
			SELECT game_id, rating, deviation, finished_at FROM player_results
			WHERE player_id = id AND variant = $2 AND rating IS NOT NULL AND finished_at <= coalesce($3::timestamptz, 'infinity')
			ORDER BY finished_at DESC LIMIT 2) AS r
		ORDER BY finished_at DESC`, players, v.String(), zeronull.Timestamptz(until)),
		func() { last[player] = append(last[player], r) }, &player, &r.Game, &r.Value, &r.Deviation)
	err := s.send(ctx, b)
	return last, err
}
