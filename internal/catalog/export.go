package catalog

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// LongestHold is how long a store may hold a move back and still date it at its arrival.
const LongestHold = 10 * time.Minute

// Export visits each game that matches and that exists at the time began, once. It
// holds nothing in the store while visit runs. The order is the list's, but games
// that end meanwhile may come last. With a standby, it is as if it began a few seconds earlier.
func (c *Catalog) Export(ctx context.Context, filter Filter, began time.Time, visit func(*game.Record, *game.Game) error) error {
	query, err := c.query(ctx, filter)
	if errors.Is(err, account.ErrNobody) {
		return nil
	}
	if err != nil {
		return err
	}
	return c.mayLag().export(ctx, query, began, visit)
}

func (c *Catalog) export(ctx context.Context, query Query, began time.Time, visit func(*game.Record, *game.Game) error) error {
	// A game that ends jumps to the head of the list, which the walk has passed. So
	// the head is walked again, without the games that were visited.
	head, err := c.earliestEnding(ctx, began)
	if err != nil {
		return err
	}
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
	return c.walkExcept(ctx, query, func(h Head) bool { return h.Record.Imported || visited[h.Record.Key] }, visit)
}

// earliestEnding returns the earliest date that a game which is still unfinished can get
// for its ending. A move may have been held back. A timeout is dated at its deadline, however
// long no server ran, and no deadline is before its game's check.
func (c *Catalog) earliestEnding(ctx context.Context, now time.Time) (time.Time, error) {
	earliest := now.Add(-LongestHold - time.Minute) // The minute is for its last try, and a standby's lag.
	due, _, err := c.store.DueHeads(ctx, 1, nil)
	if len(due) > 0 && due[0].At.Before(earliest) {
		earliest = due[0].At
	}
	return earliest, err
}

// Walk visits a whole list of games, and holds only a few of their logs at a time.
func (c *Catalog) Walk(ctx context.Context, query Query, visit func(*game.Record, *game.Game) error) error {
	return c.walkExcept(ctx, query, func(Head) bool { return false }, visit)
}

func (c *Catalog) walkExcept(ctx context.Context, query Query, skip func(Head) bool, visit func(*game.Record, *game.Game) error) error {
	for query.Limit = paging.MaxSize + 1; ; {
		if err := limit.NextTurn(ctx); err != nil {
			return err
		}
		heads, err := c.store.Heads(ctx, query)
		if err != nil {
			return err
		}
		for page := slices.DeleteFunc(heads[:min(len(heads), paging.MaxSize)], skip); len(page) > 0; {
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
