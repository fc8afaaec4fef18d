package store

import (
	"context"
	"math"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/study"
)

// checkGames and checkRows bound one round of a search, which is one turn: its games, and the rows read of their logs.
const (
	checkGames = 500
	checkRows  = 10_000
)

// positions is the store as the explorer needs it for deep positions.
type positions struct{ *Store }

// Positions returns the store's way to explore positions of any depth. A domain.Service finds it by itself.
func (s *Store) Positions() study.PositionStore { return positions{s} }

// OutcomesAfter counts the newest finished games through a position by their next move.
func (s positions) OutcomesAfter(ctx context.Context, v domain.Variant, moves []domain.Cell, player int32, newest int) (map[int]domain.Tally, error) {
	position, outcomes := &catalog.Position{Moves: moves}, map[int]domain.Tally{}
	err := s.mayLag().search(ctx, domain.GameQuery{Variant: v, Position: position, Player: player, Status: domain.Finished, Limit: newest}, func(m match) {
		cell := position.Continuation(v, m.moves)
		outcomes[cell] = outcomes[cell].Plus(domain.TallyOf(m.result, 1))
	})
	return outcomes, err
}

// match is a game that is over.
type match struct {
	at     time.Time
	key    int64
	moves  []domain.Cell // up to one beyond the position's
	result domain.Result // for the first player, if it is finished
}

// search visits the newest q.Limit games that reached q.Position and pass q's other filters.
//
// The index and the list without the position are both in the order of endings, and a match is in
// both. So they take turns to name the next candidates, and the search is about as quick as the
// sparser of the two. Each candidate is checked against its log, since hashes can collide.
func (r *reader) search(ctx context.Context, q domain.GameQuery, visit func(match)) error {
	if pageOfGamesSQL(listing{GameQuery: q}) == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, reportTimeout)
	defer cancel()
	wanted, most := q.Limit, min(checkGames, checkRows/(len(q.Position.Moves)+1))
	for round := 0; ; round++ {
		next := r.nextInIndex
		if round%2 == 1 {
			next = r.nextInList
		}
		q.Limit = min(q.Limit, most)
		candidates, err := next(ctx, q)
		if err != nil || len(candidates) == 0 {
			return err
		}
		matches, err := r.check(ctx, q, candidates)
		for _, m := range matches[:min(len(matches), wanted)] {
			visit(m)
			wanted--
		}
		if err != nil || wanted == 0 || len(candidates) < q.Limit {
			return err
		}
		last := candidates[len(candidates)-1]
		q.Start, q.Limit = &paging.Position{Value: last.Value, Key: last.Key - 1}, 2*q.Limit
		if limit.InTurn(ctx) {
			if err := limit.NextTurn(ctx); err != nil {
				return err
			}
		}
	}
}

// nextInIndex returns a page of the games that have an entry with the position's hash.
func (r *reader) nextInIndex(ctx context.Context, q domain.GameQuery) ([]paging.Position, error) {
	hashes := positionHashes(q.Variant, q.Position.Line())
	hash := hashes[len(hashes)-1]
	first, last := entry{hash, math.MinInt64, 0}, entry{hash, math.MaxInt64, math.MaxInt64}
	if !q.Period.From.IsZero() {
		first.at = q.Period.From.UnixMicro()
	}
	if !q.Period.To.IsZero() {
		last.at = q.Period.To.UnixMicro()
	}
	if q.Start != nil && q.Start.Value <= last.at {
		last.at, last.game = q.Start.Value, q.Start.Key
	}
	entries, err := r.entriesBetween(ctx, first, last, q.Limit)
	candidates := make([]paging.Position, len(entries))
	for i, e := range entries {
		candidates[i] = paging.Position{Value: e.at, Key: e.game}
	}
	return candidates, err
}

// nextInList returns a page of the games that pass the other filters.
func (r *reader) nextInList(ctx context.Context, q domain.GameQuery) (candidates []paging.Position, err error) {
	var at time.Time
	var key int64
	b := indexed()
	eachAfresh(b.Queue(`SELECT at, id FROM `+pageOfGamesSQL(listing{GameQuery: q})+` ORDER BY at DESC, id DESC`, listArgs(q)), func() { candidates = nil }, func() {
		candidates = append(candidates, paging.Position{Value: at.UnixMicro(), Key: key})
	}, &at, &key)
	err = r.send(ctx, b)
	return candidates, err
}

// check returns the candidates that match, in their order.
func (r *reader) check(ctx context.Context, q domain.GameQuery, candidates []paging.Position) (matches []match, err error) {
	times, keys := make([]time.Time, len(candidates)), make([]int64, len(candidates))
	for i, c := range candidates {
		times[i], keys[i] = time.UnixMicro(c.Value), c.Key
	}
	q.Start = nil
	args := listArgs(q)
	args["times"], args["keys"], args["plies"] = times, keys, len(q.Position.Moves)+1
	var m match
	var marks []int32
	b := indexed()
	eachAfresh(b.Queue(`SELECT at, game_id, `+marksSQL+` LIMIT @plies::integer),
			(SELECT `+firstResultSQL+`::text FROM results JOIN games ON id = game_id WHERE game_id = t.game_id)
		FROM (
			SELECT at, id AS game_id, place FROM unnest(@times::timestamptz[], @keys::bigint[]) WITH ORDINALITY AS candidate(at, id, place)
			WHERE EXISTS (SELECT FROM `+pageOfGamesSQL(listing{q, true})+`)) AS t
		ORDER BY place`, args), func() { matches = nil }, func() {
		m.moves = unpackCells(marks)
		if _, ok := q.Position.Symmetry(q.Variant, m.moves); ok {
			matches = append(matches, m)
		}
	}, &m.at, &m.key, &marks, (*string)(&m.result))
	err = r.send(ctx, b)
	return matches, err
}

// searchHeads is Heads for a query with a position.
func (r *reader) searchHeads(ctx context.Context, q domain.GameQuery) (heads []catalog.Head, err error) {
	var times []time.Time
	var keys []int64
	err = r.search(ctx, q, func(m match) { times, keys = append(times, m.at), append(keys, m.key) })
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	b := indexed()
	collect(b.Queue(`SELECT `+headColumns+` FROM unnest(@times::timestamptz[], @keys::bigint[]) WITH ORDINALITY AS page(at, id, place)`+
		headJoins+` ORDER BY page.place`, pgx.NamedArgs{"times": times, "keys": keys}), &heads, scanHead)
	err = r.send(ctx, b)
	return heads, err
}
