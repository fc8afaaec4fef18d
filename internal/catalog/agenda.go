package catalog

import (
	"context"
	"log/slog"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// FullStore is a Store that also finds the games in which it is a player's turn.
type FullStore interface {
	Store
	// AwaitingHeads returns the most urgent of those games, and how many there are in all.
	// The nearest deadline comes first, and then the game that has waited longest. If the
	// game with the id after is among them, the list starts behind it and wraps around.
	AwaitingHeads(ctx context.Context, player int32, after string, limit int) ([]Head, int, error)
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

// MostUrgent returns up to n games in which it is a player's turn, and how many there are in all.
func (a Agenda) MostUrgent(ctx context.Context, player game.Player, n int) ([]*game.Game, int, error) {
	heads, total, err := a.store.AwaitingHeads(ctx, player.Key, "", n)
	if err != nil {
		return nil, 0, err
	}
	games, err := a.catalog.Games(ctx, heads)
	return readable(games), total, err
}

// Next returns the id of the game that follows another in the order of urgency, so that
// asking again and again leads through them all. It is "" if no other game waits.
func (a Agenda) Next(ctx context.Context, player game.Player, after string) (string, error) {
	if !account.ValidID(after) {
		after = ""
	}
	heads, _, err := a.store.AwaitingHeads(ctx, player.Key, after, 10)
	for _, head := range heads {
		if head.Record.ID == after {
			continue
		}
		// Only a replay shows that a game can be read, and so has a page.
		if games, err := a.catalog.Games(ctx, []Head{head}); err != nil {
			return "", err
		} else if games[0] != nil {
			return head.Record.ID, nil
		}
	}
	return "", err
}
