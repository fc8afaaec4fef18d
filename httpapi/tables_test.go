package httpapi_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// season is a random history, and a plain model of its tables.
type season struct {
	*rand.Rand
	players         []apitest.Player
	games           []apitest.Game
	banned, deleted string
}

// playSeason has eight regulars play for months, and six newcomers play once, which makes ties.
func playSeason(s *apitest.Server, seed uint64) *season {
	h := &season{Rand: rand.New(rand.NewPCG(seed, 0))}
	for i := range 14 {
		h.players = append(h.players, s.Register(fmt.Sprintf("p%02d", i)))
	}
	for i := range 60 {
		if h.IntN(3) == 0 {
			s.Advance(time.Duration(h.IntN(20*24)) * time.Hour)
		}
		pair := h.Perm(8 - i/20) // Some stop playing.
		if i%20 == 15 {
			pair = []int{8 + i/20*2, 9 + i/20*2}
		}
		h.games = append(h.games, h.play(s, h.players[pair[0]], h.players[pair[1]]))
	}
	return h
}

func (h *season) play(s *apitest.Server, x, o apitest.Player) apitest.Game {
	setting := []string{`"rated":false`, `"rule":"exact"`, `"rule":"exact"`, `"rated":true`}[min(h.IntN(12), 3)]
	if h.IntN(15) == 0 {
		return s.Resign(x, s.Create(x, o, setting).ID).Game(200)
	}
	game := begun(s, x, o, setting)
	if h.IntN(4) == 0 {
		sendDraw(s, x, game.ID, "").Game(200)
		return sendDraw(s, o, game.ID, "").Game(200)
	}
	return s.Resign([]apitest.Player{x, o}[h.IntN(2)], game.ID).Game(200)
}

// question is a table's parameters, as a query and as what they mean.
type question struct {
	url.Values
	rule                 string
	from, to             time.Time
	maxPerPair, minGames int
}

// tableParameters counts the bits of ask's mask.
const tableParameters = 7

func (h *season) ask(mask int) question {
	q := question{Values: url.Values{}, rule: "freestyle"}
	has := func(bit int) bool { return mask&(1<<bit) != 0 }
	zone := time.UTC
	if has(0) {
		q.Set("by", "points")
	}
	if has(1) {
		zone, _ = time.LoadLocation([]string{"Pacific/Kiritimati", "America/Los_Angeles"}[h.IntN(2)])
		q.Set("tz", zone.String())
	}
	if has(2) {
		q.from = h.bound(q, "from", h.games[h.IntN(40)], zone, 0)
	}
	if has(3) {
		q.to = h.bound(q, "to", h.games[20+h.IntN(40)], zone, 1)
	}
	if has(4) {
		for _, i := range h.Perm(len(h.players))[:2+h.IntN(10)] {
			q.Add("player", h.players[i].Name)
		}
		q.Add("player", strings.ToUpper(q.Get("player")))
		q.Add("player", "nobody")
	}
	if has(5) {
		q.minGames = h.IntN(6)
		q.Set("min_games", fmt.Sprint(q.minGames))
	}
	if has(6) && has(0) {
		q.maxPerPair = 1 + h.IntN(2)
		q.Set("max_per_pair", fmt.Sprint(q.maxPerPair))
	}
	if h.IntN(6) == 0 {
		q.rule = "exact"
		q.Set("variant", variantOfRule[q.rule])
	}
	return q
}

// bound puts an end of the period at the very time of a game's ending, or on its day.
func (h *season) bound(q question, name string, game apitest.Game, zone *time.Location, days int) time.Time {
	at := game.FinishedAt.In(zone)
	if h.IntN(3) == 0 {
		q.Set(name, at.Format(time.RFC3339Nano))
		return at
	}
	q.Set(name, at.Format(time.DateOnly))
	return time.Date(at.Year(), at.Month(), at.Day()+days, 0, 0, 0, 0, zone)
}

func (h *season) chosen(q question, name string) bool {
	return !q.Has("player") || name != h.deleted && slices.Contains(q.Values["player"], name)
}

func (h *season) points(q question, games []apitest.Game) map[string]apitest.Record {
	records, met := map[string]apitest.Record{}, map[[2]string]int{}
	for _, game := range games {
		x, o := game.Players.X, game.Players.O
		if game.FinishedAt.Before(q.from) || !h.chosen(q, x) || !h.chosen(q, o) {
			continue
		}
		pair := [2]string{min(x, o), max(x, o)}
		if met[pair]++; q.maxPerPair == 0 || met[pair] <= q.maxPerPair {
			records[x], records[o] = withResult(records[x], scoreOf(game, "X")), withResult(records[o], scoreOf(game, "O"))
		}
	}
	return records
}

