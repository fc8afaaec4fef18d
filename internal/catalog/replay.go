package catalog

import (
	"context"
	"maps"
	"slices"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

const (
	// cacheSize is how many long games are kept replayed, at about 3 KB each at most.
	cacheSize = 4000
	// rowsAtOnce is about how many rows of long logs are loaded in one turn.
	rowsAtOnce = 5000
)

// Games returns the game of each head, or nil for one that cannot be read.
func (c *Catalog) Games(ctx context.Context, heads []Head) ([]*game.Game, error) {
	games := make([]*game.Game, len(heads))
	for from := 0; from < len(heads); {
		if from > 0 && limit.InTurn(ctx) {
			if err := limit.NextTurn(ctx); err != nil {
				return nil, err
			}
		}
		n, err := c.fillSome(ctx, heads[from:], games[from:])
		if err != nil {
			return nil, err
		}
		from += n
	}
	return games, nil
}

// fillSome sets the first games, as many as one turn may load but at least one, and counts
// them. It asks the cache only now, since another reader may just have loaded the same games.
func (c *Catalog) fillSome(ctx context.Context, heads []Head, games []*game.Game) (n int, err error) {
	var lacking []Head
	var places []int // of lacking in heads
	for rows := 0; n < len(heads); n++ {
		if games[n] = c.recall(heads[n]); games[n] != nil {
			continue
		}
		if !heads[n].whole() {
			rows += heads[n].Seq
		}
		if rows > rowsAtOnce && len(lacking) > 0 {
			break
		}
		lacking, places = append(lacking, heads[n]), append(places, n)
	}
	records, err := c.records(ctx, lacking)
	if err != nil {
		return 0, err
	}
	for i, head := range lacking {
		g := c.replay(ctx, head, records[i])
		if games[places[i]] = g; g != nil && !head.whole() {
			g.Forbidden() // A crowded renju board can be slow to judge, so it is done in this turn, and kept.
			c.replayed.Add(g.Key, g)
		}
	}
	return n, nil
}

// recall returns a long game from the cache, if its log has not changed since.
func (c *Catalog) recall(head Head) *game.Game {
	known, ok := c.replayed.Get(head.Record.Key)
	if !ok || known.ID != head.Record.ID || known.Seq != head.Seq || !known.UpdatedAt.Equal(head.LastRow) {
		return nil
	}
	renamed := *known
	renamed.Refresh(head.Record.Setup)
	return &renamed
}

// whole reports whether nothing more can be loaded of a head.
func (h Head) whole() bool { return len(h.Record.Log) == h.Seq || h.Unreadable != nil }

// fitting returns how many of the first heads can be loaded at once: at least one.
func fitting(heads []Head) int {
	rows := 0
	for i, head := range heads {
		if !head.whole() {
			rows += head.Seq
		}
		if rows > rowsAtOnce && i > 0 {
			return i
		}
	}
	return len(heads)
}

// records returns the record of each head, as it was when the head was read. That
// of a game which has been deleted since is nil.
func (c *Catalog) records(ctx context.Context, heads []Head) ([]*game.Record, error) {
	records := make([]*game.Record, len(heads))
	lacking := map[int64]int{}
	for i, head := range heads {
		if head.whole() {
			records[i] = head.Record
		} else {
			lacking[head.Record.Key] = i
		}
	}
	if len(lacking) == 0 {
		return records, nil
	}
	loaded, err := c.store.LoadGames(ctx, slices.Collect(maps.Keys(lacking)))
	for _, record := range loaded {
		i := lacking[record.Key]
		record.Log = record.Log[:min(heads[i].Seq, len(record.Log))]
		records[i] = record
	}
	return records, err
}

// replay returns a record's game. If it cannot, it logs why and returns nil.
func (c *Catalog) replay(ctx context.Context, head Head, record *game.Record) *game.Game {
	if record == nil {
		return nil
	}
	err := head.Unreadable
	if err == nil {
		var g *game.Game
		if g, err = game.Replay(record); err == nil {
			return g
		}
	}
	c.logger.WarnContext(ctx, "passed over a game that cannot be read", "game", record.ID, "error", err)
	return nil
}
