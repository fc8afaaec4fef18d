package httpapi_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func perMove(limit time.Duration) string {
	return fmt.Sprintf(`"move_time_limit_seconds":%d`, limit/time.Second)
}

// awaitListed waits until the list has n games that match. It opens none of them.
func awaitListed(t *testing.T, s *apitest.Server, query string, n int) []apitest.Game {
	t.Helper()
	for began := time.Now(); ; time.Sleep(25 * time.Millisecond) {
		games := apitest.All[apitest.Game](s, "/v1/games?"+query)
		if len(games) >= n || time.Since(began) > apitest.Patience {
			require.Len(t, games, n)
			t.Logf("listed after %v", time.Since(began))
			return games
		}
	}
}

func TestDeadlineFollowsEachMoveAndNoDrawOffer(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob, perMove(time.Hour))
	assert.Equal(t, game.CreatedAt.Add(time.Hour), *game.Deadline)
	for i, player := range []apitest.Player{ann, bob, ann} {
		s.Advance(50 * time.Minute)
		game = s.Move(player, game.ID, cell{i, i}).Game(201)
		assert.Equal(t, game.UpdatedAt.Add(time.Hour), *game.Deadline)
	}

	s.Advance(50 * time.Minute)
	assert.Equal(t, game.Deadline, sendDraw(s, bob, game.ID, "").Game(200).Deadline)
	assert.Equal(t, game.Deadline, refuseDraw(s, ann, game.ID, "").Game(200).Deadline)
	assert.Equal(t, game.Deadline, sendDraw(s, ann, game.ID, "").Game(200).Deadline)
	s.Advance(10 * time.Minute)
	sendDraw(s, bob, game.ID, "").Problem(409, "game_over")
	s.Move(bob, game.ID, cell{0, 1}).Problem(409, "game_over")

	over := s.Game(game.ID)
	assert.Equal(t, []string{"timeout", "X", ""}, []string{over.Ending, over.Winner, over.DrawOffer})
	assert.Equal(t, game.Deadline, over.FinishedAt)
	assert.Nil(t, over.Deadline)
}

func TestUnopenedTimeoutShowsInListsTablesAndStreams(t *testing.T) {
	s, ann, bob := start(t)
	game, later := begun(s, ann, bob, perMove(time.Hour)), begun(s, ann, bob, perMove(2*time.Hour))
	stream := s.Watch(game.ID)
	s.AdvanceTo(*game.Deadline)

	assert.Equal(t, ids(game), ids(awaitListed(t, s, "ending=timeout", 1)...))
	assert.Equal(t, ids(later), ids(apitest.All[apitest.Game](s, "/v1/games?turn=ann")...))
	top := apitest.All[apitest.Standing](s, "/v1/leaderboard?by=points")[0]
	assert.Equal(t, "bob", top.Name)
	assert.Equal(t, 1, top.Wins)
	assert.Equal(t, `"O" wins!`, stream.Rest()[2].Game.Message)
}

func TestDeadlinesThatPassWhileAllServersAreDown(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	var games []apitest.Game
	for _, hours := range []time.Duration{9, 3, 7, 4, 8, 5} {
		games = append(games, begun(s, ann, bob, perMove(hours*time.Hour)))
	}
	// Late moves make the order of deadlines differ from that of creation and of limits.
	s.Advance(150 * time.Minute)
	for _, i := range []int{1, 2} {
		games[i] = s.Move(ann, games[i].ID, cell{2, 2}).Game(201)
	}
	require.NoError(t, s.Down())
	require.NoError(t, other.Down())
	s.Advance(30 * 24 * time.Hour)
	s.Restart()
	other.Restart()

	slices.SortFunc(games, func(a, b apitest.Game) int { return b.Deadline.Compare(*a.Deadline) })
	ended := awaitListed(t, other, "status=finished", len(games))
	require.Equal(t, ids(games...), ids(ended...))
	for i, game := range games {
		assert.Equal(t, game.Deadline, ended[i].FinishedAt)
		assert.Equal(t, []apitest.LogRow{{Seq: game.Seq + 1, Kind: "timeout", Player: game.NextTurn, At: *game.Deadline}},
			s.Moves(game.ID)[game.Seq:])
	}
	record := s.Profile("ann").Variants[0]
	assert.Equal(t, []int{6, 2, 4}, []int{record.Games, record.Wins, record.Losses})
}

