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
	if err := r.seekKeptWins(ctx); err != nil {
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
	r.report(int32(min(100*r.spent/r.budget, 99)))
	return found, err
}

func (r *reviewer) giveWay() {
	if r.leave != nil {
		r.leave()
		r.leave = nil
	}
}
