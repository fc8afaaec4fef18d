package tournament

// Match is a place in a knockout's bracket.
type Match struct {
	// Players are the upper and the lower one. A zero one is a bye in round 1, and later a winner who is not yet known.
	Players [2]Entrant
	// Points are those of Players, over the pairing and its replay. Scored says that one of them has a result.
	Points         [2]float64
	Paired, Scored bool
	// Winner is the key of the player who goes on, and 0 until the match is decided.
	Winner int32
}

// Bracket returns the matches of every round of a knockout that has started, from top to bottom.
// The winners of matches 2i and 2i+1 meet in match i of the next round.
func (v *View) Bracket() (bracket [][]Match) {
	if v.Round == 0 {
		return nil
	}
	m := v.model()
	for _, round := range m.Bracket() {
		matches := make([]Match, len(round))
		for i, place := range round {
			matches[i] = Match{Points: place.Points, Paired: len(place.Pairings) > 0, Winner: m.player(place.Winner).Key}
			matches[i].Scored = matches[i].Paired && v.Pairings[place.Pairings[0]].Decided
			for side, player := range place.Players {
				matches[i].Players[side], _ = v.Entrant(m.player(player))
			}
		}
		bracket = append(bracket, matches)
	}
	return bracket
}
