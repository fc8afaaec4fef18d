package solver

import (
	"slices"

	"github.com/tictactoe/tictactoe/domain"
)

// load numbers the free cells, and returns the position with the mover attacking.
func (s *solver) load(b *domain.Board) node {
	v := b.Variant()
	bit := map[domain.Cell]uint8{}
	s.cells, s.exact, s.symmetries = s.cells[:0], v.Rule == domain.Exact, s.symmetries[:0]
	for i := range v.Rows * v.Cols {
		if cell := (domain.Cell{Row: i / v.Cols, Col: i % v.Cols}); b.At(cell) == "" {
			bit[cell] = uint8(len(s.cells))
			s.cells = append(s.cells, cell)
		}
	}
	for symmetry := 1; symmetry < v.Symmetries(); symmetry++ {
		if keeps(b, symmetry) {
			var images [MaxFree]uint8
			for i, cell := range s.cells {
				images[i] = bit[v.Reflect(cell, symmetry)]
			}
			s.symmetries = append(s.symmetries, images)
		}
	}
	n := node{
		attack: s.ways(b, b.Next(), bit), defend: s.ways(b, b.Next().Other(), bit),
		free: 1<<len(s.cells) - 1, symmetries: 1<<len(s.symmetries) - 1,
	}
	s.arena = slices.Grow(s.arena[:0], (len(s.cells)+1)*(len(n.attack)+len(n.defend)))
	return n
}

// keeps reports whether a symmetry leaves the board as it is.
func keeps(b *domain.Board, symmetry int) bool {
	v := b.Variant()
	for i := range v.Rows * v.Cols {
		if cell := (domain.Cell{Row: i / v.Cols, Col: i % v.Cols}); b.At(cell) != b.At(v.Reflect(cell, symmetry)) {
			return false
		}
	}
	return true
}

// ways returns each line that a side can still complete.
func (s *solver) ways(b *domain.Board, mark domain.Mark, bit map[domain.Cell]uint8) (ways []way) {
	v := b.Variant()
	for i := range v.Rows * v.Cols {
		for _, step := range [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}} {
			at := func(n int) domain.Cell { return domain.Cell{Row: i/v.Cols + n*step[0], Col: i%v.Cols + n*step[1]} }
			if w, open := s.wayAlong(b, mark, bit, at); open {
				ways = append(ways, w)
			}
		}
	}
	return ways
}

func (s *solver) wayAlong(b *domain.Board, mark domain.Mark, bit map[domain.Cell]uint8, at func(int) domain.Cell) (w way, open bool) {
	v := b.Variant()
	for n := range v.WinLength {
		if !v.Contains(at(n)) || b.At(at(n)) == mark.Other() {
			return w, false
		}
		if b.At(at(n)) == "" {
			w.need |= 1 << bit[at(n)]
		}
	}
	for _, end := range [...]domain.Cell{at(-1), at(v.WinLength)} {
		switch {
		case !s.exact || !v.Contains(end):
		case b.At(end) == mark:
			return w, false
		case b.At(end) == "":
			w.flank |= 1 << bit[end]
		}
	}
	return w, true
}
