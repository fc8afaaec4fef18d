package holiday

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/access"
)

const longestPause = 90 * day

// PausedUntil returns the end of the operator's pause, or the zero time if there is none.
func (s Service) PausedUntil(ctx context.Context) (time.Time, error) {
	now, until, err := s.Store.Pause(ctx)
	if !until.After(now) {
		until = time.Time{}
	}
	return until, err
}

// Pause stops both sides' time in all games until a time, or to the end of a date in a zone.
func (s Service) Pause(ctx context.Context, actor access.Actor, until string, zone *time.Location) (time.Time, error) {
	if err := actor.MayAdminister(); err != nil {
		return time.Time{}, err
	}
	now, _, err := s.Store.Pause(ctx)
	if err != nil {
		return time.Time{}, err
	}
	end, err := parseUntil(until, zone, now, longestPause)
	if err != nil {
		return time.Time{}, err
	}
	return end, s.Store.SetPause(ctx, end)
}

// Resume ends the operator's pause, and reports whether there was one.
func (s Service) Resume(ctx context.Context, actor access.Actor) (bool, error) {
	if err := actor.MayAdminister(); err != nil {
		return false, err
	}
	until, err := s.PausedUntil(ctx)
	if err != nil || until.IsZero() {
		return false, err
	}
	return true, s.Store.SetPause(ctx, time.Time{})
}
