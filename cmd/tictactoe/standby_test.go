package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestAServerOnAStandbyIsReadyOnlyOnceThatIsPromoted(t *testing.T) {
	t.Parallel()
	dir := newDataDir(t)
	succeed(t, program(t, "migrate", "--data-dir", dir))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "postgres", "standby.signal"), nil, 0o666))
	db, err := localpg.Start(t.Context(), localpg.Config{DataDir: dir})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })

	s := apitest.StartOn(t, db.URL())
	s.Get("/readyz").Problem(503, "unavailable")
	require.True(t, apitest.Value[bool](s, `SELECT pg_promote()`))
	assert.Equal(t, 200, s.Get("/readyz").Status)
}
