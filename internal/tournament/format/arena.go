package format

import (
	"slices"

	"github.com/tictactoe/tictactoe/internal/tournament/format/matching"
)

// scoreArena turns the points of a player's games into arena points. A win gives 2 and a draw
// 1, doubled after two wins in a row. The opponent's forfeit gives 1, and like a game that
// gave nothing it leaves the streak as it is.
func (r row) scoreArena() {
	streak := 0
	for i := range r {
		c := &r[i]
		if c.State == ForfeitWin || c.games == (Tally{}) {
			continue
		}
		c.Points *= 2
		if c.Doubled = streak >= 2 && c.Points > 0; c.Doubled {
			c.Points *= 2
		}
		if streak++; c.games.Wins == 0 {
			streak = 0
		}
	}
}

// PairArena pairs the players who are present in an arena, given with the one who has waited
// longest first. It passes over those who are away or have an open pairing. Players meet
// others near them in rank, and their last opponent only if nobody else is free. Of an odd
// number, the one who came last waits.
func (t Tournament) PairArena(present []int) []Pairing {
	table := t.Standings()
	place := make([]int, len(table))
	for i, s := range table {
		place[s.Player] = i
	}
	var free []row
	var players []int
	for _, player := range present {
		r := table[place[player]].Cells
		if !t.Entrants[player].Away && !slices.ContainsFunc(r, func(c Cell) bool { return c.State == Playing }) {
			free, players = append(free, r), append(players, player)
		}
	}

	// As in a Swiss, each unit outweighs the sum of all lesser costs.
	costs := matching.NewCosts(len(free) + len(free)%2)
	waitUnit := int64(len(costs)) * int64(len(table)) * int64(len(table))
	repeatUnit := waitUnit * int64(len(costs))
	for i, a := range players {
		for j, b := range players[:i] {
			gap := int64(place[a] - place[b])
			cost := gap * gap
			if free[i].lastOpponent() == b {
				cost += repeatUnit
			}
			if free[j].lastOpponent() == a {
				cost += repeatUnit
			}
			costs.Allow(i, j, cost)
		}
		if len(free)%2 == 1 {
			costs.Allow(i, len(free), int64(len(free)-1-i)*waitUnit)
		}
	}
	mates, _ := matching.Cheapest(costs) // Every pair is allowed, so a matching exists.

	var boards []Pairing
	for i, a := range players {
		switch j := mates[i]; {
		case j < i || j == len(players):
		case turnsOf(free[i]).claim() >= turnsOf(free[j]).claim():
			boards = append(boards, t.pair(1, a, players[j]))
		default:
			boards = append(boards, t.pair(1, players[j], a))
		}
	}
	return boards
}

func (r row) lastOpponent() int {
	if len(r) == 0 {
		return Nobody
	}
	return r[len(r)-1].Opponent
}
