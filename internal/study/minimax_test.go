package study_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/study"
)

// noughts is a 3x3 position: the mover's cells and the other side's, as bits.
type noughts struct{ mine, theirs int }

func (n noughts) after(move cell) noughts {
	return noughts{n.theirs, n.mine | 1<<(3*move.Row+move.Col)}
}

func (n noughts) lost() bool {
	for _, line := range []int{0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124} {
		if n.theirs&line == line {
			return true
		}
	}
	return false
}

func (n noughts) moves() (free []cell) {
	for i := range 9 {
		if (n.mine|n.theirs)>>i&1 == 0 && !n.lost() {
			free = append(free, at(i/3, i%3))
		}
	}
	return free
}

// minimax is 1, 0 or -1 for the mover.
func (n noughts) minimax(known map[noughts]int) int {
	best, ok := known[n]
	if ok || !n.lost() && n.mine|n.theirs == 0o777 {
		return best
	}
	best = -1
	for _, move := range n.moves() {
		best = max(best, -n.after(move).minimax(known))
	}
	known[n] = best
	return best
}

func TestAnalysisAndReviewAgreeWithMinimax(t *testing.T) {
	c, ann, bob := start(t)
	random, known := rand.New(rand.NewPCG(5, 5)), map[noughts]int{}
	words := map[int]domain.Result{1: domain.Win, 0: domain.Draw, -1: domain.Loss}
	analyse := func(moves []cell) study.Verdict {
		verdict, err := c.Service.Analyse(t.Context(), domain.VariantRequest{}, moves)
		require.NoError(t, err)
		return verdict
	}
	mistakes := 0
	for round := range 20 {
		game := c.Create(ann, bob, domain.GameRequest{First: "random"})
		marks := []domain.Mark{game.First, game.First.Other()}
		var moves []cell
		var n noughts
		for free := n.moves(); len(free) > 0; free = n.moves() {
			got := analyse(moves)
			require.Equal(t, words[n.minimax(known)], got.Value, moves)
			require.Contains(t, free, *got.Best)
			require.Equal(t, n.minimax(known), -n.after(*got.Best).minimax(known), moves)
			move := free[random.IntN(len(free))]
			n, moves = n.after(move), append(moves, move)
		}
		assert.Equal(t, study.Verdict{Value: words[n.minimax(known)]}, analyse(moves), "a position that is over")

		if round%4 == 0 { // Some games are resigned half way.
			moves = moves[:4]
		}
		if !c.Play(game.ID, game.Seat(marks[0]), game.Seat(marks[1]), moves...).Over() {
			_, err := c.Service.Review(t.Context(), game.ID)
			require.Equal(t, domain.CodeNotOver, domain.CodeOf(err))
			c.Resign(ann, game.ID).Game()
		}
		items, err := c.Service.Review(t.Context(), game.ID)
		require.NoError(t, err)
		require.Len(t, items, len(moves))
		n = noughts{}
		for i, item := range items {
			before, after := n.minimax(known), -n.after(item.Cell).minimax(known)
			require.Equal(t, []any{marks[i%2], moves[i], words[before], words[after], after < before},
				[]any{item.Mark, item.Cell, item.Before, item.After, item.Mistake()}, moves)
			require.Contains(t, n.moves(), item.Best)
			require.Equal(t, before, -n.after(item.Best).minimax(known), moves)
			if n = n.after(item.Cell); item.Mistake() {
				mistakes++
			}
		}
	}
	assert.Greater(t, mistakes, 20)
}
