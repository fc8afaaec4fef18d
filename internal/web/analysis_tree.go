package web

import (
	"fmt"

	"github.com/tictactoe/tictactoe/internal/params"
)

// treeMove is a move in the list of an analysis.
type treeMove struct {
	Ply  int
	Name string
	// Go is what its button sends.
	Go      string
	Current bool
	// Others are the lines that played something else in its place.
	Others [][]treeMove
}

// place names the position after so many moves of a line.
func place(index, ply int) string { return fmt.Sprintf("%d.%d", index, ply) }

// tree returns the main line, with each other line under the move at which it leaves an earlier one.
func (a *analysis) tree() []treeMove {
	if len(a.lines) == 0 {
		return nil
	}
	shown := a.through(a.path)
	branches := make([][]treeMove, len(a.lines))
	for i, l := range a.lines {
		parent, fork := 0, 0
		for j, earlier := range a.lines[:i] {
			if n := l.shared(earlier); n > fork {
				parent, fork = j, n
			}
		}
		for ply := fork + 1; ply <= len(l); ply++ {
			branches[i] = append(branches[i], treeMove{
				Ply: ply, Name: params.CellName(l[ply-1], a.variant), Go: place(i, ply), Current: i == shown && ply == len(a.path),
			})
		}
		if i > 0 {
			instead := &branches[parent][fork+1-branches[parent][0].Ply]
			instead.Others = append(instead.Others, branches[i])
		}
	}
	return branches[0]
}
