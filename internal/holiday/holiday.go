// Package holiday keeps the wishes that time stand still: players' holidays, and the
// operator's pause. It changes no game. Whoever next reads or checks a game brings the
// wishes into its log, dated when they were made.
//
// It may import domain, internal/access and internal/params.
package holiday

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

const (
	day = 24 * time.Hour
	// A player has so many days in any year.
	allowance = 30
	year      = 365 * day
	// maxChanges is how often the end of one holiday may be moved, besides coming back.
	maxChanges = 10
)

// Holiday is one absence of a player.
type Holiday struct {
	Start, End time.Time
	Changes    int
}

// days returns the holiday's length, with a day that has begun counted whole.
func (h Holiday) days() int { return int((h.End.Sub(h.Start) + day - 1) / day) }

// Calendar is what is stored of a player's time.
type Calendar struct {
	Now time.Time
	// Zone is the player's time zone, as params.ParseZone reads it.
	Zone string
	// Holidays are those that ended within a year of Now or have not ended, the earliest first.
	Holidays []Holiday
}

// Until returns the end of the present holiday, or the zero time.
func (c Calendar) Until() time.Time {
	if n := len(c.Holidays); n > 0 && c.Holidays[n-1].End.After(c.Now) {
		return c.Holidays[n-1].End
	}
	return time.Time{}
}

// DaysLeft returns how many more days the player may take now. Each day comes back a year after it began.
func (c Calendar) DaysLeft() int {
	left := allowance
	for _, h := range c.Holidays {
		for i := range h.days() {
			if c.Now.Sub(h.Start.Add(time.Duration(i)*day)) < year {
				left--
			}
		}
	}
	return left
}

// withEnd returns the calendar in which the present holiday, or else a new one, ends at a time.
func (c Calendar) withEnd(end time.Time) Calendar {
	if c.Holidays = slices.Clone(c.Holidays); c.Until().IsZero() {
		c.Holidays = append(c.Holidays, Holiday{Start: c.Now, End: end})
		return c
	}
	present := &c.Holidays[len(c.Holidays)-1]
	present.End, present.Changes = end, present.Changes+1
	return c
}

// Store keeps holidays and the pause.
type Store interface {
	Calendar(ctx context.Context, player int32) (Calendar, error)
	// Change stores the last holiday of the calendar that change returns, if that differs, and
	// has the player's games checked. No other change of that calendar runs meanwhile.
	Change(ctx context.Context, player int32, change func(Calendar) (Calendar, error)) (Calendar, error)
	SetZone(ctx context.Context, player int32, zone string) error

	// Pause returns the store's time, and the end of the operator's latest pause.
	Pause(ctx context.Context) (now, until time.Time, err error)
	// SetPause replaces the operator's pause, and has all timed games checked. A zero until ends it.
	SetPause(ctx context.Context, until time.Time) error
}

// Service takes and ends holidays and the operator's pause.
type Service struct{ Store Store }

// Calendar returns a player's time zone and holidays.
func (s Service) Calendar(ctx context.Context, player domain.Player) (Calendar, error) {
	return s.Store.Calendar(ctx, player.Key)
}

// SetZone sets the time zone in which the caller's dates are read.
func (s Service) SetZone(ctx context.Context, caller domain.Player, text string) error {
	zone, err := params.ParseZone("time_zone", text)
	if err != nil {
		return err
	}
	return s.Store.SetZone(ctx, caller.Key, zone.String())
}

// Take stops the caller's time in slow games until a time, or to the end of a date in their
// zone. It moves the end of a holiday that has begun.
func (s Service) Take(ctx context.Context, caller domain.Player, until string) (Calendar, error) {
	return s.Store.Change(ctx, caller.Key, func(before Calendar) (Calendar, error) {
		zone, _ := params.ParseZone("time_zone", before.Zone) // It is UTC if it cannot be read.
		end, err := parseUntil(until, zone, before.Now, year)
		if err != nil || end.Equal(before.Until()) {
			return before, err
		}
		after := before.withEnd(end)
		if after.Holidays[len(after.Holidays)-1].Changes > maxChanges {
			return before, domain.Errorf(domain.CodeInvalidValue, "The end of a holiday can be moved %d times. You can still come back early.", maxChanges)
		}
		if after.DaysLeft() < 0 {
			return before, domain.Errorf(domain.CodeInvalidValue, "until is too late: it needs %d more days of holiday, and you have %d left of %d in any 365.",
				before.DaysLeft()-after.DaysLeft(), before.DaysLeft(), allowance)
		}
		return after, nil
	})
}

// End ends the caller's holiday now, if they have one. The days that have not begun come back.
func (s Service) End(ctx context.Context, caller domain.Player) (Calendar, error) {
	return s.Store.Change(ctx, caller.Key, func(c Calendar) (Calendar, error) {
		if c.Until().IsZero() {
			return c, nil
		}
		return c.withEnd(c.Now), nil
	})
}

func parseUntil(text string, zone *time.Location, now time.Time, longest time.Duration) (time.Time, error) {
	end, err := params.ParseEnd("until", text, zone)
	switch {
	case err != nil:
		return end, err
	case !end.After(now):
		return end, domain.Errorf(domain.CodeInvalidValue, "until must lie ahead, and it is %s now.", now.In(zone).Format(time.RFC3339))
	case end.Sub(now) > longest:
		return end, domain.Errorf(domain.CodeInvalidValue, "until is more than %d days ahead.", longest/day)
	}
	return end.Truncate(time.Microsecond), nil
}
