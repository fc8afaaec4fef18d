// Package former tells an import how release 725ea91 read the game at hand.
//
// A duplicate is known by a stored digest of its names, times and moves. That release
// read some files differently: it kept "homo-" in a name, for one. Its digests cannot
// be made anew, so an import looks for such a game under its former reading too.
//
// It may import only domain/game.
package former

import (
	"context"

	"github.com/tictactoe/tictactoe/domain/game"
)

type contextKey struct{}

// With returns a context for an import. reading returns the former reading of the
// record that was yielded last, or nil if it is the same.
func With(ctx context.Context, reading func() *game.Record) context.Context {
	return context.WithValue(ctx, contextKey{}, reading)
}

// Reading returns the former reading of the record at hand, or nil.
func Reading(ctx context.Context) *game.Record {
	if reading, ok := ctx.Value(contextKey{}).(func() *game.Record); ok {
		return reading()
	}
	return nil
}
