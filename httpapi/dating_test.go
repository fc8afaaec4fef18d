package httpapi_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/store"
)

func assertVerified(t *testing.T, s *apitest.Server) {
	t.Helper()
	_, err := s.Store().Verify(t.Context(), store.VerifyOptions{Report: func(d store.Difference) { t.Errorf("%+v", d) }})
	require.NoError(t, err)
}

func awaitTrue(t *testing.T, s *apitest.Server, query string) {
	t.Helper()
	for began := time.Now(); !apitest.Value[bool](s, query); time.Sleep(50 * time.Millisecond) {
		require.Less(t, time.Since(began), apitest.Patience, query)
	}
}

// stall starts a "void" or a "repair", and holds it in mid-transaction until finish is called.
func stall(t *testing.T, s *apitest.Server, work string) (finish func()) {
	t.Helper()
	won := s.Win(s.Register("cheat"), s.Register("victim"), `"rows":4`, `"win_length":3`)
	s.AwaitExplorer()
	s.Exec(`UPDATE standings SET wins = wins + 1 WHERE variant = '4x4x3'`)
	db, done := s.Store(), make(chan error, 1)
	tx, err := s.Connect().Begin(t.Context())
	require.NoError(t, err)
	_, err = tx.Exec(t.Context(), `SELECT FROM standings WHERE variant = '4x4x3' FOR UPDATE`)
	require.NoError(t, err)
	go func() {
		var err error
		if work == "void" {
			_, err = app.NewService(db, app.Config{}).Void(t.Context(), won.ID)
		} else {
			_, err = db.Verify(t.Context(), store.VerifyOptions{Repair: true})
		}
		done <- err
	}()
	awaitTrue(t, s, `SELECT EXISTS (SELECT FROM pg_stat_activity
		WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%standings%')`)
	return func() {
		t.Helper()
		require.NoError(t, tx.Rollback(t.Context()))
		require.NoError(t, <-done)
	}
}

// noteWrites gives each row of the log the time at which it was really written.
func noteWrites(s *apitest.Server) {
	s.Exec(`ALTER TABLE moves ADD written timestamptz DEFAULT clock()`)
}

func lastWrite(s *apitest.Server, game apitest.Game) time.Time {
	return apitest.Value[time.Time](s, `SELECT max(written) FROM moves JOIN games ON id = game_id WHERE public_id = $1`, game.ID)
}

// oneMoveFromWinning returns a timed game that x wins at 0, 2.
func oneMoveFromWinning(s *apitest.Server, x, o apitest.Player) apitest.Game {
	return s.Play(begun(s, x, o, perMove(time.Hour)).ID, x, o, cell{0, 1}, cell{1, 1})
}

func inBackground(call func() apitest.Reply) <-chan apitest.Reply {
	reply := make(chan apitest.Reply, 1)
	go func() { reply <- call() }()
	return reply
}

