package httpapi_test

import (
	"encoding/csv"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func exportFile(t *testing.T, s *apitest.Server, path string) string {
	t.Helper()
	reply := s.Get(path)
	require.Equal(t, 200, reply.Status, "%s", reply.Body)
	assert.Contains(t, reply.Header.Get("Content-Disposition"), "attachment")
	return string(reply.Body)
}

// kept is what an export and an import keep of a game.
func kept(s *apitest.Server, id string) []any {
	g := s.Game(id)
	if g.FinishedAt == nil {
		g.Status, g.FinishedAt = "aborted", &g.UpdatedAt
	}
	return []any{g.Board, g.Players, g.Player1, g.Status, g.Ending, g.Winner, g.MoveTimeLimit, g.CreatedAt, *g.FinishedAt, s.Moves(id)}
}

func TestAnExportReadsBackIntoAnEmptyServer(t *testing.T) {
	s, ann, bob := start(t)
	begun := func(settings ...string) apitest.Game {
		return s.Play(s.Create(ann, bob, settings...).ID, ann, bob, cell{0, 0}, cell{1, 1})
	}
	s.Win(ann, s.Register(`李 "]\`), `"rows":4`, `"cols":50`, `"win_length":3`, `"rule":"exact"`)
	s.Tie(bob, ann, `"mark":"O"`)
	s.Resign(bob, begun().ID).Game(200)
	s.Resign(bob, s.Create(ann, bob, `"opening":[[2,2],[0,1]]`).ID).Game(200)
	drawn := begun()
	s.Post(ann, drawn.Path()+"/draw", "").Game(200)
	s.Post(bob, drawn.Path()+"/draw", "").Game(200)
	s.Post(ann, "/v1/games", "").Game(201)
	s.Post(bob, s.Post(ann, "/v1/games", "").Game(201).Path()+"/join", "").Game(200)
	late := begun(`"move_time_limit_seconds":3600`)
	s.Advance(2 * time.Hour)
	require.Equal(t, "timeout", s.Game(late.ID).Ending)
	games := apitest.All[apitest.Game](s, "/v1/games")

	empty := apitest.Start(t)
	cy := empty.Register("cy")
	back := mustImport(empty, cy, "", exportFile(t, s, "/v1/export")).Items
	require.Len(t, back, 8)
	sgf := mustImport(empty, empty.Register("di"), "", exportFile(t, s, "/v1/export?format=sgf")).Items
	require.Len(t, sgf, 8)
	for i, game := range games {
		assert.Equal(t, kept(s, game.ID), kept(empty, back[i].ID))
		assert.Equal(t, 1, mustImport(empty, cy, "", exportFile(t, s, game.Path()+"/export")).Duplicates)
		assert.Equal(t, game.Ply, sgf[i].Ply)
		assert.Equal(t, exportFile(t, s, game.Path()+"/export?format=psq"), exportFile(t, empty, back[i].Path()+"/export?format=psq"))
	}
}

func TestExportTakesTheListsFilters(t *testing.T) {
	s, ann, bob := start(t)
	won := s.Win(s.Register("=1+1"), bob)
	s.Tie(ann, bob)
	rows, err := csv.NewReader(strings.NewReader(exportFile(t, s, "/v1/export?format=csv&player=bob&result=loss"))).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 2)
	assert.Equal(t, []string{won.ID, "3x3x3", "'=1+1", "bob"}, rows[1][:4])
	assert.Empty(t, exportFile(t, s, "/v1/export?player=nobody"))
	for path, status := range map[string]int{
		"/v1/export?format=psq": 422, "/v1/export?format=csv&status=over": 422, "/v1/export?limit=1": 400,
		won.Path() + "/export?format=csv": 422, "/v1/games/nothing/export": 404,
	} {
		reply := s.Do(apitest.Request{Method: http.MethodGet, Path: path, Malformed: true})
		assert.Equal(t, status, apitest.Decode[apitest.Problem](reply, status).Status)
		assert.Empty(t, reply.Header.Get("Content-Disposition"))
	}
}

func TestASlowExportHoldsNoTransactionAndMissesNoGame(t *testing.T) {
	s, ann, bob := start(t)
	lasting := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0}, cell{1, 1})
	// Long names make the export larger than the buffers of a socket.
	const games = 4000
	mustImport(s, ann, "", strings.NewReplacer("ann", strings.Repeat("<", 200), "guest", strings.Repeat("<", 190)).Replace(wonGames(games)))
	_, in := dial(t, s, "GET /v1/export HTTP/1.1")
	response, err := http.ReadResponse(in, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()

	require.Eventually(t, func() bool {
		return apitest.Value[bool](s, `SELECT NOT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database()
			AND backend_type = 'client backend' AND pid <> pg_backend_pid() AND xact_start IS NOT NULL)`)
	}, apitest.Patience, 20*time.Millisecond)
	require.NotContains(t, s.Log(), `"route":"/v1/export"`, "the export must still be running")
	s.Resign(bob, lasting.ID).Game(200)

	seen := map[string]int{}
	for lines := json.NewDecoder(response.Body); lines.More(); {
		var game struct{ ID string }
		require.NoError(t, lines.Decode(&game))
		seen[game.ID]++
	}
	assert.Equal(t, games+1, len(seen))
	assert.Equal(t, 1, seen[lasting.ID])
}
