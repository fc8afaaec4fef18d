package domain

import (
	"context"
	"errors"
	"time"
)

// lateEnding is how far before the present an ending may be dated, as a timeout is.
const lateEnding = time.Minute

// Export visits each game that matches, once. It reads a page at a time, and
// holds nothing in the store while visit runs. The order is the list's, but games
// that end meanwhile may come last.
func (s *Service) Export(ctx context.Context, filter GameFilter, visit func(*Record, *Game) error) error {
	query, err := s.gameQuery(ctx, filter)
	if errors.Is(err, errNoMatch) {
		return nil
	}
	if err != nil {
		return err
	}
	began, err := s.cfg.Imports.Now(ctx)
	if err != nil {
		return err
	}
	// A game that ends jumps to the head of the list, which the walk has passed. So
	// the head is walked again, without the games that were visited.
	head := began.Add(-lateEnding)
	visited := map[int64]bool{}
	err = s.walk(ctx, query, func(record *Record, game *Game) error {
		if !game.Imported && (!game.Over() || !game.FinishedAt.Before(head)) {
			visited[game.Key] = true
		}
		return visit(record, game)
	})
	if err != nil {
		return err
	}
	if head.After(query.Period.From) {
		query.Period.From = head
	}
	return s.walk(ctx, query, func(record *Record, game *Game) error {
		if game.Imported || visited[game.Key] {
			return nil
		}
		return visit(record, game)
	})
}

// walk visits a whole list of games.
func (s *Service) walk(ctx context.Context, query GameQuery, visit func(*Record, *Game) error) error {
	for query.Limit = maxPageSize + 1; ; {
		records, err := s.cfg.Games.ListGames(ctx, query)
		if err != nil {
			return err
		}
		for i, record := range records {
			game, err := replayStored(record, len(record.Log))
			if err != nil {
				return err
			}
			if i == maxPageSize {
				query.Start = new(position(game))
			} else if err := visit(record, game); err != nil {
				return err
			}
		}
		if len(records) <= maxPageSize {
			return nil
		}
	}
}
