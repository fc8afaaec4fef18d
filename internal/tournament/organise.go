package tournament

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/account"
)

var (
	errNotOrganiser = domain.Errorf(domain.CodeForbidden, "Only the tournament's organisers may do this.")
	errNotStarted   = domain.Errorf(domain.CodeNotStarted, "The tournament has not started.")
	errOver         = domain.Errorf(domain.CodeTournamentClosed, "The tournament is over.")
	errPaused       = domain.Errorf(domain.CodeTournamentClosed, "The tournament is paused. Resume it first.")
)

// Create opens a tournament. One of a club needs an organiser of that club. It reports false if
// the request repeats an earlier one, whose tournament it then returns as it is now.
func (s *Service) Create(ctx context.Context, caller domain.Player, req Request) (view *View, created bool, err error) {
	settings, err := Settings{}.with(req)
	if err != nil {
		return nil, false, err
	}
	if len(req.Seeds) > 0 {
		return nil, false, invalid("seeds can be set once players have entered.")
	}
	draft := Draft{ID: account.NewID(), MaxUnfinished: maxUnfinished}
	set(&draft.Club, req.Club)
	draft.Club = strings.TrimSpace(draft.Club)
	now, err := s.admitCreator(ctx, caller, draft.Club)
	if err != nil {
		return nil, false, err
	}
	if err := checkStart(settings.StartsAt, now); err != nil {
		return nil, false, err
	}
	draft.Row = Row{Kind: kindSettings, At: now, Actor: caller.Key, Detail: Detail{Settings: &settings}}
	if req.IdempotencyKey != "" {
		text, _ := json.Marshal(settings) // They hold nothing that JSON cannot.
		sum := account.DigestOf(draft.Club, string(text))
		draft.Once, draft.Request = account.DigestOf("tournament", caller.ID, req.IdempotencyKey), binary.BigEndian.Uint64(sum[:])
	}
	id, request, err := s.store.Create(ctx, draft)
	switch {
	case err != nil:
		return nil, false, err
	case id == "":
		refusal := domain.Errorf(domain.CodeRateLimited, "You have %d tournaments that are not over. Finish or cancel one first.", maxUnfinished)
		refusal.RetryAfter = time.Minute
		return nil, false, refusal
	case request != draft.Request:
		return nil, false, domain.Errorf(domain.CodeIdempotencyConflict, "This Idempotency-Key was used with another body.")
	}
	view, err = s.View(ctx, id)
	return view, id == draft.ID, err
}

// admitCreator refuses a caller who may not open such a tournament, and returns the store's time.
func (s *Service) admitCreator(ctx context.Context, caller domain.Player, club string) (time.Time, error) {
	noClub := invalid("club: there is no club with that id.")
	if club != "" && !account.ValidID(club) {
		return time.Time{}, noClub
	}
	rights, err := s.store.Rights(ctx, caller.Key, club)
	switch {
	case err != nil:
	case rights.Managed:
		err = domain.Errorf(account.CodeManaged, "An account that a club manages cannot run a tournament.")
	case club != "" && !rights.ClubExists:
		err = noClub
	case club != "" && !rights.Organiser && !rights.Admin:
		err = domain.Errorf(domain.CodeForbidden, "Only the club's organisers may open a tournament for it.")
	}
	return rights.Now, err
}

// MayRun reports whether the caller is the tournament's creator, an organiser of its club, or an admin.
func (s *Service) MayRun(ctx context.Context, caller domain.Player, t Tournament) (bool, error) {
	if caller.Key == 0 || caller.Key == t.Creator.Key {
		return caller.Key != 0, nil
	}
	rights, err := s.store.Rights(ctx, caller.Key, t.Club)
	return rights.Organiser || rights.Admin, err
}

// organised returns a tournament that the caller runs.
func (s *Service) organised(ctx context.Context, caller domain.Player, id string) (*View, error) {
	v, err := s.View(ctx, id)
	if err != nil {
		return nil, err
	}
	may, err := s.MayRun(ctx, caller, v.Tournament)
	if err == nil && !may {
		err = errNotOrganiser
	}
	return v, err
}

// organise runs a command that only organisers may give, and records it under a name if it adds rows.
func (s *Service) organise(ctx context.Context, caller domain.Player, id, name, detail string, command func(*step) error) (*View, error) {
	if _, err := s.organised(ctx, caller, id); err != nil {
		return nil, err
	}
	return s.command(ctx, id, func(t *step) error {
		before := t.seq
		t.meet([]domain.Player{caller})
		if err := command(t); err != nil || t.seq == before {
			return err
		}
		t.change.Acts = append(t.change.Acts, Act{Actor: caller.Key, Name: name, Detail: detail})
		return t.checkActs(caller, maxOrganiserActs)
	})
}

