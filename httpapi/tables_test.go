package httpapi_test

import (
	"encoding/csv"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func tableNames(s *apitest.Server, query string) (names []string) {
	for _, row := range apitest.All[apitest.Standing](s, "/v1/leaderboard"+query) {
		names = append(names, row.Name)
	}
	return names
}

func TestEachTableParameterIsRead(t *testing.T) {
	s, ann, bob := start(t)
	first := s.Win(ann, bob)
	s.Win(ann, bob)
	s.Win(ann, bob)
	last := s.Win(s.Register("cy"), ann)
	s.Tie(bob, ann)
	stamp := func(game apitest.Game) string { return url.QueryEscape(game.FinishedAt.Format(time.RFC3339Nano)) }
	for query, want := range map[string][]line{
		"":                                    {{1, "ann", 3.5, 3, 1, 1}, {2, "cy", 1, 1, 0, 0}, {3, "bob", 0.5, 0, 1, 3}},
		"&player=ANN&player=cy&player=nobody": {{1, "cy", 1, 1, 0, 0}, {2, "ann", 0, 0, 0, 1}},
		"&min_games=5":                        {{1, "ann", 3.5, 3, 1, 1}},
		"&max_per_pair=2":                     {{1, "ann", 2, 2, 0, 1}, {2, "cy", 1, 1, 0, 0}, {3, "bob", 0, 0, 0, 2}},
		"&around=bob&limit=2":                 {{2, "cy", 1, 1, 0, 0}, {3, "bob", 0.5, 0, 1, 3}},
		"&from=" + stamp(first) + "&to=" + stamp(last): {{1, "ann", 3, 3, 0, 0}, {2, "bob", 0, 0, 0, 3}},
	} {
		assert.Equal(t, want, table(s, query), query)
	}
}

func TestCSVHoldsTheWholeTableAsText(t *testing.T) {
	s, ann, _ := start(t)
	for _, name := range []string{"=1+1", "Hoàng 王", `a,"b"`} {
		s.Win(ann, s.Register(name))
	}
	for _, by := range []string{"rating", "points"} {
		reply := s.Get("/v1/leaderboard?format=csv&limit=1&by=" + by)
		require.Equal(t, 200, reply.Status)
		assert.Contains(t, reply.Header.Get("Content-Disposition"), "leaderboard.csv")
		text, marked := strings.CutPrefix(string(reply.Body), "\ufeff")
		assert.True(t, marked, "spreadsheets need the BOM to read UTF-8")
		got, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		require.NoError(t, err)

		want := [][]string{strings.Fields("rank id name score rating deviation games wins draws losses")}
		for _, r := range apitest.All[apitest.Standing](s, "/v1/leaderboard?by="+by) {
			figures := strings.Fields(fmt.Sprint(r.Score, r.Rating, r.Deviation, r.Games, r.Wins, r.Draws, r.Losses))
			want = append(want, append([]string{fmt.Sprint(r.Rank), r.ID, strings.Replace(r.Name, "=", "'=", 1)}, figures...))
		}
		require.Len(t, want, 5)
		assert.Equal(t, want, got)
	}
}

func TestBadTableParameters(t *testing.T) {
	s, ann, bob := start(t)
	s.Win(ann, bob)
	cursor := apitest.Decode[apitest.List[apitest.Standing]](s.Get("/v1/leaderboard?limit=1"), 200).NextCursor
	refuse(t, s, getting("/v1/leaderboard?"), []refusal{
		{"by=luck", badValue, "by"},
		{"format=xlsx", badValue, "format"},
		{"max_per_pair=2", badValue, "by=points"},
		{"format=csv&by=points&max_per_pair=0", badValue, "max_per_pair"},
		{"by=points&max_per_pair=two", malformed, "max_per_pair"},
		{"min_games=-1", badValue, "min_games"},
		{"min_games=1&min_games=2", malformed, "min_games"},
		{"around=nobody", notFound, "around"},
		{"around=%00", notFound, "around"},
		{"around=ann&min_games=" + huge, notFound, "around"},
		{"to=yesterday", malformed, "to"},
		{"tz=Mars", badValue, "tz"},
		{"by=points&cursor=" + cursor, malformed, "cursor"},
		{"players=ann", malformed, "players"},
		{strings.Repeat("player=ann&", 501), badValue, "500"},
	})
	for _, query := range []string{"?player=nobody", "?player=%00&by=points", "?to=0000-01-01", "?from=9999-12-31&to=9999-12-31"} {
		assert.Empty(t, tableNames(s, query), query)
	}
}
