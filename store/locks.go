package store

import "slices"

// Advisory locks, all held to the end of a transaction, and taken in this order.
// They write nothing, and do not meet the locks that foreign keys take.
const (
	// challengeLocks is the class of the locks under which a player's challenges are counted.
	challengeLocks = `7631990`
	// ratingsLock is shared by endings, and held alone by whatever rates past games anew.
	ratingsLock = `7631988, 1`
	// explorerLock is held by whoever changes the explorer.
	explorerLock = `7631988, 2`
	// importLocks is the class of the locks that put one player's imports in a row.
	importLocks = `7631991`
	// playerLocks is the class of the locks that are named by a player's key.
	playerLocks = `7631989`
)

// lockPlayers queues a lock on each player, in the order of their keys.
func lockPlayers(b *batch, players []int32) {
	players = slices.Compact(slices.Sorted(slices.Values(players)))
	b.Queue(`SELECT pg_advisory_xact_lock_shared(` + ratingsLock + `)`)
	b.Queue(`SELECT count(pg_advisory_xact_lock(`+playerLocks+`, id)) FROM unnest($1::integer[]) AS id`, players)
}
