package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// operatorTimeout bounds what the operator runs by hand, and may cancel.
const operatorTimeout = 24 * time.Hour

// VoidGame voids a game if it is finished.
func (s *Store) VoidGame(ctx context.Context, game int64) (int, error) {
	return s.void(ctx, `game_id = $1::bigint`, game)
}

// VoidGamesOf voids all of a player's finished games, and those that they imported.
func (s *Store) VoidGamesOf(ctx context.Context, player int32) (int, error) {
	return s.void(ctx, `game_id IN (SELECT game_id FROM player_results WHERE player_id = $1::bigint
		UNION ALL SELECT game_id FROM results WHERE imported_by = $1::bigint)`, int64(player))
}

// void voids the finished results that match. No rated game can end meanwhile.
func (s *Store) void(ctx context.Context, condition string, key int64) (voided int, err error) {
	err = s.long(ctx, operatorTimeout, func(ctx context.Context) error {
		return s.rerate(ctx, func(tx pgx.Tx) error {
			var games []int64
			var parts []rerating
			b := &batch{}
			collect(b.Queue(`SELECT game_id FROM results WHERE NOT aborted AND `+condition+` FOR UPDATE`, key), &games, pgx.RowTo[int64])
			collect(b.Queue(`SELECT variant, min(finished_at), array_agg(x_id) || array_agg(o_id) FROM results
				WHERE rated AND NOT aborted AND `+condition+` GROUP BY variant`, key), &parts, scanRerating)
			err := b.send(ctx, tx)
			if voided = len(games); err == nil && voided > 0 {
				err = appendVoids(games).send(ctx, tx)
			}
			for i := 0; err == nil && i < len(parts); i++ {
				err = parts[i].run(ctx, tx)
			}
			return err
		})
	})
	return voided, err
}

// firstResultSQL is the first player's result, from a game's rows in results and games.
const firstResultSQL = `CASE WHEN winner IS NULL THEN 'draw' WHEN winner = first_mark THEN 'win' ELSE 'loss' END::result`

func appendVoids(games []int64) *batch {
	b := &batch{}
	b.Queue(`INSERT INTO moves (game_id, seq, kind, at, writer)
		SELECT id, last.seq + 1, 'void', greatest(clock(), last.at), $2::smallint FROM unnest($1::bigint[]) AS id,
			LATERAL (SELECT seq, at FROM moves WHERE game_id = id ORDER BY seq DESC LIMIT 1) AS last`, games, writer)
	b.Queue(`INSERT INTO explorer_queue (game_id, weight, result)
		SELECT game_id, -1, `+firstResultSQL+`
		FROM results JOIN games ON id = game_id WHERE game_id = ANY($1::bigint[])`, games)
	b.Queue(`UPDATE player_results AS p SET (result, `+figureColumns+`) = (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
		FROM results AS r, LATERAL (VALUES (r.x_id), (r.o_id)) AS side(player_id)
		WHERE r.game_id = ANY($1::bigint[]) AND p.player_id = side.player_id AND p.finished_at = r.finished_at`, games)
	b.Queue(`UPDATE results SET aborted = true, ending = 'void', winner = NULL WHERE game_id = ANY($1::bigint[])`, games)
	tellTournaments(b, games)
	return b
}