// checkActs refuses a step that takes its caller past their share of the log. Ending is always allowed.
func (t *step) checkActs(caller domain.Player, most int) error {
	if t.acts[caller.Key] > most && t.change.Rows[len(t.change.Rows)-1].Kind != kindFinish && t.change.Rows[len(t.change.Rows)-1].Kind != kindCancel {
		return invalid("You have made the %d changes to this tournament that one person may.", most)
	}
	return nil
}

func (v *View) requireRunning() error {
	switch {
	case v.Status == Open:
		return errNotStarted
	case v.Over():
		return errOver
	}
	return nil
}

// Change sets the settings and seeds of a tournament that is open.
func (s *Service) Change(ctx context.Context, caller domain.Player, id string, req Request) (*View, error) {
	if _, err := s.organised(ctx, caller, id); err != nil {
		return nil, err
	}
	seeds, err := s.named(ctx, "seeds", req.Seeds)
	if err != nil {
		return nil, err
	}
	return s.organise(ctx, caller, id, "change", "", func(t *step) error {
		if t.Status != Open {
			return domain.Errorf(domain.CodeTournamentClosed, "Settings and seeds change only while the tournament is open.")
		}
		if err := t.changeSettings(caller, req); err != nil || req.Seeds == nil {
			return err
		}
		row := Row{Kind: kindSeeds, Actor: caller.Key}
		for _, player := range seeds {
			if e, _ := t.Entrant(player); !e.Plays() {
				return invalid("seeds: %q has not entered.", player.Name)
			}
			if slices.Contains(row.Seeds, player.Key) {
				return invalid("seeds: %q is named twice.", player.Name)
			}
			row.Seeds = append(row.Seeds, player.Key)
		}
		t.add(row)
		return nil
	})
}

func (t *step) changeSettings(caller domain.Player, req Request) error {
	settings, err := t.with(req)
	switch {
	case err != nil:
		return err
	case req.Club != nil && strings.TrimSpace(*req.Club) != t.Club:
		return invalid("club cannot be changed.")
	case t.Players > settings.Format.MaxPlayers():
		return invalid("This format takes %d players, and %d have entered.", settings.Format.MaxPlayers(), t.Players)
	case !settings.StartsAt.Equal(t.StartsAt):
		if err := checkStart(settings.StartsAt, t.now); err != nil {
			return err
		}
	}
	if !reflect.DeepEqual(settings, t.Settings) {
		t.add(Row{Kind: kindSettings, Actor: caller.Key, Detail: Detail{Settings: &settings}})
	}
	return nil
}

// Start seeds the players and starts round 1. For a running tournament it changes nothing.
func (s *Service) Start(ctx context.Context, caller domain.Player, id string) (*View, error) {
	return s.organise(ctx, caller, id, "start", "", func(t *step) error {
		switch {
		case t.Status != Open:
			return t.requireRunning()
		case t.tooFew():
			return invalid("A tournament needs two players to start, and this one has %d.", t.Players)
		}
		t.start(caller.Key)
		return nil
	})
}

// Next starts a round, and changes nothing if it has started. While a result is missing it
// is refused, unless force calls off the open games.
func (s *Service) Next(ctx context.Context, caller domain.Player, id string, round int, force bool) (*View, error) {
	return s.organise(ctx, caller, id, "next", fmt.Sprintf("round %d", round), func(t *step) error {
		switch missing := t.undecided(); {
		case t.Format == Arena:
			return invalid("An arena has no rounds.")
		case round >= 1 && round <= t.Round:
			return nil
		case t.Status != Running:
			return t.requireRunning()
		case t.Round >= t.TotalRounds:
			return invalid("Round %d is the last.", t.Round)
		case round != t.Round+1:
			return invalid("round must be %d, which is the next.", t.Round+1)
		case !t.PausedUntil.IsZero():
			return errPaused
		case missing > 0 && !force:
			return domain.Errorf(domain.CodeRoundOpen, "Results are still missing, in %d of the pairings. Wait, set them, or force the next round.", missing)
		}
		t.callOff()
		t.startRound(caller.Key)
		return nil
	})
}

// Finish ends a running tournament with the standings as they are, and calls off its open games.
func (s *Service) Finish(ctx context.Context, caller domain.Player, id string) (*View, error) {
	return s.organise(ctx, caller, id, "finish", "", func(t *step) error {
		if t.Status == Finished {
			return nil
		}
		err := t.requireRunning()
		if err == nil {
			t.end(kindFinish, caller.Key)
		}
		return err
	})
}

