package study

import (
	"cmp"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

// maxGuessedLine is the most moves that a review keeps of a line that ends in no proved win.
const maxGuessedLine = 10

// position is a position of a game under review.
type position struct {
	board *game.Board
	// played is the move that followed, unless the position is the last. It is forced if any other loses at once.
	played        game.Cell
	stone, forced bool

	// found is what the longest search of the position said.
	found Insight
	// Once the position is examined, rival is the best other move, by a search of the position
	// after it. It has no Best if the search named no other move.
	examined bool
	rival    Insight
	// confirmed is the time of a second search after a move that may give up a win.
	confirmed time.Duration

	// known joins all of that with what is known of the next position.
	known Insight
}

// positions are those of one game, from the empty board to the last.
type positions []position

func positionsOf(record *game.Record) (positions, error) {
	g, err := game.ReplayTo(record, 0)
	if err != nil {
		return nil, err
	}
	all := positions{{board: g.Board.Clone()}}
	for _, row := range record.Log {
		if err := g.Advance(record); err != nil {
			return nil, err
		}
		if row.Kind == game.KindPlace {
			last := &all[len(all)-1]
			last.played, last.stone = row.Cell, g.Phase() != ""
			all = append(all, position{board: g.Board.Clone()})
		}
	}
	return all, nil
}

// onlyMove reports whether the opponent wins on a cell after every other move.
func onlyMove(board *game.Board, cell game.Cell) bool {
	v, side := board.Variant(), board.Next()
	for i := range v.Rows * v.Cols {
		other := game.Cell{Row: i / v.Cols, Col: i % v.Cols}
		if other == cell || board.At(other) != "" {
			continue
		}
		after := board.Clone()
		if after.Place(side, other) == nil && (after.Place(side.Other(), cell) != nil || after.Winner() == "") {
			return false
		}
	}
	return true
}

// settle works out what is known of each position from the searches so far.
func (all positions) settle() {
	last := len(all) - 1
	for i, p := range all[:last] {
		// The best move of a proved win leaves a proved loss.
		if next := &all[i+1]; p.found.Value == game.Win && p.found.startsWith(p.played) && next.found.Value == "" {
			next.found = Insight{Verdict: Verdict{Value: game.Loss}, WinIn: max(p.found.WinIn-1, 0)}
			next.found.follow(p.found.Line[1:])
		}
	}
	all[last].known = all[last].found
	for i := last - 1; i >= 0; i-- {
		all[i].known = all[i].join(all[i+1].before(all[i].played))
	}
}

// before turns what is known of a position into the worth of the move that led to it.
func (p *position) before(cell game.Cell) Insight { return worth(cell, p.known, p.board.Over()) }

// worth is a move's value for its player, given the position after it.
func worth(cell game.Cell, next Insight, over bool) Insight {
	move := Insight{Verdict: Verdict{Value: opposite(next.Value)}, Chance: 1 - next.Chance}
	move.follow(append([]game.Cell{cell}, next.keptLine()...))
	if next.WinIn > 0 || over && move.Value == game.Win {
		move.WinIn = next.WinIn + 1
	}
	return move
}

// join returns what is known of a position, given the worth of the move that was played.
func (p *position) join(played Insight) Insight {
	switch {
	case p.found.Value != "":
		return p.found
	case p.forced, played.Value == game.Win:
		return played
	case p.examined && p.rival.Value == game.Win:
		return p.rival
	}
	best := p.found
	if p.examined {
		// Searches err, so a rival counts for only as much as both of them grant it.
		best = p.rival
		best.Chance = min(best.Chance, p.found.Chance)
	}
	if p.examined && best.Best == nil || played.Chance >= best.Chance && p.found.Best != nil {
		best = played
	}
	// A proof about one move is only an estimate of the position, for another may be better.
	return Insight{Verdict: Verdict{Best: best.Best}, Chance: estimate(best.Chance), Line: best.Line}
}

// move says all that is known of the move from the ith position.
func (all positions) move(i int) JudgedMove {
	p, next := &all[i], &all[i+1]
	m := JudgedMove{
		ReviewedMove: ReviewedMove{Mark: p.board.Next(), Cell: p.played, Best: p.played},
		ChanceBefore: estimate(p.known.Chance), ChanceAfter: estimate(1 - next.known.Chance),
		Line: []game.Cell{p.played}, Stone: p.stone,
	}
	if p.stone {
		return m
	}
	if p.known.Best != nil {
		m.Best, m.Line = *p.known.Best, p.known.keptLine()
	}
	m.Before, m.After = p.known.Value, opposite(next.known.Value)
	// Any move from a lost position, and the proved best from any other, keeps the value.
	if m.Before == game.Loss || m.Best == m.Cell {
		m.After = cmp.Or(m.After, m.Before)
	}
	m.ChanceBefore, m.ChanceAfter = chanceOf(m.Before, m.ChanceBefore), chanceOf(m.After, m.ChanceAfter)
	if m.WinIn = p.known.WinIn; m.After == game.Loss {
		m.WinIn = next.known.WinIn
	}
	if m.Judgement = m.judge(); m.Judgement != "" {
		m.Refutation = next.known.keptLine()
	}
	return m
}

func (in *Insight) startsWith(cell game.Cell) bool { return in.Best != nil && *in.Best == cell }

// follow sets the line, and the best move with it.
func (in *Insight) follow(line []game.Cell) {
	if in.Line = line; len(line) > 0 {
		in.Best = &line[0]
	}
}

func (in *Insight) keptLine() []game.Cell {
	return in.Line[:min(len(in.Line), max(in.WinIn, maxGuessedLine))]
}

// opposite is the other side's result.
func opposite(r game.Result) game.Result {
	switch r {
	case game.Win:
		return game.Loss
	case game.Loss:
		return game.Win
	}
	return r
}
