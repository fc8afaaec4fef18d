package backup_test

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/backup"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const instance = "0123abcd"

// site is a database and a folder, in the second hour of a day.
type site struct {
	*servicetest.Club
	t      *testing.T
	ledger backup.Ledger
	folder string
}

func newSite(t *testing.T) site {
	c := servicetest.Start(t)
	c.Advance(25*time.Hour - time.Duration(c.Now().Hour())*time.Hour)
	return site{c, t, c.Store.Backups(instance), filepath.Join(t.TempDir(), "new", "folder")}
}

// server returns a server's backups, with a script for its pg_dump.
func (s site) server(script string) *backup.Daily {
	pgDump := filepath.Join(s.t.TempDir(), "pg_dump")
	require.NoError(s.t, os.WriteFile(pgDump, []byte("#!/bin/sh\n[ \"$1\" != --version ] || exit 0\n"+script), 0o700))
	daily, err := backup.NewDaily(s.t.Context(), s.ledger, pgDump, s.folder, instance, slog.New(slog.DiscardHandler))
	require.NoError(s.t, err)
	return daily
}

func (s site) files(pattern string) []string {
	files, err := filepath.Glob(filepath.Join(s.folder, pattern))
	require.NoError(s.t, err)
	return files
}

func (s site) state() backup.State {
	state, err := s.ledger.State(s.t.Context())
	require.NoError(s.t, err)
	return state
}

func TestOneServerOfSeveralTakesEachDaysBackup(t *testing.T) {
	s := newSite(t)
	runs := filepath.Join(t.TempDir(), "runs")
	script := "printf x >>" + runs + "; echo whole"
	servers := []*backup.Daily{s.server(script), s.server(script), s.server(script)}
	for range 3 * 3 {
		var all sync.WaitGroup
		for _, server := range servers {
			all.Go(func() { assert.NoError(t, server.TakeIfDue(t.Context())) })
		}
		all.Wait()
		s.Advance(8 * time.Hour)
	}
	ran, err := os.ReadFile(runs)
	require.NoError(t, err)
	assert.Equal(t, "xxx", string(ran))
	require.Len(t, s.files("*"), 3)
	assert.Contains(t, s.state().File, s.files("*")[2])
	assert.EqualValues(t, len("whole\n"), s.state().Bytes)

	other, err := s.Store.Backups("ffffffff").State(t.Context())
	require.NoError(t, err)
	assert.Zero(t, other.TakenAt, "a restored copy has no backup yet")
}

func TestAFailedBackupIsTriedAgain(t *testing.T) {
	s := newSite(t)
	broken := s.server(`echo half; echo disk full >&2; exit 1`)
	require.ErrorContains(t, broken.TakeIfDue(t.Context()), "disk full")
	assert.Contains(t, s.state().Failure, "disk full")
	assert.Empty(t, s.files("*"))
	require.NoError(t, broken.TakeIfDue(t.Context()), "it pauses")
	s.Advance(10 * time.Minute)
	require.ErrorContains(t, broken.TakeIfDue(t.Context()), "disk full")

	require.NoError(t, s.server(`echo whole`).TakeIfDue(t.Context()))
	assert.Len(t, s.files("*"), 1, "another server need not pause")
	assert.Empty(t, s.state().Failure)
}

func TestAnotherServerTakesOverFromADeadOne(t *testing.T) {
	s := newSite(t)
	heir := s.server(`echo whole`)
	dead, err := s.ledger.Claim(t.Context(), time.Minute)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(s.folder, ".tictactoe-"+instance+"-1.partial"), nil, 0o600))
	require.NoError(t, heir.TakeIfDue(t.Context()))
	assert.Empty(t, s.files("*.dump"))
	assert.True(t, s.state().Running)

	s.Advance(time.Minute)
	require.NoError(t, heir.TakeIfDue(t.Context()))
	assert.Len(t, s.files("*.dump"), 1)
	assert.Empty(t, s.files("*.partial"))

	held, err := s.ledger.Renew(t.Context(), dead, time.Minute)
	require.NoError(t, err)
	assert.False(t, held)
	require.NoError(t, s.ledger.Fail(t.Context(), dead, "it was only frozen"))
	assert.Empty(t, s.state().Failure)
}

func TestAServerThatStopsHandsTheBackupOn(t *testing.T) {
	s := newSite(t)
	slow, done := s.server(`echo half; exec sleep 60`), make(chan error)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go func() { done <- slow.TakeIfDue(ctx) }()
	require.Eventually(t, func() bool { return len(s.files("*.partial")) == 1 }, time.Minute, 10*time.Millisecond)
	stop()
	require.NoError(t, <-done)
	assert.Empty(t, s.files("*"))
	assert.Empty(t, s.state().Failure)
	require.NoError(t, s.server(`echo whole`).TakeIfDue(t.Context()))
	assert.Len(t, s.files("*"), 1)
}
