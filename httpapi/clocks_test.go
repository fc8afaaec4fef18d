package httpapi_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

const (
	blitzClock = `"clock":{"initial_seconds":300,"increment_seconds":3}`
	slowClock  = `"clock":{"initial_seconds":259200,"increment_seconds":86400,"max_seconds":259200}`
)

func takeHoliday(s *apitest.Server, as apitest.Player, length time.Duration) apitest.Reply {
	return s.Send(as, http.MethodPut, "/v1/me/holiday", `{"until":"`+s.Now().Add(length).Format(time.RFC3339)+`"}`)
}

func TestAFlagFallsOnAnotherServerAfterAMoveBroughtItForward(t *testing.T) {
	s, ann, bob := start(t)
	other := s.Second()
	noteWrites(s)
	game := s.Play(s.Create(ann, bob, blitzClock).ID, ann, bob, cell{0, 0})
	s.Advance(200 * time.Second)
	game = s.Play(game.ID, bob, ann, cell{1, 1}, cell{2, 2})
	assert.InDelta(t, 103_000, game.Clock.RemainingMS.O, 30_000)
	require.NoError(t, s.Down())
	other.AdvanceTo(*game.Deadline)
	lost := awaitListed(t, other, "status=finished", 1)[0]
	assert.Equal(t, "timeout", lost.Ending)
	assert.Equal(t, game.Deadline, lost.FinishedAt)
	assert.Zero(t, lost.Clock.RemainingMS.O)
	assert.GreaterOrEqual(t, lastWrite(other, game).Sub(*game.Deadline), 500*time.Millisecond)
	assertVerified(t, other)
}

func TestReplayExportImportAndVoidKeepClocksAndPauses(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob, slowClock)
	watching := s.Watch(game.ID)
	account := apitest.Decode[apitest.Account](takeHoliday(s, bob, 49*time.Hour), http.StatusOK)
	assert.Equal(t, 27, account.Holiday.DaysLeft)
	paused := watching.Next()
	assert.Equal(t, account.Holiday.Until, paused.Move.Until)
	assert.Equal(t, account.Holiday.Until, paused.Game.PausedUntil.O)
	var banks []*apitest.Clock
	for i, c := range []cell{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}} {
		s.Advance(30 * time.Hour)
		game = s.Move([]apitest.Player{ann, bob}[i%2], game.ID, c).Game(http.StatusCreated)
		banks = append(banks, game.Clock)
	}
	assert.InDelta(t, (54 * time.Hour).Milliseconds(), game.Clock.RemainingMS.X, 60_000)
	assert.InDelta(t, (66 * time.Hour).Milliseconds(), game.Clock.RemainingMS.O, 60_000)

	mustImport(s, ann, "", string(s.Get(game.Path()+"/export").Body))
	imported := awaitListed(t, s, "imported=true", 1)[0]
	assert.Equal(t, s.Moves(game.ID), s.Moves(imported.ID))
	for _, g := range []apitest.Game{game, imported} {
		assert.Equal(t, banks[2], s.Get(g.Path()+"?ply=3").Game(http.StatusOK).Clock)
	}
	_, err := s.Store().VoidGame(t.Context(), 1)
	require.NoError(t, err)
	assert.Equal(t, "void", s.Game(game.ID).Ending)
	assert.Equal(t, game.Clock, s.Game(game.ID).Clock)
	assertVerified(t, s)
}

