package format

import (
	"cmp"
	"slices"
)

// TieBreakName is a tie-break's name in the API.
type TieBreakName string

// The tie-breaks.
const (
	DirectEncounter TieBreakName = "direct_encounter"
	SonnebornBerger TieBreakName = "sonneborn_berger"
	Wins            TieBreakName = "wins"
	BuchholzCut1    TieBreakName = "buchholz_cut1"
	Buchholz        TieBreakName = "buchholz"
	// RoundReached ranks a knockout, before points. The champion's is one more than the final's.
	RoundReached TieBreakName = "round_reached"
)

// TieBreaks returns the format's tie-breaks, in the order in which they apply.
func (k Kind) TieBreaks() []TieBreakName {
	switch k {
	case RoundRobin:
		return []TieBreakName{DirectEncounter, SonnebornBerger, Wins}
	case Swiss:
		return []TieBreakName{BuchholzCut1, Buchholz, SonnebornBerger}
	case Knockout:
		return []TieBreakName{RoundReached}
	default:
		return []TieBreakName{Wins}
	}
}

// TieBreak is a player's value in one tie-break. More is better.
type TieBreak struct {
	Name  TieBreakName
	Value float64
	// Terms add up to Value, but for one that is Cut. Wins and RoundReached have none.
	Terms []Term
	// Repeats holds the terms of each further direct encounter among players still tied.
	Repeats [][]Term
	// behind is how many players with equal points a direct encounter puts above this one.
	behind int
}

// Term is what one round adds to a tie-break.
type Term struct {
	Round int
	// Opponent is Nobody for a bye or a missed round.
	Opponent int
	// Score is the opponent's score as the tie-break counts it, and Points are the player's
	// in that round. Value is Score for Buchholz, their product for Sonneborn-Berger, and
	// Points for a direct encounter.
	Score, Points, Value float64
	// Unplayed marks a round of a Swiss whose Score is that of an imagined opponent.
	Unplayed bool
	// Cut marks the term that Buchholz cut-1 leaves out.
	Cut     bool
	givenUp bool
}

// tieBreak returns each player's value. The table is in the order of the entrants.
func (t Tournament) tieBreak(name TieBreakName, table []Standing) []TieBreak {
	switch name {
	case DirectEncounter:
		return t.directEncounters(table)
	case RoundReached:
		return t.roundsReached()
	case Wins:
		values := make([]TieBreak, len(table))
		for player, s := range table {
			values[player].Value = float64(s.Wins)
		}
		return values
	default:
		return t.opponentSums(name, table)
	}
}

// opponentSums returns one of the tie-breaks that add up the opponents' scores.
func (t Tournament) opponentSums(name TieBreakName, table []Standing) []TieBreak {
	scores := make([]float64, len(table))
	for player, s := range table {
		scores[player] = t.scoreForOpponents(s)
	}
	values := make([]TieBreak, len(table))
	for player, s := range table {
		terms := t.opponents(s, scores)
		switch name {
		case SonnebornBerger:
			for i := range terms {
				terms[i].Value *= terms[i].Points
			}
		case BuchholzCut1:
			cutLowest(terms)
		}
		values[player] = TieBreak{Value: sum(terms), Terms: terms}
	}
	return values
}

// draw returns the points of a drawn pairing.
func (t Tournament) draw() float64 { return float64(t.GamesPerPairing) / 2 }

// scoreForOpponents returns the score that a player's opponents count. So that they do not
// suffer when the player leaves a Swiss, each round missed since then is worth a draw.
func (t Tournament) scoreForOpponents(s Standing) float64 {
	score := s.Points
	for _, c := range slices.Backward(s.Cells) {
		if !c.givenUp() {
			break
		}
		if c.State == Missed {
			score += t.draw() - c.Points
		}
	}
	return score
}

