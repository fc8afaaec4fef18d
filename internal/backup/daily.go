package backup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"
)

const (
	// lease is how long after a server's death another takes over its backup.
	lease = time.Minute
	// retryPause is how long a server leaves the backup to the others after it has failed.
	retryPause = 10 * time.Minute
	// dumpTimeout ends a pg_dump that hangs.
	dumpTimeout = 6 * time.Hour
	checkPause  = 15 * time.Second
	maxFailure  = 500
)

// State is the latest daily backup of a database, whichever server took it.
type State struct {
	// Now is the time by the database's clock, as all of these are.
	Now time.Time
	// TakenAt is zero until there is a backup. File starts with the name of its machine.
	TakenAt time.Time
	File    string
	Bytes   int64
	// Failure is why the latest attempt failed, at FailedAt, or "" if it did not.
	Failure  string
	FailedAt time.Time
	Running  bool
}

// Ledger is where the servers of one database agree on who takes the day's backup.
// A claim is named by its time.
type Ledger interface {
	Source(ctx context.Context) (Source, error)
	State(ctx context.Context) (State, error)
	// Claim returns the zero time if this day, in UTC, has its backup or another claim holds.
	Claim(ctx context.Context, lease time.Duration) (claim time.Time, err error)
	// Renew makes a claim end after the lease, from now. It reports false if another has taken over.
	Renew(ctx context.Context, claim time.Time, lease time.Duration) (bool, error)
	// Succeed and Fail end a claim, and do nothing if another has taken over.
	Succeed(ctx context.Context, claim time.Time, file string, bytes int64) error
	Fail(ctx context.Context, claim time.Time, failure string) error
}

// Daily takes a backup each day, unless another server does.
type Daily struct {
	ledger  Ledger
	pgDump  string
	folder  folder
	log     *slog.Logger
	retryAt time.Time
}

// NewDaily creates the folder if it is missing, and fails if no backup could be written there.
// instance tells this database from all others.
func NewDaily(ctx context.Context, ledger Ledger, pgDump, path, instance string, log *slog.Logger) (*Daily, error) {
	source, err := ledger.Source(ctx)
	if err != nil {
		return nil, err
	}
	if err := requireVersion(ctx, pgDump, source.Major); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the folder %q: %w", path, errors.Unwrap(err))
	}
	trial, err := createPartial(path, partials)
	if err != nil {
		return nil, err
	}
	return &Daily{ledger: ledger, pgDump: pgDump, folder: folder{path, instance}, log: log}, errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// Folder is where the backups go.
func (d *Daily) Folder() string { return d.folder.path }

// Run takes each backup that is due until ctx ends.
func (d *Daily) Run(ctx context.Context) {
	for ctx.Err() == nil {
		if err := d.TakeIfDue(ctx); err != nil && ctx.Err() == nil {
			d.log.Warn("the daily backup failed", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(checkPause):
		}
	}
}

// TakeIfDue takes the day's backup if there is none yet, and then removes the needless ones.
func (d *Daily) TakeIfDue(ctx context.Context) error {
	state, err := d.ledger.State(ctx)
	if err != nil || sameDay(state.TakenAt, state.Now) || state.Now.Before(d.retryAt) {
		return err
	}
	claim, err := d.ledger.Claim(ctx, lease)
	if err != nil || claim.IsZero() {
		return err
	}
	host, _ := os.Hostname() // It only helps a reader to find the file.
	bytes, err := d.take(ctx, claim)
	stopping, ctx := ctx.Err() != nil, context.WithoutCancel(ctx)
	switch {
	case err != nil && stopping: // That is no failure, and another server need not wait.
		_, err = d.ledger.Renew(ctx, claim, 0)
		return err
	case err != nil:
		d.retryAt = claim.Add(retryPause)
		failure := host + ": " + err.Error()
		return errors.Join(err, d.ledger.Fail(ctx, claim, strings.ToValidUTF8(failure[:min(len(failure), maxFailure)], "")))
	}
	d.log.Info("backed up", "file", d.folder.file(claim), "bytes", bytes)
	if err := d.folder.prune(claim); err != nil {
		d.log.Warn("cannot remove old backups", "error", err)
	}
	return d.ledger.Succeed(ctx, claim, host+":"+d.folder.file(claim), bytes)
}

func (d *Daily) take(ctx context.Context, claim time.Time) (bytes int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, dumpTimeout)
	held := make(chan struct{})
	go func() {
		defer close(held)
		defer cancel()
		d.hold(ctx, claim)
	}()
	defer func() { cancel(); <-held }()
	source, err := d.ledger.Source(ctx)
	if err != nil {
		return 0, err
	}
	if err := d.folder.removePartials(); err != nil {
		d.log.Warn("cannot remove unfinished backups", "error", err)
	}
	if err := write(ctx, d.pgDump, source, d.folder.file(claim), d.folder.partials()); err != nil {
		return 0, err
	}
	info, err := os.Stat(d.folder.file(claim))
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// hold renews a claim until ctx ends or another server has taken over.
func (d *Daily) hold(ctx context.Context, claim time.Time) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(lease / 4):
		}
		if held, err := d.ledger.Renew(ctx, claim, lease); err == nil && !held {
			return
		}
	}
}
