package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
)

// lists is the store as package catalog needs it.
type lists struct{ *reader }

// Catalog returns the store's way to list games without their long logs. A
// domain.Service finds it by itself.
func (s *Store) Catalog() catalog.FullStore { return lists{s.current()} }

// Heads returns the games that match, newest first.
func (l lists) Heads(ctx context.Context, q domain.GameQuery) (heads []catalog.Head, err error) {
	if q.Position != nil {
		return l.searchHeads(ctx, q)
	}
	b := indexed()
	if page := pageOfGamesSQL(listing{GameQuery: q}); page != "" {
		collect(b.Queue(`SELECT `+headColumns+` FROM `+page+headJoins+` ORDER BY page.at DESC, page.id DESC`, listArgs(q)), &heads, scanHead)
	}
	err = l.send(ctx, b)
	return heads, err
}

// ListGames returns the whole records that match, newest first.
func (s *Store) ListGames(ctx context.Context, q domain.GameQuery) (records []*domain.Record, err error) {
	b := indexed()
	if page := pageOfGamesSQL(listing{GameQuery: q}); page != "" {
		collect(b.Queue(`SELECT `+recordColumns+` FROM `+page+pageJoins+` ORDER BY page.at DESC, page.id DESC`, listArgs(q)), &records, scanRecord)
	}
	err = s.send(ctx, b)
	return records, err
}

// listing is a query as SQL answers it: of a Position, that knows only that the games are over.
type listing struct {
	domain.GameQuery
	// candidate keeps only the game in the row candidate(at, id) of an outer query.
	candidate bool
}

const candidateSQL = `finished_at = candidate.at AND game_id = candidate.id`

// pageOfGamesSQL selects page(at, id), and is "" if no game can match. Each source of
// games is read in the order of an index and cut to the page before they are merged,
// so a page costs the same however many games there are.
func pageOfGamesSQL(q listing) string {
	var sources []string
	over := q.Status == domain.Finished || q.Status == domain.Aborted
	imports := q.ImportedBy != 0 || q.Imported != nil && *q.Imported
	if !over && q.Result == "" && q.Ending == "" && !imports && q.Position == nil {
		sources = append(sources, openGamesSQL(q))
	}
	switch {
	case q.Status != "" && !over, q.Turn != 0, q.Invited != 0, (q.Player != 0 || q.Club != 0) && imports:
	case q.Club != 0 && q.Player == 0:
		sources = append(sources, clubResultsSQL(q))
	case q.Player != 0:
		sources = append(sources, playerResultsSQL(q))
	default:
		sources = append(sources, resultsSQL(q)...)
	}
	if len(sources) == 0 {
		return ""
	}
	return `(SELECT * FROM ((` + strings.Join(sources, `) UNION ALL (`) + `)) AS merged
		ORDER BY 1 DESC, 2 DESC LIMIT @limit::integer) AS page(at, id)`
}

