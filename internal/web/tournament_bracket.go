package web

import (
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// widestBracket is how many matches the first column of the page's bracket holds at most.
const widestBracket = 64

// bracketRound is a column of a bracket, for the template "bracket".
type bracketRound struct {
	Name    string
	Matches []match
}

// match is a place in a bracket. It is empty until its players are known.
type match struct {
	Sides   [2]matchSide
	Link    string
	Playing bool
}

type matchSide struct {
	Player   domain.Player
	Seed     int
	Score    string
	Won, Bye bool
}

// seeds goes by the players' keys.
func (c contest) seeds() map[int32]int {
	seeds := make(map[int32]int, len(c.Entrants))
	for _, e := range c.Entrants {
		seeds[e.Key] = e.Seed
	}
	return seeds
}

// newBracket lays out a knockout, from the first round that has no more than widest matches.
func newBracket(c contest, widest int) (bracket []bracketRound) {
	seeds := c.seeds()
	var places map[int32]int // of each player's match in the round before
	var before []match
	for round := 1; round <= c.TotalRounds; round++ {
		matches, placed := make([]match, 1<<(c.TotalRounds-round)), map[int32]int{}
		for i, m := range before { // A winner stands in the next column before that round is paired.
			for _, side := range m.Sides {
				if side.Won && round > c.Round {
					matches[i/2].Sides[i%2] = matchSide{Player: side.Player, Seed: side.Seed}
				}
			}
		}
		for i, p := range c.InRound(round) {
			if round > 1 {
				i = max(places[p.First.Key], places[p.Second.Key]) / 2
			}
			m := newMatch(p, seeds)
			if round > 1 && !p.Bye() && places[p.First.Key] > places[p.Second.Key] {
				m.Sides[0], m.Sides[1] = m.Sides[1], m.Sides[0]
			}
			m.Link = link(c.Path, nil, "round", strconv.Itoa(round)) + "#round"
			matches[i], placed[p.First.Key], placed[p.Second.Key] = m, i, i
		}
		delete(placed, 0)
		if before, places = matches, placed; len(matches) <= widest {
			bracket = append(bracket, bracketRound{roundName(c.Tournament, round), matches})
		}
	}
	return bracket
}

func newMatch(p tournament.Pairing, seeds map[int32]int) match {
	m := match{Playing: !p.Decided}
	for side, player := range [2]domain.Player{p.First, p.Second} {
		m.Sides[side] = matchSide{Player: player, Seed: seeds[player.Key], Bye: player.Key == 0}
		if p.Decided && !p.Bye() {
			m.Sides[side].Score = score(p.Points[side])
		}
	}
	for side := range m.Sides {
		own, other := &m.Sides[side], m.Sides[1-side]
		ahead := p.Points[side] > p.Points[1-side] || p.Points[side] == p.Points[1-side] && own.Seed < other.Seed
		own.Won = p.Decided && !own.Bye && p.Forfeit != tournament.ForfeitBoth && (other.Bye || ahead)
	}
	return m
}
