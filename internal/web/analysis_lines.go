package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// An address holds all lines of an analysis, so these keep it within what a server takes.
const (
	maxLines     = 32
	maxLineMoves = 7500
)

// line is a sequence of moves from the empty board.
type line []domain.Cell

// parseLine reads what spelt writes.
func parseLine(text string, v domain.Variant) (line, error) {
	var moves line
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '-' }) {
		cell, ok := params.ParseCellName(name, v)
		if !ok {
			return moves, domain.Errorf(domain.CodeInvalidRequest, "%.20q is not a cell such as b2.", name)
		}
		moves = append(moves, cell)
	}
	return moves, nil
}

// spelt writes the moves for an address, as in "h8-i9".
func (l line) spelt(v domain.Variant) string { return strings.Join(cellNames(v, l), "-") }

// shared counts the first moves that two lines have in common.
func (l line) shared(other line) (n int) {
	for n < min(len(l), len(other)) && l[n] == other[n] {
		n++
	}
	return n
}

func (l line) startsWith(start line) bool { return l.shared(start) == len(start) }

// playOut plays as many of the moves as are legal, and says why it stopped short.
func (l line) playOut(v domain.Variant, first domain.Mark) (*domain.Board, error) {
	position := domain.NewBoard(v, first)
	for i, cell := range l {
		if !v.Contains(cell) {
			return position, domain.Errorf(domain.CodeInvalidValue, "Move %d is outside this board, which is %s.", i+1, v.Title())
		}
		if err := position.Place(position.Next(), cell); err != nil {
			return position, domain.Errorf(domain.CodeInvalidValue, "Move %d, %s, cannot be played. %v", i+1, params.CellName(cell, v), err)
		}
	}
	return position, nil
}

// analysis is all that the analysis board knows, and all that its address holds.
type analysis struct {
	variant domain.Variant
	first   domain.Mark
	// lines are those that were tried, the main one first. None is the start of another.
	lines []line
	// path leads to the position on the board, along one of the lines.
	path line
	// gameID is the game that the main line came from, if it did.
	gameID string
	// crowded says that a line was dropped to keep the limits.
	crowded bool
}

// keep adds the legal start of some moves to the lines, and returns it.
func (a *analysis) keep(moves line) (line, error) {
	position, err := moves.playOut(a.variant, a.first)
	moves = moves[:position.Ply()]
	if len(moves) == 0 || a.through(moves) >= 0 {
		return moves, err
	}
	if i := slices.IndexFunc(a.lines, moves.startsWith); i >= 0 {
		a.lines[i] = moves
	} else {
		a.lines = append(a.lines, moves)
	}
	for len(a.lines) > maxLines || len(slices.Concat(a.lines...)) > maxLineMoves {
		oldest := 1
		if a.lines[oldest].startsWith(moves) {
			oldest++
		}
		a.lines, a.crowded = slices.Delete(a.lines, oldest, oldest+1), true
	}
	return moves, err
}

// goTo shows the position after some moves, or after as many as are legal.
func (a *analysis) goTo(moves line) (err error) {
	a.path, err = a.keep(moves)
	return err
}

// through returns the index of the first line that starts with some moves, or -1.
func (a *analysis) through(moves line) int {
	return slices.IndexFunc(a.lines, func(l line) bool { return l.startsWith(moves) })
}

// cut deletes the last move on the board, with all that follows it.
func (a *analysis) cut() {
	if len(a.path) == 0 {
		return
	}
	rank := a.through(a.path)
	a.lines = slices.DeleteFunc(a.lines, func(l line) bool { return l.startsWith(a.path) })
	if a.path = a.path[:len(a.path)-1]; len(a.path) > 0 && a.through(a.path) < 0 {
		a.lines = slices.Insert(a.lines, rank, a.path)
	}
}

// promote makes the line on the board the main one.
func (a *analysis) promote() {
	if i := a.through(a.path); i > 0 {
		a.lines = slices.Concat(a.lines[i:i+1], a.lines[:i], a.lines[i+1:])
	}
}

// query holds the analysis, with the board after other moves.
func (a *analysis) query(path line) url.Values {
	query := url.Values{"variant": {a.variant.String()}, "moves": {path.spelt(a.variant)}, "game": {a.gameID}}
	if a.first != domain.X {
		query.Set("first", string(a.first))
	}
	for _, l := range a.lines {
		if len(a.lines) > 1 || !path.startsWith(l) {
			query.Add("line", l.spelt(a.variant))
		}
	}
	return query
}

func (a *analysis) address(path line) string { return link("/analysis", a.query(path)) }

// readAnalysis reads an address, and then does what its button asked for. With an error, it
// still returns as much as it could read.
func readAnalysis(query *params.Reader) (*analysis, error) {
	filter := query.ExplorerFilter()
	a := &analysis{
		variant: cmp.Or(filter.Variant, domain.DefaultVariant()),
		first:   domain.Mark(query.Word("first", string(domain.X), string(domain.O))), gameID: query.Text("game"),
	}
	if err := query.Failure(); err != nil {
		return &analysis{variant: a.variant, first: domain.X}, err
	}
	read := func(text string) line {
		moves, err := parseLine(text, a.variant)
		query.Fail(err)
		return moves
	}
	sent := query.All("line")
	// The script may send a few lines that repeat others.
	for _, text := range sent[:min(len(sent), 4*maxLines)] {
		_, err := a.keep(read(text))
		query.Fail(err)
	}
	query.Fail(a.goTo(slices.Concat(filter.Moves, read(query.Text("moves")))))

	// A click on a mark or a forbidden cell changes nothing.
	if cell, ok := params.ParseCell(query.Text("cell")); ok {
		_ = a.goTo(append(slices.Clip(a.path), cell))
	}
	query.Fail(a.goTo(slices.Concat(a.path, read(query.Text("play")))))
	var index, ply uint
	if _, err := fmt.Sscanf(query.Text("go"), "%d.%d", &index, &ply); err == nil && index < uint(len(a.lines)) {
		a.path = a.lines[index][:min(ply, uint(len(a.lines[index])))]
	}
	switch query.Word("edit", "", "delete", "promote") {
	case "delete":
		a.cut()
	case "promote":
		a.promote()
	}
	return a, query.Failure()
}