func listArgs(q domain.GameQuery) pgx.NamedArgs {
	args := pgx.NamedArgs{
		"player": q.Player, "opponent": q.Opponent, "turn": q.Turn, "imported_by": q.ImportedBy, "invited": q.Invited,
		"variant": q.Variant.String(), "result": string(q.Result), "ending": string(q.Ending),
		"from": q.Period.From, "to": q.Period.To, "limit": q.Limit,
		"tournament": q.Tournament, "club": q.Club, "opening_rule": string(q.OpeningRule),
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
type source struct{ table, time, rated, flag string }

// newest selects one page of the source. With byClass it reads one index range
// for each pair of rated and flag; otherwise w has a better index to offer.
func (s source) newest(q listing, w where, byClass bool) string {
	w.when(q.Variant != domain.Variant{}, `variant = @variant`)
	w.when(q.OpeningRule != "", `(SELECT coalesce(opening_rule, 'none') FROM games WHERE id = t.game_id) = @opening_rule`)
	w.during(s.time, q.Period)
	w.when(q.Start != nil, `(`+s.time+`, game_id) <= (@start_at::timestamptz, @start_id::bigint)`)
	w.when(byClass, s.rated+` = is_rated AND `+s.flag+` = is_flagged`)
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

// turnSQL holds for a row t of open_games in which the player @turn is to move.
const turnSQL = `(x_id = @turn OR o_id = @turn) AND NOT waiting AND CASE WHEN x_id = @turn THEN 'X' ELSE 'O' END = coalesce(
	(SELECT translate(mark, 'XO', 'OX') FROM moves WHERE game_id = t.game_id AND kind = 'place' ORDER BY seq DESC LIMIT 1),
	(SELECT first_mark FROM games WHERE id = t.game_id))`

// joinableSQL holds for a waiting game in open_games whose creator can still play it.
const joinableSQL = `coalesce(x_id, o_id) NOT IN (SELECT id FROM players WHERE banned OR deleted)`

// openNewRulesSQL holds for a row t of open_games that anyone may join, and that has Setup.NewRules.
const openNewRulesSQL = `waiting AND invited_id IS NULL
	AND (variant !~ '^[0-9x]+(-exact)?$' OR (SELECT opening_rule FROM games WHERE id = t.game_id) IS NOT NULL)`

func openGamesSQL(q listing) string {
	var w where
	w.when(q.Player != 0, `(x_id = @player OR o_id = @player)`)
	w.when(q.Opponent != 0, `(x_id = @opponent OR o_id = @opponent) AND @opponent <> @player`)
	w.when(q.Turn != 0, turnSQL)
	w.when(q.Invited != 0, `invited_id = @invited AND `+joinableSQL)
	w.when(q.Tournament != "", tournamentGamesSQL)
	w.when(q.Club != 0, `x_id = `+anyMemberSQL+` AND (o_id = `+anyMemberSQL+`) IS TRUE`)
	everyones := len(w) == 0
	w.when(everyones, `invited_id IS NULL`)
	w.when(!q.AnyRules, `(`+openNewRulesSQL+`) IS NOT TRUE`)
	w.when(!q.OwnUnlisted, `unlisted IS NULL`)
	w.when(everyones && q.Status == domain.Waiting, joinableSQL)
	return source{"open_games", "created_at", "rated", "waiting"}.newest(q, w, everyones)
}

// tournamentGamesSQL keeps the games of @tournament.
const tournamentGamesSQL = `game_id = ANY(ARRAY(
	SELECT id FROM games WHERE tournament_id = (SELECT id FROM tournaments WHERE public_id = @tournament)))`

// inTournamentSQL is tournamentGamesSQL for games that another index finds.
const inTournamentSQL = `(SELECT tournament_id FROM games WHERE id = t.game_id) = (SELECT id FROM tournaments WHERE public_id = @tournament)`

const anyMemberSQL = `ANY(ARRAY(SELECT player_id FROM club_members WHERE club_id = @club))`

// clubResultsSQL selects a page for each member of @club, and finds a game from its older account.
func clubResultsSQL(q listing) string {
	members := where{`m.club_id = @club`}
	members.when(q.candidate, `m.player_id = (SELECT least(x_id, o_id) FROM results WHERE game_id = candidate.id)`)
	return `SELECT page.* FROM club_members AS m, LATERAL (` +
		ownResultsSQL(q, where{`player_id = m.player_id AND opponent_id > m.player_id`}) + `) AS page` + members.String()
}

func playerResultsSQL(q listing) string {
	w := where{`player_id = @player`}
	w.when(q.Club != 0, `@player = `+anyMemberSQL)
	return ownResultsSQL(q, w)
}

// ownResultsSQL selects a page of the results of the player whom w names.
func ownResultsSQL(q listing, w where) string {
	w.when(q.candidate, candidateSQL)
	w.when(q.Club != 0, `opponent_id = `+anyMemberSQL)
	w.when(q.Tournament != "", inTournamentSQL)
	w.when(q.Opponent != 0, `opponent_id = @opponent`)
	w.when(q.Result != "", `result = @result::text::result`)
	w.when(q.Ending != "", `(SELECT ending FROM results WHERE game_id = t.game_id) = @ending::text::ending`)
	return source{"player_results", "finished_at", "rated", "(result IS NULL)"}.newest(q, w, false)
}

func resultsSQL(q listing) []string {
	results := source{"results", "finished_at", "rated", "aborted"}
	if q.candidate { // LIMIT keeps the planner from finding it any other way than by key.
		results.table = `(SELECT * FROM results WHERE game_id = candidate.id LIMIT 1)`
	}
	var w where
	w.when(q.candidate, candidateSQL)
	w.when(q.Ending != "", `ending = (SELECT @ending::text::ending)`)
	w.when(q.OpeningRule == catalog.OnlySwap2, `opening_rule IS NOT NULL`)
	w.when(q.ImportedBy != 0, `imported_by = @imported_by`)
	w.when(q.Tournament != "" && !q.candidate, tournamentGamesSQL)
	w.when(q.Tournament != "" && q.candidate, inTournamentSQL)
	only := func(condition string) string {
		return results.newest(q, slices.Concat(w, where{condition}), len(w) == 0)
	}
	switch {
	case q.Imported == nil:
		return []string{results.newest(q, w, len(w) == 0)}
	case *q.Imported && q.Variant == domain.Variant{}:
		results.rated = `false` // Without that column, the only index in this order is that of imports.
		return []string{only(`imported_by IS NOT NULL`)}
	case *q.Imported && len(w) == 0:
		return []string{only(`NOT is_rated AND imported_by IS NOT NULL`)}
	case *q.Imported:
		return []string{only(`imported_by IS NOT NULL`)}
	case len(w) > 0:
		return []string{only(`imported_by IS NULL`)}
	}
	// No import is rated, and an index has the other games that are not.
	return []string{only(`rated AND is_rated`), only(`NOT rated AND NOT is_rated AND imported_by IS NULL`)}
}
