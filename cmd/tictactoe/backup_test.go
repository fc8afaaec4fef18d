package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// newDataDir names a folder for a private database.
func newDataDir(t *testing.T) string {
	t.Helper()
	if _, err := localpg.Tool("initdb"); err != nil && os.Getenv("CI") == "" {
		t.Skip("this needs PostgreSQL's programs: ", err)
	}
	return filepath.Join(t.TempDir(), "my games")
}

// servePrivate serves a private database, for which pg_dump is never too old.
func servePrivate(t *testing.T) (s *apitest.Server, dir string) {
	t.Helper()
	dir = newDataDir(t)
	db, err := localpg.Start(t.Context(), localpg.Config{DataDir: dir, Settings: map[string]string{"fsync": "off"}})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return apitest.StartOn(t, db.URL()), dir
}

func refused(t *testing.T, want string, args ...string) {
	t.Helper()
	out, code := run(t, program(t, args...))
	assert.Equal(t, 1, code, out)
	assert.Contains(t, out, want)
}

func TestBackupUnderPlayRestoresAndVerifies(t *testing.T) {
	t.Parallel()
	s, dir := servePrivate(t)
	ann, bob := s.RegisterWithPassword("ann", firstPassword), s.Register("bob")
	won := s.Win(ann, bob)
	open := s.Play(s.Create(ann, bob).ID, ann, bob, apitest.Cell{1, 1})
	s.Exec(`INSERT INTO identities (player_id, issuer, subject) SELECT id, 'https://school.example', 'pupil 7' FROM players WHERE name = 'bob'`)

	var stop atomic.Bool
	var players sync.WaitGroup
	players.Go(func() {
		for !stop.Load() {
			s.Tie(ann, bob)
			time.Sleep(10 * time.Millisecond)
		}
	})
	file := filepath.Join(t.TempDir(), "a backup")
	out, code := run(t, program(t, "backup", file, "--data-dir", dir))
	stop.Store(true)
	players.Wait()
	require.Zero(t, code, out)
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	refused(t, "already exists", "backup", file, "--data-dir", dir)
	refused(t, "already holds games or players", "restore", file, "--data-dir", dir)

	fresh := filepath.Join(t.TempDir(), "new")
	succeed(t, program(t, "restore", file, "--data-dir", fresh))
	assert.Contains(t, succeed(t, program(t, "verify", "--data-dir", fresh)), "All derived data agrees")

	// This database is migrated, and its server has prepared statements.
	running, _ := servePrivate(t)
	running.Get(won.Path()).Problem(404, "not_found")
	succeed(t, program(t, "restore", file, "--database-url", running.DatabaseURL()))
	require.Eventually(t, func() bool { return running.Get(won.Path()).Status == 200 }, apitest.Patience, 50*time.Millisecond)
	running.Restart()
	assert.Equal(t, won, running.Game(won.ID))
	assert.Equal(t, 201, running.LogIn("ann", firstPassword).Status)
	assert.Equal(t, "bob is pupil 7 at https://school.example",
		apitest.Value[string](running, `SELECT name || ' is ' || subject || ' at ' || issuer FROM identities JOIN players ON id = player_id`))
	assert.Equal(t, 2, running.Move(bob, open.ID, apitest.Cell{0, 0}).Game(201).Ply)
	running.Win(running.Register("cy"), ann)
	succeed(t, program(t, "verify", "--database-url", running.DatabaseURL()))
}

func TestRestoreIsAllOrNothingAndKnowsItsVersions(t *testing.T) {
	t.Parallel()
	s, _ := servePrivate(t)
	require.NoError(t, s.Down())
	folder, files := t.TempDir(), 0
	name := func() string { files++; return fmt.Sprint(folder, "/", files) }
	backUpAfter := func(change string) string {
		s.Exec(change)
		file := name()
		succeed(t, program(t, "backup", file, "--database-url", s.DatabaseURL()+"&pool_max_conns=5"))
		return file
	}
	write := func(content []byte) string {
		file := name()
		require.NoError(t, os.WriteFile(file, content, 0o600))
		return file
	}
	newer := backUpAfter(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	s.Exec(`DROP SCHEMA public CASCADE; CREATE SCHEMA public`)
	released, err := os.ReadFile("../../migrations/testdata/schema-2.sql")
	require.NoError(t, err)
	db := s.Store()
	require.NoError(t, db.Restore(t.Context(), bytes.NewReader(released)))
	db.Close()
	const gameIDs = `SELECT array_agg(id ORDER BY id) FROM report_games`
	games := apitest.Value[[]string](s, gameIDs)
	require.NotEmpty(t, games)
	older := backUpAfter(`DELETE FROM goose_db_version WHERE version_id > 1;
		DROP VIEW report_standings, report_results, report_moves, report_games, report_players`)
	foreign := backUpAfter(`DROP TABLE moves`)
	s.Exec(`DROP TABLE goose_db_version`)
	refused(t, "nothing to back up", "backup", name(), "--database-url", s.DatabaseURL())
	whole, err := os.ReadFile(older)
	require.NoError(t, err)

	target, dir := servePrivate(t)
	require.NoError(t, target.Down())
	before := target.Dump()
	for file, want := range map[string]string{
		newer: "schema version 9999, which is newer", foreign: "not of a whole tictactoe database",
		write(whole[:len(whole)-40]): "damaged or cut short", write(whole[:100]): "damaged or cut short",
		write(nil): "is not a backup", write([]byte(`{"rows":3}`)): "is not a backup", folder: "is not a backup",
		name(): "no such file", "-": "takes no pipe",
	} {
		refused(t, want, "restore", file, "--data-dir", dir)
	}
	assert.Equal(t, before, target.Dump())

	succeed(t, program(t, "restore", older, "--data-dir", dir))
	assert.Equal(t, games, apitest.Value[[]string](target, gameIDs))

	signedUp, dir := servePrivate(t)
	signedUp.Register("cy")
	refused(t, "already holds games or players", "restore", older, "--data-dir", dir)
}
