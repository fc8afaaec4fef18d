package study

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	// rivals is how many moves are tried in the place of a suspect one.
	rivals = 3
	// proofDoubt is more than any drop in an estimate.
	proofDoubt = 1
)

// lookAgain takes the most doubtful move, until none is left or the time is up. What one look
// finds may move the blame to an earlier move, which is then looked at too.
func (r *reviewer) lookAgain(ctx context.Context) (err error) {
	for err == nil && r.hasTime() {
		worst, most, suspects := 0, 0.0, 0
		for i := range len(r.all) - 1 {
			doubt := r.all.doubt(i)
			if doubt > 0 {
				suspects++
			}
			if doubt > most {
				worst, most = i, doubt
			}
		}
		if suspects == 0 {
			break
		}
		if most >= proofDoubt {
			suspects = min(suspects, 3)
		}
		share := (r.budget - r.spent) / time.Duration(suspects+2)
		if r.all[worst].known.Value == "" {
			err = r.examine(ctx, worst, share)
		} else {
			// To call a winning move a mistake is the worst error, so this gets an analysis's time if it can.
			r.all[worst].confirmed = min(positionBudget, (r.budget-r.spent)/2)
			err = r.deepen(ctx, worst+1, r.all[worst].confirmed, 1)
		}
		r.all.settle()
	}
	return err
}

// seekKeptWins spends the last of the time on trying to prove that a marked move wins after all,
// the likeliest first. Each such proof moves the blame, so it is followed by another look.
func (r *reviewer) seekKeptWins(ctx context.Context) error {
	var open []int
	for i := range len(r.all) - 1 {
		if m := r.all.move(i); m.Judgement != "" && m.After == "" && (m.Before == game.Win || m.ChanceAfter > 0.5) {
			open = append(open, i+1)
		}
	}
	slices.SortFunc(open, func(a, b int) int { return cmp.Compare(r.all[a].known.Chance, r.all[b].known.Chance) })
	for _, i := range open {
		if !r.hasTime() || r.all[i].known.Value != "" {
			continue
		}
		found, err := r.search(ctx, r.all[i].board, min(reviewStretch, (r.budget-r.spent)*2/3), 1)
		if err == nil && found.Value != "" {
			r.all[i].found = found
			r.all.settle()
			err = r.lookAgain(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reviewer) hasTime() bool { return r.budget-r.spent > r.budget/50 }

// doubt says how much the move from the ith position needs a second look, and is 0 if it needs none.
// The places where a proof begins or ends come before the drops in an estimate.
func (all positions) doubt(i int) float64 {
	p, m := &all[i], all.move(i)
	drop := m.ChanceBefore - m.ChanceAfter
	switch {
	case p.stone, m.Before == "" && (p.examined || p.forced), m.Before != "" && (p.confirmed > 0 || m.After != ""):
		return 0
	case m.Before == game.Win, m.After != "":
		return proofDoubt + max(drop, 0)
	case drop >= inaccuracyDrop:
		return drop
	}
	return 0
}

// verdictOn is the move from the ith position, without a mark that rests on a single estimate,
// or on a long win that the move may keep, for all that a short search can tell.
func (all positions) verdictOn(i int) JudgedMove {
	m := all.move(i)
	mayKeep := m.Before == game.Win && m.After == "" && m.WinIn > plainWin && m.ChanceAfter > 0.5
	if !m.Proved() && all.doubt(i) > 0 || mayKeep && all[i].confirmed < positionBudget {
		m.Judgement, m.Refutation = "", nil
	}
	return m
}

// examine searches the ith position again. It then gives the position after the played move, and
// those after its rivals, an equal time, so that the move is not blamed for what they allow too.
func (r *reviewer) examine(ctx context.Context, i int, share time.Duration) error {
	p := &r.all[i]
	p.examined = true
	if err := r.deepen(ctx, i, share*2/5, rivals); err != nil || p.found.Value != "" {
		return err
	}
	each := share * 3 / 10
	if next := &r.all[i+1]; next.known.Value == "" && !next.examined && !next.forced {
		if err := r.deepen(ctx, i+1, each, 1); err != nil {
			return err
		}
	}
	for _, c := range p.found.Candidates {
		if c.Cell == p.played || c.Value == game.Loss || p.rival.Best != nil && p.rival.Chance > max(c.Chance-inaccuracyDrop/4, 0) {
			continue
		}
		board := p.board.Clone()
		if err := board.Place(board.Next(), c.Cell); err != nil {
			return err
		}
		after, err := r.search(ctx, board, each, 1)
		if err != nil {
			return err
		}
		if rival := worth(c.Cell, after, board.Over()); p.rival.Best == nil || rival.Chance > p.rival.Chance {
			p.rival = rival
		}
	}
	return nil
}
