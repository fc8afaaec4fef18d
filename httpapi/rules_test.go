package httpapi_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/store"
)

const (
	swap2Terms  = `"rows":9,"win_length":5,"opening_rule":"swap2"`
	threeStones = `{"cells":[[4,0],[0,0],[4,1]]}`
	twoStones   = `{"cells":[[0,2],[4,2]]}`
)

func listedGames(s *apitest.Server, query string) (ids []string) {
	for _, g := range apitest.All[apitest.Game](s, "/v1/games?"+query) {
		ids = append(ids, g.ID)
	}
	return ids
}

func requireVerified(t *testing.T, s *apitest.Server) {
	_, err := s.Store().Verify(t.Context(), store.VerifyOptions{Report: func(d store.Difference) { t.Errorf("%+v", d) }})
	require.NoError(t, err)
}

func TestASwapGivesTheRightPersonTheTurnTheClockAndTheRating(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	g := s.Create(ann, bob, swap2Terms, `"clock":{"initial_seconds":1000,"increment_seconds":50}`)
	require.Equal(t, "bob", g.Invited)
	s.Post(ann, g.Path()+"/stones", threeStones).Problem(409, "not_started")
	s.Post(bob, g.Path()+"/join", "").Game(200)
	events := s.Watch(g.ID)
	s.Move(ann, g.ID, apitest.Cell{4, 4}).Problem(409, "wrong_phase")
	s.Post(bob, g.Path()+"/stones", threeStones).Problem(409, "not_your_turn")
	s.Post(ann, g.Path()+"/stones?seq=0", threeStones).Problem(409, "stale_move")
	s.Post(ann, g.Path()+"/stones", `{"cells":[[1,1],[2,2],[1,1]]}`).Problem(409, "position_taken")
	s.Advance(200 * time.Second)
	assert.Equal(t, "choice", s.Post(ann, g.Path()+"/stones?seq=1", threeStones).Game(200).Phase)
	assert.Equal(t, []string{g.ID}, listedGames(s, "turn=bob"))

	g = s.Post(bob, g.Path()+"/stones", twoStones).Game(200)
	assert.Equal(t, g, s.Game(g.ID))
	assert.Equal(t, "final_choice", g.Phase)
	assert.Equal(t, apitest.Seats{X: "bob", O: "ann"}, g.Players)
	assert.InDelta(t, 1_050_000, g.Clock.RemainingMS.X, 20_000)
	assert.InDelta(t, 850_000, g.Clock.RemainingMS.O, 20_000)
	assert.Equal(t, []string{g.ID}, listedGames(s, "turn=ann"))
	assert.Empty(t, listedGames(s, "turn=bob"))
	requireVerified(t, s)

	_, err := s.Connect().Exec(t.Context(), `INSERT INTO moves (game_id, seq, kind, mark, at, writer) SELECT id, 8, 'resign', 'X', now(), 7 FROM games`)
	require.ErrorContains(t, err, "needs a newer release")

	g = s.Play(g.ID, ann, bob, apitest.Cell{8, 8}, apitest.Cell{4, 3}, apitest.Cell{8, 6}, apitest.Cell{4, 4})
	assert.Equal(t, "X", g.Winner)
	var actors string
	for _, e := range events.Rest() {
		actors += map[string]string{"X": e.Game.Players.X, "O": e.Game.Players.O, "": "-"}[e.Game.NextTurn][:1]
	}
	assert.Contains(t, actors, "aabbbabab-")
	assert.Equal(t, 1, s.Profile("bob").Variants[0].Wins)
	assert.Less(t, s.Profile("ann").Variants[0].Rating, 1500.0)
	assert.Equal(t, []string{g.ID}, listedGames(s, "player=bob&result=win&opening_rule=swap2"))
	assert.Equal(t, []string{g.ID}, listedGames(s, "opening_rule=swap2"))
	assert.Empty(t, listedGames(s, "opening_rule=none"))
	assert.Equal(t, "bob ann swap2", apitest.Value[string](s, `SELECT concat_ws(' ', x_name, o_name, opening_rule) FROM report_games`))

	again := s.Post(ann, g.Path()+"/rematch", "").Game(201)
	assert.Equal(t, "waiting", again.Status)
	again = s.Post(bob, g.Path()+"/rematch", "").Game(200)
	s.Post(bob, again.Path()+"/stones", threeStones).Game(200)
	assert.Equal(t, "aborted", s.Resign(ann, again.ID).Game(200).Status)
	requireVerified(t, s)

	voided, err := s.Store().VoidGame(t.Context(), apitest.Value[int64](s, `SELECT id FROM games WHERE public_id = $1`, g.ID))
	require.NoError(t, err)
	assert.Equal(t, 1, voided)
	requireVerified(t, s)
}

