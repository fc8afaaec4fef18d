package httpapi_test

import (
	"fmt"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func listed(s *apitest.Server, query string) []string {
	return ids(apitest.All[apitest.Game](s, "/v1/games?"+query)...)
}

func TestListFilters(t *testing.T) {
	s, ann, bob := start(t)
	cy := s.Register("cy")
	resigned := s.Play(s.Create(cy, ann).ID, cy, ann, cell{0, 0}, cell{1, 1}) // created first, ended last
	annWon := s.Win(ann, bob)
	bobsTurn := s.Play(s.Create(ann, bob).ID, ann, bob, cell{1, 1})
	bobWon := s.Win(bob, ann, `"rows":4`, `"win_length":3`)
	tie := s.Tie(bob, cy, `"rated":false`)
	cysTurn := s.Create(ann, cy, `"first":"opponent"`, `"rule":"exact"`)
	aborted := s.Resign(cy, s.Create(cy, bob).ID).Game(200)
	waiting := s.Post(ann, "/v1/games", `{}`).Game(201)
	s.Resign(cy, resigned.ID).Game(200)

	for query, want := range map[string][]string{
		"":                                    ids(resigned, waiting, aborted, cysTurn, tie, bobWon, bobsTurn, annWon),
		"player=ann":                          ids(resigned, waiting, cysTurn, bobWon, bobsTurn, annWon),
		"player=CY":                           ids(resigned, aborted, cysTurn, tie),
		"player=ann&opponent=bob":             ids(bobWon, bobsTurn, annWon),
		"player=ann&opponent=ann":             {},
		"opponent=cy":                         ids(resigned, aborted, cysTurn, tie),
		"status=waiting":                      ids(waiting),
		"status=active":                       ids(cysTurn, bobsTurn),
		"status=finished":                     ids(resigned, tie, bobWon, annWon),
		"status=aborted":                      ids(aborted),
		"turn=bob":                            ids(bobsTurn),
		"turn=cy":                             ids(cysTurn),
		"turn=ann":                            {},
		"turn=bob&player=cy":                  {},
		"variant=4x4x3":                       ids(bobWon),
		"variant=3x3x3-exact":                 ids(cysTurn),
		"variant=3x3x3&status=active":         ids(bobsTurn),
		"rated=false":                         ids(tie),
		"rated=true&status=finished":          ids(resigned, bobWon, annWon),
		"player=ann&result=win":               ids(resigned, annWon),
		"player=ann&result=loss":              ids(bobWon),
		"player=bob&result=draw":              ids(tie),
		"player=cy&result=loss":               ids(resigned),
		"player=ann&opponent=bob&result=win":  ids(annWon),
		"player=ann&result=win&status=active": {},
		"ending=line":                         ids(bobWon, annWon),
		"ending=board_full":                   ids(tie),
		"ending=resignation":                  ids(resigned),
		"ending=timeout":                      {},
		"imported_by=ann":                     {},
		"player=nobody":                       {},
		"player=ann&opponent=nobody":          {},
		"turn=nobody":                         {},
	} {
		assert.Equal(t, want, listed(s, query), query)
		assert.Equal(t, want, listed(s, query+"&limit=1"), "%s, one a page", query)
	}
}

func TestListPeriods(t *testing.T) {
	s, ann, bob := start(t)
	year := s.Now().Year() + 1
	day := func(d int) string { return fmt.Sprintf("%d-06-%02d", year, d) }

	s.AdvanceTo(time.Date(year, 6, 1, 12, 0, 0, 0, time.UTC))
	first := s.Create(ann, bob)
	slow := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0}, cell{1, 1})
	s.AdvanceTo(time.Date(year, 6, 2, 23, 0, 0, 0, time.UTC)) // the 3rd in Tokyo
	second := s.Win(ann, bob)
	s.AdvanceTo(time.Date(year, 6, 3, 2, 0, 0, 0, time.UTC)) // the 2nd in New York
	s.Resign(bob, slow.ID).Game(200)

	ended := *second.FinishedAt
	at := func(t time.Time) string { return url.QueryEscape(t.Format(time.RFC3339Nano)) }
	for query, want := range map[string][]string{
		"to=" + day(1):                      ids(first),
		"from=" + day(2):                    ids(slow, second),
		"from=" + day(2) + "&to=" + day(2):  ids(second),
		"from=" + day(3) + "&tz=Asia/Tokyo": ids(slow, second),
		"from=" + day(2) + "&to=" + day(2) + "&tz=America/New_York": ids(slow, second),
		"from=" + day(4):    {},
		"from=" + at(ended): ids(slow, second),
		"from=" + at(ended.In(time.FixedZone("", 7200))): ids(slow, second),
		"from=" + at(ended.Add(time.Microsecond)):        ids(slow),
		"to=" + at(ended):                       ids(first),
		"to=" + at(ended.Add(time.Microsecond)): ids(second, first),
	} {
		assert.Equal(t, want, listed(s, query), query)
	}
}

func TestListCursorHoldsItsPlaceAsGamesArrive(t *testing.T) {
	s, ann, bob := start(t)
	var want []string
	opponents := []apitest.Player{bob, s.Register("cy"), s.Register("dee")} // A pair's unanswered challenges are capped.
	for i := range 53 {
		want = append(want, s.Create(ann, opponents[i%3]).ID)
	}
	slices.Reverse(want)
	page := func(query string) apitest.List[apitest.Game] {
		return apitest.Decode[apitest.List[apitest.Game]](s.Get("/v1/games?"+query), 200)
	}
	assert.Empty(t, page("limit=53").NextCursor, "a full last page has no cursor")
	assert.Len(t, page("limit=200").Items, 53)

	first := page("")
	require.Equal(t, want[:50], ids(first.Items...))
	s.Create(ann, bob)
	s.Restart()
	second := page("cursor=" + url.QueryEscape(first.NextCursor))
	assert.Equal(t, want[50:], ids(second.Items...))
	assert.Empty(t, second.NextCursor)
}

func TestListCursorPassesGamesOfOneInstant(t *testing.T) {
	s, ann, bob := start(t)
	s.Exec(`CREATE OR REPLACE FUNCTION clock() RETURNS timestamptz LANGUAGE sql AS $$SELECT timestamptz '2100-01-01Z'$$`)
	want := ids(s.Create(ann, bob), s.Create(bob, ann), s.Win(ann, bob), s.Create(ann, bob), s.Create(bob, ann))
	assert.ElementsMatch(t, want, listed(s, "limit=2"))
	assert.ElementsMatch(t, want, listed(s, "limit=1&player=ann"))
}
