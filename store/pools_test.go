package store_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

func TestOneLostConnectionCastsDoubtOnTheOthers(t *testing.T) {
	c := startClub(t)
	require.NoError(t, c.Down())
	write := func() error {
		ann, err := c.service.Player(t.Context(), "ann")
		if err == nil {
			_, _, err = c.service.CreateGame(t.Context(), ann, domain.GameRequest{})
		}
		return err
	}
	require.NoError(t, c.db.Ping(t.Context()))
	require.NoError(t, write())

	c.Exec(`SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity
		WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`)
	require.NoError(t, c.db.Ping(t.Context()))
	require.NoError(t, write(), "a server that says it is ready")
}
