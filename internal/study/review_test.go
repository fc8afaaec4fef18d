package study

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
)

// scripted is an engine that uses all its time, and finds what a test says.
type scripted struct {
	sleeper
	find func(board *game.Board, budget time.Duration) Insight
}

func (s scripted) Study(ctx context.Context, board *game.Board, budget time.Duration, _ int) (Insight, error) {
	time.Sleep(budget)
	return s.find(board, budget), ctx.Err()
}

// other is the move that a scripted engine prefers to any of the game's.
var other = game.Cell{Row: 7, Col: 7}

func finding(value game.Result, chance float64, winIn int) Insight {
	return Insight{
		Verdict: Verdict{Value: value, Best: &other}, Chance: chance, WinIn: winIn,
		Line: []game.Cell{other}, Candidates: []Candidate{{other, value, chance}},
	}
}

// marksBy reviews a game of 12 moves, and returns the sentences of the marked ones by ply.
// find is told whether the position is off the game, and whether it has a long search.
func marksBy(t *testing.T, find func(ply int, off, long bool) Insight) (marks map[int]string) {
	synctest.Test(t, func(t *testing.T) {
		engine := scripted{find: func(board *game.Board, budget time.Duration) Insight {
			return find(board.Ply(), board.At(other) != "", budget > 130*time.Millisecond)
		}}
		began := time.Now()
		review, err := NewReviews(NewComputer(engine, 1), twelveMoves).Await(t.Context(), "1")
		require.NoError(t, err)
		assert.LessOrEqual(t, time.Since(began), reviewBudget)
		marks = map[int]string{}
		for i, m := range review.Moves {
			if m.Judgement != "" {
				marks[i+1] = string(m.Judgement) + ": " + m.Sentence("h8")
			}
		}
	})
	return marks
}

// xHas is a finding for the side to move, from X's chance.
func xHas(chance float64, ply int) Insight {
	if ply%2 == 1 {
		chance = 1 - chance
	}
	return finding("", chance, 0)
}

func TestAMarkNeedsASecondLookToAgree(t *testing.T) {
	dropsAt5 := func(rivalsToo bool) func(int, bool, bool) Insight {
		return func(ply int, off, _ bool) Insight {
			if ply >= 5 && (!off || ply > 5 || rivalsToo) {
				return xHas(0.3, ply)
			}
			return xHas(0.55, ply)
		}
	}
	assert.Equal(t, map[int]string{5: "inaccuracy: lowers the estimated chance from 55% to 30%; h8 looks better"}, marksBy(t, dropsAt5(false)))
	assert.NotContains(t, marksBy(t, dropsAt5(true)), 5, "the best move was no better")
	assert.Empty(t, marksBy(t, func(ply int, _, long bool) Insight {
		if ply == 5 && !long {
			return xHas(0.3, ply)
		}
		return xHas(0.55, ply)
	}), "only a short search saw a drop")
}

func TestTheBlameMovesBackWhileTheLossStaysProved(t *testing.T) {
	// X wins from ply 8 on, which a short search sees only from ply 10 on.
	assert.Equal(t, map[int]string{8: "blunder: allows a forced win in 5; h8 holds, with an estimated chance of 45%"},
		marksBy(t, func(ply int, off, long bool) Insight {
			switch {
			case off && ply <= 8, ply < 8, ply < 10 && !long:
				return xHas(0.55, ply)
			case ply%2 == 0:
				return finding(game.Win, 1, 17-ply)
			}
			return finding(game.Loss, 0, 17-ply)
		}))
}

func TestAWinThatOnlyTheLongestSearchProvesIsNotMarked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		engine := scripted{find: func(board *game.Board, budget time.Duration) Insight {
			switch ply := board.Ply(); {
			case ply == 11 && budget <= positionBudget, board.At(other) != "":
				return xHas(0.7, ply)
			case ply%2 == 0:
				return finding(game.Win, 1, 31-ply)
			default:
				return finding(game.Loss, 0, 31-ply)
			}
		}}
		review, err := NewReviews(NewComputer(engine, 1), twelveMoves).Await(t.Context(), "1")
		require.NoError(t, err)
		assert.Equal(t, game.Win, review.Moves[10].After)
		assert.False(t, slices.ContainsFunc(review.Moves, func(m JudgedMove) bool { return m.Judgement != "" }))
	})
}

