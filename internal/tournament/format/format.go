// Package format pairs and ranks the players of a tournament. It is pure: entrants and
// results go in, and pairings and standings come out, the same each time.
//
// A player is an index into Tournament.Entrants. Points are multiples of a quarter, which
// a float64 holds exactly.
//
// It may import internal/tournament/format/matching.
package format

// Kind is a way to run a tournament.
type Kind string

// The formats.
const (
	RoundRobin Kind = "round_robin"
	Swiss      Kind = "swiss"
	Knockout   Kind = "knockout"
	Arena      Kind = "arena"
)

// Nobody is the opponent in a bye.
const Nobody = -1

// Tournament is all that pairings and standings depend on.
type Tournament struct {
	Kind Kind
	// GamesPerPairing is 1 or 2.
	GamesPerPairing int
	// SwissRounds is the number of rounds of a Swiss. The other formats ignore it.
	SwissRounds int
	// Entrants holds the top seed first, and late entries last. Nobody is taken out of it
	// after the start, and only a Swiss or an arena may gain any.
	Entrants []Entrant
	// Pairings are in the order in which they were made.
	Pairings []Pairing
}

// Entrant is a player's present state.
type Entrant struct {
	// Away is true of whoever is absent, withdrawn, banned or deleted. A Swiss and an arena
	// leave them unpaired, and in the other formats they forfeit.
	Away bool
}

// Pairing is a meeting of two players, or a bye.
type Pairing struct {
	// Round counts from 1. An arena has one round.
	Round int
	// First moves first in the first game. Second is Nobody in a bye.
	First, Second int
	// Result is nil until the pairing is decided. A new pairing that has one, a bye or the
	// forfeit of a player who is away, needs no games.
	Result *Result
}

// Round returns the latest round that has been paired, or 0.
func (t Tournament) Round() int {
	round := 0
	for _, p := range t.Pairings {
		round = max(round, p.Round)
	}
	return round
}

// Rounds returns how many rounds the tournament has, unless it ends early.
func (t Tournament) Rounds() int {
	switch t.Kind {
	case RoundRobin:
		return bergerRounds(len(t.Entrants))
	case Swiss:
		return t.SwissRounds
	case Knockout:
		return halvings(len(t.Entrants))
	default:
		return 1
	}
}

// Decided reports whether every pairing has a result, and no replay is due.
func (t Tournament) Decided() bool {
	for _, p := range t.Pairings {
		if p.Result == nil {
			return false
		}
	}
	return len(t.Replays()) == 0
}

// NextRound pairs the round after Round, top board first. It returns nothing if there is no
// such round: after the last, when a Swiss has no legal round left, and in an arena, which
// has PairArena. A pairing that is still open counts as giving no points.
func (t Tournament) NextRound() []Pairing {
	round := t.Round() + 1
	if round > t.Rounds() {
		return nil
	}
	switch t.Kind {
	case RoundRobin:
		return t.bergerRound(round)
	case Swiss:
		return t.swissRound(round)
	case Knockout:
		return t.knockoutRound(round)
	default:
		return nil
	}
}

// Through returns the tournament without its rounds after the given one.
func (t Tournament) Through(round int) Tournament {
	var kept []Pairing
	for _, p := range t.Pairings {
		if p.Round <= round {
			kept = append(kept, p)
		}
	}
	t.Pairings = kept
	return t
}

// pair makes a pairing, and decides it if it cannot be played.
func (t Tournament) pair(round, first, second int) Pairing {
	p := Pairing{Round: round, First: first, Second: second}
	if second == Nobody {
		p.Result = t.Bye()
	} else if forfeit := forfeitOf(t.Entrants[first].Away, t.Entrants[second].Away); forfeit != NoForfeit {
		p.Result = Forfeited(forfeit, t.GamesPerPairing)
	}
	return p
}
