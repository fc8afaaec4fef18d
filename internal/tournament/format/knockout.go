package format

import "math/bits"

// Match is a place in a knockout's bracket.
type Match struct {
	// Players are the upper and the lower one. Nobody stands for a bye in round 1, and later
	// for a winner who is not yet known.
	Players [2]int
	// Pairings are indexes into Tournament.Pairings: none yet, one, or one and its replay.
	Pairings []int
	// Points are those of Players, over the pairings.
	Points [2]float64
	// Winner is Nobody until the match is decided.
	Winner int
}

// halvings returns ⌈log₂ players⌉.
func halvings(players int) int { return bits.Len(uint(max(players, 1) - 1)) }

// seeding returns the seeds from the top of a bracket to its bottom, so placed that the best
// meet last. Seeds beyond the field are byes.
func seeding(rounds int) []int {
	seeds := []int{0}
	for range rounds {
		wider := make([]int, 0, 2*len(seeds))
		for _, seed := range seeds {
			wider = append(wider, seed, 2*len(seeds)-1-seed)
		}
		seeds = wider
	}
	return seeds
}

// Bracket returns the matches of every round of a knockout, paired or not, from top to
// bottom. The winners of matches 2i and 2i+1 meet in match i of the next round. Whoever has
// been paired in a round keeps that place, even if the result that led there is corrected.
func (t Tournament) Bracket() [][]Match {
	if t.Kind != Knockout {
		return nil
	}
	bracket := make([][]Match, t.Rounds())
	place := make([]int, len(t.Entrants))
	field := seeding(len(bracket))
	for i, seed := range field {
		if seed < len(place) {
			place[seed] = i
		} else {
			field[i] = Nobody
		}
	}
	for r := range bracket {
		matches := make([]Match, len(field)/2)
		for i := range matches {
			matches[i].Players = [2]int{field[2*i], field[2*i+1]}
		}
		for i, p := range t.Pairings {
			if p.Round == r+1 {
				matches[place[p.First]>>(r+1)].add(i, p, place[p.First]>>r&1)
			}
		}
		field = field[:len(matches)]
		for i := range matches {
			matches[i].Winner = t.winner(matches[i])
			field[i] = matches[i].Winner
		}
		bracket[r] = matches
	}
	return bracket
}

// add enters a pairing whose First is the upper (0) or the lower (1) player.
func (m *Match) add(index int, p Pairing, side int) {
	m.Pairings = append(m.Pairings, index)
	m.Players[side], m.Players[1-side] = p.First, p.Second
	if p.Result != nil {
		m.Points[side] += p.Result.Points[0]
		m.Points[1-side] += p.Result.Points[1]
	}
}

// winner returns who won the first pairing that was not level, or else the higher seed.
func (t Tournament) winner(m Match) int {
	for i, index := range m.Pairings {
		switch p := t.Pairings[index]; {
		case p.Result == nil:
			return Nobody
		case p.Second == Nobody || p.Result.Points[0] > p.Result.Points[1]:
			return p.First
		case p.Result.Points[0] < p.Result.Points[1]:
			return p.Second
		case i > 0 || p.Result.Forfeit == BothForfeit:
			return m.higherSeed()
		}
	}
	return Nobody
}

func (m Match) higherSeed() int { return min(m.Players[0], m.Players[1]) }

// Replays returns the pairings that a knockout's present round still needs: each level
// pairing is played once more, as a new pairing of the same round, the other way round. One
// that both players forfeited is not. Ask after every result. Other formats have none.
func (t Tournament) Replays() []Pairing {
	round := t.Round()
	if t.Kind != Knockout || round == 0 {
		return nil
	}
	var replays []Pairing
	for _, m := range t.Bracket()[round-1] {
		if m.Winner != Nobody || len(m.Pairings) != 1 {
			continue
		}
		if p := t.Pairings[m.Pairings[0]]; p.Result != nil {
			replays = append(replays, t.pair(round, p.Second, p.First))
		}
	}
	return replays
}

// knockoutRound pairs a round. From a match that was left undecided, the higher seed goes on.
func (t Tournament) knockoutRound(round int) []Pairing {
	bracket, rows := t.Bracket(), t.crosstable()
	var boards []Pairing
	for i, m := range bracket[round-1] {
		for side, player := range m.Players {
			if player == Nobody && round > 1 {
				m.Players[side] = bracket[round-2][2*i+side].higherSeed()
			}
		}
		first, second := m.Players[0], m.Players[1]
		if second != Nobody {
			first, second = min(first, second), max(first, second)
			if turnsOf(rows[second]).claim() > turnsOf(rows[first]).claim() {
				first, second = second, first
			}
		}
		boards = append(boards, t.pair(round, first, second))
	}
	return boards
}

// roundsReached returns the last round in which each player has a place.
func (t Tournament) roundsReached() []TieBreak {
	values := make([]TieBreak, len(t.Entrants))
	bracket := t.Bracket()
	for r, matches := range bracket {
		for _, m := range matches {
			for _, player := range m.Players {
				if player != Nobody {
					values[player].Value = float64(r + 1)
				}
			}
			if r == len(bracket)-1 && m.Winner != Nobody {
				values[m.Winner].Value++
			}
		}
	}
	return values
}
