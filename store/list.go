package store

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// ListGames returns the records that match, newest first. Each source of games
// is read in the order of an index and cut to the page before they are merged,
// so a page costs the same however many games there are.
func (s *Store) ListGames(ctx context.Context, q domain.GameQuery) ([]*domain.Record, error) {
	var sources []string
	over := q.Status == domain.Finished || q.Status == domain.Aborted
	if !over && q.Result == "" && q.Ending == "" && q.ImportedBy == 0 {
		sources = append(sources, openGamesSQL(q))
	}
	switch {
	case q.Status != "" && !over, q.Turn != 0, q.Player != 0 && q.ImportedBy != 0:
	case q.Player != 0:
		sources = append(sources, playerResultsSQL(q))
	default:
		sources = append(sources, resultsSQL(q))
	}
	if len(sources) == 0 {
		return nil, nil
	}
	var records []*domain.Record
	b := indexed()
	collect(b.Queue(`SELECT `+recordColumns+`
		FROM (SELECT * FROM ((`+strings.Join(sources, `) UNION ALL (`)+`)) AS merged
			ORDER BY 1 DESC, 2 DESC LIMIT @limit::integer) AS page(at, id)`+pageJoins+`
		ORDER BY page.at DESC, page.id DESC`, listArgs(q)), &records, scanRecord)
	err := s.send(ctx, b)
	return records, err
}

func listArgs(q domain.GameQuery) pgx.NamedArgs {
	args := pgx.NamedArgs{
		"player": q.Player, "opponent": q.Opponent, "turn": q.Turn, "imported_by": q.ImportedBy,
		"variant": q.Variant.String(), "result": string(q.Result), "ending": string(q.Ending),
		"from": q.Period.From, "to": q.Period.To, "limit": q.Limit,
		"rated": []bool{false, true}, "flag": []bool{false, true},
	}
	if q.Rated != nil {
		args["rated"] = []bool{*q.Rated}
	}
	if q.Status != "" {
		args["flag"] = []bool{q.Status == domain.Waiting || q.Status == domain.Aborted}
	}
	if q.Start != nil {
		args["start_at"], args["start_id"] = time.UnixMicro(q.Start.Value), q.Start.Key
	}
	return args
}

// source is a table of games. Its flag tells its two statuses apart.
type source struct{ table, time, flag string }

// newest selects one page of the source. With byClass it reads one index range
// for each pair of rated and flag; otherwise w has a better index to offer.
func (s source) newest(q domain.GameQuery, w where, byClass bool) string {
	w.when(q.Variant != domain.Variant{}, `variant = @variant`)
	w.during(s.time, q.Period)
	w.when(q.Start != nil, `(`+s.time+`, game_id) <= (@start_at::timestamptz, @start_id::bigint)`)
	w.when(byClass, `rated = is_rated AND `+s.flag+` = is_flagged`)
	// Written so that no index can serve them: these never narrow a search by much.
	w.when(!byClass && q.Rated != nil, `(rated = ANY(@rated::boolean[])) IS TRUE`)
	w.when(!byClass && q.Status != "", `(`+s.flag+` = ANY(@flag::boolean[])) IS TRUE`)
	page := `SELECT ` + s.time + `, game_id FROM ` + s.table + ` AS t` + w.String() +
		` ORDER BY 1 DESC, 2 DESC LIMIT @limit::integer`
	if !byClass {
		return page
	}
	return `SELECT page.* FROM unnest(@rated::boolean[]) AS is_rated, unnest(@flag::boolean[]) AS is_flagged,
		LATERAL (` + page + `) AS page`
}

func openGamesSQL(q domain.GameQuery) string {
	var w where
	w.when(q.Player != 0, `(x_id = @player OR o_id = @player)`)
	w.when(q.Opponent != 0, `(x_id = @opponent OR o_id = @opponent) AND @opponent <> @player`)
	w.when(q.Turn != 0, `(x_id = @turn OR o_id = @turn) AND NOT waiting AND CASE WHEN x_id = @turn THEN 'X' ELSE 'O' END = coalesce(
		(SELECT translate(mark, 'XO', 'OX') FROM moves WHERE game_id = t.game_id AND kind = 'place' ORDER BY seq DESC LIMIT 1),
		(SELECT first_mark FROM games WHERE id = t.game_id))`)
	everyones := len(w) == 0
	w.when(everyones && q.Status == domain.Waiting, `coalesce(x_id, o_id) NOT IN (SELECT id FROM players WHERE banned OR deleted)`)
	return source{"open_games", "created_at", "waiting"}.newest(q, w, everyones)
}

func playerResultsSQL(q domain.GameQuery) string {
	w := where{`player_id = @player`}
	w.when(q.Opponent != 0, `opponent_id = @opponent`)
	w.when(q.Result != "", `result = @result::text::result`)
	w.when(q.Ending != "", `(SELECT ending FROM results WHERE game_id = t.game_id) = @ending::text::ending`)
	return source{"player_results", "finished_at", "(result IS NULL)"}.newest(q, w, false)
}

func resultsSQL(q domain.GameQuery) string {
	var w where
	w.when(q.Ending != "", `ending = (SELECT @ending::text::ending)`)
	w.when(q.ImportedBy != 0, `imported_by = @imported_by`)
	return source{"results", "finished_at", "aborted"}.newest(q, w, len(w) == 0)
}
