package live

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// Store tells what has happened to watched games and players.
type Store interface {
	// News answers for all that is watched in one round trip.
	News(ctx context.Context, watch Watch) (News, error)
	// LoadGames returns the records with these keys, in any order.
	LoadGames(ctx context.Context, keys []int64) ([]*game.Record, error)
	// LastEnding returns the FinishedAt of a player's latest game, or the zero time.
	LastEnding(ctx context.Context, player int32) (time.Time, error)
}

// Watch is what a server's streams wait for.
type Watch struct {
	// Games[i] is known up to row Seqs[i].
	Games []int64
	Seqs  []int
	// The endings of Players[i] are known up to Cursors[i].
	Players []int32
	Cursors []time.Time
	Tokens  []account.Digest
}

// News is the answer to a Watch.
type News struct {
	// Grown holds the watched games that have more rows.
	Grown []int64
	// Games holds each player's unfinished games and challenges, and the first of their new endings in order.
	Games []PlayerGame
	// Revoked holds the indexes of the tokens that no longer work.
	Revoked []int
}

// PlayerGame is how far one game of a watched player has come.
type PlayerGame struct {
	Watcher    int // an index of Watch.Players
	Game       int64
	Seq        int
	FinishedAt time.Time // zero while it lasts
}
