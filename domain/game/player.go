package game

const (
	// ComputerName is the name of the built-in opponent.
	ComputerName = "computer"
	// DeletedName stands in for the name of a deleted account.
	DeletedName = "[deleted]"
)

// Player is an account.
type Player struct {
	Key     int32  // sequential, and never shown
	ID      string // random, and public
	Name    string
	Banned  bool
	Deleted bool
}
