package tournament

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/rating"
)

const (
	// waveInterval is how often an arena pairs its free players. Pairing them at once would
	// seldom find anyone but the last opponent.
	waveInterval = time.Second
)

// step is one transaction on a tournament. It applies its rows to a private view as it adds them.
type step struct {
	*View
	ctx    context.Context
	tx     Tx
	now    time.Time
	change Change
	// err is the first failure, after which nothing more is added.
	err error
}

func (t *step) add(rows ...Row) {
	for _, r := range rows {
		if r.At = t.now; t.err == nil {
			t.err = t.apply(r)
			t.change.Rows = append(t.change.Rows, r)
		}
	}
}

// hear brings the endings of games into the log. In an arena, a forfeit marks its loser absent.
func (t *step) hear(records []*domain.Record) {
	for _, row := range t.newOutcomes(records) {
		t.add(row)
		p := t.Pairings[row.Pairing-1]
		for side, player := range p.players() {
			if e, _ := t.Entrant(player); t.Format == Arena && t.Status == Running && row.Outcome.Failed[side] && e.Plays() && !e.Absent {
				t.add(Row{Kind: kindAbsent, Player: e.Key})
			}
		}
	}
}

// advance does all that is due without anyone asking.
func (t *step) advance() {
	if t.Over() {
		return
	}
	for _, e := range slices.Clone(t.Entrants) {
		if (e.Banned || e.Deleted) && (e.Plays() || e.Invited) {
			t.add(Row{Kind: kindWithdraw, Player: e.Key})
		}
	}
	if t.reached(t.PausedUntil) {
		t.add(Row{Kind: kindResume})
	}
	if t.Status == Open && t.reached(t.StartsAt) {
		if t.tooFew() {
			t.end(kindCancel, 0)
		} else {
			t.start(0)
		}
	}
	switch {
	case t.Status != Running || !t.PausedUntil.IsZero():
	case t.Format == Arena:
		t.advanceArena()
	default:
		t.advanceRounds()
	}
}

func (t *step) reached(at time.Time) bool { return !at.IsZero() && !t.now.Before(at) }

// tooFew reports whether the tournament cannot start. An arena may wait for its players.
func (v *View) tooFew() bool { return v.Players < 2 && v.Format != Arena }

// start seeds the players: first those whom the organiser has, then by rating, then by entry.
func (t *step) start(actor int32) {
	field := t.Field()
	ratings := t.ratings(field)
	slices.SortStableFunc(field, func(a, b Entrant) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Seed, maxEntrants+1), cmp.Or(b.Seed, maxEntrants+1)), cmp.Compare(ratings[b.Key], ratings[a.Key]))
	})
	row := Row{Kind: kindStart, Actor: actor, Detail: Detail{Rounds: t.roundsToPlay()}}
	for _, e := range field {
		row.Seeds, row.Ratings = append(row.Seeds, e.Key), append(row.Ratings, ratings[e.Key])
	}
	if t.add(row); t.Format == Arena {
		t.announceRound(0)
	} else {
		t.startRound(0)
	}
}

func (t *step) ratings(entrants []Entrant) map[int32]float64 {
	keys := make([]int32, len(entrants))
	for i, e := range entrants {
		keys[i] = e.Key
	}
	found, err := t.tx.Ratings(t.ctx, keys, t.Terms().Variant)
	t.err = cmp.Or(t.err, err)
	ratings := make(map[int32]float64, len(keys))
	for _, key := range keys {
		ratings[key] = cmp.Or(found[key], rating.New().Value)
	}
	return ratings
}

func (t *step) advanceRounds() {
	for t.err == nil && t.Status == Running {
		t.add(t.pairReplays()...)
		open := t.undecided() > 0
		switch {
		case t.Round >= t.TotalRounds && !open:
			t.end(kindFinish, 0)
		case t.Round < t.TotalRounds && t.roundIsDue(open):
			t.startRound(0)
		default:
			t.startGames()
			return
		}
	}
}

func (t *step) roundIsDue(open bool) bool {
	if t.RoundSeconds > 0 {
		return t.reached(t.NextRoundAt) && (!open || t.Format == RoundRobin)
	}
	return t.Pace == AllAtOnce || t.Pace == Auto && !open
}

// startRound pairs the next round, or ends the tournament if that cannot be done.
func (t *step) startRound(actor int32) {
	pairs := t.pairRound()
	if len(pairs) == 0 {
		t.end(kindFinish, 0)
		return
	}
	t.announceRound(actor)
	t.add(pairs...)
	if t.Pace == AllAtOnce && t.Round > 1 {
		return
	}
	for _, p := range t.InRound(t.Round) {
		for _, player := range p.players() {
			if e, _ := t.Entrant(player); e.Plays() {
				t.change.Notices = append(t.change.Notices, notice.RoundStartedFor(e.Key, t.ID, t.Name, t.Round))
			}
		}
	}
}