func TestRenjuOverHTTP(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	g := s.Create(ann, bob, `"rows":15,"rule":"renju"`)
	require.Equal(t, "waiting", g.Status)
	s.Post(bob, g.Path()+"/join", "").Game(200)
	g = s.Play(g.ID, ann, bob, []apitest.Cell{{7, 6}, {0, 0}, {7, 8}, {0, 1}, {6, 7}, {0, 2}, {8, 7}, {0, 4}}...)
	type restricted struct{ Forbidden []apitest.Cell }
	assert.Equal(t, []apitest.Cell{{7, 7}}, apitest.Decode[restricted](s.Get(g.Path()), 200).Forbidden)
	assert.Contains(t, s.Move(ann, g.ID, apitest.Cell{7, 7}).Problem(422, "forbidden_move"), "two threes")
	assert.Empty(t, apitest.Decode[restricted](s.Move(ann, g.ID, apitest.Cell{14, 0}), 201).Forbidden)
	g = s.Play(g.ID, bob, ann, apitest.Cell{0, 5}, apitest.Cell{14, 14}, apitest.Cell{0, 3})
	assert.Len(t, g.WinningLine, 6)
	assert.Equal(t, "15x15x5-renju", s.Profile("bob").Variants[0].Variant)
	requireVerified(t, s)
}

func TestOpenGamesOfTheNewRulesAreFoundOnlyByThoseWhoAsk(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	caro := s.Post(ann, "/v1/games", `{"rows":15,"rule":"caro"}`).Game(201)
	swap2 := s.Post(ann, "/v1/games", `{"seek":true,`+swap2Terms+`}`).Game(201)
	plain := s.Post(bob, "/v1/games", `{"seek":true,"rows":9,"win_length":5}`).Game(201)
	assert.Equal(t, []string{plain.ID}, listedGames(s, "status=waiting"))
	assert.Empty(t, listedGames(s, "player=ann"))
	assert.ElementsMatch(t, []string{plain.ID, swap2.ID}, listedGames(s, "status=waiting&variant=9x9x5"))
	assert.Equal(t, []string{plain.ID}, listedGames(s, "status=waiting&variant=9x9x5&opening_rule=none"))
	assert.Equal(t, []string{caro.ID}, listedGames(s, "status=waiting&variant=caro"))
	assert.Equal(t, []string{swap2.ID}, listedGames(s, "status=waiting&opening_rule=swap2"))
	assert.Equal(t, []string{plain.ID, caro.ID}, listedGames(s, "opening_rule=none"))
	assert.Equal(t, swap2.ID, s.Post(bob, "/v1/games", `{"seek":true,`+swap2Terms+`}`).Game(200).ID)

	for _, body := range []string{`{"rows":8,"opening_rule":"swap2"}`, `{"opening":[[1,1]],` + swap2Terms + `}`} {
		assert.Contains(t, s.Post(ann, "/v1/games", body).Problem(422, "invalid_value"), "opening_rule")
	}
}

