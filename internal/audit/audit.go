// Package audit describes the acts of admins and organisers, and pages through their logs.
//
// It may import domain/game and internal/paging.
package audit

import (
	"context"
	"math"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// Act is something that an admin or an organiser did. A store keeps its players by key,
// so a log shows their present names.
type Act struct {
	// Key and At are set by the store.
	Key int64
	At  time.Time
	// By is zero for the operator.
	By game.Player
	// Action is a word such as "ban" or "remove_member".
	Action string
	// Club is the key of the club in whose log it stands, or 0. ClubID is set by the store.
	Club   int32
	ClubID string
	// Player, GameID and TournamentID say what it was done to, where they apply.
	Player               game.Player
	GameID, TournamentID string
	// Detail is a short phrase. It never holds a person's name, which may be changed or erased.
	Detail string
}

// Store reads the logs.
type Store interface {
	// Acts returns a club's acts from a key back, newest first. Club 0 is the admins' log: the
	// acts of admins and of the operator, and those that belong to no club.
	Acts(ctx context.Context, club int32, from int64, limit int) ([]Act, error)
}

// Log returns a page of a club's log, or with club 0 of the admins'.
func Log(ctx context.Context, store Store, club int32, page paging.Request) (paging.Page[Act], error) {
	const list = "acts"
	size, start, err := paging.Resolve(list, page)
	if err != nil {
		return paging.Page[Act]{}, err
	}
	from := int64(math.MaxInt64)
	if start != nil {
		from = start.Key
	}
	acts, err := store.Acts(ctx, club, from, size+1)
	return paging.Cut(list, acts, size, func(a Act) paging.Position { return paging.Position{Key: a.Key} }), err
}
