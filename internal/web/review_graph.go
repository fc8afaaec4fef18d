package web

import (
	"fmt"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/study"
)

// maxColumns is how many moves of a graph can be clicked. A longer game has a column for every few.
const maxColumns = 400

// reviewGraph draws the first player's chance after each move. Its paths are in a box that is
// two units wide for each move and 100 high.
type reviewGraph struct {
	Width int
	// Area is the first player's share. Proved and Estimated are the two kinds of stretch on its edge.
	Area, Proved, Estimated string
	// Haze covers the moves after which nothing is proved.
	Haze   string
	Points []graphPoint
}

// graphPoint is a move. Its column and its dot are placed in percent of the graph's size.
type graphPoint struct {
	Ply               int
	Left, Width, X, Y string
	HasColumn         bool
	// Standing says how the game stands after the move.
	Standing  string
	Judgement study.Judgement
	Proved    bool
}

// Standing says how the game stands after a ply.
func (g reviewGraph) Standing(ply int) string {
	if ply < 1 || ply > len(g.Points) {
		return ""
	}
	return g.Points[ply-1].Standing
}

func newReviewGraph(page *gamePage, moves []study.JudgedMove) reviewGraph {
	g, first := reviewGraph{Width: 2 * len(moves)}, page.Game.First
	across := func(x int) string { return fmt.Sprintf("%.4g%%", 100*float64(x)/float64(g.Width)) }
	var area, proved, estimated, haze strings.Builder
	stride := (len(moves) + maxColumns - 1) / maxColumns
	x, y := 0, 100-percent(moves[0].ChanceBefore, moves[0].Before != "")
	fmt.Fprintf(&area, "M0 100V%d", y)
	for i, m := range moves {
		stretch := &estimated
		if m.After != "" {
			stretch = &proved
		}
		if i == 0 || (m.After == "") != (moves[i-1].After == "") {
			fmt.Fprintf(stretch, "M%d %d", x, y)
			if m.After == "" {
				fmt.Fprintf(&haze, "M%d 0v100h%dV0z", 2*i, 2*unproved(moves[i:]))
			}
		}
		x, y = 2*i+1, 100-percent(m.ChanceOf(first), m.After != "")
		step := fmt.Sprintf("L%d %d", x, y)
		if i == len(moves)-1 {
			step += "h1"
		}
		stretch.WriteString(step)
		area.WriteString(step)
		g.Points = append(g.Points, graphPoint{
			Ply: i + 1, Left: across(x - 1), Width: across(2 * min(stride, len(moves)-i)), HasColumn: i%stride == 0, X: across(x), Y: fmt.Sprintf("%d%%", y),
			Standing: page.Board.standingAfter(m), Judgement: m.Judgement, Proved: m.Proved(),
		})
	}
	if end := page.Game.Board; end.Over() {
		g.Points[len(moves)-1].Standing = page.Board.status(end) + "."
	}
	g.Area, g.Proved, g.Estimated, g.Haze = area.String()+"V100z", proved.String(), estimated.String(), haze.String()
	return g
}

// unproved counts the first moves after which nothing is proved.
func unproved(moves []study.JudgedMove) (n int) {
	for n < len(moves) && moves[n].After == "" {
		n++
	}
	return n
}

func (b board) standingAfter(m study.JudgedMove) string {
	switch m.After {
	case "":
		return "Estimated: " + b.standing(m.Mark, m.After, m.ChanceAfter) + "."
	case domain.Draw:
		return "Proved: a draw with best play."
	}
	return "Proved: " + b.standing(m.Mark, m.After, m.ChanceAfter) + " with best play."
}
