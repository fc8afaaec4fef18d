package catalog

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// lateEnding is how far before the present an ending may be dated, as a timeout is.
const lateEnding = time.Minute

// Export visits each game that matches and that exists at the time began, once. It
// holds nothing in the store while visit runs. The order is the list's, but games
// that end meanwhile may come last.
func (c *Catalog) Export(ctx context.Context, filter Filter, began time.Time, visit func(*game.Record, *game.Game) error) error {
	query, err := c.query(ctx, filter)
	if errors.Is(err, account.ErrNobody) {
		return nil
	}
	if err != nil {
		return err
	}
	// A game that ends jumps to the head of the list, which the walk has passed. So
	// the head is walked again, without the games that were visited.
	head := began.Add(-lateEnding)
	visited := map[int64]bool{}
	err = c.Walk(ctx, query, func(record *game.Record, g *game.Game) error {
		if !g.Imported && (!g.Over() || !g.FinishedAt.Before(head)) {
			visited[g.Key] = true
		}
		return visit(record, g)
	})
	if err != nil {
		return err
	}
	if head.After(query.Period.From) {
		query.Period.From = head
	}
	return c.Walk(ctx, query, func(record *game.Record, g *game.Game) error {
		if g.Imported || visited[g.Key] {
			return nil
		}
		return visit(record, g)
	})
}

// Walk visits a whole list of games, and holds only a few of their logs at a time.
func (c *Catalog) Walk(ctx context.Context, query Query, visit func(*game.Record, *game.Game) error) error {
	for query.Limit = paging.MaxSize + 1; ; {
		if err := limit.NextTurn(ctx); err != nil {
			return err
		}
		heads, err := c.store.Heads(ctx, query)
		if err != nil {
			return err
		}
		for page := heads[:min(len(heads), paging.MaxSize)]; len(page) > 0; {
			n := fitting(page)
			if err := c.visitPart(ctx, page[:n], visit); err != nil {
				return err
			}
			page = page[n:]
		}
		if len(heads) <= paging.MaxSize {
			return nil
		}
		query.Start = new(heads[paging.MaxSize].position())
	}
}

func (c *Catalog) visitPart(ctx context.Context, heads []Head, visit func(*game.Record, *game.Game) error) error {
	if err := limit.NextTurn(ctx); err != nil {
		return err
	}
	records, err := c.records(ctx, heads)
	if err != nil {
		return err
	}
	for i, record := range records {
		if err := limit.NextTurn(ctx); err != nil {
			return err
		}
		if g := c.replay(ctx, heads[i], record); g != nil {
			if err := visit(record, g); err != nil {
				return err
			}
		}
	}
	return nil
}
