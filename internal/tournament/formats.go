package tournament

import (
	"cmp"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament/format"
)

// model is a view as package format takes it, which knows players by their index in the field.
type model struct {
	format.Tournament
	field []Entrant
	index map[int32]int
}

func (v *View) model() model {
	m := model{field: v.Field(), index: map[int32]int{0: format.Nobody}, Tournament: v.rules()}
	for i, e := range m.field {
		m.index[e.Key], m.Entrants = i, append(m.Entrants, format.Entrant{Away: e.Absent || !e.Plays()})
	}
	m.Pairings = make([]format.Pairing, len(v.Pairings))
	for i := range v.Pairings {
		p := &v.Pairings[i]
		m.Pairings[i] = format.Pairing{Round: p.Round, First: m.index[p.First.Key], Second: m.index[p.Second.Key], Result: p.result}
	}
	return m
}

// rules returns the model's settings alone.
func (v *View) rules() format.Tournament {
	return format.Tournament{Kind: format.Kind(v.Format), GamesPerPairing: v.GamesPerPairing, SwissRounds: v.TotalRounds}
}

func (m model) player(index int) domain.Player {
	if index == format.Nobody {
		return domain.Player{}
	}
	return m.field[index].Player
}

// rows returns the rows of the log that make the pairings.
func (m model) rows(pairings []format.Pairing) []Row {
	rows := make([]Row, len(pairings))
	for i, p := range pairings {
		rows[i] = Row{Kind: kindPair, Player: m.player(p.First).Key, Detail: Detail{Second: m.player(p.Second).Key}}
	}
	return rows
}

// roundsToPlay returns the number of rounds, if the tournament starts now.
func (v *View) roundsToPlay() int {
	switch v.Format {
	case Arena:
		return 0
	case Swiss:
		return cmp.Or(v.Rounds, format.DefaultSwissRounds(v.Players))
	}
	return v.model().Rounds()
}

func (v *View) pairRound() []Row {
	m := v.model()
	return m.rows(m.NextRound())
}

// pairReplays pairs a knockout's level pairings once more.
func (v *View) pairReplays() []Row {
	if v.Format != Knockout {
		return nil
	}
	m := v.model()
	return m.rows(m.Replays())
}

// pairArena pairs players who are free. If one must wait, it is the one who has waited least.
func (v *View) pairArena(free []int32) []Row {
	since := map[int32]time.Time{}
	for i := range v.Pairings {
		if p := &v.Pairings[i]; len(p.Games) > 0 {
			since[p.First.Key], since[p.Second.Key] = p.Games[0].EndedAt, p.Games[0].EndedAt
		}
	}
	m := v.model()
	slices.SortFunc(free, func(a, b int32) int { return cmp.Or(since[a].Compare(since[b]), m.index[a]-m.index[b]) })
	present := make([]int, len(free))
	for i, key := range free {
		present[i] = m.index[key]
	}
	return m.rows(m.PairArena(present))
}

func (v *View) rank(round int) []Standing {
	m := v.model()
	if round < v.Round {
		m.Tournament = m.Through(round)
	}
	standings := make([]Standing, len(m.field))
	for i, s := range m.Standings() {
		standings[i] = Standing{Rank: s.Rank, Entrant: m.field[s.Player], Points: s.Points, Tally: domain.Tally(s.Tally)}
		for _, t := range s.TieBreaks {
			tieBreak := TieBreak{Name: string(t.Name), Value: t.Value, Terms: make([]Term, len(t.Terms))}
			for j, term := range t.Terms {
				tieBreak.Terms[j] = Term{Round: term.Round, Opponent: m.player(term.Opponent), Value: term.Value, Cut: term.Cut}
			}
			standings[i].TieBreaks = append(standings[i].TieBreaks, tieBreak)
		}
	}
	return standings
}

// TieBreaks names the format's tie-breaks, in the order in which they apply.
func (f Format) TieBreaks() (names []string) {
	for _, name := range format.Kind(f).TieBreaks() {
		names = append(names, string(name))
	}
	return names
}

// decide derives a pairing's result from its games, unless an organiser has set it.
func (v *View) decide(p *Pairing) {
	switch {
	case p.RuledBy.Key != 0:
		p.result = format.Ruled(p.Points, format.Forfeit(p.Forfeit), v.GamesPerPairing)
	case p.Bye():
		p.result = v.rules().Bye()
	case p.conceded == [2]bool{true, true} && len(p.Games) == 0:
		p.result = format.Forfeited(format.BothForfeit, v.GamesPerPairing)
	default:
		p.result = format.Score(p.legs(v.GamesPerPairing), v.GamesPerPairing)
	}
	if p.Decided, p.Points, p.Forfeit = p.result != nil, [2]float64{}, ""; p.Decided {
		p.Points, p.Forfeit = p.result.Points, Forfeit(p.result.Forfeit)
	}
}

// legs returns a pairing's games as they count, with those that have not begun.
func (p Pairing) legs(n int) []format.Game {
	legs := make([]format.Game, n)
	for i := range legs {
		switch {
		case i < len(p.Games):
			legs[i] = p.Games[i].counted()
		case p.conceded != [2]bool{}:
			legs[i] = Game{Over: true, Outcome: forfeited(p.conceded)}.counted()
		case p.closed:
			legs[i].Outcome = format.Annulled
		}
	}
	return legs
}

func (g Game) counted() format.Game {
	counted := format.Game{Moved: [2]bool{g.Moved[0] || g.Played, g.Moved[1] || g.Played}}
	switch {
	case g.late || g.Void || g.Failed == [2]bool{true, true}:
		counted.Outcome = format.Annulled
	case !g.Over:
	case g.Failed[0]:
		counted.Outcome = format.FirstForfeited
	case g.Failed[1]:
		counted.Outcome = format.SecondForfeited
	case g.Points[0] == 1:
		counted.Outcome = format.FirstWon
	case g.Points[1] == 1:
		counted.Outcome = format.SecondWon
	default:
		counted.Outcome = format.Drawn
	}
	return counted
}
