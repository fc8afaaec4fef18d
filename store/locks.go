package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

// Advisory locks, all held to the end of a transaction, and taken in this order.
// They write nothing, and do not meet the locks that foreign keys take.
const (
	// seekLock is held by whoever opens a seek.
	seekLock = `7631988, 4`
	// challengeLocks is the class of the locks under which a player's challenges are counted.
	challengeLocks = `7631990`
	// ratingsLock is shared by endings, and held alone by whatever rates past games anew.
	ratingsLock = `7631988, 1`
	// explorerLock is held by whoever changes the explorer.
	explorerLock = `7631988, 2`
	// repairLock is shared by endings and joins, and held alone by a repair.
	repairLock = `7631988, 3`
	// positionLock is held by whoever changes the index of positions, and with no other.
	positionLock = `7631988, 10`
	// importLocks is the class of the locks that put one player's imports in a row.
	importLocks = `7631991`
	// playerLocks is the class of the locks that are named by a player's key.
	playerLocks = `7631989`
)

// lockEach queues the lock of a class for each player, in the order of their keys.
func lockEach(b *batch, class string, players []int32) {
	b.Queue(`SELECT count(pg_advisory_xact_lock(`+class+`, id)) FROM unnest($1::integer[]) AS id`,
		slices.Compact(slices.Sorted(slices.Values(players))))
}

// rerate runs a transaction in which no rated game can end, and notes when that is over.
func (s *Store) rerate(ctx context.Context, run func(pgx.Tx) error) error {
	const resume = `UPDATE instance SET endings_resumed_at = clock()`
	err := s.transact(ctx, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(`+ratingsLock+`)`)
		if err == nil {
			err = run(tx)
		}
		if err == nil {
			_, err = tx.Exec(ctx, resume)
		}
		return err
	})
	// The commit may have taken long, or the work have failed. Neither changes the outcome.
	_ = s.exec(context.WithoutCancel(ctx), resume)
	return err
}
