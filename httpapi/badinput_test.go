package httpapi_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// refusal is an input with the code it gets and a word that the detail must hold, in any letter case.
type refusal struct{ input, code, cause string }

const (
	malformed = "invalid_request"
	badValue  = "invalid_value"
	notFound  = "not_found"
	huge      = "99999999999999999999999999"
)

var statusOf = map[string]int{
	malformed: 400, "unauthorized": 401, "forbidden": 403, notFound: 404, "too_large": 413, badValue: 422, "out_of_range": 422,
}

// refuse sends the request that each input makes, and checks that none of them changed the database.
func refuse(t *testing.T, s *apitest.Server, request func(input string) apitest.Request, refusals []refusal) {
	t.Helper()
	before := s.Dump()
	for _, want := range refusals {
		t.Run(fmt.Sprintf("%+.60q", want.input), func(t *testing.T) {
			req := request(want.input)
			req.Malformed = true
			detail := s.For(t).Do(req).Problem(statusOf[want.code], want.code)
			assert.Contains(t, strings.ToLower(detail), want.cause)
			assert.Less(t, len(detail), 500, "a detail does not echo long input")
			assert.NotRegexp(t, `Go (struct|value)|strconv|json:|SQLSTATE|[\x00-\x1f]`, detail)
		})
	}
	assert.Equal(t, before, s.Dump())
}

func posting(as apitest.Player, path string) func(string) apitest.Request {
	return func(body string) apitest.Request {
		return apitest.Request{Method: "POST", Path: path, Token: as.Token, Body: body}
	}
}

func getting(prefix string) func(string) apitest.Request {
	return func(rest string) apitest.Request { return apitest.Request{Method: "GET", Path: prefix + rest} }
}

func TestBadMoves(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob)
	refuse(t, s, posting(ann, game.Path()+"/moves"), []refusal{
		{``, malformed, "row"},
		{`{"row":0,`, malformed, "json"},
		{`row=0&col=0`, malformed, "json"},
		{`[0,0]`, malformed, "object"},
		{`null`, malformed, ""},
		{`{"row":0,"col":0}{"row":1,"col":1}`, malformed, "json"},
		{"{\"row\":0,\x00\"col\":0}", malformed, "json"},
		{strings.Repeat("[", 60000), malformed, "json"},
		{`{"col":0}`, malformed, "row"},
		{`{"row":0}`, malformed, "col"},
		{`{"row":null,"col":0}`, malformed, "row"},
		{`{"row":"0","col":0}`, malformed, "row"},
		{`{"row":true,"col":0}`, malformed, "row"},
		{`{"row":0,"col":0.5}`, malformed, "col"},
		{`{"row":0,"col":[0]}`, malformed, "col"},
		{`{"row":0,"col":0,"colour":1}`, malformed, "colour"},
		{`{"row":0,"col":0,"` + strings.Repeat("k", 5000) + `":1}`, malformed, "kkk"},
		{`{"row":0,"col":0,"ply":"1"}`, malformed, "ply"},
		{`{"row":0,"col":0,"ply":0}`, badValue, "ply"},
		{`{"row":0,"col":0,"ply":-1}`, badValue, "ply"},
		{`{"row":` + huge + `,"col":0}`, "out_of_range", "out of range"},
		{`{"row":0,"col":-` + huge + `}`, "out_of_range", "out of range"},
		{`{"row":18446744073709551616,"col":0}`, "out_of_range", "out of range"},
	})
	refuse(t, s, posting(ann, game.Path()+"/moves?ply=1"), []refusal{{`{"row":0,"col":0}`, malformed, "ply"}})
	refuse(t, s, posting(ann, game.Path()+"/resign"), []refusal{{`{"why":1}`, malformed, "why"}, {`{`, malformed, "json"}})
}