func TestBadClocksSeatingsAndHolidays(t *testing.T) {
	s, ann, _ := start(t)
	for body, cause := range map[string]string{
		`{"clock":{"initial_seconds":0}}`:                        "initial_seconds",
		`{"clock":{"initial_seconds":18446744074}}`:              "initial_seconds",
		`{"clock":{"initial_seconds":9,"increment_seconds":-1}}`: "increment_seconds",
		`{"clock":{"initial_seconds":9,"max_seconds":0}}`:        "max_seconds",
		`{"move_time_limit_seconds":9,` + blitzClock + `}`:       "not both",
		`{"opponent":"computer",` + blitzClock + `}`:             "computer",
		`{"challenge":true}`:                                     "opponent",
		`{"opponent":"bob","seek":true}`:                         "seek",
		`{"opponent":"bob","listed":false}`:                      "listed",
	} {
		reply := s.Do(apitest.Request{Method: http.MethodPost, Path: "/v1/games", Token: ann.Token, Body: body, Malformed: true})
		assert.Contains(t, reply.Problem(http.StatusUnprocessableEntity, "invalid_value"), cause)
	}
	reply := s.Do(apitest.Request{Method: http.MethodPost, Path: "/v1/games", Token: ann.Token, Body: `{"clock":"3+2"}`, Malformed: true})
	assert.Contains(t, reply.Problem(http.StatusBadRequest, "invalid_request"), "an object")
	takeHoliday(s, ann, 31*24*time.Hour).Problem(http.StatusUnprocessableEntity, "invalid_value")
	s.Send(ann, http.MethodPatch, "/v1/me", `{"challenges":"ask","time_zone":"Mars"}`).Problem(http.StatusUnprocessableEntity, "invalid_value")
	assert.Equal(t, "start", apitest.Decode[apitest.Account](s.Me(ann), http.StatusOK).Challenges)
}

// The statements are those of release 725ea91.
func TestAnOlderServerCannotDamageAGameWithAClock(t *testing.T) {
	s, ann, bob := start(t)
	const (
		place = `INSERT INTO moves (game_id, seq, kind, mark, "row", col, at)
			SELECT $1::bigint, $2::integer, 'place', $3::text, $4::smallint, $5::smallint, greatest(clock(), $6::timestamptz)
			FROM games WHERE id = $1 AND created_at = $6 ON CONFLICT DO NOTHING RETURNING game_id, at`
		claim = `INSERT INTO moves (game_id, seq, kind, mark, "row", col, at, finished_at)
			SELECT n.game_id, n.seq, n.kind::move_kind, nullif(n.mark, ''), n."row", n.col, coalesce(n.at, greatest(now, n.after)), n.finished_at
			FROM (SELECT clock()) AS clock(now), (SELECT $1::bigint, $2::integer, $3::text, $4::text, $5::smallint, $6::smallint,
				$7::timestamptz, $8::timestamptz, $9::timestamptz, $10::timestamptz) AS n(game_id, seq, kind, mark, "row", col, at, finished_at, after, deadline)
			WHERE (n.deadline IS NULL OR now < n.deadline) AND n.after = (SELECT created_at FROM games WHERE id = n.game_id)
			ON CONFLICT DO NOTHING RETURNING game_id, at`
		postpone = `UPDATE open_games SET check_at = $3::timestamptz WHERE game_id = (
				SELECT game_id FROM open_games WHERE game_id = $1 AND (check_at = $2::timestamptz) IS TRUE FOR NO KEY UPDATE SKIP LOCKED)
			RETURNING true`
	)
	games := []apitest.Game{
		s.Create(ann, bob, blitzClock), s.Create(ann, bob, `"challenge":true`), s.Post(ann, "/v1/games", `{"listed":false}`).Game(http.StatusCreated),
	}
	plain, old := s.Create(ann, bob), s.Connect()
	for i, game := range games {
		_, err := old.Exec(t.Context(), place, i+1, 1, "X", 0, 0, game.CreatedAt)
		require.ErrorContains(t, err, "needs a newer release")
		for _, kind := range []string{"join", "resign"} {
			_, err = old.Exec(t.Context(), claim, i+1, 1, kind, "O", nil, nil, nil, nil, game.CreatedAt, nil)
			require.ErrorContains(t, err, "needs a newer release")
		}
		s.Exec(postpone, i+1, apitest.Value[*time.Time](s, `SELECT check_at FROM open_games WHERE game_id = $1`, i+1), nil)
		assert.Equal(t, game, s.Game(game.ID))
	}
	s.Exec(place, len(games)+1, 1, "X", 0, 0, plain.CreatedAt)
	assert.Equal(t, 1, s.Game(plain.ID).Ply, "it still plays the games that it understands")
	assertVerified(t, s)
	s.Advance(15 * 24 * time.Hour)
	assert.ElementsMatch(t, ids(games[:2]...), ids(awaitListed(t, s, "status=aborted", 2)...))
}
