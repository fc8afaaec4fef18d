package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Kind is what a row of a tournament's log records.
type Kind string

const (
	kindSettings Kind = "settings"
	kindSeeds    Kind = "seeds"
	kindInvite   Kind = "invite"
	kindEnter    Kind = "enter"
	kindAbsent   Kind = "absent"
	kindReturn   Kind = "return"
	kindWithdraw Kind = "withdraw"
	kindStart    Kind = "start"
	kindRound    Kind = "round"
	kindPair     Kind = "pair"
	kindGame     Kind = "game"
	kindOutcome  Kind = "outcome"
	kindRuling   Kind = "ruling"
	kindCallOff  Kind = "call_off"
	kindPause    Kind = "pause"
	kindResume   Kind = "resume"
	kindFinish   Kind = "finish"
	kindCancel   Kind = "cancel"
)

// Row is one row of a tournament's log.
type Row struct {
	Kind Kind
	At   time.Time
	// Actor asked for the row, and is 0 if it came by itself. Player is whom it is about.
	Actor, Player int32
	Detail
}

// Detail holds what only some kinds of row have. It is stored as JSON.
type Detail struct {
	Settings *Settings `json:"settings,omitzero"`
	// Seeds are players in order. At the start, Ratings are theirs.
	Seeds   []int32   `json:"seeds,omitzero"`
	Ratings []float64 `json:"ratings,omitzero"`
	Rating  float64   `json:"rating,omitzero"`
	Rounds  int       `json:"rounds,omitzero"`
	// Second is the opponent of a new pairing's Player.
	Second  int32      `json:"second,omitzero"`
	Pairing int        `json:"pairing,omitzero"`
	Game    string     `json:"game,omitzero"`
	Outcome *Outcome   `json:"outcome,omitzero"`
	Points  [2]float64 `json:"points,omitzero"`
	Forfeit Forfeit    `json:"forfeit,omitzero"`
	Until   time.Time  `json:"until,omitzero"`
}

// apply moves a private view past a row. It fails only for a log that is damaged, or that a
// later release wrote: requests are judged before their rows are made.
func (v *View) apply(r Row) (err error) {
	switch r.Kind {
	case kindSettings:
		err = v.applySettings(r)
	case kindSeeds, kindStart:
		err = v.applySeeds(r)
	case kindInvite, kindEnter, kindAbsent, kindReturn, kindWithdraw:
		v.applyToEntrant(r)
	case kindRound:
		v.applyRound(r)
	case kindPair:
		v.applyPair(r)
	case kindGame, kindOutcome, kindRuling, kindCallOff:
		err = v.applyToPairing(r)
	case kindPause:
		v.shift(r.Until.Sub(cmp.Or(v.PausedUntil, r.At)))
		v.PausedUntil, v.pause = r.Until, Pause{From: cmp.Or(v.pausedSince, r.At), SetAt: r.At, Until: r.Until}
		v.pausedSince, v.pauses = v.pause.From, v.pauses+1
	case kindResume:
		if r.At.Before(v.PausedUntil) {
			v.shift(r.At.Sub(v.PausedUntil))
			v.pause.SetAt, v.pause.Until = r.At, r.At
		}
		v.PausedUntil, v.pausedSince = time.Time{}, time.Time{}
	case kindFinish:
		v.Status, v.FinishedAt, v.NextRoundAt = Finished, r.At, time.Time{}
	case kindCancel:
		v.Status, v.FinishedAt, v.NextRoundAt = Cancelled, r.At, time.Time{}
	default:
		err = fmt.Errorf("this release does not know the kind %q", r.Kind)
	}
	if err != nil {
		return fmt.Errorf("tournament %s is damaged: row %d of its log: %w", v.ID, v.seq+1, err)
	}
	v.seq, v.lastRow = v.seq+1, r.At
	v.acts[r.Actor]++
	return nil
}

func (v *View) applySettings(r Row) error {
	if r.Settings == nil {
		return errIncomplete
	}
	club := v.Club
	v.Settings, v.Status = *r.Settings, Open
	v.Club = club
	return nil
}

func (v *View) applySeeds(r Row) error {
	for i := range v.Entrants {
		v.Entrants[i].Seed = 0
	}
	for i, key := range r.Seeds {
		at, ok := v.index[key]
		if !ok {
			return errIncomplete
		}
		if v.Entrants[at].Seed = i + 1; i < len(r.Ratings) {
			v.Entrants[at].Rating = r.Ratings[i]
		}
	}
	v.seeded = len(r.Seeds)
	v.sortEntrants()
	if r.Kind == kindStart {
		v.Status, v.StartedAt, v.TotalRounds = Running, r.At, r.Rounds
		if v.NextRoundAt = r.At; r.Actor == 0 {
			v.NextRoundAt = v.StartsAt
		}
		if v.Format == Arena {
			v.EndsAt = r.At.Add(seconds(v.DurationSeconds))
		}
	}
	return nil
}

// sortEntrants puts those with a seed first, and the others in their order of entry.
func (v *View) sortEntrants() {
	slices.SortFunc(v.Entrants, func(a, b Entrant) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Seed, maxEntrants+1), cmp.Or(b.Seed, maxEntrants+1)), cmp.Compare(a.entered, b.entered))
	})
	for i, e := range v.Entrants {
		v.index[e.Key] = i
	}
}

func (v *View) applyToEntrant(r Row) {
	if _, known := v.index[r.Player]; !known {
		v.index[r.Player] = len(v.Entrants)
		v.Entrants = append(v.Entrants, Entrant{Player: v.people[r.Player], Invited: true, entered: v.seq})
	}
	e := &v.Entrants[v.index[r.Player]]
	if e.Plays() {
		v.Players--
	}
	switch r.Kind {
	case kindInvite:
		e.Invited, e.Removed, e.Withdrawn = true, false, v.Status != Open && e.Seed != 0
	case kindEnter:
		e.Invited, e.Absent, e.Withdrawn, e.Removed, e.entered = false, false, false, false, v.seq
		if e.Rating = cmp.Or(r.Rating, e.Rating); v.Status == Running && e.Seed == 0 {
			v.seeded++
			e.Seed = v.seeded
		}
	case kindAbsent, kindReturn:
		e.Absent = r.Kind == kindAbsent
	default:
		e.Invited, e.Withdrawn, e.Removed = false, true, r.Actor != 0 && r.Actor != r.Player
		v.concede(r.Player)
	}
	if e.Plays() {
		v.Players++
	}
	if r.Kind == kindEnter && v.index[r.Player] != len(v.Entrants)-1 || r.Kind == kindEnter && e.Seed != 0 {
		v.sortEntrants()
	}
}

// applyRound keeps the schedule, unless the round starts ahead of it.
func (v *View) applyRound(r Row) {
	v.Round++
	if r.At.Before(v.NextRoundAt) {
		v.NextRoundAt = r.At
	}
	if v.NextRoundAt = v.NextRoundAt.Add(seconds(v.RoundSeconds)); v.RoundSeconds == 0 || v.Round >= v.TotalRounds {
		v.NextRoundAt = time.Time{}
	}
}

// shift moves what is still to come.
func (v *View) shift(by time.Duration) {
	for _, t := range [...]*time.Time{&v.EndsAt, &v.NextRoundAt} {
		if !t.IsZero() {
			*t = t.Add(by)
		}
	}
}

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }
