package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/study"
)

// The parts of the time that is left for each step of an analysis.
const (
	solveShare  = 0.9
	searchShare = 0.85
	// rivalShare is for each further candidate, of the whole time.
	rivalShare = 0.1
)

// Evaluate judges a board that is not over, within about the given time. It gives
// a value only with a proof, and fails only if ctx ends.
func (e Engine) Evaluate(ctx context.Context, b *domain.Board, budget time.Duration) (domain.Verdict, error) {
	end := time.Now().Add(budget)
	s, random := e.searcher(ctx, b)
	defer searchers.put(s)
	if verdict := s.solve(ctx, b, share(solveShare, end), random); verdict.Value != "" {
		return verdict, ctx.Err()
	}
	best := s.analyse(share(searchShare, end), end, random)
	if err := ctx.Err(); err != nil {
		return domain.Verdict{}, err
	}
	return domain.Verdict{Value: best.value, Best: new(s.cellOf(best.line[0]))}, nil
}

// Study is Evaluate with the chance, the expected line, and at most so many of the best moves.
func (e Engine) Study(ctx context.Context, b *domain.Board, budget time.Duration, candidates int) (study.Insight, error) {
	end := time.Now().Add(budget)
	s, random := e.searcher(ctx, b)
	defer searchers.put(s)
	var best finding
	var rivals []finding
	if verdict := s.solve(ctx, b, share(solveShare, end), random); verdict.Value != "" {
		best = s.solvedLine(ctx, b, verdict, end, random)
		rivals = s.solvedRivals(ctx, b, best, candidates-1, share(solveShare, end), random)
	} else {
		best = s.analyse(share(searchShare, end), end, random)
	}
	for len(rivals) < candidates-1 && ctx.Err() == nil {
		slice := min(time.Duration(rivalShare*float64(budget)), time.Until(end)/time.Duration(candidates-1-len(rivals)))
		rival, ok := s.rival(best, rivals, time.Now().Add(slice))
		if !ok {
			break
		}
		if rival.value == domain.Win && best.value != domain.Win {
			best, rival = rival, best
		}
		rivals = append(rivals, rival)
	}
	if err := ctx.Err(); err != nil {
		return study.Insight{}, err
	}
	return s.insight(append([]finding{best}, rivals...), candidates), nil
}

// rival finds the best move that is not yet listed, if there is one.
func (s *searcher) rival(best finding, rivals []finding, deadline time.Time) (finding, bool) {
	listed := func(m move) bool {
		return best.line[0] == int(m.cell) || slices.ContainsFunc(rivals, func(f finding) bool { return f.line[0] == int(m.cell) })
	}
	none := s.moves[0][:0]
	moves := slices.DeleteFunc(s.candidates(none), listed)
	if len(moves) == 0 || s.threatenedFives() > 0 {
		moves = slices.DeleteFunc(s.freeCells(none), listed)
	}
	if len(moves) == 0 {
		return finding{}, false
	}
	s.rate(moves)
	slices.SortStableFunc(moves, byPromise)
	if i := slices.IndexFunc(moves, func(m move) bool { return s.makesFive(int(m.cell)) }); i >= 0 {
		return finding{value: domain.Win, line: []int{int(moves[i].cell)}}, true
	}
	if best.value == domain.Loss {
		return finding{value: domain.Loss, line: []int{int(moves[0].cell)}}, true
	}
	score := s.ponder(moves, share(searchShare, deadline))
	found := finding{score: score, line: []int{int(moves[0].cell)}}
	s.allowAtLeast(glance, deadline)
	s.unsure = false
	s.play(found.line[0])
	defer s.undo()
	switch g := (goal{within: maxPly - 2, searching: true}); {
	case score >= proved && s.loses(g) > 0:
		if rest := s.losingLine(); rest != nil && !s.unsure {
			found.value, found.line = domain.Win, append(found.line, rest...)
		}
	case score <= -proved && s.wins(g) > 0 && !s.unsure:
		found.value = domain.Loss
	}
	return found, true
}

// insight puts findings, of which the first had most of the time, in the form that callers get.
func (s *searcher) insight(findings []finding, candidates int) study.Insight {
	best := findings[0]
	in := study.Insight{Chance: s.chanceOf(best)}
	in.Verdict = domain.Verdict{Value: best.value, Best: new(s.cellOf(best.line[0]))}
	if best.value == domain.Win || best.value == domain.Loss {
		in.WinIn = len(best.line)
	}
	for _, cell := range best.line {
		in.Line = append(in.Line, s.cellOf(cell))
	}
	for _, f := range findings[:min(len(findings), max(candidates, 0))] {
		c := study.Candidate{Cell: s.cellOf(f.line[0]), Value: f.value, Chance: s.chanceOf(f)}
		if f.value == "" && best.value == domain.Draw {
			c.Chance = min(c.Chance, s.chanceOf(finding{score: -1}))
		} else if f.value == "" { // A shorter search does not outrank a longer one.
			c.Chance = min(c.Chance, in.Chance)
		}
		in.Candidates = append(in.Candidates, c)
	}
	slices.SortStableFunc(in.Candidates, func(a, b study.Candidate) int { return cmp.Compare(b.Chance, a.Chance) })
	return in
}