func TestTimeoutBeforeBothMovedAborts(t *testing.T) {
	s, ann, bob := start(t)
	s.Create(ann, bob, perMove(time.Hour))
	s.Play(s.Create(ann, bob, perMove(time.Hour)).ID, ann, bob, cell{1, 1})
	s.Create(ann, bob, perMove(time.Hour), `"opening":[[0,0],[1,1]]`)
	open := s.Post(ann, "/v1/games", "{"+perMove(time.Hour)+"}").Game(201)
	assert.Nil(t, open.Deadline)

	s.Advance(48 * time.Hour)
	awaitListed(t, s, "status=aborted", 3)
	joined := s.Post(bob, open.Path()+"/join", "").Game(200)
	assert.Equal(t, joined.UpdatedAt.Add(time.Hour), *joined.Deadline, "time runs from the join")

	s.Advance(time.Hour)
	for _, game := range awaitListed(t, s, "status=aborted", 4) {
		assert.Empty(t, game.Winner+game.Ending+game.NextTurn+game.Message)
	}
	assert.Empty(t, s.Profile("bob").Variants)
	assert.Empty(t, apitest.All[apitest.Standing](s, "/v1/leaderboard?by=points"))
}

func TestMoveThatRacesItsDeadlineHasOneOutcome(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	const rounds = 12
	made := 0
	for round := range rounds {
		game := s.Play(begun(s, ann, bob, perMove(time.Hour)).ID, ann, bob, cell{0, 1}, cell{1, 1})
		s.AdvanceTo(game.Deadline.Add(-time.Second))
		// The winning move, a reader who would end the game, and the deadline itself come together.
		replies := apitest.Together(3, func(i int) apitest.Reply {
			if i == 0 {
				s.Advance(time.Second)
				return other.Get(game.Path())
			}
			time.Sleep(time.Duration(round*round) * time.Millisecond)
			return []*apitest.Server{s, other}[i-1].MoveAt(ann, game.ID, cell{0, 2}, 5)
		})[1:]

		log := s.Moves(game.ID)
		require.Len(t, log, 5)
		if log[4].Kind == "place" {
			made++
			assert.Equal(t, map[int]int{200: 1, 201: 1}, statuses(replies))
			assert.True(t, log[4].At.Before(*game.Deadline))
		} else {
			assert.Equal(t, map[int]int{409: 2}, statuses(replies))
			assert.Equal(t, *game.Deadline, log[4].At)
		}
	}
	t.Logf("%d of %d moves came in time", made, rounds)
	record := s.Profile("ann").Variants[0]
	assert.Equal(t, []int{made, rounds - made}, []int{record.Wins, record.Losses})
}

func TestGameLeftForAYearPlaysOn(t *testing.T) {
	s, ann, bob := start(t)
	game := begun(s, ann, bob)
	begun(s, ann, bob, perMove(60*24*time.Hour)) // Its ending shows that a sweep has run.
	s.Advance(366 * 24 * time.Hour)
	s.Restart()
	awaitListed(t, s, "ending=timeout", 1)

	assert.Equal(t, ids(game), ids(apitest.All[apitest.Game](s, "/v1/games?turn=ann")...))
	assert.Equal(t, game, s.WatchMine(ann, "").Next())
	won := s.Play(game.ID, ann, bob, cell{0, 1}, cell{1, 1}, cell{0, 2})
	assert.Equal(t, "X", won.Winner)
	assert.Greater(t, won.FinishedAt.Sub(won.CreatedAt), 366*24*time.Hour)
}