func (h *season) table(q question) (rows []apitest.Standing) {
	games := slices.DeleteFunc(counting(h.games, q.rule), func(g apitest.Game) bool { return !q.to.IsZero() && !g.FinishedAt.Before(q.to) })
	careers, points, since := recompute(games), h.points(q, games), q.from
	for _, game := range games {
		if q.from.IsZero() && (h.chosen(q, game.Players.X) || h.chosen(q, game.Players.O)) {
			since = game.FinishedAt.Add(-90 * oneDay)
		}
	}
	for _, player := range h.players {
		c := careers[player.Name]
		row := apitest.Standing{ID: player.ID, Name: player.Name, Record: c.Record, Score: math.Round(c.Rating - 2*c.Deviation)}
		if q.Has("by") {
			row.Record = points[player.Name]
			row.Rating, row.Deviation, row.Score = c.Rating, c.Deviation, float64(row.Wins)+float64(row.Draws)/2
		} else if c.last.Before(since) {
			continue
		}
		if row.Games >= max(1, q.minGames) && h.chosen(q, row.Name) && row.Name != h.banned && row.Name != h.deleted {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b apitest.Standing) int { return cmp.Compare(b.Score, a.Score) })
	for i, row := range rows {
		rows[i].Rank = 1 + slices.IndexFunc(rows, func(r apitest.Standing) bool { return r.Score == row.Score })
	}
	return rows
}

func requireRows(t *testing.T, want, got []apitest.Standing, path string) {
	t.Helper()
	require.Len(t, got, len(want), path)
	for i, row := range want {
		requireRating(t, row.Rating, row.Deviation, &got[i].Rating, &got[i].Deviation, path)
		require.Equal(t, row, got[i], path)
	}
}

// requireTable compares a table with the model: across pages, and from around one player on.
func (h *season) requireTable(t *testing.T, s *apitest.Server, q question) []apitest.Standing {
	t.Helper()
	want, limit := h.table(q), 2+h.IntN(5)
	q.Set("limit", fmt.Sprint(limit))
	path := "/v1/leaderboard?" + q.Encode()
	requireRows(t, want, apitest.All[apitest.Standing](s, path), path)

	name := h.players[h.IntN(len(h.players))].Name
	path += "&around=" + name
	if i := slices.IndexFunc(want, func(r apitest.Standing) bool { return r.Name == name }); i >= 0 {
		requireRows(t, want[max(0, i-limit/2):], apitest.All[apitest.Standing](s, path), path)
	} else {
		s.Get(path).Problem(404, notFound)
	}
	return want
}

func TestTablesEqualAPlainModel(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := apitest.Start(t)
			h := playSeason(s, seed)
			requireCareers(t, s, h.games, h.players...)
			h.banned, h.deleted = h.players[1].Name, h.players[2].Name
			require.NoError(t, serviceOn(t, s).SetBanned(t.Context(), h.banned, true))
			deleteAccount(t, s, h.players[2])

			ties := map[string]int{}
			for mask := range 1 << tableParameters {
				q := h.ask(mask)
				for i, row := range h.requireTable(t, s, q) {
					ties[q.Get("by")] += i + 1 - row.Rank
				}
			}
			assert.Positive(t, ties[""], "the history has no ties by rating")
			assert.Positive(t, ties["points"], "the history has no ties by points")
		})
	}
}

func tableNames(s *apitest.Server, query string) (names []string) {
	for _, row := range apitest.All[apitest.Standing](s, "/v1/leaderboard"+query) {
		names = append(names, row.Name)
	}
	return names
}

func TestNobodyStaysOnTopByStayingAway(t *testing.T) {
	s, ann, bob := start(t)
	cy := s.Register("cy")
	s.Win(ann, bob)
	s.Advance(89 * oneDay)
	s.Tie(bob, cy)
	s.Advance(400 * oneDay)
	assert.Contains(t, tableNames(s, ""), "ann", "the 90 days run from the latest game, not from today")
	s.Tie(bob, cy)
	assert.ElementsMatch(t, []string{"bob", "cy"}, tableNames(s, ""))
	assert.Contains(t, tableNames(s, "?from=2000-01-01"), "ann")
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
