package httpapi_test

import (
	"encoding/json"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestHeadIsAGetWithNoBody(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob)
	for path, want := range map[string]int{
		"/": 200, "/readyz": 200, game.Path(): 200, "/v1/players/events": 404, "/v1/me": 401,
		"/v1/tokens": 405, "/v1/export": 405, "/v1/me/events": 405, game.Path() + "/events": 405,
	} {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodHead, s.URL()+path, nil)
		require.NoError(t, err)
		res, err := http.DefaultClient.Do(req)
		require.NoError(t, err)
		require.NoError(t, res.Body.Close())
		assert.Equal(t, want, res.StatusCode, path)
		if path == game.Path() {
			assert.Equal(t, int64(len(s.Get(path).Body)), res.ContentLength)
		}
	}
}

func TestHealthAndInfo(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	assert.JSONEq(t, `{"status":"ok"}`, string(s.Get("/healthz").Body))
	assert.JSONEq(t, `{"status":"ok"}`, string(s.Get("/readyz").Body))
	info := apitest.Decode[struct {
		Version string
		Limits  map[string]int
	}](s.Get("/v1/info"), 200)
	assert.Equal(t, "test", info.Version)
	assert.Subset(t, slices.Collect(maps.Values(info.Limits)), []int{3, 32, 50, 200, 64 << 10})
}

func TestLostDatabaseIsUnavailableUntilItReturns(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob)
	name := apitest.Value[string](s, `SELECT current_database()::text`)
	// A database cannot close itself to connections, so this is done from another.
	outside := apitest.New(t, pgtest.NewDatabase(t))
	allow := `ALTER DATABASE ` + pgx.Identifier{name}.Sanitize() + ` ALLOW_CONNECTIONS `
	outside.Exec(allow + "false")
	outside.Exec(`SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = $1 AND backend_type = 'client backend'`, name)

	s.MoveAt(ann, game.ID, cell{0, 0}, 1).Problem(503, "unavailable")
	s.Get(game.Path()).Problem(503, "unavailable")
	assert.NotContains(t, s.Get("/readyz").Problem(503, "unavailable"), name)
	assert.Equal(t, 200, s.Get("/healthz").Status)

	outside.Exec(allow + "true")
	require.Eventually(t, func() bool { return s.Get("/readyz").Status == 200 }, apitest.Patience, 20*time.Millisecond)
	assert.Equal(t, 1, s.MoveAt(ann, game.ID, cell{0, 0}, 1).Game(201).Ply)
}

func TestInternalErrorShowsNoInternals(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob)
	s.Exec(`CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE 'inner workings'; END$$;
		CREATE TRIGGER fail BEFORE INSERT ON moves FOR EACH ROW EXECUTE FUNCTION fail()`)

	reply := s.Move(ann, game.ID, cell{0, 0})
	reply.Problem(500, "internal")
	assert.NotRegexp(t, `inner workings|SQL|P0001|\.go`, string(reply.Body))
	assert.Equal(t, game, s.Game(game.ID))

	s.Exec(`DROP TRIGGER fail ON moves`)
	s.Move(ann, game.ID, cell{0, 0}).Game(201)
	require.NoError(t, s.Down())
	assert.Contains(t, s.Log(), "inner workings", "the operator gets the cause")
	assert.NotContains(t, s.Log(), ann.Token)
}

func TestLogIsStructuredAndHoldsNoSecret(t *testing.T) {
	s, ann, bob := start(t)
	s.Win(ann, bob)
	s.Post(apitest.Player{Token: "mistyped-secret"}, "/v1/games", `{}`).Problem(401, "unauthorized")
	s.Do(apitest.Request{Method: "GET", Path: "/v1/games?token=" + ann.Token, Malformed: true}).Problem(400, malformed)
	s.Do(apitest.Request{Method: "POST", Path: "/v1/players", Body: `{"name":"cy","password":"body-secret"`, Malformed: true}).Problem(400, malformed)
	require.NoError(t, s.Down())

	log := s.Log()
	require.Contains(t, log, "/moves", "requests are logged")
	for _, secret := range []string{ann.Token, bob.Token, "mistyped-secret", "body-secret", s.DatabaseURL()} {
		assert.NotContains(t, log, secret)
	}
	for entry := range strings.Lines(log) {
		assert.True(t, json.Valid([]byte(entry)), entry)
	}
}

func TestRoutineRequestsAreLoggedOnlyForDebugging(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob)
	s.Game(game.ID)
	s.Move(ann, game.ID, apitest.Cell{0, 0}).Game(201)
	s.Move(bob, game.ID, apitest.Cell{0, 0}).Problem(409, "position_taken")
	require.NoError(t, s.Down())
	for _, line := range []string{
		`"INFO","msg":"request","method":"POST","route":"/v1/games","status":201`,
		`"DEBUG","msg":"request","method":"GET","route":"/v1/games/:id","status":200`,
		`"DEBUG","msg":"request","method":"POST","route":"/v1/games/:id/moves","status":201`,
		`"INFO","msg":"request","method":"POST","route":"/v1/games/:id/moves","status":409`,
	} {
		assert.Contains(t, s.Log(), line)
	}
}

func TestABusyServerWarnsAndAFailingOneLogsAnError(t *testing.T) {
	s, ann, bob := start(t)
	s.Restart(func(c *app.Config) { c.MaxStreams = 1 })
	game := s.Create(ann, bob)
	s.Watch(game.ID)
	refusedStream(t, s, resumeAt(game, "0"), 503, "unavailable")
	s.Exec(`CREATE OR REPLACE FUNCTION clock() RETURNS timestamptz LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'`)
	s.Get("/v1/games/"+game.ID).Problem(503, "unavailable")
	require.NoError(t, s.Down())
	assert.Contains(t, s.Log(), `"WARN","msg":"request","method":"GET","route":"/v1/games/:id/events","status":503`)
	assert.Contains(t, s.Log(), `"ERROR","msg":"request","method":"GET","route":"/v1/games/:id","status":503`)
}

func TestShutdownLetsARequestFinish(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob)
	lock, err := s.Connect().Begin(t.Context())
	require.NoError(t, err)
	_, err = lock.Exec(t.Context(), `LOCK moves IN SHARE MODE`)
	require.NoError(t, err)

	answered := make(chan apitest.Reply, 1)
	go func() { answered <- s.Move(ann, game.ID, cell{1, 1}) }()
	require.Eventually(t, func() bool {
		var waiting bool
		err := lock.QueryRow(t.Context(), `SELECT count(*) > 0 FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))`).Scan(&waiting)
		return err == nil && waiting
	}, apitest.Patience, 10*time.Millisecond, "the move waits for the lock")

	stopped := make(chan error, 1)
	go func() { stopped <- s.Down() }()
	require.Eventually(t, func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(s.URL(), "http://"))
		if err == nil {
			_ = conn.Close()
		}
		return err != nil
	}, apitest.Patience, 10*time.Millisecond, "the server stops listening")
	require.Empty(t, answered, "a move is not answered before its commit")
	require.Empty(t, stopped)

	require.NoError(t, lock.Rollback(t.Context()))
	moved := (<-answered).Game(201)
	require.NoError(t, <-stopped)
	s.Restart()
	assert.Equal(t, moved, s.Game(game.ID))
}
