package catalog

import (
	"context"
	"log/slog"
	"slices"

	"github.com/tictactoe/tictactoe/domain/game"
)

// agendaSize is how many of a player's games are put in order.
const agendaSize = 300

// FullStore is a Store that also finds the games in which it is a player's turn.
type FullStore interface {
	Store
	// AwaitingHeads returns some of those games, and how many there are in all. Games with a clock
	// come first, then those whose time for a move ends first, and then those that have waited longest.
	AwaitingHeads(ctx context.Context, player int32, limit int) ([]Head, int, error)
}

// Agenda tells players which games wait for them.
type Agenda struct {
	store   FullStore
	catalog *Catalog
}

// NewAgenda returns an Agenda.
func NewAgenda(store FullStore, logger *slog.Logger) Agenda {
	return Agenda{store: store, catalog: New(store, nil, logger)}
}

// Count returns in how many games it is a player's turn.
func (a Agenda) Count(ctx context.Context, player game.Player) (int, error) {
	_, total, err := a.store.AwaitingHeads(ctx, player.Key, 1)
	return total, err
}

// MostUrgent returns up to n games in which it is a player's turn, and how many there are in all.
// The nearest deadline comes first, and then the game that has waited longest.
func (a Agenda) MostUrgent(ctx context.Context, player game.Player, n int) ([]*game.Game, int, error) {
	heads, total, err := a.store.AwaitingHeads(ctx, player.Key, agendaSize)
	if err != nil {
		return nil, 0, err
	}
	games, err := a.catalog.Games(ctx, heads)
	games = readable(games)
	timed := slices.IndexFunc(games, func(g *game.Game) bool { return !g.Timed() })
	if timed < 0 {
		timed = len(games)
	}
	slices.SortStableFunc(games[:timed], func(g, h *game.Game) int { return g.Deadline().Compare(h.Deadline()) })
	return games[:min(n, len(games))], total, err
}

// Next returns the id of the game that follows another in the order of urgency, so that
// asking again and again leads through them all. It is "" if no other game waits.
func (a Agenda) Next(ctx context.Context, player game.Player, after string) (string, error) {
	games, _, err := a.MostUrgent(ctx, player, agendaSize)
	place := slices.IndexFunc(games, func(g *game.Game) bool { return g.ID == after })
	if len(games) == 0 || len(games) == 1 && place == 0 {
		return "", err
	}
	return games[(place+1)%len(games)].ID, err
}
