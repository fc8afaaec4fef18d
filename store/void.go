package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// operatorTimeout bounds what the operator runs by hand, and may cancel.
const operatorTimeout = 24 * time.Hour

// VoidGame voids a game if it is finished.
func (s *Store) VoidGame(ctx context.Context, game int64) (int, error) {
	return s.void(ctx, `game_id = $1::bigint`, game)
}

// VoidGamesOf voids all of a player's finished games.
func (s *Store) VoidGamesOf(ctx context.Context, player int32) (int, error) {
	return s.void(ctx, `game_id IN (SELECT game_id FROM player_results WHERE player_id = $1::bigint)`, int64(player))
}

// rerating is the part of one variant's history that a void changes.
type rerating struct {
	variant string
	since   time.Time
	players []int32 // of the voided games
}

// void voids the finished results that match. No game can end meanwhile.
func (s *Store) void(ctx context.Context, condition string, key int64) (voided int, err error) {
	err = s.long(ctx, operatorTimeout, func(ctx context.Context) error {
		return s.transact(ctx, func(tx pgx.Tx) error {
			var games []int64
			var parts []rerating
			b := &batch{}
			b.Queue(`SELECT pg_advisory_xact_lock(` + ratingsLock + `)`)
			collect(b.Queue(`SELECT game_id FROM results WHERE NOT aborted AND `+condition, key), &games, pgx.RowTo[int64])
			collect(b.Queue(`SELECT variant, min(finished_at), array_agg(x_id) || array_agg(o_id) FROM results
				WHERE rated AND NOT aborted AND `+condition+` GROUP BY variant`, key), &parts,
				func(row pgx.CollectableRow) (r rerating, err error) {
					err = row.Scan(&r.variant, &r.since, &r.players)
					return r, err
				})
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

func appendVoids(games []int64) *batch {
	b := &batch{}
	b.Queue(`INSERT INTO moves (game_id, seq, kind, at)
		SELECT id, last.seq + 1, 'void', greatest(clock(), last.at) FROM unnest($1::bigint[]) AS id,
			LATERAL (SELECT seq, at FROM moves WHERE game_id = id ORDER BY seq DESC LIMIT 1) AS last`, games)
	b.Queue(`INSERT INTO explorer_queue (game_id, weight, result)
		SELECT game_id, -1, CASE WHEN winner IS NULL THEN 'draw' WHEN winner = first_mark THEN 'win' ELSE 'loss' END::result
		FROM results JOIN games ON id = game_id WHERE game_id = ANY($1::bigint[])`, games)
	b.Queue(`UPDATE player_results AS p SET (result, `+figureColumns+`) = (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
		FROM results AS r, LATERAL (VALUES (r.x_id), (r.o_id)) AS side(player_id)
		WHERE r.game_id = ANY($1::bigint[]) AND p.player_id = side.player_id AND p.finished_at = r.finished_at`, games)
	b.Queue(`UPDATE results SET aborted = true, ending = 'void', winner = NULL WHERE game_id = ANY($1::bigint[])`, games)
	return b
}

// run rates the variant's games anew from the first voided one, and rewrites the
// rows of the players whom the change reaches.
func (r rerating) run(ctx context.Context, tx pgx.Tx) error {
	standings, err := r.standingsBefore(ctx, tx)
	if err != nil {
		return err
	}
	reached := map[int32]bool{}
	for _, player := range r.players {
		reached[player] = true
	}
	err = eachResult(ctx, tx, `results WHERE variant = $1 AND rated AND NOT aborted AND finished_at >= $2::timestamptz`,
		[]any{r.variant, r.since}, func(results []resultRow) error {
			var changed jsonRows[playerResultRow]
			for _, result := range results {
				if rows := standings.enter(result); reached[result.X] || reached[result.O] {
					reached[result.X], reached[result.O] = true, true
					changed = append(changed, rows...)
				}
			}
			_, err := tx.Exec(ctx, `INSERT INTO player_results SELECT * FROM json_populate_recordset(NULL::player_results, $1::text::json)
				ON CONFLICT (player_id, finished_at) DO UPDATE SET (`+figureColumns+`) = (`+excludedFigures+`)`, changed)
			return err
		})
	if err != nil {
		return err
	}
	var rows []standingRow
	b := &batch{}
	for player := range reached {
		if key := (standingKey{player, r.variant}); standings[key].Games() > 0 {
			rows = append(rows, standings.row(key))
		} else {
			b.Queue(`DELETE FROM standings WHERE player_id = $1 AND variant = $2`, player, r.variant)
		}
	}
	saveStandings(b, rows)
	return b.send(ctx, tx)
}

func (r rerating) standingsBefore(ctx context.Context, tx pgx.Tx) (ledger, error) {
	standings, key := ledger{}, standingKey{variant: r.variant}
	var standing domain.Standing
	b := &batch{}
	each(b.Queue(`SELECT player_id, finished_at, `+figureColumns+` FROM (SELECT player_id AS id FROM standings WHERE variant = @variant) AS s,
		LATERAL (`+standingThenSQL("s.id", domain.Period{To: r.since})+`) AS r`, pgx.NamedArgs{"variant": r.variant, "to": r.since}),
		func() { standings[key] = standing }, standingFields(&standing, &key.player)...)
	return standings, b.send(ctx, tx)
}

// eachResult visits rows of results, a part at a time, by variant and then in the
// order in which they are rated.
func eachResult(ctx context.Context, tx pgx.Tx, from string, args []any, visit func([]resultRow) error) error {
	_, err := tx.Exec(ctx, `DECLARE in_order NO SCROLL CURSOR FOR
		SELECT game_id, finished_at, coalesce(x_id, 0), coalesce(o_id, 0), rated, aborted, coalesce(winner, ''), variant
		FROM `+from+` ORDER BY variant, finished_at, game_id`, append([]any{pgx.QueryExecModeExec}, args...)...)
	for err == nil {
		var results []resultRow
		rows, _ := tx.Query(ctx, `FETCH 2000 FROM in_order`, pgx.QueryExecModeExec) // Its error comes with the rows.
		results, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (r resultRow, err error) {
			err = row.Scan(&r.GameID, &r.FinishedAt, &r.X, &r.O, &r.Rated, &r.Aborted, (*string)(&r.Winner), &r.Variant)
			return r, err
		})
		if err != nil || len(results) == 0 {
			break
		}
		err = visit(results)
	}
	if err == nil {
		_, err = tx.Exec(ctx, `CLOSE in_order`)
	}
	return err
}
