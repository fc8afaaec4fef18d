package terminal

import (
	"context"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// local is a game that needs no server.
type local struct {
	*Console
	Settings
	engine  domain.Engine
	starter domain.Mark
	moves   []domain.Cell
	board   *domain.Board
}

// Play runs games against the engine, or between two players at one keyboard,
// until the user quits, input ends or ctx does.
func Play(ctx context.Context, c *Console, s Settings, engine domain.Engine) error {
	s, err := s.complete(ctx, c)
	for err == nil {
		err = (&local{Console: c, Settings: s, engine: engine}).play(ctx)
	}
	return c.finish(ctx, err)
}

// play returns nil if the user wants another game.
func (g *local) play(ctx context.Context) error {
	g.begin()
	for {
		for !g.board.Over() {
			if err := g.turn(ctx); err != nil {
				return err
			}
		}
		g.sayf("%s", domain.ResultMessage(string(g.board.Winner())))
		if undo, err := g.playAgain(ctx, "undo"); !undo {
			return err
		}
		g.undo()
	}
}

func (g *local) begin() {
	g.starter = g.mark
	if g.first == "opponent" || g.first == "random" && rand.IntN(2) == 0 {
		g.starter = g.mark.Other()
	}
	g.board = domain.NewBoard(g.variant, g.starter)
	if g.twoPlayers {
		g.sayf("Two players on %s. %s starts.", describe(g.variant), g.starter)
	} else {
		g.sayf("You are %s against the computer (%s) on %s. %s starts.", g.mark, g.level, describe(g.variant), g.starter)
	}
	g.remind(g.variant, localOptions)
	g.redraw()
}

func (g *local) human(mark domain.Mark) bool { return g.twoPlayers || mark == g.mark }

// redraw skips a position that the computer is about to change.
func (g *local) redraw() {
	if !g.board.Over() && !g.human(g.board.Next()) {
		return
	}
	var last *domain.Cell
	if len(g.moves) > 0 {
		last = &g.moves[len(g.moves)-1]
	}
	g.show(g.board, last)
}

// turn makes the computer's move, or acts on one entry.
func (g *local) turn(ctx context.Context) error {
	if !g.human(g.board.Next()) {
		cell, err := g.engine.Move(ctx, g.board, g.level)
		if err != nil {
			return err
		}
		return g.place(cell)
	}
	word, err := g.word(ctx, movePrompt(g.board.Next()))
	cell, isCell := parseCell(word, g.variant)
	switch {
	case err != nil:
		return err
	case isCell:
		if err := g.place(cell); err != nil {
			g.sayf("%v", err)
		}
	case word == "hint":
		return g.hint(ctx, g.engine, g.board)
	case word == "undo":
		g.undo()
	case word == "board":
		g.redraw()
	default:
		g.explain(word, g.variant, localOptions)
	}
	return nil
}

func (g *local) place(cell domain.Cell) error {
	if err := g.board.Place(g.board.Next(), cell); err != nil {
		return err
	}
	g.moves = append(g.moves, cell)
	g.redraw()
	return nil
}

// undo takes back a person's last move, and the computer's reply with it.
func (g *local) undo() {
	keep := len(g.moves) - 1
	for keep >= 0 && !g.human(g.board.At(g.moves[keep])) {
		keep--
	}
	if keep < 0 {
		g.sayf(nothingToUndo)
		return
	}
	g.moves, g.board = g.moves[:keep], domain.NewBoard(g.variant, g.starter)
	for _, cell := range g.moves {
		_ = g.board.Place(g.board.Next(), cell) // These moves were legal before.
	}
	g.redraw()
}

const nothingToUndo = "There is no move to undo."

func movePrompt(mark domain.Mark) string { return string(mark) + " to move:" }

func (c *Console) hint(ctx context.Context, engine domain.Engine, board *domain.Board) error {
	cell, err := engine.Move(ctx, board, domain.LevelHard)
	if err == nil {
		c.sayf("Hint: %s", params.CellName(cell, board.Variant()))
	}
	return err
}
