package httpapi_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestMetricsCountWhatHappenedAndNameNobody(t *testing.T) {
	s, ann, bob := start(t)
	won, game := s.Win(ann, bob), s.Create(ann, bob)
	s.MoveAt(ann, game.ID, cell{0, 0}, 1).Game(201)
	s.MoveAt(ann, game.ID, cell{0, 0}, 1).Game(200)
	s.Move(bob, game.ID, cell{0, 0}).Problem(409, "position_taken")
	s.Do(apitest.Request{Method: "BREW", Path: "/made-up", Malformed: true}).Problem(404, "not_found")
	s.Watch(game.ID).Next()

	// A request is counted just after its answer.
	assert.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Subset(t, strings.Split(string(s.Get("/metrics").Body), "\n"), []string{
			`tictactoe_moves_total 6`, `tictactoe_games_ended_total 1`, `tictactoe_streams 1`, `tictactoe_searches 0`,
			`tictactoe_requests_total{method="POST",route="/v1/games/:id/moves",status="201"} 6`,
			`tictactoe_requests_total{method="POST",route="/v1/games/:id/moves",status="409"} 1`,
			`tictactoe_requests_total{method="other",route="none",status="404"} 1`,
			`tictactoe_request_duration_seconds_count{method="POST",route="/v1/games/:id/moves"} 8`,
		})
	}, apitest.Patience, 20*time.Millisecond)
	text := string(s.Get("/metrics").Body)
	assert.Regexp(t, `(?m)^tictactoe_pool_max_connections [1-9]`, text)
	assert.Regexp(t, `(?m)^tictactoe_sweeper_lag_seconds \d`, text)
	assert.NotRegexp(t, won.ID+"|"+ann.ID+"|made-up|BREW", text)
}

func TestARequestThatItsCallerLeftIsNoFailure(t *testing.T) {
	s, ann := startThinking(t, time.Hour)
	endless := s.Create(ann, computer, hard, `"rows":20,"win_length":6,"opening":[[10,10],[10,11]]`)
	awaitMetric := func(line string) {
		t.Helper()
		assert.EventuallyWithT(t, func(t *assert.CollectT) {
			assert.Contains(t, strings.Split(string(s.Get("/metrics").Body), "\n"), line)
		}, apitest.Patience, 20*time.Millisecond)
	}
	ctx, hangUp := context.WithCancel(t.Context())
	go hangingMove(ctx, s, ann, endless)
	awaitMetric(`tictactoe_searches 1`)
	hangUp()
	awaitMetric(`tictactoe_requests_total{method="POST",route="/v1/games/:id/moves",status="499"} 1`)
	assert.NotContains(t, string(s.Get("/metrics").Body), `status="503"`)
}