func TestBadGames(t *testing.T) {
	s, ann, _ := start(t)
	refuse(t, s, posting(ann, "/v1/games"), []refusal{
		{`{"size":3}`, malformed, "size"},
		{`{"rows":"3"}`, malformed, "rows"},
		{`{"rated":"yes"}`, malformed, "rated"},
		{`{"opponent":7}`, malformed, "opponent"},
		{"{\"opponent\":\"bob\xff\"}", malformed, "utf-8"},
		{`{"rows":0}`, badValue, "rows"},
		{`{"rows":2}`, badValue, "rows"},
		{`{"rows":3,"cols":51}`, badValue, "col"},
		{`{"rows":` + huge + `}`, badValue, "rows"},
		{`{"rows":4294967299}`, badValue, "rows"},
		{`{"win_length":0}`, badValue, "length"},
		{`{"win_length":2}`, badValue, "length"},
		{`{"rows":3,"cols":5,"win_length":6}`, badValue, "length"},
		{`{"rule":"renju"}`, badValue, "rule"},
		{`{"mark":"Z"}`, badValue, "mark"},
		{`{"mark":"X\u0000"}`, badValue, "mark"},
		{`{"first":"you"}`, badValue, "first"},
		{`{"opponent":"nobody"}`, badValue, "nobody"},
		{`{"opponent":"ANN"}`, badValue, "opponent"},
		{`{"opponent":"bob\u0000"}`, badValue, "opponent"},
	})
	refuse(t, s, func(key string) apitest.Request {
		req := posting(ann, "/v1/games")(`{}`)
		req.Header = map[string]string{"Idempotency-Key": key}
		return req
	}, []refusal{{strings.Repeat("k", 5000), badValue, "idempotency-key"}})
}

func TestBadSignUps(t *testing.T) {
	s, _, _ := start(t)
	refuse(t, s, posting(apitest.Player{}, "/v1/players"), []refusal{
		{`{}`, malformed, "name"},
		{`{"name":null}`, malformed, "name"},
		{`{"name":7}`, malformed, "name"},
		{`{"name":"cy","admin":true}`, malformed, "admin"},
		{`{name:cy}`, malformed, "json"},
		{"{\"name\":\"c\xffy\"}", malformed, "utf-8"},
		{`{"name":"` + strings.Repeat("a", 60000) + `"}`, badValue, "name"},
	})
}

func TestBadPaths(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Create(ann, bob)
	var games, players []refusal
	for _, id := range []string{"1", "-1", huge, "%00", "%FF", "a%2Fb", "'%20OR%201=1", game.ID + "0", game.ID[1:], strings.Repeat("z", 5000)} {
		games, players = append(games, refusal{id, notFound, "game"}), append(players, refusal{id, notFound, "player"})
	}
	// An escaped slash makes a path that no route has, so the detail need not name a game or a player.
	games[5].cause, players[5].cause = "", ""
	refuse(t, s, getting("/v1/players/"), players)
	for _, route := range []string{"", "/board", "/moves"} {
		refuse(t, s, func(id string) apitest.Request { return getting("/v1/games/")(id + route) }, games)
	}
	refuse(t, s, func(id string) apitest.Request { return posting(ann, "/v1/games/"+id+"/moves")(`{"row":0,"col":0}`) }, games)
	refuse(t, s, func(id string) apitest.Request { return posting(ann, "/v1/games/"+id+"/resign")("") }, games)

	s.Do(apitest.Request{Method: "GET", Path: "/v1/nothing", Malformed: true}).Problem(404, notFound)
	wrong := s.Do(apitest.Request{Method: "PUT", Path: game.Path(), Token: ann.Token, Malformed: true})
	wrong.Problem(405, "method_not_allowed")
	assert.Contains(t, wrong.Header.Get("Allow"), "GET")
}

