package domain

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/catalog"
)

// Games lists games, newest first.
func (s *Service) Games(ctx context.Context, filter GameFilter, page PageRequest) (Page[*Game], error) {
	return s.catalog.List(ctx, filter, page)
}

// Export visits each game that matches, once. It holds nothing in the store while
// visit runs. The order is the list's, but games that end meanwhile may come last.
func (s *Service) Export(ctx context.Context, filter GameFilter, visit func(*Record, *Game) error) error {
	now, err := s.Now(ctx)
	if err != nil {
		return err
	}
	return s.catalog.Export(ctx, filter, now, visit)
}

// listsOf returns the store's own way to list games without their long logs, if it has one.
func listsOf(cfg Config) catalog.Store {
	if own, ok := cfg.Games.(interface{ Catalog() catalog.FullStore }); ok {
		return own.Catalog()
	}
	return wholeRecords{cfg}
}

// wholeRecords lists games through GameStore and DeadlineStore alone.
type wholeRecords struct{ cfg Config }

func (w wholeRecords) Heads(ctx context.Context, query GameQuery) ([]catalog.Head, error) {
	if query.Imported != nil {
		return nil, Errorf(CodeInvalidValue, "imported is not a filter that this server's store knows.")
	}
	if query.Position != nil {
		return nil, Errorf(CodeInvalidValue, "move is not a filter that this server's store knows.")
	}
	if query.OpeningRule == catalog.OnlySwap2 || query.Invited != 0 || query.Club != 0 || query.Tournament != "" { // Such a store has none of these.
		return nil, nil
	}
	records, err := w.cfg.Games.ListGames(ctx, query)
	heads := make([]catalog.Head, len(records))
	for i, record := range records {
		heads[i] = catalog.Head{Record: record, Seq: len(record.Log), At: record.CreatedAt}
		if g, _ := Replay(record); g.Over() {
			heads[i].At = g.FinishedAt
		}
	}
	return heads, err
}

func (w wholeRecords) DueHeads(ctx context.Context, limit int, except []int32) (heads []catalog.Head, now time.Time, err error) {
	if w.cfg.Deadlines == nil { // An export asks too, and needs no sweeper.
		return nil, now, nil
	}
	due, now, err := w.cfg.Deadlines.DueGames(ctx, limit)
	for _, d := range due {
		if !slices.Contains(except, d.Record.X.Key) && !slices.Contains(except, d.Record.O.Key) {
			heads = append(heads, catalog.Head{Record: d.Record, Seq: len(d.Record.Log), At: d.CheckAt})
		}
	}
	return heads, now, err
}

func (w wholeRecords) LoadGames(ctx context.Context, keys []int64) ([]*Record, error) {
	return w.cfg.Events.LoadGames(ctx, keys)
}