func TestJudgements(t *testing.T) {
	for _, c := range []struct {
		before, after game.Result
		from, to      float64
		winIn         int
		want          Judgement
		sentence      string
	}{
		{"", "", 0.55, 0.36, 0, "", ""},
		{"", "", 0.55, 0.34, 0, Inaccuracy, "lowers the estimated chance from 55% to 34%; b2 looks better"},
		{"", "", 0.999, 0.001, 0, Blunder, "lowers the estimated chance from 99% to 1%; b2 looks better"},
		{"", game.Loss, 0.05, 0, 13, Mistake, "allows a forced win in 7; b2 holds, with an estimated chance of 5%"},
		{"", game.Loss, 0.05, 0, 3, Blunder, "allows a forced win in 2; b2 holds, with an estimated chance of 5%"},
		{"", game.Draw, 0.85, 0.5, 0, Mistake, "allows a forced draw; b2 keeps an estimated chance of 85%"},
		{game.Draw, game.Loss, 0.5, 0, 0, Blunder, "allows a forced win; b2 forces a draw"},
		{game.Draw, "", 0.5, 0.25, 0, Inaccuracy, "lowers the chance to an estimated 25%; b2 forces a draw"},
		{game.Win, game.Loss, 1, 0, 1, Blunder, "allows a forced win in 1; b2 wins by force"},
		{game.Win, game.Draw, 1, 0.5, 5, Blunder, "gives up a forced win in 3 for a draw; b2 wins"},
		{game.Win, "", 1, 0.92, 5, Mistake, "passes up a forced win in 3, for an estimated chance of 92%; b2 wins"},
		{game.Win, "", 1, 0.97, 3, Mistake, "passes up a forced win in 2, for an estimated chance of 97%; b2 wins"},
		{game.Win, "", 1, 0.97, 21, "", ""},
		{game.Win, game.Win, 1, 1, 0, "", ""},
		{game.Loss, game.Loss, 0, 0, 1, "", ""},
	} {
		m := JudgedMove{ReviewedMove: ReviewedMove{Best: other, Before: c.before, After: c.after}, ChanceBefore: c.from, ChanceAfter: c.to, WinIn: c.winIn}
		m.Judgement = m.judge()
		assert.Equal(t, []string{string(c.want), c.sentence}, []string{string(m.Judgement), m.Sentence("b2")})
		m.Best = m.Cell
		assert.Empty(t, m.judge(), "the best move is never marked")
	}
}

func TestOnlyMoveAgreesWithThreatsOnEvery3x3Position(t *testing.T) {
	lines := [][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}
	cell := func(i int) game.Cell { return game.Cell{Row: i / 3, Col: i % 3} }
	seen, forced := map[[9]game.Mark]bool{}, 0
	var visit func(board *game.Board, marks [9]game.Mark)
	visit = func(board *game.Board, marks [9]game.Mark) {
		if seen[marks] || board.Over() || board.Ply() == 8 {
			return
		}
		seen[marks] = true
		wins := func(side game.Mark, at int) bool {
			after := marks
			after[at] = side
			return marks[at] == "" && slices.ContainsFunc(lines, func(l [3]int) bool { return after[l[0]] == side && after[l[1]] == side && after[l[2]] == side })
		}
		for i := range 9 {
			next, after := board.Clone(), marks
			if after[i] = board.Next(); next.Place(board.Next(), cell(i)) != nil {
				continue
			}
			want := wins(board.Next().Other(), i)
			for j := range 9 {
				want = want && (j == i || !wins(board.Next(), j))
			}
			require.Equal(t, want, onlyMove(board, cell(i)), "%q, cell %d", marks, i)
			if visit(next, after); want {
				forced++
			}
		}
	}
	visit(game.NewBoard(game.DefaultVariant(), game.X), [9]game.Mark{})
	assert.Greater(t, forced, 1000)
}

func TestAReviewOutlivesItsVisitor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reviews := NewReviews(NewComputer(sleeper{}, 1), twelveMoves)
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		_, err := reviews.Await(ctx, "1")
		assert.Equal(t, game.CodeUnavailable, game.CodeOf(err))
		time.Sleep(reviewBudget)
		review, err := reviews.Stored(t.Context(), "1")
		require.NoError(t, err)
		assert.Equal(t, []bool{true, false}, []bool{review.Finished, review.Hasty})
	})
}

func TestAPanicFailsItsReviewAlone(t *testing.T) {
	c := NewComputer(scripted{find: func(*game.Board, time.Duration) Insight { panic("broken") }}, 1)
	_, err := NewReviews(c, twelveMoves).Await(t.Context(), "1")
	require.ErrorContains(t, err, "broken")
	running, _ := c.reviews.Jobs()
	assert.Zero(t, c.Searches()+running)
}