func TestBadQueries(t *testing.T) {
	s, ann, bob := start(t)
	game := s.Win(ann, bob)
	for _, path := range []string{game.Path(), game.Path() + "/board"} {
		refuse(t, s, getting(path+"?"), []refusal{
			{"ply=-1", badValue, "ply"}, {"ply=6", badValue, "ply"}, {"ply=" + huge, badValue, "ply"},
			{"ply=two", malformed, "ply"}, {"ply=1.5", malformed, "ply"}, {"ply=1&ply=2", malformed, "ply"},
		})
	}
	for _, path := range []string{"/v1/games?", "/v1/leaderboard?by=points&"} {
		refuse(t, s, getting(path), []refusal{
			{"limit=0", badValue, "limit"}, {"limit=201", badValue, "limit"}, {"limit=" + huge, badValue, "limit"},
			{"limit=many", malformed, "limit"}, {"limit=%zz", malformed, "query"},
			{"cursor=abc", malformed, "cursor"}, {"cursor=%00", malformed, "cursor"}, {"cursor=%FF", malformed, "cursor"},
			{"cursor=e30", malformed, "cursor"}, {"cursor=" + strings.Repeat("A", 5000), malformed, "cursor"},
			{"from=yesterday", malformed, "from"}, {"to=2026-02-30", malformed, "to"}, {"from=" + huge, malformed, "from"},
			{"tz=Mars/Olympus", badValue, "tz"}, {"tz=Local", badValue, "tz"},
			{"variant=2x2x2", badValue, "variant"}, {"variant=3x3x4", badValue, "variant"}, {"variant=chess", badValue, "variant"},
		})
	}
	refuse(t, s, getting("/v1/games?"), []refusal{
		{"status=done", badValue, "status"}, {"ending=mate", badValue, "ending"}, {"rated=maybe", malformed, "rated"},
		{"player=ann&result=tie", badValue, "result"}, {"result=win", malformed, "player"},
	})
	refuse(t, s, getting("/v1/leaderboard?"), []refusal{{"by=luck", badValue, "by"}})
	for _, path := range []string{"/v1/games", game.Path(), game.Path() + "/board", game.Path() + "/moves", "/v1/players/ann", "/v1/leaderboard", "/v1/info"} {
		refuse(t, s, getting(path), []refusal{{"?colour=red", malformed, "colour"}})
	}
}

func TestCursorOfAnotherListIsRefused(t *testing.T) {
	s, ann, bob := start(t)
	s.Win(ann, bob)
	s.Create(ann, bob)
	games := apitest.Decode[apitest.List[apitest.Game]](s.Get("/v1/games?limit=1"), 200).NextCursor
	standings := apitest.Decode[apitest.List[apitest.Standing]](s.Get("/v1/leaderboard?by=points&limit=1"), 200).NextCursor
	refuse(t, s, getting("/v1/games?cursor="), []refusal{{standings, malformed, "cursor"}})
	refuse(t, s, getting("/v1/leaderboard?by=points&cursor="), []refusal{{games, malformed, "cursor"}})
}

func TestWritingNeedsAPlayersToken(t *testing.T) {
	s, ann, bob := start(t)
	game, stranger := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0}), s.Register("cy")
	writes := map[string]string{"/v1/games": `{}`, game.Path() + "/moves": `{"row":1,"col":1}`, game.Path() + "/resign": ``}
	for path, body := range writes {
		var refusals []refusal
		for _, header := range []string{"", "Bearer", "Bearer wrong", "Bearer \xff", "Bearer " + bob.Token + "x", "Basic " + bob.Token} {
			refusals = append(refusals, refusal{header, "unauthorized", "token"})
		}
		if path != "/v1/games" {
			refusals = append(refusals, refusal{"Bearer " + stranger.Token, "forbidden", "game"})
		}
		refuse(t, s, func(header string) apitest.Request {
			return apitest.Request{Method: "POST", Path: path, Body: body, Header: map[string]string{"Authorization": header}}
		}, refusals)
	}
	s.MoveAt(stranger, game.ID, cell{0, 0}, 1).Problem(403, "forbidden")
	assert.Contains(t, s.Post(apitest.Player{Token: "wrong"}, "/v1/games", `{}`).Header.Get("WWW-Authenticate"), "Bearer")
}

func TestBodyLimit(t *testing.T) {
	s, ann, bob := start(t)
	const limit, move = 64 << 10, `{"row":0,"col":0}`
	game := s.Create(ann, bob)
	padded := func(body string, size int) string { return body + strings.Repeat(" ", size-len(body)) }
	for path, body := range map[string]string{
		"/v1/players": `{"name":"cy"}`, "/v1/games": `{}`, game.Path() + "/moves": move, game.Path() + "/resign": `{}`,
	} {
		refuse(t, s, posting(ann, path), []refusal{{padded(body, limit+1), "too_large", "body"}})
	}

	// A reader of unknown size is sent in chunks, with no Content-Length to refuse it by.
	chunked := io.MultiReader(strings.NewReader(padded(`{"name":"cy"}`, limit+1)))
	req, err := http.NewRequestWithContext(t.Context(), "POST", s.URL()+"/v1/players", chunked)
	require.NoError(t, err)
	res, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	require.NoError(t, res.Body.Close())
	assert.Equal(t, 413, res.StatusCode)

	s.Post(ann, game.Path()+"/moves", padded(move, limit)).Game(201)
}
