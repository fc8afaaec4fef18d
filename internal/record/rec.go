package record

import (
	"regexp"
	"slices"
)

// recSide is the side of the board, which REC does not state.
const recSide = 20

// recMove is a move with its time, which tells REC from a table of cells with two lines above it.
var recMove = regexp.MustCompile(`^\d+\s*[,;\t]\s*\d+\s*[,;\t]\s*[-+]?\d+$`)

// startsREC looks at two moves, so that a broken first one is refused as a move.
func startsREC(head []string) bool {
	return len(head) >= 3 && isName(head[0]) && isName(head[1]) && !isName(head[2]) &&
		slices.ContainsFunc(head[2:min(len(head), 4)], recMove.MatchString)
}

// nextREC reads two names, moves that count from 0, and perhaps an error code.
func nextREC(l *lines) (*draft, error) {
	d, place := newGomoku(l.line)
	d.Variant.Rows, d.Variant.Cols = recSide, recSide
	first := l.text
	if err := l.scan(); err != nil {
		return nil, err
	}
	if !isName(first) || !isName(l.text) {
		return nil, notAMove(d.line, first)
	}
	d.X.Name, d.O.Name = playerName(first), playerName(l.text)
	if err := scanMoves(l, d, place, 0); err != nil {
		return nil, err
	}
	switch {
	case len(d.Log) == 0 && l.text == "":
		return nil, notAMove(d.line, first)
	case len(d.Log) == 0:
		return nil, notAMove(l.line, l.text)
	case psqCode.MatchString(l.text):
		return d, l.scan()
	}
	return d, nil
}
