package tournament

import (
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
)

var errIncomplete = errors.New("it names something that the log does not hold")

func (p Pairing) players() [2]domain.Player { return [2]domain.Player{p.First, p.Second} }

// playing reports whether one of the pairing's games is unfinished.
func (p Pairing) playing() bool {
	return slices.ContainsFunc(p.Games, func(g Game) bool { return !g.Over })
}

func (v *View) applyPair(r Row) {
	p := Pairing{ID: len(v.Pairings) + 1, Round: v.Round, First: v.people[r.Player], Second: v.people[r.Second]}
	for side, player := range p.players() {
		e, entered := v.Entrant(player)
		p.conceded[side] = entered && (e.Withdrawn || e.Absent && !v.isReplay(p))
	}
	v.decide(&p)
	v.Pairings, v.lastPaired = append(v.Pairings, p), r.At
}

// isReplay reports whether a new pairing repeats a knockout's level one. An absence begins only with the next round.
func (v *View) isReplay(p Pairing) bool {
	return v.Format == Knockout && slices.ContainsFunc(v.InRound(p.Round), func(level Pairing) bool { return level.First.Key == p.Second.Key })
}

func (v *View) applyToPairing(r Row) error {
	if r.Pairing < 1 || r.Pairing > len(v.Pairings) {
		return errIncomplete
	}
	p := &v.Pairings[r.Pairing-1]
	p.Games = slices.Clone(p.Games) // Earlier views share them.
	switch r.Kind {
	case kindGame:
		p.Games = append(p.Games, Game{ID: r.Game})
	case kindOutcome:
		i := slices.IndexFunc(p.Games, func(g Game) bool { return g.ID == r.Game })
		if i < 0 || r.Outcome == nil {
			return errIncomplete
		}
		g := &p.Games[i]
		g.late = g.late || !g.Over && !v.EndsAt.IsZero() && r.Outcome.EndedAt.After(v.EndsAt)
		g.Over, g.Outcome = true, *r.Outcome
	default:
		if p.closed = true; r.Kind == kindRuling {
			p.Points, p.Forfeit, p.Decided, p.RuledBy = r.Points, r.Forfeit, true, v.people[r.Actor]
		}
		for i := range p.Games {
			p.Games[i].late = p.Games[i].late || !p.Games[i].Over
		}
	}
	v.decide(p)
	return nil
}

// concede gives up what a player has yet to play of their pairings.
func (v *View) concede(player int32) {
	for i := range v.Pairings {
		p := &v.Pairings[i]
		for side, seated := range p.players() {
			if seated.Key == player && !p.Decided {
				p.conceded[side] = true
				v.decide(p)
			}
		}
	}
}

// forfeited returns the outcome of a game that one side or both did not play.
func forfeited(failed [2]bool) Outcome {
	o := Outcome{Failed: failed}
	for side := range failed {
		if !failed[side] && failed[1-side] {
			o.Points[side] = 1
		}
	}
	return o
}

// outcomeOf reads a game that is over. Its sides are found by person, whatever marks they ended with.
func outcomeOf(record *domain.Record, g *domain.Game, p Pairing) Outcome {
	var o Outcome
	marks := [2]domain.Mark{g.MarkOf(p.First), g.MarkOf(p.Second)}
	switch {
	case g.Ending == domain.EndingVoid:
		o.Void = true
	case g.Status == domain.Aborted:
		loser := record.Log[len(record.Log)-1].Mark
		o = forfeited([2]bool{marks[0] == loser, marks[1] == loser})
	case g.Winner == "":
		o.Played, o.Points = true, [2]float64{0.5, 0.5}
	default:
		o.Played, o.Points[max(0, slices.Index(marks[:], g.Winner))] = true, 1
	}
	for side, mark := range marks {
		o.Moved[side] = g.HasMoved(mark)
	}
	o.EndedAt = g.FinishedAt.UTC()
	return o
}
