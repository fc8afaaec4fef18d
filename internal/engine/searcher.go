package engine

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// Scores are for the side to move. A win in n plies from the root scores won − n.
const (
	won      = 30_000
	proved   = won - 2*maxPly
	maxGuess = 5_000
)

const tableSize = 1 << 18

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
)

// entry is what the transposition table knows of a position.
type entry struct {
	hash        uint64
	score, cell int16
	depth       int16
	bound       bound
}

// searcher is a position with all the memory that a search needs, so that a
// search itself allocates nothing.
type searcher struct {
	position
	known [tableSize]entry
	moves [maxPly + 8][]move
	// proofs holds proved wins by hash. Unlike known it loses none, so that their lines can be read.
	proofs map[uint64]proof

	cancelled <-chan struct{}
	deadline  time.Time
	// maxNodes, unless 0, ends a search at the same point on any machine.
	nodes, maxNodes int
	// minNodes are searched even after the deadline.
	minNodes int
	stopped  bool
}

// searchers keeps those that are not in use, the latest on top, so that a game's
// next move finds what its last one learned. There are never more than ran at once.
var searchers searcherStack

type searcherStack struct {
	mu   sync.Mutex
	idle []*searcher
}

func (st *searcherStack) take() *searcher {
	st.mu.Lock()
	defer st.mu.Unlock()
	if len(st.idle) == 0 {
		return new(searcher)
	}
	s := st.idle[len(st.idle)-1]
	st.idle = st.idle[:len(st.idle)-1]
	return s
}

func (st *searcherStack) put(s *searcher) {
	st.mu.Lock()
	defer st.mu.Unlock()
	st.idle = append(st.idle, s)
}

// load makes the searcher ready for a board. What it knows of other positions stays.
func (s *searcher) load(ctx context.Context, b *domain.Board, m *model) {
	s.set(b, m)
	s.cancelled = ctx.Done()
	if s.proofs == nil || len(s.proofs) > maxProofs/4 {
		s.proofs = map[uint64]proof{}
	}
	if cap(s.moves[0]) < s.cells {
		for ply := range s.moves {
			s.moves[ply] = make([]move, 0, s.cells)
		}
	}
	if most := len(s.history) * 8 * reachOf(s.variant.WinLength, exactLine); cap(s.trail) < most {
		s.trail = make([]undoCell, 0, most)
	}
}

// allow starts a search that may run until the deadline.
func (s *searcher) allow(deadline time.Time) { s.allowAtLeast(0, deadline) }

func (s *searcher) allowAtLeast(nodes int, deadline time.Time) {
	s.deadline, s.minNodes, s.nodes, s.stopped = deadline, nodes, 0, false
}

// visit counts a node, and reports whether the search must stop.
func (s *searcher) visit() bool {
	if s.nodes++; s.nodes&127 == 0 {
		s.checkLimits()
	}
	return s.stopped
}

func (s *searcher) checkLimits() {
	select {
	case <-s.cancelled:
		s.stopped = true
	default:
		s.stopped = s.stopped || s.maxNodes > 0 && s.nodes >= s.maxNodes || s.nodes >= s.minNodes && !time.Now().Before(s.deadline)
	}
}

// recall returns what is known of the position, with a score counted from the root.
func (s *searcher) recall() entry {
	e := s.known[s.hash%tableSize]
	if e.hash != s.hash {
		return entry{cell: noCell}
	}
	e.score = shiftWin(e.score, -s.ply)
	return e
}

func (s *searcher) remember(score, cell, depth int, b bound) {
	e := &s.known[s.hash%tableSize]
	if e.hash == s.hash && cell == noCell {
		cell = int(e.cell)
	}
	if e.hash != s.hash || int(e.depth) <= depth+2*onePly || b == atLeast|atMost {
		*e = entry{hash: s.hash, score: shiftWin(int16(score), s.ply), cell: int16(cell), depth: int16(depth), bound: b}
	}
}

// shiftWin brings a win or a loss so many plies nearer.
func shiftWin(score int16, plies int) int16 {
	switch {
	case score >= proved:
		return score + int16(plies)
	case score <= -proved:
		return score - int16(plies)
	}
	return score
}
