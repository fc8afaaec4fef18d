package terminal

import (
	"context"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// Engine is the computer, as an opponent and for hints.
type Engine interface {
	domain.Engine
	// Swap2 returns a choice in the start of a Swap2 game, as domain.Game.Choose takes it.
	Swap2(ctx context.Context, board *domain.Board, level domain.Level) ([]domain.Cell, error)
}

// decide returns the engine's next action: no cell to swap, one to move, or several to place at once.
func decide(ctx context.Context, engine Engine, board *domain.Board, phase domain.Phase, level domain.Level) ([]domain.Cell, error) {
	if phase != "" {
		return engine.Swap2(ctx, board, level)
	}
	cell, err := engine.Move(ctx, board, level)
	return []domain.Cell{cell}, err
}

// cellInList is one of several cells on a line.
var cellInList = regexp.MustCompile(`[a-z]{1,2} ?\d+|\d+ ?, ?\d+`)

// parseAction reads what decide returns. Only a game with an opening rule has more than moves.
func parseAction(word string, v domain.Variant, opening domain.OpeningRule) (cells []domain.Cell, ok bool) {
	if cell, ok := parseCell(word, v); ok {
		return []domain.Cell{cell}, true
	}
	if opening == "" || strings.Trim(cellInList.ReplaceAllString(word, ""), " ,;()") != "" {
		return nil, opening != "" && word == "swap"
	}
	for _, text := range cellInList.FindAllString(word, -1) {
		cell, ok := parseCell(text, v)
		if !ok {
			return nil, false
		}
		cells = append(cells, cell)
	}
	return cells, len(cells) > 0 && len(cells) <= domain.PhaseOpening.Stones()
}

// actionName writes an action as it is typed.
func actionName(cells []domain.Cell, v domain.Variant) string {
	if len(cells) == 0 {
		return "swap"
	}
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = params.CellName(cell, v)
	}
	return strings.Join(names, " ")
}

// guide tells the player who must act in the start of a Swap2 game what they can type.
func (c *Console) guide(phase domain.Phase, board *domain.Board) {
	v, first, second := board.Variant(), board.First(), board.First().Other()
	row, col := v.Rows/2, v.Cols/2
	switch phase {
	case domain.PhaseOpening:
		c.sayf("Place the first three marks: %s, %s and %[1]s. Your opponent then chooses a side,", first, second)
		c.sayf("so give neither side the better start. Type three cells on one line, such as %s.",
			actionName([]domain.Cell{{Row: row, Col: col}, {Row: row - 1, Col: col}, {Row: row - 2, Col: col + 2}}, v))
	case domain.PhaseChoice, domain.PhaseFinalChoice:
		added := "three marks"
		if phase == domain.PhaseFinalChoice {
			added = "two more marks"
		}
		c.sayf("Your opponent has placed %s, and you choose a side. %s moves next.", added, second)
		c.sayf("  To play %s, type your move.", second)
		c.sayf("  To play %s, type swap.", first)
		if phase == domain.PhaseChoice {
			c.sayf("  To let your opponent choose, type two cells on one line: one for %s, then one for %s.", second, first)
		}
	}
}

// actionPrompt asks a side for its next action.
func actionPrompt(mark domain.Mark, phase domain.Phase) string {
	switch phase {
	case domain.PhaseOpening:
		return "Three cells:"
	case domain.PhaseChoice:
		return "A move, swap or two cells:"
	case domain.PhaseFinalChoice:
		return "A move or swap:"
	}
	return string(mark) + " to move:"
}

// settled says how the start of a Swap2 game came out for the user.
func (c *Console) settled(mine domain.Mark) {
	c.sayf("The sides are settled: you play %s, and your opponent plays %s.", mine, mine.Other())
}
