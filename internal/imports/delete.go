// Package imports lets players delete the games that they imported.
//
// It may import domain and internal/account.
package imports

import (
	"context"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/account"
)

// Store finds and deletes imported games.
type Store interface {
	// Importer returns the key of the player who imported a game, or 0 if it was played
	// here, and whether it is deleted. It answers CodeNotFound if there never was such a game.
	Importer(ctx context.Context, id string) (player int32, deleted bool, err error)
	// Delete takes an imported game out of everything but the log. It may be repeated.
	Delete(ctx context.Context, id string) error
}

// Service deletes imported games. With no Store, it refuses to.
type Service struct{ Store Store }

// Delete removes a game that the caller imported, and lets its file be imported again. To
// everyone else a deleted game does not exist, but the caller may repeat the request.
func (s Service) Delete(ctx context.Context, caller domain.Player, id string) error {
	noGame := domain.Errorf(domain.CodeNotFound, "There is no game with that id.")
	if s.Store == nil {
		return domain.Errorf(domain.CodeForbidden, "This server's store cannot delete games.")
	}
	if !account.ValidID(id) {
		return noGame
	}
	switch importer, deleted, err := s.Store.Importer(ctx, id); {
	case domain.CodeOf(err) == domain.CodeNotFound, deleted && importer != caller.Key:
		return noGame
	case err != nil:
		return err
	case importer != caller.Key:
		return domain.Errorf(domain.CodeForbidden, "Only an imported game can be deleted, and only by the player who imported it.")
	}
	return s.Store.Delete(ctx, id)
}