// opponents returns a term for each of a player's decided rounds, valued at the opponent's
// score. In a Swiss an unplayed round counts as one against the player's own score, with a cap.
func (t Tournament) opponents(s Standing, scores []float64) []Term {
	terms := make([]Term, 0, len(s.Cells))
	for _, c := range s.Cells {
		if c.State == Playing || c.Opponent == Nobody && t.Kind != Swiss {
			continue
		}
		term := Term{Round: c.Round, Opponent: c.Opponent, Points: c.Points, Unplayed: !t.countsAsGame(c), givenUp: c.givenUp()}
		switch {
		case !term.Unplayed:
			term.Score = scores[c.Opponent]
		case c.Opponent != Nobody:
			term.Score = min(s.Points, scores[c.Opponent])
		default:
			term.Score = min(s.Points, t.draw()*float64(len(s.Cells)))
		}
		term.Value = term.Score
		terms = append(terms, term)
	}
	return terms
}

// countsAsGame reports whether tie-breaks take a cell as played. In a round robin a forfeit is.
func (t Tournament) countsAsGame(c Cell) bool {
	return c.State == Played || t.Kind == RoundRobin && c.State != Playing && c.Opponent != Nobody
}

// cutLowest cuts the lowest round that was given up or, if none was, the lowest round.
func cutLowest(terms []Term) {
	var lowest *Term
	for i, term := range terms {
		if lowest == nil || term.givenUp && !lowest.givenUp || term.givenUp == lowest.givenUp && term.Value < lowest.Value {
			lowest = &terms[i]
		}
	}
	if lowest != nil {
		lowest.Cut = true
	}
}

func sum(terms []Term) (total float64) {
	for _, term := range terms {
		if !term.Cut {
			total += term.Value
		}
	}
	return total
}

// directEncounters ranks each group of players with equal points by their games with each other.
func (t Tournament) directEncounters(table []Standing) []TieBreak {
	tied := map[float64][]int{}
	for player, s := range table {
		tied[s.Points] = append(tied[s.Points], player)
	}
	values := make([]TieBreak, len(table))
	for _, group := range tied {
		t.separate(group, 0, table, values)
	}
	return values
}

// encounter is a player's result within a tied group.
type encounter struct {
	player int
	// best is points, and a win of each pairing in the group that has not been played.
	points, best float64
}

// separate orders a group that stands behind so many others, and repeats that among those who
// are still tied. While some have not met, it places only leaders whom nobody could catch.
func (t Tournament) separate(group []int, behind int, table []Standing, values []TieBreak) {
	for _, player := range group {
		values[player].behind = behind
	}
	if len(group) < 2 {
		return
	}
	results, allMet := t.encounters(group, table, values)
	for rest := results; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].points == rest[0].points {
			size++
		}
		if !allMet && slices.ContainsFunc(rest[1:], func(e encounter) bool { return e.best >= rest[0].points }) {
			size = len(rest)
		}
		if size == len(group) {
			return
		}
		part := make([]int, size)
		for i := range part {
			part[i] = rest[i].player
		}
		t.separate(part, behind, table, values)
		rest, behind = rest[size:], behind+size
	}
}

// encounters returns the group's results among themselves, best first, and notes their terms in values.
func (t Tournament) encounters(group []int, table []Standing, values []TieBreak) (results []encounter, allMet bool) {
	inGroup := make([]bool, len(table))
	for _, player := range group {
		inGroup[player] = true
	}
	allMet = true
	for _, player := range group {
		terms := []Term{}
		for _, c := range table[player].Cells {
			if t.countsAsGame(c) && inGroup[c.Opponent] {
				terms = append(terms, Term{Round: c.Round, Opponent: c.Opponent, Points: c.Points, Value: c.Points})
			}
		}
		points, missing := sum(terms), len(group)-1-len(terms)
		if value := &values[player]; value.Terms == nil {
			value.Value, value.Terms = points, terms
		} else {
			value.Repeats = append(value.Repeats, terms)
		}
		allMet = allMet && missing == 0
		results = append(results, encounter{player, points, points + float64(missing*t.GamesPerPairing)})
	}
	slices.SortStableFunc(results, func(a, b encounter) int { return cmp.Compare(b.points, a.points) })
	return results, allMet
}
