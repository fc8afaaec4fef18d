package study

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	// reviewBudget is the most time for all searches of a review. It is spent in stretches of
	// reviewStretch, between which other searches get the pool.
	reviewBudget  = 4 * time.Second
	reviewStretch = time.Second

	// surveyPart is the part of the budget for the first search of every position.
	surveyPart = 0.4
	// rivals is how many moves are tried in the place of a suspect one.
	rivals = 3
	// proofDoubt is more than any drop in an estimate.
	proofDoubt = 1
)

// reviewer makes one review. It surveys all positions, and spends the rest of its time on
// second looks at the moves that seem worst.
type reviewer struct {
	computer      *Computer
	all           positions
	budget, spent time.Duration
	report        func(percent int32)

	// leave is nil unless the reviewer has a place among the searches, which it took when it had spent entered.
	leave   func()
	entered time.Duration
}

// review judges each move of a game in a part of the full time, and reports how far it is.
func (c *Computer) review(ctx context.Context, record *game.Record, part float64, report func(percent int32)) ([]JudgedMove, error) {
	all, err := positionsOf(record)
	if err != nil || len(all) == 1 {
		return nil, err
	}
	r := &reviewer{computer: c, all: all, budget: scaled(reviewBudget, part), report: report}
	defer r.giveWay()
	if err := r.survey(ctx); err != nil {
		return nil, err
	}
	if err := r.lookAgain(ctx); err != nil {
		return nil, err
	}
	moves := make([]JudgedMove, len(all)-1)
	for i := range moves {
		moves[i] = all.verdictOn(i)
	}
	return moves, nil
}

// survey goes from the end of a game to its start. While the result stays proved, a position
// may take several shares of the time. Those that the budget does not reach count as even.
func (r *reviewer) survey(ctx context.Context) (err error) {
	last := len(r.all) - 1
	for i := last; i >= 0 && err == nil; i-- {
		p := &r.all[i]
		if r.spent >= r.budget {
			p.found = Insight{Chance: estimate(0.5)}
			continue
		}
		share := max(scaled(r.budget, surveyPart)-r.spent, 0) / time.Duration(i+1)
		if i < last {
			p.forced = onlyMove(p.board, p.played)
			if r.all[i+1].found.Value != "" {
				share *= 3
			}
		}
		p.found, err = r.search(ctx, p.board, min(share, r.budget/10), 1)
	}
	r.all.settle()
	return err
}

// lookAgain takes the most doubtful move, until none is left or the time is up. What one look
// finds may move the blame to an earlier move, which is then looked at too.
func (r *reviewer) lookAgain(ctx context.Context) (err error) {
	for err == nil && r.budget-r.spent > r.budget/50 {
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
			r.all[worst].confirmed = true
			err = r.deepen(ctx, worst+1, share, 1)
		}
		r.all.settle()
	}
	return err
}

// doubt says how much the move from the ith position needs a second look, and is 0 if it needs none.
// The places where a proof begins or ends come before the drops in an estimate.
func (all positions) doubt(i int) float64 {
	p, m := &all[i], all.move(i)
	drop := m.ChanceBefore - m.ChanceAfter
	switch {
	case p.stone, m.Before == "" && (p.examined || p.forced), m.Before != "" && (p.confirmed || m.After != ""):
		return 0
	case m.Before == game.Win, m.After != "":
		return proofDoubt + max(drop, 0)
	case drop >= inaccuracyDrop:
		return drop
	}
	return 0
}

// verdictOn is the move from the ith position, without a mark that rests on a single estimate.
func (all positions) verdictOn(i int) JudgedMove {
	m := all.move(i)
	if !m.Proved() && all.doubt(i) > 0 {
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

// deepen replaces what was found of the ith position, which is not proved, by a new search.
func (r *reviewer) deepen(ctx context.Context, i int, budget time.Duration, candidates int) (err error) {
	r.all[i].found, err = r.search(ctx, r.all[i].board, budget, candidates)
	return err
}

// search studies a board on the review's time. Waiting for a place costs none of that.
func (r *reviewer) search(ctx context.Context, board *game.Board, budget time.Duration, candidates int) (found Insight, err error) {
	if r.spent+budget-r.entered > reviewStretch {
		r.giveWay()
	}
	if r.leave == nil {
		if r.leave, err = r.computer.searches.Enter(ctx); err != nil {
			return Insight{}, err
		}
		r.entered = r.spent
	}
	began := time.Now()
	found, err = r.computer.study(ctx, board, budget, candidates)
	r.spent += time.Since(began)
	r.report(int32(min(100*r.spent/r.budget, 99))) //nolint:gosec // It is from 0 to 99.
	return found, err
}

func (r *reviewer) giveWay() {
	if r.leave != nil {
		r.leave()
		r.leave = nil
	}
}
