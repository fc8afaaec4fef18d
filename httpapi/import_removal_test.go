package httpapi_test

import (
	"bufio"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func deleteGame(s *apitest.Server, as apitest.Player, game apitest.Game) apitest.Reply {
	return s.Do(apitest.Request{Method: http.MethodDelete, Path: game.Path(), Token: as.Token})
}

func TestADeletedImportLeavesOnlyItsLog(t *testing.T) {
	s, ann, bob := start(t)
	games, played := mustImport(s, ann, "", wonGames(2)).Items, s.Win(ann, bob)
	gone, kept := games[0], games[1]
	deleteGame(s, bob, gone).Problem(403, "forbidden")
	deleteGame(s, ann, played).Problem(403, "forbidden")
	deleteGame(s, apitest.Player{Token: "unknown"}, gone).Problem(401, "unauthorized")
	deleteGame(s, ann, apitest.Game{ID: "aaaaaaaaaaaaaaaa"}).Problem(404, "not_found")
	for range 2 {
		assert.Equal(t, 204, deleteGame(s, ann, gone).Status)
	}
	deleteGame(s, bob, gone).Problem(404, "not_found")

	for _, below := range []string{"", "/board", "/moves", "/events", "/export", "/analysis"} {
		s.Get(gone.Path()+below).Problem(404, "not_found")
	}
	assert.Equal(t, ids(played, kept), listed(s, ""))
	assert.Equal(t, ids(kept), listed(s, "imported_by=ann"))
	assert.Equal(t, 2, strings.Count(exportFile(t, s, "/v1/export?format=ndjson"), "\n"))
	for _, view := range []string{"SELECT id FROM report_games", "SELECT DISTINCT game_id FROM report_moves"} {
		assert.ElementsMatch(t, ids(played, kept), apitest.Value[[]string](s, `SELECT ARRAY(`+view+`)`), view)
	}
	dump := s.Dump()
	assert.NotContains(t, dump, gone.Players.O)
	assert.Contains(t, dump, kept.Players.O)
	assert.Equal(t, 5, s.StoredRows(gone.ID))
	assert.Equal(t, 2, explore(s, "").Games)
	assertVerified(t, s)

	again := mustImport(s, ann, "", wonGames(2))
	require.Equal(t, []int{1, 1}, []int{again.Imported, again.Duplicates})
	assert.Equal(t, gone.Players, s.Game(again.Items[0].ID).Players)
	assert.Equal(t, 3, explore(s, "").Games)
}

func TestAnImportIsDeletedOnceDuringAVoid(t *testing.T) {
	s, ann, _ := start(t)
	games, finish := mustImport(s, ann, "", wonGames(2)).Items, stall(t, s, "void")
	assert.Equal(t, map[int]int{204: 4}, statuses(apitest.Together(4, func(int) apitest.Reply { return deleteGame(s, ann, games[0]) })))
	finish()
	s.AwaitExplorer()
	assert.Equal(t, 1, explore(s, "").Games)
	assertVerified(t, s)
}

func TestVoidingAPlayerCoversTheirImports(t *testing.T) {
	s, ann, bob := start(t)
	anns, bobs := mustImport(s, ann, "", wonGames(3)).Items, mustImport(s, bob, "", wonGames(1)).Items
	played := s.Win(ann, bob)
	require.Equal(t, 204, deleteGame(s, ann, anns[0]).Status)
	voided, err := serviceOn(t, s).VoidPlayer(t.Context(), "ann")
	require.NoError(t, err)
	assert.Equal(t, 3, voided)
	assert.ElementsMatch(t, ids(played, anns[1], anns[2]), listed(s, "ending=void"))
	assert.Equal(t, ids(bobs...), listed(s, "status=finished"))
	require.Equal(t, 204, deleteGame(s, ann, anns[1]).Status)
	s.AwaitExplorer()
	assert.Equal(t, 1, explore(s, "").Games, "a game that was voided and deleted leaves it once")
	assertVerified(t, s)
}

func TestAnImportThatArrivesAfterItsOwnersBanIsNotStored(t *testing.T) {
	s, ann, _ := start(t)
	file := wonGames(3)
	conn, status := announceImport(t, s, ann, len(file))
	require.Equal(t, 100, status)
	require.NoError(t, serviceOn(t, s).SetBanned(t.Context(), "ann", true))
	_, err := io.WriteString(conn, file)
	require.NoError(t, err)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, 403, response.StatusCode)
	assert.Zero(t, apitest.Value[int](s, `SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM moves)`))
}

func TestTheImportedFilterSplitsEveryOtherList(t *testing.T) {
	s, ann, bob := start(t)
	s.Win(ann, bob)
	mustImport(s, ann, "", wonGames(2)+`{"rows":4,"cols":4,"win_length":3,"created_at":"2020-05-01","moves":[[0,0]]}`)
	s.Win(bob, ann, `"rated":false`)
	s.Win(ann, bob, `"rows":4`, `"win_length":3`)
	mustImport(s, bob, "", wonGames(1))
	s.Resign(ann, s.Create(ann, bob).ID).Game(200)
	s.Resign(ann, s.Create(ann, bob, `"rated":false`).ID).Game(200)
	begun(s, ann, bob)
	s.Post(bob, "/v1/games", "").Game(201)

	filters := [][]string{
		{"player=ann"}, {"opponent=bob"}, {"turn=ann"}, {"imported_by=ann"}, {"player=ann&result=win"},
		{"status=waiting", "status=active", "status=finished", "status=aborted"}, {"variant=3x3x3", "variant=4x4x3"},
		{"rated=true", "rated=false"}, {"ending=line"}, {"from=2021-01-01"}, {"to=2021-01-01"},
	}
	queries := []string{"limit=2"}
	for i, values := range filters {
		for _, filter := range values {
			queries = append(queries, filter)
			for _, other := range slices.Concat(filters[:i]...) {
				if !strings.Contains(filter, other) {
					queries = append(queries, filter+"&"+other)
				}
			}
		}
	}
	require.Len(t, listed(s, "imported=true"), 4)
	for _, query := range queries {
		want := map[bool][]string{true: {}, false: {}}
		for _, game := range apitest.All[apitest.Game](s, "/v1/games?"+query) {
			want[game.ImportedBy != ""] = append(want[game.ImportedBy != ""], game.ID)
		}
		assert.Equal(t, want, map[bool][]string{true: listed(s, query+"&imported=true"), false: listed(s, query+"&imported=false")}, query)
	}
}
