package notice

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

const (
	pollInterval = 250 * time.Millisecond
	// pollPause lets the commits of a busy server share a poll.
	pollPause     = 10 * time.Millisecond
	purgeInterval = time.Hour
	// SendTimeout bounds one request or mail.
	SendTimeout = 10 * time.Second
	// lease is how long a channel stays reserved for a server that has died.
	lease = 20 * time.Second
	// maxDeliveries is how many channels a server delivers to at once, and maxPreparing for
	// how many of them it reads the database and replays games.
	maxDeliveries = 1000
	maxPreparing  = 2
	maxClaim      = 50
)

// Worker empties the outbox. Any number of servers may run one. Each channel is reserved by
// one of them at a time, so a slow receiver holds up only itself, and no database connection.
type Worker struct {
	outbox Outbox
	sender Sender
	rates  limit.Rates
	logger *slog.Logger

	running   atomic.Int32
	preparing chan struct{}
	finished  chan struct{}
	// caughtUp is the moment before which all that was due has been taken up.
	caughtUp atomic.Pointer[time.Time]
}

// NewWorker returns a Worker, which does nothing until Run.
func NewWorker(outbox Outbox, sender Sender, rates limit.Rates, logger *slog.Logger) *Worker {
	w := &Worker{
		outbox: outbox, sender: sender, rates: rates, logger: logger,
		preparing: make(chan struct{}, maxPreparing), finished: make(chan struct{}, 1),
	}
	w.caughtUp.Store(new(time.Now()))
	return w
}

// Lag is how long the oldest due notice of a working channel may have waited. It asks nothing of the store.
func (w *Worker) Lag() time.Duration { return time.Since(*w.caughtUp.Load()) }

// Run delivers until ctx ends, and then waits for what is being sent.
func (w *Worker) Run(ctx context.Context) {
	var deliveries sync.WaitGroup
	defer deliveries.Wait()
	var purged time.Time
	for failing := false; ctx.Err() == nil; time.Sleep(pollPause) {
		err := w.poll(ctx, &deliveries)
		if err == nil && time.Since(purged) > purgeInterval {
			purged = time.Now()
			deliveries.Go(func() { w.report(ctx, "cannot remove old notices", w.outbox.Purge(ctx, unconfirmedLife)) })
		}
		if !failing {
			w.report(ctx, "cannot read the outbox", err)
		}
		failing = err != nil
		select {
		case <-time.After(pollInterval):
		case <-w.outbox.Queued():
		case <-w.finished:
		case <-ctx.Done():
		}
	}
}

func (w *Worker) report(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil {
		w.logger.WarnContext(ctx, what, "error", err, "cause", errors.Unwrap(err))
	}
}

func (w *Worker) poll(ctx context.Context, deliveries *sync.WaitGroup) error {
	began := time.Now()
	channels, lag, err := w.outbox.Claim(ctx, min(maxClaim, maxDeliveries-int(w.running.Load())), lease, w.sender.OffersMail())
	if err != nil {
		return err
	}
	w.caughtUp.Store(new(began.Add(-lag)))
	// The next poll waits until these are read, so that no more is reserved than can be handled.
	for _, channel := range channels {
		w.preparing <- struct{}{}
		w.running.Add(1)
		deliveries.Go(func() {
			defer w.running.Add(-1)
			err := w.deliver(context.WithoutCancel(ctx), channel)
			w.report(ctx, "cannot deliver notices", err)
			select {
			case w.finished <- struct{}{}:
			default:
			}
		})
	}
	return nil
}

// deliver sends what is due for a reserved channel. After an error, its lease runs out.
func (w *Worker) deliver(ctx context.Context, channel int64) error {
	d, err := w.prepare(ctx, channel)
	<-w.preparing
	if game.CodeOf(err) == game.CodeNotFound {
		return nil
	} else if err != nil {
		return err
	}
	d.ration(w.rates)
	errs := make([]error, len(d.parcels))
	var sends sync.WaitGroup
	for i, p := range d.parcels {
		sends.Go(func() { errs[i] = send(ctx, w.sender, d.Channel, p.messages...) })
	}
	sends.Wait()
	if err := errors.Join(errs...); err != nil {
		level := slog.LevelDebug
		if d.Channel.Medium == Email { // The SMTP server is the operator's to mend.
			level = slog.LevelWarn
		}
		w.logger.Log(ctx, level, "a channel failed", "channel", d.Channel.ID, "kind", d.Channel.Medium, "error", err, "cause", errors.Unwrap(errs[0]))
	}
	d.record(errs)
	return w.outbox.Settle(ctx, d.Settlement)
}

func send(ctx context.Context, sender Sender, c Channel, messages ...Message) error {
	ctx, cancel := context.WithTimeout(ctx, SendTimeout)
	defer cancel()
	return sender.Send(ctx, c, messages)
}
