package httpapi_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/store"
)

func TestAGameOfALaterReleaseFailsAlone(t *testing.T) {
	s, ann, bob := start(t)
	ofVariant, withRow := begun(s, ann, bob, `"rows":4`, perMove(time.Hour)), begun(s, ann, bob, perMove(time.Hour))
	s.Win(ann, bob, `"rows":4`, `"win_length":3`)
	timed, lasting := begun(s, ann, bob, perMove(time.Hour)), begun(s, ann, bob)
	watching := s.Watch(withRow.ID)
	s.AwaitExplorer()
	s.Exec(`ALTER TYPE move_kind ADD VALUE 'later'`)
	s.Exec(`INSERT INTO moves (game_id, seq, kind, mark, at) SELECT id, 3, 'later', 'X', clock() FROM games WHERE public_id = $1`, withRow.ID)
	for _, table := range []string{"games", "open_games", "results", "player_results", "standings"} {
		s.Exec(`UPDATE ` + table + ` SET variant = variant || '-later' WHERE variant LIKE '4x%'`)
	}
	s.Exec(`INSERT INTO explorer_queue (game_id, weight, result) SELECT game_id, 1, 'win' FROM results`)
	assert.Len(t, watching.Rest(), 2)
	mine := s.WatchMine(ann, "?since=2000-01-01T00:00:00Z")
	assert.Equal(t, ids(timed, lasting), ids(mine.Next(), mine.Next()))

	s.Advance(2 * time.Hour)
	assert.Equal(t, ids(timed), ids(awaitListed(t, s, "ending=timeout", 1)...))
	assert.Equal(t, "timeout", mine.Next().Ending)
	for _, query := range []string{"", "player=ann", "limit=1"} {
		assert.Equal(t, ids(timed, lasting), listed(s, query), query)
	}
	assert.Equal(t, 2, strings.Count(exportFile(t, s, "/v1/export?format=ndjson"), "\n"))
	variants := s.Profile("ann").Variants
	require.Len(t, variants, 1)
	assert.Equal(t, "3x3x3", variants[0].Variant)

	awaitTrue(t, s, `SELECT count(*) <= 1 FROM explorer_queue`)
	assert.Equal(t, 1, explore(s, "").Games)
	assert.Equal(t, "4x4x3-later", apitest.Value[string](s, `SELECT variant FROM explorer_queue JOIN results USING (game_id)`),
		"it stays queued for a server that knows it")
	for _, game := range []apitest.Game{ofVariant, withRow} {
		assert.Equal(t, 500, s.Get(game.Path()).Status)
	}
}

func TestTheTimeoutOfAnUnreadableGameIsLeftToOtherServers(t *testing.T) {
	s, ann, bob := start(t)
	s.Create(ann, bob, perMove(time.Hour))
	s.Exec(`UPDATE games SET variant = '3x3x3-later'`)
	const check = `SELECT min(check_at) FROM open_games`
	due := apitest.Value[time.Time](s, check)
	s.AdvanceTo(due)
	require.Eventually(t, func() bool { return strings.Count(s.Log(), "cannot be read") >= 2 }, apitest.Patience, 10*time.Millisecond,
		"a whole sweep passes the game")
	assert.Equal(t, due, apitest.Value[time.Time](s, check))
	s.Advance(time.Minute)
	awaitTrue(t, s, `SELECT check_at > clock() FROM open_games`)
}

func TestANewColumnOnEveryTableBreaksNoRunningServer(t *testing.T) {
	s, ann, bob := start(t)
	db, service := s.Store(), serviceOn(t, s)
	work := func(name string) {
		cy := s.Register(name)
		first := s.Win(ann, cy)
		s.Tie(cy, bob)
		s.Resign(cy, s.Create(cy, computer, `"level":"easy"`, `"first":"opponent"`).ID).Game(200)
		joining(s, cy, s.Post(ann, "/v1/games", "").Game(201)).Game(200)
		imported := mustImport(s, cy, "", wonGames(2))
		require.Equal(t, 204, deleteGame(s, cy, imported.Items[0]).Status)
		voided, err := service.Void(t.Context(), first.ID)
		require.NoError(t, err)
		require.True(t, voided)
		s.AwaitExplorer()
		assertVerified(t, s)
		s.Exec(`TRUNCATE open_games, results, player_results, standings, explorer`)
		_, err = db.Verify(t.Context(), store.VerifyOptions{Repair: true})
		require.NoError(t, err)
		assertVerified(t, s)
	}
	work("before") // So that the statements are prepared for the old columns.
	tables := apitest.Value[[]string](s, `SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = current_schema()`)
	for _, table := range tables {
		s.Exec(`ALTER TABLE ` + table + ` ADD needed integer NOT NULL DEFAULT 7, ADD optional text DEFAULT 'usual'`)
	}
	work("after")
	for _, table := range tables {
		assert.Zero(t, apitest.Value[int](s, `SELECT count(*) FROM `+table+` WHERE optional IS DISTINCT FROM 'usual'`), table)
	}
	assert.Equal(t, 4, explore(s, "").Games)
}
