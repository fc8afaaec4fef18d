// Package solver proves the value of positions with few free cells.
//
// It sees a position as each side's ways to win, each the set of free cells that
// it still needs, and asks whether one side, the attacker, can complete one within
// so many moves whatever the other does.
//
// It may import only domain.
package solver

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/domain"
)

// MaxFree is the most free cells that a position to solve may have.
const MaxFree = 64

// quickWin is the longest win, in the winner's moves, that is looked for before
// the whole game is searched for a draw.
const quickWin = 6

// way is a line that one side can still complete. Its cells are bits.
type way struct {
	need uint64
	// flank holds the cells that would make the line too long, under the exact rule.
	flank uint64
}

// node is a position, by role.
type node struct {
	attack, defend     []way
	free, attackerOwns uint64
	// symmetries has a bit for each of the solver's symmetries that leaves the position as it is.
	symmetries uint8
}

type solver struct {
	cells      []domain.Cell // by bit
	exact      bool
	symmetries [][MaxFree]uint8
	arena      []way // the ways of the nodes on the present line

	known      *table
	generation uint32
	cancelled  <-chan struct{}
	nodes      int
	stopped    bool
}

var solvers = sync.Pool{New: func() any { return &solver{known: new(table)} }}

// Knows reports whether the solver's arguments hold under a rule. They need a line
// to win whatever the other side has beside it, and every free cell to be allowed.
func Knows(rule domain.Rule) bool { return rule == domain.Freestyle || rule == domain.Exact }

// Solve returns the value for the side to move, with the quickest win, the slowest
// loss or any draw, picked at random among equals. It returns no value if ctx ends
// first, or under a rule that it does not know.
func Solve(ctx context.Context, b *domain.Board, random *rand.Rand) domain.Verdict {
	if !Knows(b.Variant().Rule) {
		return domain.Verdict{}
	}
	s, _ := solvers.Get().(*solver)
	defer solvers.Put(s)
	mine := s.load(b)
	s.cancelled, s.stopped = ctx.Done(), false
	s.generation += 2
	r := root{solver: s, mine: mine, moves: s.rootMoves(mine, random)}
	value, move := r.solve()
	if s.stopped {
		return domain.Verdict{}
	}
	return domain.Verdict{Value: value, Best: new(s.cells[move])}
}

// root is the position to solve, with the side to move as the attacker.
type root struct {
	*solver
	mine  node
	moves []int
}

func (r root) solve() (domain.Result, int) {
	most := (len(r.cells) + 1) / 2
	safe := r.moves
	for n := 1; n <= most && !r.stopped; n++ {
		if n == quickWin+1 && r.winning(most) < 0 {
			if rest := r.surviving(safe, most); len(rest) > 0 {
				return domain.Draw, rest[0]
			}
		}
		if move := r.winning(n); move >= 0 {
			return domain.Win, move
		}
		rest := r.surviving(safe, n)
		if len(rest) == 0 {
			return domain.Loss, safe[0]
		}
		safe = rest
	}
	return domain.Draw, safe[0]
}

// winning returns a move that wins within n of the mover's moves, or -1.
func (r root) winning(n int) int {
	for _, move := range r.moves {
		if slices.ContainsFunc(r.mine.attack, func(w way) bool { return w.need == 1<<move }) || n > 1 && r.winsAfterAttack(&r.mine, move, n-1) {
			return move
		}
	}
	return -1
}

// surviving drops moves from the front until one does not lose within n of the
// other side's moves.
func (r root) surviving(moves []int, n int) []int {
	theirs := r.mine
	theirs.attack, theirs.defend = theirs.defend, theirs.attack
	r.generation ^= 1 // The other side's proofs are kept apart.
	for len(moves) > 0 && r.winsAfterDefence(&theirs, moves[0], n) {
		moves = moves[1:]
	}
	r.generation ^= 1
	return moves
}

// rootMoves returns one of each set of moves that symmetry makes equal, in random
// order. Where the search is not instant, the likely ones come first.
func (s *solver) rootMoves(n node, random *rand.Rand) []int {
	var seen uint64
	moves := slices.DeleteFunc(random.Perm(len(s.cells)), func(move int) bool {
		repeated := seen>>move&1 != 0
		for _, symmetry := range s.symmetries {
			seen |= 1 << symmetry[move]
		}
		return repeated
	})
	if bits.OnesCount64(n.free) > 16 {
		var r ranking
		r.weigh(&n, n.free)
		slices.SortStableFunc(moves, func(a, b int) int { return int(int64(r.weight[b]-r.weight[a]) >> 8) })
	}
	return moves
}