// Cancel ends a tournament with no winner, and calls off its open games.
func (s *Service) Cancel(ctx context.Context, caller domain.Player, id string) (*View, error) {
	return s.organise(ctx, caller, id, "cancel", "", func(t *step) error {
		if t.Status == Finished {
			return errOver
		}
		if t.Status != Cancelled {
			t.end(kindCancel, caller.Key)
		}
		return nil
	})
}

// Pause stops the clocks of a running tournament until a time, and shifts its schedule as far.
// Meanwhile moves can be made, and no game starts.
func (s *Service) Pause(ctx context.Context, caller domain.Player, id string, until time.Time) (*View, error) {
	until = until.UTC().Truncate(time.Microsecond)
	return s.organise(ctx, caller, id, "pause", "until "+until.Format(time.RFC3339), func(t *step) error {
		switch {
		case t.Status != Running:
			return t.requireRunning()
		case !until.After(t.now):
			return invalid("until must lie ahead, and it is %s now.", t.now.Format(time.RFC3339))
		case until.Sub(t.now) > longestPause:
			return invalid("until is more than 90 days ahead.")
		case until.Equal(t.PausedUntil):
			return nil
		case t.pauses >= maxPauses:
			return invalid("A tournament may be paused %d times.", maxPauses)
		}
		t.add(Row{Kind: kindPause, Actor: caller.Key, Detail: Detail{Until: until}})
		return nil
	})
}

// Resume ends a pause early, if there is one.
func (s *Service) Resume(ctx context.Context, caller domain.Player, id string) (*View, error) {
	return s.organise(ctx, caller, id, "resume", "", func(t *step) error {
		if !t.PausedUntil.IsZero() {
			t.add(Row{Kind: kindResume, Actor: caller.Key})
		}
		return t.requireRunning()
	})
}

// Rule sets or corrects a pairing's result, also after the end, and calls off its unfinished
// games. Ratings and the rounds that are paired stay as they are.
func (s *Service) Rule(ctx context.Context, caller domain.Player, id string, pairing int, points [2]float64, forfeit Forfeit) (*View, error) {
	detail := fmt.Sprintf("pairing %d: %g–%g", pairing, points[0], points[1])
	return s.organise(ctx, caller, id, "result", detail, func(t *step) error {
		if pairing < 1 || pairing > len(t.Pairings) {
			return domain.Errorf(domain.CodeNotFound, "The tournament has no pairing with that id.")
		}
		p := t.Pairings[pairing-1]
		if err := readWord(&forfeit, "forfeit", new(string(forfeit)), ForfeitFirst, ForfeitSecond, ForfeitBoth); err != nil {
			return err
		}
		if err := t.checkRuling(p, points, forfeit); err != nil || p.RuledBy.Key != 0 && p.Points == points && p.Forfeit == forfeit {
			return err
		}
		t.add(Row{Kind: kindRuling, Actor: caller.Key, Detail: Detail{Pairing: pairing, Points: points, Forfeit: forfeit}})
		for _, later := range t.Pairings[pairing:] { // A knockout's replay is no longer needed.
			if t.Format == Knockout && !later.Decided && later.Round == p.Round && later.Second.Key == p.First.Key {
				t.add(Row{Kind: kindCallOff, Detail: Detail{Pairing: later.ID}})
			}
		}
		return nil
	})
}

func (v *View) checkRuling(p Pairing, points [2]float64, forfeit Forfeit) error {
	halves := func(n float64) bool { return n >= 0 && n*2 == math.Trunc(n*2) }
	switch {
	case v.Status == Cancelled:
		return domain.Errorf(domain.CodeTournamentClosed, "The tournament was cancelled.")
	case p.Bye():
		return invalid("A bye has no result to set.")
	case !halves(points[0]) || !halves(points[1]):
		return invalid("points must be whole or half points, and not negative.")
	case points[0]+points[1] > float64(v.GamesPerPairing):
		return invalid("points must add up to at most %d, the games of a pairing.", v.GamesPerPairing)
	case points[0] > 0 && forfeit != "" && forfeit != ForfeitSecond, points[1] > 0 && forfeit != "" && forfeit != ForfeitFirst:
		return invalid("points must be 0 for a player who forfeits.")
	case v.Format == Knockout && points[0] == points[1] && forfeit != ForfeitBoth:
		return invalid("points must not be level in a knockout.")
	}
	return nil
}
