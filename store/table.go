package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// longestPage is the most lines that are asked for at once, unless the whole table is.
const longestPage = 1000

// Table returns a page of a leaderboard.
func (s *Store) Table(ctx context.Context, q domain.TableQuery) (rows []domain.TableRow, err error) {
	if !tableIsIndex(q) && q.Players == nil && q.Limit <= longestPage {
		if rows, ok, err := s.cachedPage(ctx, q); ok || err != nil {
			return rows, err
		}
	}
	b, materialized := bulk(), `MATERIALIZED`
	if tableIsIndex(q) {
		b, materialized = indexed(), `NOT MATERIALIZED`
	}
	collect(b.Queue(`WITH t AS `+materialized+` (`+linesSQL(q)+`), `+pageSQL(q), tableArgs(q)),
		&rows, func(row pgx.CollectableRow) (r domain.TableRow, err error) {
			var score int64
			err = row.Scan(&r.Rank, &r.Player.Key, &r.Player.ID, &r.Player.Name, &score, &r.Rating, &r.Deviation, &r.Wins, &r.Draws, &r.Losses)
			r.Score = float64(score*scoreHalves(q)) / 2
			return r, err
		})
	err = s.sendTable(ctx, q, b)
	return rows, err
}

// tableIsIndex holds for a page of today's rating table, which is read only where the
// page is. Any other table is computed whole.
func tableIsIndex(q domain.TableQuery) bool {
	return q.By != domain.ByPoints && q.Period.To.IsZero() && q.Players == nil && q.MinGames <= 1 && q.Limit <= longestPage
}

// sendTable runs the batch that reads a table. That of a past period may come from the standby.
func (s *Store) sendTable(ctx context.Context, q domain.TableQuery, b *batch) error {
	switch {
	case tableIsIndex(q):
		return s.send(ctx, b)
	case !q.Period.To.IsZero() && q.Period.To.Before(time.Now()):
		return s.mayLag().report(ctx, b)
	}
	return s.current().report(ctx, b)
}

// scoreHalves is how many halves a unit of score is in SQL, where scores are whole numbers.
func scoreHalves(q domain.TableQuery) int64 {
	if q.By == domain.ByPoints {
		return 1
	}
	return 2
}

func tableArgs(q domain.TableQuery) pgx.NamedArgs {
	args := pgx.NamedArgs{
		"variant": q.Variant.String(), "from": q.Period.From, "to": q.Period.To, "window": int(q.ActiveWindow.Seconds()),
		"players": q.Players, "max_per_pair": q.MaxPerPair, "min_games": q.MinGames,
		"around": q.Around, "before": (q.Limit - 1) / 2, "limit": q.Limit,
	}
	if q.Start != nil {
		args["score"], args["player"] = q.Start.Value/scoreHalves(q), q.Start.Key
	}
	return args
}

// linesSQL selects the score and the record of each player in a table, in no order.
func linesSQL(q domain.TableQuery) string {
	source := ratingsSQL(q)
	if q.By == domain.ByPoints {
		source = pointsSQL(q)
	}
	w := where{`player_id NOT IN (SELECT id FROM players WHERE banned OR deleted)`}
	w.when(q.MinGames > 1, `wins + draws + losses >= @min_games::integer`)
	return `SELECT * FROM (` + source + `) AS source` + w.String()
}

// pageSQL cuts a page from the table t, and ranks it by counting what is above it.
func pageSQL(q domain.TableQuery) string {
	var start string
	switch {
	case q.Start != nil:
		start = `start AS (SELECT @score::bigint AS score, @player::bigint AS player_id), `
	case q.Around != 0:
		start = `me AS (SELECT score FROM t WHERE player_id = @around),
			start AS (SELECT * FROM (
				SELECT score, player_id FROM t WHERE score >= (TABLE me) AND (score > (TABLE me) OR player_id <= @around)
				ORDER BY score, player_id DESC LIMIT @before::integer + 1) AS above ORDER BY score DESC, player_id LIMIT 1), `
	}
	var from where
	from.when(start != "", `score <= (SELECT score FROM start)
		AND (score < (SELECT score FROM start) OR player_id >= (SELECT player_id FROM start))`)
	return start + `page AS MATERIALIZED (SELECT * FROM t` + from.String() + ` ORDER BY score DESC, player_id LIMIT @limit::integer),
		top AS MATERIALIZED (SELECT max(score) FROM page)
		SELECT (SELECT count(*) FROM t WHERE score > (TABLE top)) + rank() OVER (ORDER BY score DESC) + CASE WHEN score = (TABLE top) THEN 0
				ELSE (SELECT count(*) FROM t WHERE score = (TABLE top)) - (SELECT count(*) FROM page WHERE score = (TABLE top)) END,
			p.id, p.public_id, p.name, score, r.rating, r.deviation, page.wins, page.draws, page.losses
		FROM page, ` + detailsSQL(q) + `
		ORDER BY score DESC, p.id`
}