func TestTheComputerPlaysSwap2AndUndoTakesAChoiceBack(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	ann := s.Register("ann")
	opened := s.Post(ann, "/v1/games", `{"opponent":"computer","level":"easy","first":"opponent",`+swap2Terms+`}`).Game(201)
	require.Equal(t, "choice", opened.Phase)
	s.Post(ann, opened.Path()+"/undo", "").Problem(403, "forbidden")
	swapped := s.Post(ann, opened.Path()+"/swap", "").Game(200)
	assert.Equal(t, apitest.Seats{X: "computer", O: "ann"}, swapped.Players)
	assert.Equal(t, 4, swapped.Ply)

	free := apitest.Cell{0, 0}
	for swapped.Board[0][free[1]] != "-" {
		free[1]++
	}
	s.Move(ann, opened.ID, free).Game(201)
	undone := s.Post(ann, opened.Path()+"/undo", "").Game(201)
	assert.Equal(t, swapped.Board, undone.Board)
	assert.Equal(t, swapped.Players, s.Game(undone.ID).Players)
	assert.Equal(t, []string{undone.ID}, listedGames(s, "turn=ann"))
	undone = s.Post(ann, undone.Path()+"/undo", "").Game(201)
	assert.Equal(t, opened.Board, undone.Board)
	assert.Equal(t, "choice", undone.Phase)

	own := s.Post(ann, "/v1/games", `{"opponent":"computer","level":"easy",`+swap2Terms+`}`).Game(201)
	own = s.Post(ann, own.Path()+"/stones", threeStones).Game(200)
	assert.Contains(t, listedGames(s, "turn=ann"), own.ID)
	assert.Equal(t, "opening", s.Post(ann, own.Path()+"/undo", "").Game(201).Phase)
	requireVerified(t, s)
}

func TestASwap2TournamentScoresByPerson(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	players := map[string]apitest.Player{"ann": s.Register("ann"), "bob": s.Register("bob")}
	type tournament struct {
		ID              string
		GamesPerPairing int `json:"games_per_pairing"`
		Winners         []string
	}
	made := apitest.Decode[tournament](s.Post(players["ann"], "/v1/tournaments", `{"name":"Cup","format":"round_robin","game":{`+swap2Terms+`}}`), 201)
	assert.Equal(t, 1, made.GamesPerPairing)
	path := "/v1/tournaments/" + made.ID
	for _, player := range players {
		require.Less(t, s.Post(player, path+"/players", `{}`).Status, 300)
	}
	require.Equal(t, 200, s.Post(players["ann"], path+"/start", "").Status)
	g := s.Game(listedGames(s, "tournament="+made.ID)[0])
	opener, chooser := players[g.Players.X], players[g.Players.O]
	s.Post(opener, g.Path()+"/stones", threeStones).Game(200)
	s.Post(chooser, g.Path()+"/swap", "").Game(200)
	assert.Equal(t, "X", s.Resign(opener, g.ID).Game(200).Winner)
	assert.Equal(t, []string{chooser.Name}, apitest.Decode[tournament](s.Get(path), 200).Winners)
	requireVerified(t, s)
}

func TestRunningOutOfTimeInEachPhaseOfSwap2(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	type step struct {
		as          apitest.Player
		route, body string
	}
	open, add := step{ann, "/stones", threeStones}, step{bob, "/stones", twoStones}
	cases := []struct {
		steps          []step
		status, winner string
	}{
		{nil, "aborted", ""},
		{[]step{open}, "aborted", ""},
		{[]step{open, {bob, "/swap", ""}}, "finished", "bob"},
		{[]step{open, add}, "finished", "bob"},
		{[]step{open, add, {ann, "/swap", ""}}, "finished", "ann"},
	}
	for i, c := range cases {
		g := s.Create(ann, bob, swap2Terms, `"move_time_limit_seconds":600`)
		s.Post(bob, g.Path()+"/join", "").Game(200)
		for _, step := range c.steps {
			s.Advance(400 * time.Second) // Each request starts the time anew.
			s.Post(step.as, g.Path()+step.route, step.body).Game(200)
			s.Post(step.as, g.Path()+step.route, step.body).Problem(409, "not_your_turn")
		}
		s.Post(bob, g.Path()+"/join", "").Game(200)
		s.Advance(601 * time.Second)
		g = s.Game(g.ID)
		winner := map[string]string{"X": g.Players.X, "O": g.Players.O}[g.Winner]
		assert.Equal(t, []string{c.status, c.winner}, []string{g.Status, winner}, "case %d", i)
	}
	assert.Equal(t, 2, s.Profile("bob").Variants[0].Wins)
	requireVerified(t, s)
}

