package terminal

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
)

// local is a game that needs no server.
type local struct {
	*Console
	Settings
	engine Engine
	position
	// earlier are the positions in which a person acted, for undo.
	earlier []position
}

// position is a game, with its log and its last mark.
type position struct {
	game *domain.Game
	log  []domain.Entry
	last *domain.Cell
}

// Play runs games against the engine, or between two players at one keyboard,
// until the user quits, input ends or ctx does.
func Play(ctx context.Context, c *Console, s Settings, engine Engine) error {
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
		for !g.game.Over() {
			if err := g.turn(ctx); err != nil {
				return err
			}
		}
		g.sayf("%s", g.game.Message())
		if undo, err := g.playAgain(ctx, "undo", g.review); !undo {
			return err
		}
		g.undo()
	}
}

func (g *local) begin() {
	starter := g.mark
	if g.first == "opponent" || g.first == "random" && rand.IntN(2) == 0 {
		starter = g.mark.Other()
	}
	setup := domain.Setup{Variant: g.variant, OpeningRule: g.opening, First: starter}
	g.game, _ = domain.Replay(&domain.Record{Setup: setup}) // An empty log breaks no rule.
	if g.twoPlayers {
		g.sayf("Two players on %s. %s starts.", describe(g.variant, g.opening), starter)
	} else {
		g.sayf("You are %s against the computer (%s) on %s. %s starts.", g.mark, g.level, describe(g.variant, g.opening), starter)
	}
	g.remind(g.variant, localOptions)
	g.redraw()
}

// present returns the side that is now played by whoever started with the given one.
func (g *local) present(side domain.Mark) domain.Mark {
	if g.game.Swapped() {
		return side.Other()
	}
	return side
}

func (g *local) computersTurn() bool {
	return !g.twoPlayers && g.game.NextTurn() == g.present(g.mark.Other())
}

// redraw skips a position that the computer is about to change.
func (g *local) redraw() {
	if !g.computersTurn() {
		g.show(g.game.Board, g.last)
		g.guide(g.game.Phase(), g.game.Board)
	}
}

// turn has the computer act, or acts on one entry.
func (g *local) turn(ctx context.Context) error {
	board, phase := g.game.Board, g.game.Phase()
	if g.computersTurn() {
		cells, err := decide(ctx, g.engine, board, phase, g.level)
		if err != nil {
			return err
		}
		return g.act(cells)
	}
	word, err := g.word(ctx, actionPrompt(g.game.NextTurn(), phase))
	cells, isAction := parseAction(word, g.variant, g.opening)
	switch {
	case err != nil:
		return err
	case isAction:
		if err := g.act(cells); err != nil {
			g.sayf("%v", err)
		}
	case word == "hint":
		return g.hint(ctx, g.engine, board, phase)
	case word == "undo":
		g.undo()
	case word == "board":
		g.redraw()
	default:
		g.explain(word, board, g.opening, localOptions)
	}
	return nil
}

// act swaps, moves or places several marks for the side to move, or changes nothing.
func (g *local) act(cells []domain.Cell) error {
	before, next := g.position, g.game.Clone()
	rows, err := next.Choose(cells)
	for i := 0; err == nil && i < len(rows); i++ {
		err = next.Apply(rows[i])
	}
	if err != nil {
		return err
	}
	if !g.computersTurn() {
		g.earlier = append(g.earlier, before)
	}
	if g.game, g.log = next, slices.Concat(g.log, rows); len(cells) > 0 {
		g.last = &cells[len(cells)-1]
	}
	if before.game.Phase() != "" && next.Phase() == "" {
		g.announceSides()
	}
	g.redraw()
	return nil
}

func (g *local) announceSides() {
	if g.twoPlayers {
		g.sayf("The sides are settled: whoever placed the first three marks plays %s.", g.present(g.game.First))
	} else {
		g.settled(g.present(g.mark))
	}
}

// undo takes back a person's last action, and the computer's reply with it.
func (g *local) undo() {
	last := len(g.earlier) - 1
	if last < 0 {
		g.sayf(nothingToUndo)
		return
	}
	g.position, g.earlier = g.earlier[last], g.earlier[:last]
	g.redraw()
}

const nothingToUndo = "There is no move to undo."

func (c *Console) hint(ctx context.Context, engine Engine, board *domain.Board, phase domain.Phase) error {
	cells, err := decide(ctx, engine, board, phase, domain.LevelHard)
	if err == nil {
		c.sayf("Hint: %s", actionName(cells, board.Variant()))
	}
	return err
}
