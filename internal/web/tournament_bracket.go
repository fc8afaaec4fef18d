package web

import (
	"slices"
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

// newBracket lays out a knockout. It is empty for another format.
func newBracket(view *tournament.View) (bracket []bracketRound) {
	if view.Format != tournament.Knockout {
		return nil
	}
	for r, places := range view.Bracket() {
		column := bracketRound{Name: roundName(view.Tournament, r+1)}
		for _, place := range places {
			m := match{Playing: place.Paired && place.Winner == 0 && !view.Over()}
			if place.Paired {
				m.Link = link(tournamentPath(view.ID), nil, "round", strconv.Itoa(r+1)) + "#round"
			}
			for side, e := range place.Players {
				m.Sides[side] = matchSide{Player: e.Player, Seed: e.Seed, Won: e.Key != 0 && e.Key == place.Winner, Bye: r == 0 && e.Key == 0}
				if place.Scored && e.Key != 0 && place.Players[1-side].Key != 0 {
					m.Sides[side].Score = score(place.Points[side])
				}
			}
			column.Matches = append(column.Matches, m)
		}
		bracket = append(bracket, column)
	}
	return bracket
}

// narrowed leaves out a bracket's first rounds, as far as they have more than so many matches.
func narrowed(bracket []bracketRound, matches int) []bracketRound {
	return bracket[max(0, slices.IndexFunc(bracket, func(r bracketRound) bool { return len(r.Matches) <= matches })):]
}

// KnockedOut reports whether the visitor has lost in a knockout: they have no place in the
// next round, and nothing left to play in this one.
func (c contest) KnockedOut() bool {
	if c.Format != tournament.Knockout || c.Round == 0 {
		return false
	}
	lines := c.Standings()
	i := indexOf(lines, c.Own.Player)
	playing := slices.ContainsFunc(c.InRound(c.Round), func(p tournament.Pairing) bool { return !p.Decided && table{Pairing: p}.Seats(c.Own.Player) })
	return i >= 0 && !playing && slices.ContainsFunc(lines[i].TieBreaks, func(t tournament.TieBreak) bool {
		return t.Name == roundReached && int(t.Value) <= c.Round
	})
}
