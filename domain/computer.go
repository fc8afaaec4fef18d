package domain

import (
	"context"
)

// ParseLevel reads a level in any letter case. The default is LevelMedium.
func ParseLevel(text string) (Level, error) {
	if text == "" {
		return LevelMedium, nil
	}
	return ParseWord("level", text, LevelRandom, LevelEasy, LevelMedium, LevelHard)
}

// computerPlays reports whether a side is the computer's.
func computerPlays(g *Game, mark Mark) bool {
	return g.Level != "" && mark != "" && g.Seat(mark).Name == ComputerName
}

// reply adds the computer's move to a turn, if it is the computer's turn. The
// search comes before the commit, so that no stored game ever waits for it.
func (s *Service) reply(ctx context.Context, t *turn) error {
	mark := t.game.NextTurn()
	if !computerPlays(t.game, mark) {
		return nil
	}
	if t.game.Phase() != "" {
		cells, err := s.computer.Swap2(ctx, t.game.Board, t.game.Level)
		if err != nil {
			return err
		}
		return t.addAll(t.game.Choose(cells))
	}
	cell, err := s.computer.Move(ctx, t.game.Board, t.game.Level)
	if err != nil {
		return err
	}
	return t.add(Entry{Kind: KindPlace, Mark: mark, Cell: cell})
}
