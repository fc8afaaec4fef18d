package format

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/internal/tournament/format/matching"
)

// DefaultSwissRounds returns ⌈log₂ players⌉ + 1, but at most players − 1.
func DefaultSwissRounds(players int) int { return max(0, min(halvings(players)+1, players-1)) }

// The costs of what a Swiss merely prefers. Together they stay below maxTaste.
const (
	// maxDisplacement caps the cost of places away from "top half against bottom half".
	maxDisplacement = 63
	// sameClaimCost is for two players who are both due the first move, or both the second.
	sameClaimCost = 64
	// retryCost is for two players whose earlier pairing was forfeited.
	retryCost = 128
	maxTaste  = 256
)

// contender is a player who is to be paired in a Swiss.
type contender struct {
	player int
	row    row
	halves int64 // the score, in half points
	turns  turns
	// place counts from 0 among the group of those with the same score.
	place, group int
}

// swissRound finds the cheapest of all complete, legal rounds. It returns nothing if none exists.
func (t Tournament) swissRound(round int) []Pairing {
	field := t.contenders()
	if len(field) == 0 {
		return nil
	}
	mates, ok := matching.Cheapest(t.swissCosts(field))
	if !ok {
		return nil
	}
	var boards, bye []Pairing
	for i, a := range field {
		switch mate := mates[i]; {
		case mate == len(field):
			bye = append(bye, t.pair(round, a.player, Nobody))
		case mate > i && movesFirst(a.turns, field[mate].turns, len(boards)):
			boards = append(boards, t.pair(round, a.player, field[mate].player))
		case mate > i:
			boards = append(boards, t.pair(round, field[mate].player, a.player))
		}
	}
	return append(boards, bye...)
}

// contenders returns those who are not away, by score and then by seed.
func (t Tournament) contenders() []contender {
	var field []contender
	for player, r := range t.crosstable() {
		if !t.Entrants[player].Away {
			field = append(field, contender{player: player, row: r, halves: int64(2 * r.points()), turns: turnsOf(r)})
		}
	}
	slices.SortStableFunc(field, func(a, b contender) int { return cmp.Compare(b.halves, a.halves) })
	for start, end := 0, 0; start < len(field); start = end {
		for end < len(field) && field[end].halves == field[start].halves {
			end++
		}
		for i := start; i < end; i++ {
			field[i].place, field[i].group = i-start, end-start
		}
	}
	return field
}

// swissCosts prices every pair. In an odd field, one more column stands for the bye. Each aim
// has a unit that outweighs all that the lesser aims can add up to in a round. From the
// greatest, they are: fair first moves, a bye for the lowest score, close scores, and taste.
func (t Tournament) swissCosts(field []contender) matching.Costs {
	costs := matching.NewCosts(len(field) + len(field)%2)
	lowest := field[len(field)-1].halves
	boards, spread := int64(len(costs)/2), field[0].halves-lowest
	gapUnit := boards * maxTaste
	byeUnit := gapUnit * (boards*spread*spread + 1)
	breachUnit := byeUnit * (spread + 1)

	for i, a := range field {
		met, tried, hadBye := a.row.past()
		for j := i + 1; j < len(field); j++ {
			b := field[j]
			if met[b.player] {
				continue
			}
			gap := a.halves - b.halves
			cost := gap*gap*gapUnit + displacement(a, b)
			if tried[b.player] {
				cost += retryCost
			}
			if t.GamesPerPairing == 1 {
				cost += breachUnit * int64(min(breaches(a.turns, b.turns), breaches(b.turns, a.turns)))
				if a.turns.claim()*b.turns.claim() > 0 {
					cost += sameClaimCost
				}
			}
			costs.Allow(i, j, cost)
		}
		if len(field)%2 == 1 && !hadBye {
			costs.Allow(i, len(field), (a.halves-lowest)*byeUnit+int64(min(a.group-1-a.place, maxDisplacement)))
		}
	}
	return costs
}

// past returns whom a player has met, whom they were paired with at all, and whether they had a bye.
func (r row) past() (met, tried map[int]bool, hadBye bool) {
	met, tried = map[int]bool{}, map[int]bool{}
	for _, c := range r {
		met[c.Opponent] = met[c.Opponent] || c.met()
		tried[c.Opponent] = true
		hadBye = hadBye || c.State == HadBye
	}
	return met, tried, hadBye
}

// displacement is how far a pair is from the classic one: within a group the top half meets
// the bottom half in order, and the last of a group meets the first of a lower one.
func displacement(upper, lower contender) int64 {
	places := upper.group - 1 - upper.place + lower.place
	if upper.halves == lower.halves {
		places = lower.place - upper.place - upper.group/2
	}
	return int64(min(max(places, -places), maxDisplacement))
}

// breaches counts the players who would break a limit on first moves.
func breaches(first, second turns) int { return first.breaches(true) + second.breaches(false) }

// movesFirst reports whether the upper player of a board moves first. Between equal claims the
// upper player's is met, and with none the boards alternate.
func movesFirst(upper, lower turns, board int) bool {
	return cmp.Or(
		breaches(lower, upper)-breaches(upper, lower),
		upper.claim()-lower.claim(),
		upper.claim(),
		1-2*(board%2),
	) > 0
}
