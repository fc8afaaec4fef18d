package store_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/store"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// club is a running server with two players, and an operator's access beside it.
type club struct {
	*apitest.Server
	db       *store.Store
	service  *domain.Service
	ann, bob apitest.Player
}

func startClub(t *testing.T) club {
	t.Helper()
	t.Parallel()
	s := apitest.Start(t)
	db := s.Store()
	return club{s, db, app.NewService(db, app.Config{RateLimit: domain.DefaultRateLimit}), s.Register("ann"), s.Register("bob")}
}

func (c club) begun(settings ...string) apitest.Game {
	return c.Play(c.Create(c.ann, c.bob, settings...).ID, c.ann, c.bob, apitest.Cell{0, 0}, apitest.Cell{1, 1})
}

func (c club) verify(t *testing.T, repair bool) (found []store.Difference) {
	t.Helper()
	summary, err := c.db.Verify(t.Context(), store.VerifyOptions{Repair: repair, Report: func(d store.Difference) { found = append(found, d) }})
	require.NoError(t, err)
	require.Len(t, found, summary.Differences)
	return found
}

func ok[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

func TestVerifyIsCleanAfterEveryKindOfEnding(t *testing.T) {
	c, ctx := startClub(t), t.Context()
	assert.Empty(t, c.verify(t, false))
	const hourly = `"move_time_limit_seconds":3600`
	won := c.Win(c.ann, c.bob)
	c.Tie(c.bob, c.ann, `"rated":false`)
	c.Resign(c.ann, c.begun(`"rows":5`, `"mark":"O"`).ID).Game(200)
	c.Resign(c.ann, c.Create(c.ann, c.bob).ID).Game(200)
	c.Resign(c.ann, c.Post(c.ann, "/v1/games", "").Game(201).ID).Game(200)
	c.Play(c.Create(c.ann, c.bob, `"opening":[[0,0],[1,0],[0,1],[1,1]]`).ID, c.ann, c.bob, apitest.Cell{0, 2})
	agreed := c.begun()
	c.Post(c.ann, agreed.Path()+"/draw", "").Game(200)
	c.Post(c.bob, agreed.Path()+"/draw", "").Game(200)
	c.Post(c.bob, agreed.Path()+"/rematch", "").Game(201)
	c.Post(c.bob, c.Post(c.ann, "/v1/games", "{"+hourly+"}").Game(201).Path()+"/join", "").Game(200)
	c.Post(c.ann, "/v1/games", "{"+hourly+"}").Game(201)
	late := c.begun(hourly)
	ok(c.service.Decide(ctx, c.begun().ID, "O"))(t)
	ok(c.service.Decide(ctx, c.begun().ID, ""))(t)
	ok(c.service.Void(ctx, c.begun().ID))(t)
	ok(c.service.Void(ctx, won.ID))(t)

	place := domain.Entry{Kind: domain.KindPlace, Mark: domain.X}
	imported := ok(c.service.Import(ctx, ok(c.service.Player(ctx, "ann"))(t), func(yield func(*domain.Record, error) bool) {
		for _, log := range [][]domain.Entry{
			{place, {Kind: domain.KindForfeit, Mark: domain.O}}, {place, {Kind: domain.KindDrawAccept, Mark: domain.O}}, {place}, nil,
		} {
			yield(&domain.Record{Setup: domain.Setup{Variant: domain.DefaultVariant(), First: domain.X}, Log: log}, nil)
		}
	}))(t)
	assert.True(t, ok(c.service.Void(ctx, imported.Games[1].ID))(t))
	assert.Empty(t, c.verify(t, false))

	c.Advance(30 * 24 * time.Hour)
	require.Equal(t, "timeout", c.Game(late.ID).Ending)
	require.Equal(t, 204, c.Do(apitest.Request{Method: "DELETE", Path: "/v1/me", Token: c.bob.Token}).Status)
	assert.Equal(t, 8, apitest.Value[int](c.Server, `SELECT count(DISTINCT ending) FROM results`))
	assert.Empty(t, c.verify(t, false))
	assert.Positive(t, ok(c.service.VoidPlayer(ctx, "ann"))(t))
	assert.Empty(t, c.verify(t, false))
}

func TestVerifyAndRepairBesideRunningGames(t *testing.T) {
	c := startClub(t)
	c.Win(c.Register("cy"), c.Register("dee"), `"rule":"exact"`)
	stop, stopped := make(chan struct{}), make(chan struct{})
	defer func() { close(stop); <-stopped }()
	go func() {
		defer close(stopped)
		for range 300 {
			select {
			case <-stop:
				return
			default:
				c.Win(c.ann, c.bob, `"move_time_limit_seconds":3600`)
			}
		}
	}()
	for range 5 {
		require.Empty(t, c.verify(t, false))
		c.Exec(`DELETE FROM standings WHERE variant = '3x3x3-exact'`)
		require.Len(t, c.verify(t, true), 2)
	}
	require.Empty(t, c.verify(t, false))
}

// damages are statements by derived table: each has a changed, a missing and an extra row.
var damages = map[string][]string{
	"open_games": {
		`UPDATE open_games SET waiting = true`, `UPDATE open_games SET check_at = NULL`, `UPDATE open_games SET check_at = check_at + '1 day'`,
		`DELETE FROM open_games`, `INSERT INTO open_games SELECT 1, created_at, NULL, x_id, o_id, rated, waiting, variant FROM open_games`,
	},
	"results": {
		`UPDATE results SET winner = NULL WHERE game_id = 1`, `DELETE FROM results WHERE game_id = 1`,
		`INSERT INTO results (game_id, finished_at, rated, aborted, variant) VALUES (99, now(), true, false, '3x3x3')`,
	},
	"player_results": {
		`UPDATE player_results SET rating = rating + 0.001 WHERE game_id = 1`, `UPDATE player_results SET deviation = NULL WHERE game_id = 1`,
		`UPDATE player_results SET finished_at = finished_at - interval '1 day' WHERE game_id = 1`, `DELETE FROM player_results WHERE game_id = 1`,
		`INSERT INTO player_results (game_id, finished_at, player_id, rated, variant) VALUES (1, now(), 2, true, '3x3x3')`,
	},
	"standings": {
		`UPDATE standings SET best_streak = 9`, `UPDATE standings SET volatility = 'NaN'`, `DELETE FROM standings WHERE player_id = 2`,
		`INSERT INTO standings VALUES (now(), 1500, 350, 0.06, 2, 800, 1, 0, 0, 1, 1, '4x4x4')`,
	},
	"explorer": {
		`UPDATE explorer SET draws = draws + 1 WHERE position = ''`, `DELETE FROM explorer WHERE cell = -1`,
		`INSERT INTO explorer VALUES ('4x4x4', '', 0, 1, 0, 0)`,
	},
	"explorer_queue": {
		`UPDATE explorer_queue SET result = 'draw'`, `DELETE FROM explorer_queue`,
		`INSERT INTO explorer_queue (game_id, result, weight) VALUES (3, 'win', 1)`,
		`INSERT INTO explorer_queue (game_id, result, weight) VALUES (99, 'win', 1)`,
	},
}

// derived returns the derived rows as text. A deadline's check may be early.
func (c club) derived() string {
	return apitest.Value[string](c.Server, `SELECT string_agg(r, E'\n' ORDER BY r) FROM (
		SELECT (to_jsonb(t) - 'check_at')::text FROM open_games t UNION ALL SELECT t::text FROM results t
		UNION ALL SELECT t::text FROM player_results t UNION ALL SELECT t::text FROM standings t
		UNION ALL SELECT t::text FROM explorer t UNION ALL SELECT t::text FROM explorer_queue t) AS u(r)`)
}

func TestVerifyFindsAndRepairsDamageToEachTable(t *testing.T) {
	c := startClub(t)
	c.Win(c.ann, c.bob)
	c.Tie(c.bob, c.ann)
	c.begun(`"move_time_limit_seconds":3600`)
	queued := c.begun()
	require.NoError(t, c.Down()) // With no server, the next ending stays in the explorer's queue.
	require.NoError(t, c.db.FoldQueue(t.Context()))
	ok(c.service.Decide(t.Context(), queued.ID, "X"))(t)
	require.Empty(t, c.verify(t, false))

	var restore string
	for table := range damages {
		c.Exec(fmt.Sprintf(`CREATE TABLE saved_%s AS TABLE %[1]s`, table))
		restore += fmt.Sprintf(`DELETE FROM %s; INSERT INTO %[1]s OVERRIDING SYSTEM VALUE TABLE saved_%[1]s;`, table)
	}
	require.NoError(t, c.db.FoldQueue(t.Context()))
	want := c.derived()
	for table, statements := range damages {
		for _, damage := range statements {
			c.Exec(restore + damage)
			damaged, found := c.derived(), c.verify(t, false)
			if !assert.NotEmpty(t, found, damage) {
				continue
			}
			for _, d := range found {
				assert.True(t, strings.HasPrefix(table, d.Table), "%s: %v", damage, d) // A queued game shows in the explorer.
				assert.NotEqual(t, d.Expected, d.Found)
			}
			assert.Equal(t, damaged, c.derived(), "verify alone changes nothing")
			assert.ElementsMatch(t, found, c.verify(t, true), damage)
			assert.Equal(t, want, c.derived(), damage)
			assert.Empty(t, c.verify(t, false), damage)
		}
	}
}

func TestDamagedLogIsReportedAndNothingIsRepaired(t *testing.T) {
	c := startClub(t)
	c.Win(c.ann, c.bob)
	gap, illegal := c.begun(), c.begun()
	require.NoError(t, c.Down())
	c.Exec(`INSERT INTO moves (game_id, seq, at, kind, mark, "row", col) VALUES (2, 4, now(), 'place', 'X', 2, 2), (3, 3, now(), 'place', 'X', 0, 0)`)
	before, causes := c.Dump(), map[string]string{}
	_, err := c.db.Verify(t.Context(), store.VerifyOptions{Repair: true, Report: func(d store.Difference) {
		if d.Table == "moves" {
			causes[d.Game] = d.Found
		}
	}})
	require.ErrorContains(t, err, "restore a backup")
	assert.Contains(t, causes[gap.ID], "gap")
	assert.Contains(t, causes[illegal.ID], "already taken")
	assert.Equal(t, before, c.Dump())
}