func TestAWinningMoveSentInTimeOutwaitsAVoidOrARepair(t *testing.T) {
	t.Parallel()
	for _, work := range []string{"void", "repair"} {
		t.Run(work, func(t *testing.T) {
			s, ann, bob := start(t)
			noteWrites(s)
			other := s.Second(apitest.ShippedTimeouts)
			won, lost := oneMoveFromWinning(s, ann, bob), oneMoveFromWinning(s, ann, bob)
			finish := stall(t, s, work)
			sent := s.Now()
			inTime := inBackground(func() apitest.Reply { return other.Move(ann, won.ID, cell{0, 2}) })
			// The move is dated by its first try, which ends with an empty commit.
			awaitTrue(t, s, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database()
				AND query = 'COMMIT' AND query_start > '`+sent.Format(time.RFC3339Nano)+`')`)
			time.Sleep(2 * time.Second) // With the next, longer than any ordinary write may take.
			s.Advance(time.Hour)
			reader := inBackground(func() apitest.Reply { return s.Get(won.Path()) })
			late := inBackground(func() apitest.Reply { return other.Move(ann, lost.ID, cell{0, 2}) })
			time.Sleep(1200 * time.Millisecond)
			assert.Zero(t, len(inTime)+len(reader)+len(late), "all of them wait")
			resumed := s.Now()
			finish()

			won = (<-inTime).Game(201)
			assert.Equal(t, []string{"line", "X"}, []string{won.Ending, won.Winner})
			assert.WithinRange(t, won.UpdatedAt, sent, sent.Add(apitest.Patience))
			assert.Equal(t, won, (<-reader).Game(200))
			(<-late).Problem(409, "game_over")
			assert.Equal(t, []apitest.LogRow{{Seq: 5, Kind: "timeout", Player: "X", At: *lost.Deadline}}, s.Moves(lost.ID)[4:])
			assert.GreaterOrEqual(t, lastWrite(s, lost).Sub(resumed), time.Second)
			assertVerified(t, s)
		})
	}
}

func TestATimeoutIsWrittenHalfASecondAfterItsDeadline(t *testing.T) {
	s, ann, bob := start(t)
	noteWrites(s)
	swept, moved, read := oneMoveFromWinning(s, ann, bob), oneMoveFromWinning(s, ann, bob), oneMoveFromWinning(s, ann, bob)
	s.AdvanceTo(*read.Deadline)
	late := inBackground(func() apitest.Reply { return s.Move(ann, moved.ID, cell{0, 2}) })
	assert.Equal(t, "timeout", s.Game(read.ID).Ending)
	(<-late).Problem(409, "game_over")
	awaitListed(t, s, "ending=timeout&player=bob&result=win", 3)
	for _, game := range []apitest.Game{swept, moved, read} {
		assert.Equal(t, *game.Deadline, s.Game(game.ID).UpdatedAt)
		assert.GreaterOrEqual(t, lastWrite(s, game).Sub(*game.Deadline), 500*time.Millisecond)
	}
}

func TestATimeoutWaitsForASecondAfterAVoidThatNoServerSaw(t *testing.T) {
	s, ann, bob := start(t)
	noteWrites(s)
	game, finish := oneMoveFromWinning(s, ann, bob), stall(t, s, "void")
	resumed := s.Now()
	finish()
	s.Exec(`UPDATE instance SET endings_resumed_at = endings_resumed_at + interval '1 hour'`) // As if the hour had passed before.
	s.Advance(time.Hour)
	assert.Equal(t, "timeout", s.Game(game.ID).Ending)
	assert.GreaterOrEqual(t, lastWrite(s, game).Sub(resumed.Add(time.Hour)), time.Second)
}

func TestGamesAgainstTheComputerGoOnAndEndDuringAVoid(t *testing.T) {
	s, ann, bob := start(t)
	rated, finish := oneMoveFromWinning(s, ann, bob), stall(t, s, "void")
	held := inBackground(func() apitest.Reply { return s.Move(ann, rated.ID, cell{0, 2}) })
	game := s.Create(ann, computer, `"level":"easy"`, `"first":"opponent"`)
	for game.Status == "active" {
		game = s.Move(ann, game.ID, firstFree(game)).Game(201)
	}
	assert.Equal(t, "finished", game.Status)
	assert.Empty(t, held)
	finish()
	assert.Equal(t, "X", (<-held).Game(201).Winner)
	assertVerified(t, s)
}

func TestNewGamesDuringARepairAreRefusedWithoutHoldingConnections(t *testing.T) {
	s, ann, _ := start(t)
	finish := stall(t, s, "repair")
	const body = `{"opponent":"computer","level":"easy","first":"opponent"}`
	assert.Contains(t, s.Post(ann, "/v1/games", body).Problem(503, "unavailable"), "correcting past results")
	finish()
	assert.Equal(t, 1, s.Post(ann, "/v1/games", body).Game(201).Ply)
}

func TestAServerStopsWhileAVoidHoldsItsSweeper(t *testing.T) {
	s, ann, bob := start(t)
	game, finish := oneMoveFromWinning(s, ann, bob), stall(t, s, "void")
	require.NoError(t, s.Store().DeletePlayer(t.Context(), apitest.Value[int32](s, `SELECT id FROM players WHERE name = 'bob'`)))
	time.Sleep(600 * time.Millisecond) // The sweeper comes to the game.
	stopped := make(chan error, 1)
	go func() { stopped <- s.Down() }()
	select {
	case err := <-stopped:
		require.NoError(t, err)
		finish()
	case <-time.After(apitest.Patience):
		finish()
		require.FailNow(t, "the server waited for the void", "%v", <-stopped)
	}
	s.Restart()
	assert.Equal(t, "resignation", s.Game(game.ID).Ending)
}

func TestOnePlayersDueGamesDoNotHoldUpAnothersTimeout(t *testing.T) {
	s, ann, _ := start(t)
	noteWrites(s)
	for i := range 15 {
		opponent := s.Register(fmt.Sprint("opponent", i))
		replies := apitest.Together(20, func(int) apitest.Reply {
			return s.Post(ann, "/v1/games", fmt.Sprintf(`{"opponent":%q,%s}`, opponent.Name, perMove(time.Hour)))
		})
		require.Equal(t, map[int]int{201: 20}, statuses(replies))
	}
	last := s.Create(s.Register("cy"), s.Register("di"), perMove(time.Hour))
	s.Advance(2 * time.Hour)
	awaitTrue(t, s, `SELECT NOT EXISTS (TABLE open_games)`)
	assert.Equal(t, 50, apitest.Value[int](s, `SELECT count(*) FROM moves WHERE written < $1`, lastWrite(s, last)))
}
