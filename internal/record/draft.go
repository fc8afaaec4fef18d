package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
)

// draft is a game as a file states it, not yet judged.
type draft struct {
	domain.Record
	line   int           // where the game starts
	lineOf func(int) int // where a row of the log stands
	// gomoku says that the format has no place for the line length.
	gomoku bool
	result result
	// badDate is a date that could not be read, if there is one.
	badDate located
	// former is the game as release 725ea91 read it, if that may differ.
	former *draft
}

// located is a text, and its line.
type located struct {
	text string
	line int
}

// placer adds a move to a draft.
type placer func(mark domain.Mark, cell domain.Cell, line int)

// result is a stated outcome.
type result struct {
	kind   domain.Kind // of the row that records it; "" if none is stated
	winner domain.Mark
	// unreadable is the error to give if the board does not settle the game.
	unreadable error
}

// The results that name no cause.
var (
	firstWins  = result{kind: domain.KindForfeit, winner: domain.X}
	secondWins = result{kind: domain.KindForfeit, winner: domain.O}
	agreedDraw = result{kind: domain.KindDrawAccept}
)

// newGomoku returns a draft for place to fill.
func newGomoku(line int) (d *draft, place placer) {
	var lines []int
	d = &draft{line: line, gomoku: true, lineOf: func(row int) int { return lines[row] }}
	d.First = domain.X
	return d, func(mark domain.Mark, cell domain.Cell, line int) {
		if len(d.Log) < maxRows { // An earlier row is refused anyway.
			d.Log, lines = append(d.Log, domain.Entry{Kind: domain.KindPlace, Mark: mark, Cell: cell}), append(lines, line)
		}
	}
}

// turn returns the side that makes the move after n others.
func turn(first domain.Mark, n int) domain.Mark {
	if n%2 == 0 {
		return first
	}
	return first.Other()
}

// formerly returns the former reading for the caller to change. It starts as a copy of
// the draft, which must have all its moves.
func (d *draft) formerly() *draft {
	if d.former == nil {
		former := *d
		former.Log = slices.Clone(d.Log)
		d.former = &former
	}
	return d.former
}

// game finishes the draft and its former reading. A game that breaks rules which release
// 725ea91 did not know is still read as that release read it, if it did.
func (d *draft) game(defaults Defaults) (game Game, err error) {
	game.Record, err = d.finish(defaults)
	if d.former != nil {
		game.former, _ = d.former.finish(defaults) // What was refused was never stored.
	}
	if err != nil && game.former != nil && d.NewRules() && !game.former.NewRules() {
		return Game{Record: game.former}, nil
	}
	return game, err
}

// finish judges the game, and adds its stated result as a last row.
func (d *draft) finish(defaults Defaults) (*domain.Record, error) {
	if err := d.completeVariant(defaults); err != nil {
		return nil, err
	}
	game, err := domain.CheckImport(&d.Record)
	switch {
	case game == nil:
		return nil, refuse(d.line, "%v", err)
	case err != nil:
		if !d.forfeitLastMove(game, domain.CodeOf(err)) {
			return nil, d.illegal(game, err)
		}
	case game.Ending == domain.EndingVoid:
	case game.Status == domain.Finished && d.result.kind != domain.KindVoid:
	case d.result.unreadable != nil:
		return nil, d.result.unreadable
	case d.result.kind != "":
		d.Log = append(d.Log, d.result.row(game, domain.Entry{At: d.FinishedAt}))
		if _, err := domain.CheckImport(&d.Record); err != nil {
			return nil, refuse(d.line, "The stated result does not fit the log: %v", cause(err))
		}
	}
	created := game.Created()
	d.X.Name, d.O.Name = created.X.Name, created.O.Name
	return &d.Record, nil
}

// forfeitLastMove puts a loss in place of the row after game's last, if that ends the log with
// a forbidden move or one onto a taken cell. Only the latter gives way to a stated result.
func (d *draft) forfeitLastMove(game *domain.Game, refusal domain.Code) bool {
	if game.Seq != len(d.Log)-1 || refusal != domain.CodePositionTaken && refusal != domain.CodeForbiddenMove {
		return false
	}
	last := &d.Log[game.Seq]
	*last = domain.Entry{Kind: domain.KindForfeit, Mark: last.Mark, At: last.At}
	if refusal == domain.CodePositionTaken && d.result.kind != "" {
		*last = d.result.row(game, *last)
	}
	return true
}

// fiveOnly reports whether a rule has no other line length. Release 725ea91 had no such rule.
func fiveOnly(rule domain.Rule) bool { return rule == domain.Renju || rule == domain.Caro }

func (d *draft) completeVariant(defaults Defaults) error {
	v := &d.Variant
	if fiveOnly(v.Rule) {
		v.WinLength = cmp.Or(v.WinLength, gomokuLength)
	}
	v.Rule = cmp.Or(v.Rule, defaults.Rule, domain.Freestyle)
	v.WinLength = cmp.Or(v.WinLength, defaults.WinLength)
	switch longer := max(v.Rows, v.Cols); {
	case v.WinLength != 0:
	case !d.gomoku:
		return refuse(d.line, "win_length is missing.")
	case longer >= domain.MinSide && longer < gomokuLength:
		return refuse(d.line, "A line of %d does not fit a %dx%d board: give win_length.", gomokuLength, v.Rows, v.Cols)
	default:
		v.WinLength = gomokuLength
	}
	return nil
}

// row returns the row that ends the game with this result, at the time of e.
func (r result) row(game *domain.Game, e domain.Entry) domain.Entry {
	e.Kind, e.Mark = r.kind, r.winner.Other()
	switch r.kind {
	case domain.KindDrawAccept:
		e.Mark = game.Board.Next()
	case domain.KindDecision:
		e.Mark = r.winner
	case domain.KindVoid:
		e.Mark = ""
	default:
		// A resignation or a timeout this early would abort the game, and lose its winner.
		if !game.Begun() {
			e.Kind = domain.KindForfeit
		}
	}
	return e
}

// illegal explains the refusal of the row after game's last.
func (d *draft) illegal(game *domain.Game, err error) error {
	what := fmt.Sprintf("Row %d of the log", game.Seq+1)
	if d.Log[game.Seq].Kind == domain.KindPlace {
		what = fmt.Sprintf("Move %d", game.Board.Ply()+1)
	}
	hint := ""
	if d.gomoku && (game.Ending == domain.EndingLine || domain.CodeOf(err) == domain.CodeForbiddenMove) {
		hint = fmt.Sprintf(" It was read as %s; if that is wrong, give win_length or rule.", d.Variant)
	}
	return refuse(d.lineOf(game.Seq), "%s is illegal: %v%s", what, cause(err), hint)
}

func cause(err error) error {
	if refusal, ok := errors.AsType[*domain.Error](err); ok {
		return refusal
	}
	return err
}
