package httpapi_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

type importReply struct {
	Imported, Duplicates int
	Items                []apitest.Game
	Warnings             []string
}

func importFile(s *apitest.Server, as apitest.Player, query, file string) apitest.Reply {
	return s.Do(apitest.Request{
		Method: http.MethodPost, Path: "/v1/import" + query, Token: as.Token, Body: file, Header: map[string]string{"Content-Type": "text/plain"},
	})
}

func mustImport(s *apitest.Server, as apitest.Player, query, file string) importReply {
	return apitest.Decode[importReply](importFile(s, as, query, file), 201)
}

// wonGames returns n lines of NDJSON that differ in a name.
func wonGames(n int) string {
	var file strings.Builder
	for i := range n {
		fmt.Fprintf(&file, `{"rows":3,"cols":3,"win_length":3,"players":{"X":"ann","O":"guest %d"},"moves":[[0,0],[1,0],[0,1],[1,1],[0,2]]}`+"\n", i)
	}
	return file.String()
}

// dial sends the head of a request, and leaves the rest to the test.
func dial(t *testing.T, s *apitest.Server, head string) (net.Conn, *bufio.Reader) {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(s.URL(), "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	require.NoError(t, conn.SetDeadline(time.Now().Add(apitest.Patience)))
	_, err = io.WriteString(conn, head+"\r\nHost: test\r\n\r\n")
	require.NoError(t, err)
	return conn, bufio.NewReader(conn)
}

// announceImport returns the status that answers the offer of a body.
func announceImport(t *testing.T, s *apitest.Server, as apitest.Player, size int) (net.Conn, int) {
	t.Helper()
	conn, in := dial(t, s, fmt.Sprintf("POST /v1/import HTTP/1.1\r\nAuthorization: Bearer %s\r\nExpect: 100-continue\r\nContent-Length: %d", as.Token, size))
	response, err := http.ReadResponse(in, nil)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return conn, response.StatusCode
}

func TestImportedGamesAreUnratedReadOnlyAndNobodys(t *testing.T) {
	s, ann, bob := start(t)
	done := mustImport(s, bob, "", wonGames(201)+wonGames(1))
	assert.Equal(t, []int{201, 1, 200}, []int{done.Imported, done.Duplicates, len(done.Items)})
	game := s.Game(done.Items[0].ID)
	assert.Equal(t, apitest.Seats{X: "ann", O: "guest 0"}, game.Players)
	assert.Equal(t, []any{"bob", false, "line", "X", apitest.Seats{}}, []any{game.ImportedBy, game.Rated, game.Ending, game.Winner, game.PlayerIDs})
	s.Resign(ann, game.ID).Problem(403, "forbidden")
	assert.Empty(t, apitest.All[apitest.Game](s, "/v1/games?player=ann"))
	assert.Empty(t, apitest.All[apitest.Standing](s, "/v1/leaderboard"))
	assert.Contains(t, string(s.Get("/v1/explorer").Body), `"games":201,"first_wins":201`)
}

func TestADuplicateHasTheSameCallerMovesNamesAndTimes(t *testing.T) {
	s, ann, bob := start(t)
	const psq, json = "Piskvorky 3x3\n1,1\n2,2\n", `{"rows":3,"cols":3,"moves":[[0,0],[1,1]]`
	for i, step := range []struct {
		as          apitest.Player
		query, file string
		imported    int
	}{
		{ann, "", psq, 1}, {ann, "", psq, 0}, {ann, "", json + "}", 0}, {ann, "", "(;SZ[3];B[aa];W[bb])", 0},
		{bob, "", psq, 1}, {ann, "&rule=exact", psq, 1}, {ann, "", psq + "cy\ndi\n", 1}, {ann, "", psq + "3,3\n", 1},
		{ann, "", json + `,"created_at":"2026-01-01"}`, 1}, {ann, "", json + `,"finished_at":"2026-01-02"}`, 1},
	} {
		done := mustImport(s, step.as, "?win_length=3"+step.query, step.file)
		assert.Equal(t, []int{step.imported, 1 - step.imported}, []int{done.Imported, done.Duplicates}, "step %d", i)
	}
}

func TestABadFileStoresNothing(t *testing.T) {
	s, ann, _ := start(t)
	before := s.Dump()
	// More games than go to the database at a time.
	bad := wonGames(3500) + `{"rows":3,"cols":3,"win_length":3,"moves":[[0,0],[3,0]]}`
	assert.Equal(t, "Line 3501: Move 2 is illegal: Position out of range.", importFile(s, ann, "", bad).Problem(422, "invalid_record"))
	importFile(s, ann, "", "\n").Problem(422, "invalid_record")
	for query, status := range map[string]int{"?win_length=2": 422, "?win_length=five": 400, "?rule=renju": 422, "?encoding=klingon": 422, "?format=sgf": 400} {
		reply := s.Do(apitest.Request{Method: http.MethodPost, Path: "/v1/import" + query, Token: ann.Token, Body: wonGames(1), Malformed: true})
		assert.Equal(t, status, reply.Status, query)
	}
	_, status := announceImport(t, s, ann, 64<<20+1)
	assert.Equal(t, 413, status)
	_, status = announceImport(t, s, apitest.Player{}, 10)
	assert.Equal(t, 401, status)
	assert.Equal(t, before, s.Dump())
}

func TestUploadsThatTrickleHoldUpOnlyTheirOwnPlayer(t *testing.T) {
	s, ann, bob := start(t)
	var trickling []net.Conn
	for range 4 {
		conn, status := announceImport(t, s, ann, 64<<20)
		require.Equal(t, 100, status)
		trickling = append(trickling, conn)
	}
	assert.Equal(t, 201, importFile(s, bob, "", wonGames(1)).Status)
	// The refusal reaches a client that sends its whole file first.
	assert.Contains(t, importFile(s, ann, "", wonGames(1)+strings.Repeat("\n", 16<<20)).Problem(503, "unavailable"), "busy")
	require.NoError(t, trickling[0].Close())
	assert.Equal(t, 201, importFile(s, ann, "", wonGames(1)).Status)
}

func TestLiveGamesEndWhileAnImportIsUnderWay(t *testing.T) {
	s, ann, bob := start(t)
	// The trigger holds the import in its transaction, with its games, moves and results written.
	s.Exec(`CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(4242); RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON results DEFERRABLE INITIALLY DEFERRED
			FOR EACH ROW WHEN (NEW.imported_by IS NOT NULL) EXECUTE FUNCTION hold()`)
	holder := s.Connect()
	_, err := holder.Exec(t.Context(), `BEGIN; SELECT pg_advisory_xact_lock(4242)`)
	require.NoError(t, err)
	replied := make(chan apitest.Reply, 1)
	go func() { replied <- importFile(s, ann, "", wonGames(50)) }()
	require.Eventually(t, func() bool {
		return apitest.Value[bool](s, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory' AND query ILIKE 'commit')`)
	}, apitest.Patience, 20*time.Millisecond)

	s.Win(ann, bob)
	s.Tie(bob, ann)
	assert.Len(t, apitest.All[apitest.Game](s, "/v1/games"), 2)
	assert.Equal(t, 2, s.Profile("ann").Variants[0].Games)
	require.NoError(t, holder.Close(t.Context()))
	assert.Equal(t, 50, apitest.Decode[importReply](<-replied, 201).Imported)
	assert.Contains(t, string(s.Get("/v1/explorer").Body), `"games":52,`)
}
