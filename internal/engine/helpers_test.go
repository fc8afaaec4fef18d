package engine

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

func variant(t testing.TB, text string) domain.Variant {
	t.Helper()
	v, err := domain.ParseVariant(text)
	require.NoError(t, err)
	return v
}

func after(b *domain.Board, cell domain.Cell) *domain.Board {
	next := b.Clone()
	if err := next.Place(b.Next(), cell); err != nil {
		panic(err)
	}
	return next
}

func boardOf(t testing.TB, name string, moves ...[2]int) *domain.Board {
	t.Helper()
	b := domain.NewBoard(variant(t, name), domain.X)
	for _, m := range moves {
		b = after(b, domain.Cell{Row: m[0], Col: m[1]})
	}
	return b
}

func legal(b *domain.Board) (cells []domain.Cell) {
	v := b.Variant()
	for i := range v.Rows * v.Cols {
		if cell := (domain.Cell{Row: i / v.Cols, Col: i % v.Cols}); b.At(cell) == "" && b.Foul(cell) == "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// randomBoard plays random moves that end nothing, until so many cells are free
// or no such move is left.
func randomBoard(v domain.Variant, free int, random *rand.Rand) *domain.Board {
	b := domain.NewBoard(v, [...]domain.Mark{domain.X, domain.O}[random.IntN(2)])
	for _, i := range random.Perm(v.Rows * v.Cols) {
		if next := b.Clone(); freeCells(b) > free && next.Place(b.Next(), domain.Cell{Row: i / v.Cols, Col: i % v.Cols}) == nil && !next.Over() {
			b = next
		}
	}
	return b
}

// minimax is plain and slow, on the domain's own board.
type minimax map[string]int

// score is 100 less the plies to the mover's win, its negative for a loss, and 0 for a draw.
func (m minimax) score(b *domain.Board) int {
	if b.Over() {
		if b.Winner() != "" {
			return -100
		}
		return 0
	}
	key := b.String()
	best, known := m[key]
	if !known {
		best = -100
		for _, cell := range legal(b) {
			best = max(best, m.scoreOf(b, cell))
		}
		m[key] = best
	}
	return best
}

func (m minimax) scoreOf(b *domain.Board, cell domain.Cell) int {
	score := -m.score(after(b, cell))
	return score - min(max(score, -1), 1)
}

func resultOf(score int) domain.Result {
	return [...]domain.Result{domain.Loss, domain.Draw, domain.Win}[1+min(max(score, -1), 1)]
}
