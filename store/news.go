package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/tictactoe/tictactoe/domain"
)

// News tells what has happened to all that is watched, in one round trip.
func (s *Store) News(ctx context.Context, w domain.Watch) (domain.News, error) {
	var news domain.News
	b := indexed()
	if len(w.Games) > 0 {
		collect(b.Queue(`SELECT id FROM unnest($1::bigint[], $2::integer[]) AS w(id, known)
			WHERE (SELECT true FROM moves WHERE game_id = id AND seq = known + 1)`, w.Games, w.Seqs), &news.Grown, pgx.RowTo[int64])
	}
	if len(w.Players) > 0 {
		collect(b.Queue(`
			SELECT w.i - 1, g.game_id, coalesce((SELECT max(seq) FROM moves WHERE game_id = g.game_id), 0), g.finished_at
			FROM unnest($1::integer[], $2::timestamptz[]) WITH ORDINALITY AS w(player, known, i), LATERAL (
				(SELECT game_id, finished_at FROM player_results WHERE player_id = player AND finished_at > known
					ORDER BY finished_at LIMIT 200)
				UNION ALL SELECT game_id, NULL FROM open_games WHERE x_id = player
				UNION ALL SELECT game_id, NULL FROM open_games WHERE o_id = player
				UNION ALL SELECT game_id, NULL FROM open_games WHERE invited_id = player AND `+joinableSQL+`
				ORDER BY finished_at, game_id) AS g`, w.Players, w.Cursors), &news.Games, scanPlayerGame)
	}
	if len(w.Tokens) > 0 {
		hashes := make([][]byte, len(w.Tokens))
		for i := range hashes {
			hashes[i] = w.Tokens[i][:]
		}
		collect(b.Queue(`SELECT i - 1 FROM unnest($1::bytea[]) WITH ORDINALITY AS w(token, i)
			WHERE (SELECT banned OR deleted FROM players WHERE id = (SELECT player_id FROM tokens WHERE hash = token)) IS NOT FALSE`,
			hashes), &news.Revoked, pgx.RowTo[int])
	}
	err := s.lookUp(ctx, b)
	return news, err
}

func scanPlayerGame(row pgx.CollectableRow) (g domain.PlayerGame, err error) {
	var finishedAt pgtype.Timestamptz
	err = row.Scan(&g.Watcher, &g.Game, &g.Seq, &finishedAt)
	g.FinishedAt = finishedAt.Time
	return g, err
}

// LastEnding returns when a player's latest game ended, or the zero time.
func (s *Store) LastEnding(ctx context.Context, player int32) (time.Time, error) {
	var last pgtype.Timestamptz
	b := indexed()
	each(b.Queue(`SELECT max(finished_at) FROM player_results WHERE player_id = $1`, player), func() {}, &last)
	err := s.send(ctx, b)
	return last.Time, err
}
