package web_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryAdminPageWarns(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g := newAdmin(t, s, ann)
	assert.Contains(t, g.get("/admin").ok().first("id", "upkeep").text(), "Start the server with --backup-dir")

	conn, err := pgx.Connect(t.Context(), s.DatabaseURL())
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), `
		CREATE TEMP VIEW this AS SELECT left(encode(sha256(concat_ws(' ', id, instance.tableoid, d.oid)::bytea), 'hex'), 8) AS id
			FROM instance, pg_database AS d WHERE datname = current_database();
		INSERT INTO daily_backups (instance, taken_at, failed_at, failure) SELECT id, clock() - interval '50 hours', clock(), '<no> room' FROM this;
		INSERT INTO standbys_seen SELECT id, 9, clock() FROM this;
		INSERT INTO channels (player_id, confirmed, public_id, medium, target, secret, once_hash, request_hash, failures, last_failure, failure)
			SELECT id, true, 'c', 'email', 'ann@example.org', '', '', '', 2, clock(), 'wrong password' FROM players WHERE name = 'ann';
		INSERT INTO outbox (channel_id, kind, due_at) SELECT id, 'test', clock() + interval '1 hour' FROM channels`)
	require.NoError(t, err)
	for _, path := range []string{"/admin", "/admin/log", "/admin/clubs", "/admin/player?name=bob"} {
		text := g.get(path).ok().first("id", "warnings").text()
		for _, want := range []string{"<no> room", "The last backup is 2 days old", "had 9 standbys", "Mail to 1 address keeps failing: wrong password"} {
			assert.Contains(t, text, want, path)
		}
	}
	assert.Equal(t, 200, s.Get("/readyz").Status)
}
