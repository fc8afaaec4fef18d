// Package upkeep tells admins what the server needs of its operator: it watches backups,
// disks, standbys and the outbox. Nothing here decides whether the server is ready.
//
// It may import internal/backup.
package upkeep

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/backup"
)

const watchPause = 5 * time.Second

// Store is what the database knows of its own upkeep.
type Store interface {
	State(ctx context.Context) (backup.State, error)
	Standbys(ctx context.Context) (Standbys, error)
	// NoteStandbys records how many are connected, unless more were within the memory.
	NoteStandbys(ctx context.Context, memory time.Duration) error
	FailingMail(ctx context.Context) (FailingMail, error)
}

// Service watches one server.
type Service struct {
	Store Store
	// BackupDir and DataDir are "" if this server takes no backups, or has no private database.
	BackupDir, DataDir string
	// Replica says whether there is a --replica-url, and why it takes no reads, if it does not.
	Replica   func() (configured bool, problem string)
	OutboxLag func() time.Duration

	latest atomic.Pointer[sighting]
}

// sighting is the state of the backups, and when this server read it.
type sighting struct {
	backup.State
	at time.Time
}

// Report is the state of a server, in words for its admins.
type Report struct {
	Warnings []Warning
	Facts    []Fact
}

// Warning is something that is wrong, and what to do about it.
type Warning struct{ Title, Detail, Advice string }

// Fact is a line of a report, which is there whether or not anything is wrong.
type Fact struct{ Name, Text string }

func (r *Report) warn(title, detail, advice string) {
	r.Warnings = append(r.Warnings, Warning{title, detail, advice})
}

func (r *Report) state(name, text string) { r.Facts = append(r.Facts, Fact{name, text}) }

// Report looks at everything now. It names folders and machines, so show it only to admins.
// What the database will not tell is reported as unknown.
func (s *Service) Report(ctx context.Context) (r Report) {
	backups, err := s.Store.State(ctx)
	if err != nil {
		r.state("Last backup", unknown)
	} else {
		r.addBackups(backups, s.BackupDir != "")
	}
	r.addDisks(s.DataDir, s.BackupDir, backups.Bytes)
	if standbys, err := s.Store.Standbys(ctx); err != nil {
		r.state("Standbys", unknown)
	} else {
		r.addStandbys(standbys, backups.Now)
	}
	r.addReplica(s.Replica())
	if mail, err := s.Store.FailingMail(ctx); err != nil {
		r.state("Outbox", unknown)
	} else {
		r.addOutbox(s.OutboxLag(), mail)
	}
	return r
}

// Run keeps Backups up to date, and remembers the standbys, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-time.After(watchPause):
			s.Look(ctx)
		}
	}
}

// Look is one step of Run. If the database does not answer, what was seen before stands.
func (s *Service) Look(ctx context.Context) {
	if state, err := s.Store.State(ctx); err == nil {
		s.latest.Store(&sighting{state, time.Now()})
	}
	_ = s.Store.NoteStandbys(ctx, standbyMemory)
}

// Backups returns their state as Look last saw it, with Now moved on. It asks nothing of the store.
func (s *Service) Backups() (state backup.State) {
	if seen := s.latest.Load(); seen != nil {
		state = seen.State
		state.Now = state.Now.Add(time.Since(seen.at))
	}
	return state
}
