package domain

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/live"
)

// foldInterval is how often finished games are added to the explorer.
const foldInterval = 500 * time.Millisecond

// Run does the work that no request asks for, until ctx ends: it ends games at
// their deadlines, brings other servers' moves to this one's streams, and adds
// finished games to the explorer. At its end it stops the reviews that are being made.
func (s *Service) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	jobs.Go(func() { s.repeat(ctx, "sweeper", sweepInterval, s.sweep) })
	jobs.Go(func() { s.repeat(ctx, "events", live.PollInterval, s.hub.Poll) })
	jobs.Go(func() { s.repeat(ctx, "explorer", foldInterval, s.cfg.Explorer.FoldQueue) })
	jobs.Go(func() { s.reviews.Run(ctx) })
	jobs.Wait()
}

// repeat runs a job again and again, and logs when it starts and stops failing.
func (s *Service) repeat(ctx context.Context, name string, interval time.Duration, job func(context.Context) error) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for failing := false; ; {
		err := job(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case CodeOf(err) == CodeUnavailable && !storeDown(err):
			s.cfg.Logger.WarnContext(ctx, "a background job is held up", "job", name, "reason", err)
		case err != nil && !failing:
			s.cfg.Logger.ErrorContext(ctx, "a background job is failing", "job", name, "error", err, "cause", errors.Unwrap(err))
			failing = true
		case err == nil && failing:
			s.cfg.Logger.InfoContext(ctx, "a background job works again", "job", name)
			failing = false
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