func TestTheExplorerAndTheReviewOfASwappedGame(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	g := s.Create(ann, bob, `"rows":9,"win_length":4,"opening_rule":"swap2"`)
	s.Post(bob, g.Path()+"/join", "").Game(200)
	s.Post(ann, g.Path()+"/stones", `{"cells":[[4,3],[0,0],[4,4]]}`).Game(200)
	s.Post(bob, g.Path()+"/stones", `{"cells":[[8,8],[0,8]]}`).Game(200)
	g = s.Play(g.ID, ann, bob, apitest.Cell{8, 0}, apitest.Cell{4, 5}, apitest.Cell{4, 6}, apitest.Cell{4, 2})
	require.Equal(t, []string{"X", "bob"}, []string{g.Winner, g.Players.X})

	s.AwaitExplorer()
	for _, query := range []string{"", "&player=ann", "&player=bob"} {
		assert.Equal(t, outcomes{Games: 1, FirstWins: 1}, explore(s, "variant=9x9x4"+query, apitest.Cell{4, 3}, apitest.Cell{0, 0}).outcomes, query)
	}

	items := review(s, g)
	require.Len(t, items, 9)
	for _, stone := range items[:5] {
		assert.Equal(t, []any{"unknown", "unknown", stone.spot, false}, []any{stone.Value.Before, stone.Value.After, stone.Best, stone.Mistake})
	}
	assert.Equal(t, "loss", items[5].Value.After)
}

func TestAnAcceptedChallengeOfTheNewRulesStopsWaiting(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	// Each of these puts the game's check off beyond the challenge's lapse.
	for _, terms := range []string{swap2Terms, `"rows":15,"rule":"renju"`, `"rows":15,"rule":"caro","move_time_limit_seconds":5184000`} {
		g := s.Create(ann, bob, terms)
		s.Post(bob, g.Path()+"/join", "").Game(200)
		assert.Empty(t, listedGames(s, "invited=bob"), terms)
		assert.Contains(t, listedGames(s, "turn=ann&opponent=bob&player=ann"), g.ID, terms)
	}
	requireVerified(t, s)
}

func TestAHolidayFollowsThePersonThroughASwap(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	g := s.Create(ann, bob, swap2Terms, `"move_time_limit_seconds":86400`)
	s.Post(bob, g.Path()+"/join", "").Game(200)
	s.Post(ann, g.Path()+"/stones", threeStones).Game(200)
	until := s.Now().AddDate(0, 0, 10).Format(time.DateOnly)
	require.Equal(t, 200, s.Send(ann, "PUT", "/v1/me/holiday", `{"until":"`+until+`"}`).Status)
	s.Game(g.ID) // Reading brings the holiday into the log, under Ann's first seat.
	s.Post(bob, g.Path()+"/swap", "").Game(200)
	s.Advance(5 * 24 * time.Hour)
	s.Move(ann, g.ID, apitest.Cell{8, 8}).Game(201)
	s.Advance(25 * time.Hour)
	g = s.Game(g.ID)
	assert.Equal(t, []string{"timeout", "O", "ann"}, []string{g.Ending, g.Winner, g.Players.O})
	requireVerified(t, s)
}
