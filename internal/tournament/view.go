package tournament

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// View is a tournament at one point of its log. It is shared: read it, and do not change it.
type View struct {
	Tournament
	// Version grows with every change.
	Version int64
	// Entrants are in the order of their seeds, and then of entry.
	Entrants []Entrant
	// Pairings are in the order of their ids, which in a knockout's round is that of the bracket.
	Pairings []Pairing

	seq                              int // rows of the log so far
	lastRow, lastPaired, pausedSince time.Time
	pause                            Pause
	pauses, seeded                   int
	people                           map[int32]domain.Player // everyone whom the log names
	index                            map[int32]int           // of Entrants
	acts                             map[int32]int           // rows by actor
	tables                           *tables
}

// tables keeps a view's standings, so that they are computed once for all readers. It holds the
// present round's and one earlier round's, since those of all rounds can take hundreds of megabytes.
type tables struct {
	sync.Mutex
	byRound  map[int][]Standing
	computed *atomic.Int64
}

func emptyView(computed *atomic.Int64) *View {
	return &View{people: map[int32]domain.Player{}, index: map[int32]int{}, acts: map[int32]int{}, tables: &tables{computed: computed}}
}

// clone returns a view that may be changed.
func (v *View) clone() *View {
	c := *v
	c.Entrants, c.Pairings = slices.Clone(v.Entrants), slices.Clone(v.Pairings)
	c.people, c.index, c.acts = maps.Clone(v.people), maps.Clone(v.index), maps.Clone(v.acts)
	c.tables = &tables{computed: v.tables.computed}
	return &c
}

// after returns a new view with the news applied.
func (v *View) after(news News) (*View, error) {
	v = v.clone()
	v.Key, v.ID, v.Club, v.CreatedAt, v.Version = news.Key, news.ID, news.Club, news.CreatedAt, news.Version
	v.meet(news.People)
	v.Creator = v.people[news.Creator]
	for _, row := range news.Rows {
		if err := v.apply(row); err != nil {
			return nil, err
		}
	}
	v.crown()
	return v, nil
}

// meet takes in accounts as they are now, with their new names, bans and deletions.
func (v *View) meet(people []domain.Player) {
	changed := false
	for _, p := range people {
		known, ok := v.people[p.Key]
		changed, v.people[p.Key] = changed || ok && known != p, p
	}
	if !changed {
		return
	}
	v.Creator = v.people[v.Creator.Key]
	for i, e := range v.Entrants {
		v.Entrants[i].Player = v.people[e.Key]
	}
	for i := range v.Pairings {
		p := &v.Pairings[i]
		p.First, p.Second, p.RuledBy = v.people[p.First.Key], v.people[p.Second.Key], v.people[p.RuledBy.Key]
	}
}

// crown names the winners, once a view has all its rows. Nobody wins without a point.
func (v *View) crown() {
	if v.Winners = nil; v.Status != Finished {
		return
	}
	for _, s := range v.Standings() {
		if s.Rank == 1 && s.Points > 0 {
			v.Winners = append(v.Winners, s.Player)
		}
	}
}

// Standings returns the present standings.
func (v *View) Standings() []Standing { return v.StandingsAfter(v.Round) }

// StandingsAfter returns the standings by the results of the rounds up to one.
func (v *View) StandingsAfter(round int) []Standing {
	round = min(max(round, 0), v.Round)
	t := v.tables
	t.Lock()
	defer t.Unlock()
	if _, ok := t.byRound[round]; !ok {
		if t.byRound == nil {
			t.byRound = map[int][]Standing{}
		}
		if round != v.Round {
			maps.DeleteFunc(t.byRound, func(kept int, _ []Standing) bool { return kept != v.Round })
		}
		t.computed.Add(1)
		t.byRound[round] = v.rank(round)
	}
	return t.byRound[round]
}

// InRound returns the pairings of a round.
func (v *View) InRound(round int) []Pairing {
	from := func(round int) int {
		i, _ := slices.BinarySearchFunc(v.Pairings, round, func(p Pairing, round int) int { return p.Round - round })
		return i
	}
	return slices.Clip(v.Pairings[from(round):from(round+1)])
}

// Entrant finds a player who has entered or was invited.
func (v *View) Entrant(player domain.Player) (Entrant, bool) {
	if i, ok := v.index[player.Key]; ok {
		return v.Entrants[i], true
	}
	return Entrant{}, false
}

// Field returns those who are in the standings: before the start all who have entered, and
// from then on also those who have since withdrawn.
func (v *View) Field() []Entrant {
	return slices.DeleteFunc(slices.Clone(v.Entrants), func(e Entrant) bool { return !v.inField(e) })
}

func (v *View) inField(e Entrant) bool { return e.Plays() || e.Seed != 0 && !v.StartedAt.IsZero() }

// GameOf returns the id of the player's oldest unfinished game, or "".
func (v *View) GameOf(player domain.Player) string {
	for i := range v.Pairings {
		p := &v.Pairings[i]
		if p.Decided || p.First.Key != player.Key && p.Second.Key != player.Key {
			continue
		}
		for _, g := range p.Games {
			if !g.Over {
				return g.ID
			}
		}
	}
	return ""
}

// undecided counts the pairings whose result is missing.
func (v *View) undecided() (n int) {
	for i := range v.Pairings {
		if !v.Pairings[i].Decided {
			n++
		}
	}
	return n
}

// pairingsOf finds the pairings that some games belong to.
func (v *View) pairingsOf(records []*domain.Record) map[string]int {
	found := make(map[string]int, len(records))
	for _, r := range records {
		found[r.ID] = 0
	}
	for i, left := len(v.Pairings)-1, len(found); i >= 0 && left > 0; i-- {
		for _, g := range v.Pairings[i].Games {
			if _, wanted := found[g.ID]; wanted {
				found[g.ID], left = i+1, left-1
			}
		}
	}
	return found
}

// newOutcomes returns a row for each of some games that is over, unless the log has it so.
// A game that cannot be replayed is passed over: an organiser can rule on its pairing.
func (v *View) newOutcomes(records []*domain.Record) (rows []Row) {
	pairings := v.pairingsOf(records)
	for _, record := range records {
		g, err := domain.Replay(record)
		if err != nil || !g.Over() || pairings[record.ID] == 0 {
			continue
		}
		p := v.Pairings[pairings[record.ID]-1]
		outcome := outcomeOf(record, g, p)
		if !slices.ContainsFunc(p.Games, func(old Game) bool { return old.ID == g.ID && old.Over && old.Outcome == outcome }) {
			rows = append(rows, Row{Kind: kindOutcome, Detail: Detail{Pairing: p.ID, Game: g.ID, Outcome: &outcome}})
		}
	}
	return rows
}
