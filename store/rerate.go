package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// rerating is the part of one variant's history to rate anew.
type rerating struct {
	variant string
	since   time.Time
	players []int32 // whose rows are known to change
}

func scanRerating(row pgx.CollectableRow) (r rerating, err error) {
	err = row.Scan(&r.variant, &r.since, &r.players)
	return r, err
}

// rateStale rates anew what a migration has listed in stale_ratings.
func (s *Store) rateStale(ctx context.Context) error {
	var stale bool
	if err := s.pool.QueryRow(ctx, `SELECT EXISTS (TABLE stale_ratings)`).Scan(&stale); err != nil || !stale {
		return err
	}
	return s.rerate(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `DELETE FROM stale_ratings RETURNING variant, since, players`) // Its error comes with the rows.
		parts, err := pgx.CollectRows(rows, scanRerating)
		for i := 0; err == nil && i < len(parts); i++ {
			err = parts[i].run(ctx, tx)
		}
		return err
	})
}

// run rates the variant's games anew from the first that changes, and rewrites the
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
			_, err := tx.Exec(ctx, insertSQL("player_results", playerResultColumns)+`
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