// detailsSQL joins each line of a page with its player p and their rating r.
func detailsSQL(q domain.TableQuery) string {
	return `LATERAL (SELECT * FROM players WHERE id = page.player_id LIMIT 1) AS p,
		LATERAL (` + standingThenSQL("page.player_id", q.Period) + `) AS r`
}

// standingThenSQL selects a player's last rated game in @variant before the period's end.
func standingThenSQL(player string, period domain.Period) string {
	w := where{`player_id = ` + player + ` AND variant = @variant AND rating IS NOT NULL`}
	w.during("finished_at", domain.Period{To: period.To})
	return `SELECT * FROM player_results` + w.String() + ` ORDER BY finished_at DESC LIMIT 1`
}

// ratingsSQL selects each active player's score and record at the period's end.
func ratingsSQL(q domain.TableQuery) string {
	w := where{`variant = @variant`}
	w.when(q.Players != nil, `player_id = ANY(@players::integer[])`)
	all := `SELECT player_id, score, wins, draws, losses, last_game FROM standings` + w.String()
	if !q.Period.To.IsZero() {
		// In the order of players, the look-ups walk their index from one end to the other.
		all += ` AND last_game < @to::timestamptz UNION ALL
			SELECT s.player_id, round(r.rating - 2 * r.deviation)::integer, r.wins, r.draws, r.losses, r.finished_at
			FROM (SELECT player_id FROM standings` + w.String() + ` AND last_game >= @to::timestamptz ORDER BY player_id) AS s,
				LATERAL (` + standingThenSQL("s.player_id", q.Period) + `) AS r`
	}
	games := where{countedSQL}
	games.during("finished_at", q.Period)
	latest := `SELECT finished_at FROM results` + games.String() + ` ORDER BY finished_at DESC LIMIT 1`
	if q.Players != nil {
		latest = `SELECT max(last_game) FROM (` + all + `) AS chosen`
	}
	since := `(SELECT (` + latest + `) - @window::integer * interval '1 second')`
	if !q.Period.From.IsZero() {
		since = `@from::timestamptz`
	}
	return `SELECT player_id, score, wins, draws, losses FROM (` + all + `) AS rated WHERE last_game >= ` + since
}

// countedSQL keeps the results that count in @variant's tables.
const countedSQL = `variant = @variant AND rated AND NOT aborted`

// fewPlayers is the most players for whom looking up each pair costs less than reading all their games.
const fewPlayers = 100

// pointsSQL selects each player's half points and record in the period.
func pointsSQL(q domain.TableQuery) string {
	const scored = `SELECT player_id, 2 * wins + draws AS score, wins, draws, losses FROM `
	if q.Period == (domain.Period{}) && q.Players == nil && q.MaxPerPair == 0 {
		return scored + `standings WHERE variant = @variant`
	}
	w := where{countedSQL}
	w.during("finished_at", q.Period)
	// Each game has a row for each side.
	sides := `SELECT x_id AS player_id, o_id AS opponent_id, winner = 'X' AS won, finished_at FROM results` + w.String() + `
		UNION ALL SELECT o_id, x_id, winner = 'O', finished_at FROM results` + w.String()
	if q.Players != nil {
		w[0] = `player_id = ANY(@players::integer[]) AND (opponent_id = ANY(@players::integer[])) IS TRUE
			AND variant = @variant AND rating IS NOT NULL`
		if len(q.Players) <= fewPlayers {
			w[0] = `player_id = ANY(@players::integer[]) AND opponent_id = ANY(@players::integer[])
				AND (variant = @variant AND rating IS NOT NULL) IS TRUE`
		}
		sides = `SELECT player_id, opponent_id, CASE result WHEN 'win' THEN true WHEN 'loss' THEN false END AS won, finished_at
			FROM player_results` + w.String()
	}
	if q.MaxPerPair > 0 {
		sides = `SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY player_id, opponent_id ORDER BY finished_at) AS nth
			FROM (` + sides + `) AS sides) AS numbered WHERE nth <= @max_per_pair::integer`
	}
	return scored + `(SELECT player_id, count(*) FILTER (WHERE won) AS wins, count(*) FILTER (WHERE won IS NULL) AS draws,
		count(*) FILTER (WHERE NOT won) AS losses FROM (` + sides + `) AS sides GROUP BY player_id) AS tally`
}