// announceRound begins a round. An arena's only round is news to all its players.
func (t *step) announceRound(actor int32) {
	t.add(Row{Kind: kindRound, Actor: actor})
	for _, e := range t.Entrants {
		if t.Format == Arena && e.Plays() {
			t.change.Notices = append(t.change.Notices, notice.RoundStartedFor(e.Key, t.ID, t.Name, t.Round))
		}
	}
}

// startGames creates the games that pairings wait for: slow ones together, and others in turn.
func (t *step) startGames() {
	together := t.Terms().Slow()
	for i := range t.Pairings {
		if p := &t.Pairings[i]; !p.Decided && !p.playing() {
			t.startGame(p)
			for t.err == nil && together && len(p.Games) < t.GamesPerPairing {
				t.startGame(p)
			}
		}
	}
}

// startGame creates a pairing's next game. Its players take turns to move first.
func (t *step) startGame(p *Pairing) {
	players, leg := p.players(), len(p.Games)
	setup, err := t.Game.Between(players[leg%2], players[1-leg%2])
	if t.err = cmp.Or(t.err, err); t.err != nil {
		return
	}
	setup.TournamentID, setup.NoHolidays = t.ID, !t.Holidays
	t.change.Games = append(t.change.Games, domain.NewGame{
		Game: game.New(setup), Once: account.DigestOf("pairing", t.ID, strconv.Itoa(p.ID), strconv.Itoa(leg)),
	})
	t.add(Row{Kind: kindGame, Detail: Detail{Pairing: p.ID, Game: setup.ID}})
}

func (t *step) advanceArena() {
	if t.reached(t.EndsAt) || len(t.Pairings) >= maxArenaPairings {
		t.end(kindFinish, 0)
		return
	}
	if t.now.Sub(t.lastPaired) < waveInterval {
		return
	}
	present, err := t.tx.Present(t.ctx)
	t.err = cmp.Or(t.err, err)
	busy := map[int32]bool{}
	for i := range t.Pairings {
		if p := &t.Pairings[i]; !p.Decided {
			busy[p.First.Key], busy[p.Second.Key] = true, true
		}
	}
	free := slices.DeleteFunc(present, func(key int32) bool {
		e, _ := t.Entrant(domain.Player{Key: key})
		return !e.Plays() || e.Absent || busy[key]
	})
	if len(free) < 2 {
		return
	}
	t.add(t.pairArena(free)...)
	t.startGames()
}

// callOff closes the pairings whose result is missing. Their unfinished games give nothing.
func (t *step) callOff() {
	for i := range t.Pairings {
		if !t.Pairings[i].Decided {
			t.add(Row{Kind: kindCallOff, Detail: Detail{Pairing: i + 1}})
		}
	}
}

// end finishes or cancels the tournament. When an arena's time is up, its games are played on.
func (t *step) end(kind Kind, actor int32) {
	if actor != 0 || t.Format != Arena {
		t.callOff()
	}
	if !t.PausedUntil.IsZero() {
		t.add(Row{Kind: kindResume})
	}
	t.add(Row{Kind: kind, Actor: actor})
	for _, e := range t.Entrants {
		if e.Plays() {
			over := notice.TournamentOverFor(e.Key, t.ID, t.Name)
			if kind == kindCancel {
				over.Wording = t.Name + " was cancelled."
			}
			t.change.Notices = append(t.change.Notices, over)
		}
	}
}

// dueAt returns when the tournament next needs a step, if no game ends before.
func (t *step) dueAt() time.Time {
	switch {
	case len(t.unwanted()) > 0: // It stays due until a worker has ended them, whoever takes its steps meanwhile.
		return t.now
	case t.Over():
		return time.Time{}
	case t.Status == Open:
		return t.StartsAt
	case !t.PausedUntil.IsZero():
		return t.PausedUntil
	case t.Format == Arena:
		wave := t.lastPaired.Add(waveInterval)
		if t.reached(wave) {
			wave = t.now.Add(waveInterval)
		}
		return slices.MinFunc([]time.Time{wave, t.EndsAt}, time.Time.Compare)
	case t.reached(t.NextRoundAt): // The round waits for games, whose endings bring the next step.
		return time.Time{}
	}
	return t.NextRoundAt
}

// save stores the step. With anew, the version grows even if no row was added.
func (t *step) save(before *View, anew bool) error {
	if t.err != nil {
		return t.err
	}
	c := &t.change
	if c.After, c.DueAt = before.seq, t.dueAt(); anew || len(c.Rows) > 0 {
		t.Version++
		t.crown()
		c.Summary = &Summary{Settings: t.Settings, Progress: t.Progress}
		if t.Over() || slices.ContainsFunc(c.Rows, func(r Row) bool { return r.Kind == kindEnter || r.Kind == kindInvite || r.Kind == kindWithdraw }) {
			c.Summary.Places = t.places()
		}
	}
	if t.pause != before.pause {
		c.Pause = &t.pause
	}
	return t.tx.Save(t.ctx, *c)
}
