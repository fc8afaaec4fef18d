package migrations_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
	"github.com/tictactoe/tictactoe/migrations"
)

// recordRelease plays on today's schema, and saves its dump and the server's answers.
func recordRelease(t *testing.T) {
	name := fmt.Sprint("testdata/schema-", migrations.Latest())
	require.NoFileExists(t, name+".sql", "a released dump is never made again")
	s := apitest.Start(t)
	// The games lie in the past, whatever the date of a later run.
	clock := apitest.Value[string](s, `SELECT pg_get_functiondef('clock()'::regprocedure)`)
	setClock := func(day int) {
		offset := time.Until(time.Date(2024, time.March, day, 12, 0, 0, 0, time.UTC))
		s.Exec(strings.Replace(clock, "clock_timestamp()", fmt.Sprintf("clock_timestamp() + interval '%d s'", int64(offset.Seconds())), 1))
	}
	setClock(1)
	r := playEverything(t, s, func() { setClock(20) })
	s.AwaitExplorer()
	r.Answers = answers(s)
	require.NoError(t, s.Down())
	s.Exec(clock)

	pgDump, err := localpg.Tool("pg_dump")
	require.NoError(t, err)
	dump, err := exec.CommandContext(t.Context(), pgDump, "--no-owner", "--no-privileges", s.DatabaseURL()).Output()
	require.NoError(t, err)
	dump = regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict .*|)\n`).ReplaceAll(dump, nil)
	require.NoError(t, os.WriteFile(name+".sql", dump, 0o644))
	text, err := json.Marshal(r)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(name+".json", []byte(strings.ReplaceAll(string(text), `"/v1/`, "\n"+`"/v1/`)+"\n"), 0o644))
}

func playEverything(t *testing.T, s *apitest.Server, letWeeksPass func()) release {
	ann, bob := s.RegisterWithPassword("ann", password), s.Register("Hoàng")
	banned, deleted := s.Register("cy"), s.Register("di")
	begun := func(settings ...string) apitest.Game {
		return s.Play(s.Create(ann, bob, settings...).ID, ann, bob, cell{0, 0}, cell{1, 0})
	}
	s.Win(ann, bob)
	s.Tie(bob, ann)
	s.Win(bob, ann, `"rows":4,"cols":5,"win_length":3,"rule":"exact"`)
	s.Win(banned, ann)
	s.Win(ann, deleted)
	s.Resign(ann, begun().ID).Game(200)
	s.Resign(bob, s.Create(ann, bob, `"opening":[[1,1]]`).ID).Game(200)
	voided, decided, timed := s.Win(ann, bob), begun(), begun(`"move_time_limit_seconds":3600`)
	letWeeksPass()
	require.Equal(t, "timeout", s.Game(timed.ID).Ending)

	agreed := s.Post(ann, "/v1/games", `{}`).Game(201)
	s.Post(bob, agreed.Path()+"/join", "").Game(200)
	s.Play(agreed.ID, ann, bob, cell{1, 1}, cell{0, 0})
	s.Post(ann, agreed.Path()+"/draw", "").Game(200)
	s.Do(apitest.Request{Method: "DELETE", Path: agreed.Path() + "/draw", Token: bob.Token}).Game(200)
	s.Post(bob, agreed.Path()+"/draw", "").Game(200)
	s.Post(ann, agreed.Path()+"/draw", "").Game(200)
	s.Post(bob, agreed.Path()+"/rematch", "").Game(201)
	s.Post(bob, "/v1/games", `{"rows":5}`).Game(201)
	s.Move(ann, s.Post(ann, "/v1/games", `{"opponent":"computer","level":"easy"}`).Game(201).ID, cell{1, 1}).Game(201)
	require.Equal(t, 201, importGames(s, ann).Status)
	withClock := begun(`"clock":{"initial_seconds":259200,"increment_seconds":86400,"max_seconds":259200}`)
	require.Equal(t, 200, s.Send(ann, "PUT", "/v1/me/holiday", `{"until":"2024-03-25"}`).Status)
	s.Game(withClock.ID) // Reading brings the holiday into its log.
	s.Resign(bob, withClock.ID).Game(200)
	s.Post(bob, s.Create(ann, bob, `"challenge":true`).Path()+"/decline", "").Game(200)
	swapped := s.Create(ann, bob, `"rows":15,"rule":"renju","opening_rule":"swap2"`)
	s.Post(bob, swapped.Path()+"/join", "").Game(200)
	s.Post(ann, swapped.Path()+"/stones", `{"cells":[[7,7],[7,8],[8,8]]}`).Game(200)
	s.Post(bob, swapped.Path()+"/stones", `{"cells":[[6,6],[9,9]]}`).Game(200)
	s.Move(ann, swapped.ID, cell{5, 5}).Game(201)
	s.Resign(bob, swapped.ID).Game(200)
	unfinished := s.Play(createWithKey(s, ann).Game(201).ID, ann, bob, cell{0, 0}, cell{1, 0}, cell{0, 1})

	service := app.NewService(servicetest.OpenStore(t, s.DatabaseURL()), app.Config{RateLimit: domain.DefaultRateLimit})
	_, err := service.Void(t.Context(), voided.ID)
	require.NoError(t, err)
	_, err = service.Decide(t.Context(), decided.ID, "X")
	require.NoError(t, err)
	require.NoError(t, service.SetBanned(t.Context(), banned.Name, true))
	require.Equal(t, 204, s.Do(apitest.Request{Method: "DELETE", Path: "/v1/me", Token: deleted.Token}).Status)
	require.Empty(t, apitest.Value[[]string](s,
		`SELECT ARRAY(SELECT unnest(enum_range(NULL::move_kind))::text EXCEPT SELECT kind::text FROM moves)`), "kinds that were not played")
	return release{Ann: ann, Bob: bob, Banned: banned, Deleted: deleted, Unfinished: unfinished.ID}
}

func answers(s *apitest.Server) map[string]json.RawMessage {
	paths := []string{
		"/v1/leaderboard", "/v1/leaderboard?by=points", "/v1/leaderboard?to=2024-03-10", "/v1/leaderboard?variant=4x5x3-exact",
		"/v1/leaderboard?by=points&from=2024-03-10", "/v1/players/ann", "/v1/players/Ho%C3%A0ng", "/v1/players/cy",
		"/v1/players/ann/ratings?variant=3x3x3", "/v1/players/ann/versus/Ho%C3%A0ng", "/v1/games",
		"/v1/explorer", "/v1/explorer?move=0,0", "/v1/explorer?move=2,2&move=1,2", "/v1/explorer?player=ann", "/v1/explorer?variant=4x5x3-exact",
	}
	for _, game := range apitest.All[apitest.Game](s, "/v1/games") {
		paths = append(paths, game.Path(), game.Path()+"/moves")
	}
	found := map[string]json.RawMessage{}
	for _, path := range paths {
		found[path] = apitest.Decode[json.RawMessage](s.Get(path), 200)
	}
	return found
}
