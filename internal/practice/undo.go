package practice

import (
	"context"

	"github.com/tictactoe/tictactoe/domain"
)

// CanUndo reports whether the player of a side has a move to take back. A move of the
// opening counts, so one undo after another leads back to the start.
func CanUndo(g *domain.Game, mine domain.Mark) bool {
	switch {
	case g.Level == "" || g.Imported || mine == "":
		return false
	case g.OpeningRule == "":
		return plyBeforeLastMove(g, mine) >= 0
	}
	return g.HasMoved(mine)
}

// seqBeforeLastTurn returns the length of a log before a player's last move, stones or swap.
func seqBeforeLastTurn(record *domain.Record, player domain.Player) (seq int, err error) {
	g, err := domain.ReplayTo(record, 0)
	for theirs := false; err == nil && g.Seq < len(record.Log); err = g.Advance(record) {
		if kind := record.Log[g.Seq].Kind; kind == domain.KindPlace || kind == domain.KindSwap {
			continued := theirs
			if theirs = g.NextTurn() == g.MarkOf(player); theirs && !continued {
				seq = g.Seq
			}
		}
	}
	return seq, err
}

// plyBeforeLastMove counts the marks that stood before a side's last move. It is negative if
// that side has not moved.
func plyBeforeLastMove(g *domain.Game, mine domain.Mark) int {
	ply := g.Board.Ply() - 1
	if (ply%2 == 0) != (g.First == mine) {
		ply--
	}
	return ply
}

// Undo takes back the caller's last move against the computer. A log never shrinks, so play goes
// on in a new game. The old one, if unfinished, is aborted by a void row with the caller's mark.
// A repeat returns the same new game as it is now, and reports false.
func (s Service) Undo(ctx context.Context, caller domain.Player, id string) (g *domain.Game, created bool, err error) {
	if s.games == nil {
		return nil, false, errNotOffered
	}
	// The old game ends first. That makes room under the cap on unfinished games, and keeps a
	// move from changing what is taken back. If the rest fails, a repeat completes it.
	_, _, err = s.hooks.Act(ctx, id, func(old *domain.Game) ([]domain.Entry, error) {
		switch mine := old.MarkOf(caller); {
		case !CanUndo(old, mine):
			return nil, domain.Errorf(domain.CodeForbidden, "Only your own move against the computer can be taken back.")
		case old.Over():
			return nil, nil
		default:
			return []domain.Entry{{Kind: domain.KindVoid, Mark: mine}}, nil
		}
	})
	if err != nil {
		return nil, false, err
	}
	record, old, err := s.games.Record(ctx, id)
	if err != nil {
		return nil, false, err
	}
	if old.OpeningRule != "" {
		seq, err := seqBeforeLastTurn(record, caller)
		if err != nil {
			return nil, false, err
		}
		return s.hooks.Branch(ctx, caller, record, seq, "undo "+id)
	}
	request := branch(record, plyBeforeLastMove(old, old.MarkOf(caller)), old.Level)
	request.IdempotencyKey = "undo " + id // Stored games hold this key, so it must not change.
	return s.games.CreateGame(ctx, caller, request)
}
