package leaderboard_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

// season is a random history, and a plain model of its tables.
type season struct {
	*rand.Rand
	club            *servicetest.Club
	players         []domain.Player
	games           []*domain.Game
	banned, deleted string
}

// playSeason has eight regulars play for months, and six newcomers play once, which makes ties.
func playSeason(c *servicetest.Club, seed uint64) *season {
	h := &season{Rand: rand.New(rand.NewPCG(seed, 0)), club: c}
	for i := range 14 {
		h.players = append(h.players, c.Register(fmt.Sprintf("p%02d", i)))
	}
	for i := range 60 {
		if h.IntN(3) == 0 {
			c.Advance(time.Duration(h.IntN(20*24)) * time.Hour)
		}
		pair := h.Perm(8 - i/20) // Some stop playing.
		if i%20 == 15 {
			pair = []int{8 + i/20*2, 9 + i/20*2}
		}
		h.games = append(h.games, h.play(h.players[pair[0]], h.players[pair[1]]))
	}
	return h
}

func (h *season) play(x, o domain.Player) *domain.Game {
	c, terms := h.club, []domain.GameRequest{unrated, exact, exact, {}}[min(h.IntN(12), 3)]
	if h.IntN(15) == 0 {
		return c.Resign(x, c.Create(x, o, terms).ID).Game()
	}
	game := c.Begun(x, o, terms)
	if h.IntN(4) == 0 {
		c.OfferDraw(x, game.ID, nil).Game()
		return c.OfferDraw(o, game.ID, nil).Game()
	}
	return c.Resign([]domain.Player{x, o}[h.IntN(2)], game.ID).Game()
}

// tableParameters counts the bits of ask's mask.
const tableParameters = 7

// ask returns a random filter that sets the parameters in the mask.
func (h *season) ask(mask int) leaderboard.TableFilter {
	q := leaderboard.TableFilter{Variant: variantOf(domain.Freestyle)}
	has := func(bit int) bool { return mask&(1<<bit) != 0 }
	zone := time.UTC
	if has(0) {
		q.By = leaderboard.ByPoints
	}
	if has(1) {
		zone = time.FixedZone("", []int{14, -8}[h.IntN(2)]*3600)
	}
	if has(2) {
		q.Period.From = h.bound(h.games[h.IntN(40)], zone, 0)
	}
	if has(3) {
		q.Period.To = h.bound(h.games[20+h.IntN(40)], zone, 1)
	}
	if has(4) {
		for _, i := range h.Perm(len(h.players))[:2+h.IntN(10)] {
			q.Players = append(q.Players, h.players[i].Name)
		}
		q.Players = append(q.Players, strings.ToUpper(q.Players[0]), "nobody")
	}
	if has(5) {
		q.MinGames = new(h.IntN(6))
	}
	if has(6) && has(0) {
		q.MaxPerPair = new(1 + h.IntN(2))
	}
	if h.IntN(6) == 0 {
		q.Variant = variantOf(domain.Exact)
	}
	return q
}

// bound puts an end of the period at the very time of a game's ending, or on its day.
func (h *season) bound(game *domain.Game, zone *time.Location, days int) time.Time {
	at := game.FinishedAt.In(zone)
	if h.IntN(3) == 0 {
		return at
	}
	return time.Date(at.Year(), at.Month(), at.Day()+days, 0, 0, 0, 0, zone)
}

func (h *season) chosen(q leaderboard.TableFilter, name string) bool {
	return q.Players == nil || name != h.deleted && slices.Contains(q.Players, name)
}

func (h *season) points(q leaderboard.TableFilter, games []*domain.Game) map[string]domain.Tally {
	records, met := map[string]domain.Tally{}, map[[2]string]int{}
	for _, game := range games {
		x, o := game.X.Name, game.O.Name
		if game.FinishedAt.Before(q.Period.From) || !h.chosen(q, x) || !h.chosen(q, o) {
			continue
		}
		pair := [2]string{min(x, o), max(x, o)}
		if met[pair]++; q.MaxPerPair == nil || met[pair] <= *q.MaxPerPair {
			records[x], records[o] = withResult(records[x], scoreOf(game, domain.X)), withResult(records[o], scoreOf(game, domain.O))
		}
	}
	return records
}

func (h *season) table(q leaderboard.TableFilter) (rows []leaderboard.TableRow) {
	games := slices.DeleteFunc(counting(h.games, q.Variant.Rule), func(g *domain.Game) bool { return !q.Period.To.IsZero() && !g.FinishedAt.Before(q.Period.To) })
	careers, points, since := recompute(games), h.points(q, games), q.Period.From
	for _, game := range games {
		if q.Period.From.IsZero() && (h.chosen(q, game.X.Name) || h.chosen(q, game.O.Name)) {
			since = game.FinishedAt.Add(-90 * oneDay)
		}
	}
	for _, player := range h.players {
		c := careers[player.Name]
		row := leaderboard.TableRow{Player: player, Tally: c.Tally, Rating: c.Rating, Deviation: c.Deviation, Score: math.Round(c.Rating - 2*c.Deviation)}
		if q.By == leaderboard.ByPoints {
			row.Tally = points[player.Name]
			row.Score = float64(row.Wins) + float64(row.Draws)/2
		} else if c.LastGame.Before(since) {
			continue
		}
		if row.Games() >= max(1, *cmp.Or(q.MinGames, new(0))) && h.chosen(q, player.Name) && player.Name != h.banned && player.Name != h.deleted {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(a, b leaderboard.TableRow) int { return cmp.Compare(b.Score, a.Score) })
	for i, row := range rows {
		rows[i].Rank = 1 + slices.IndexFunc(rows, func(r leaderboard.TableRow) bool { return r.Score == row.Score })
	}
	return rows
}

func requireRows(t *testing.T, want, got []leaderboard.TableRow, q leaderboard.TableFilter) {
	t.Helper()
	require.Len(t, got, len(want), "%+v", q)
	for i, row := range want {
		require.InDeltaSlice(t, []float64{row.Rating, row.Deviation}, []float64{got[i].Rating, got[i].Deviation}, tolerance, "%+v", q)
		row.Rating, row.Deviation = got[i].Rating, got[i].Deviation
		require.Equal(t, row, got[i], "%+v", q)
	}
}

// requireTable compares a table with the model: across pages, and from around one player on.
func (h *season) requireTable(t *testing.T, q leaderboard.TableFilter) []leaderboard.TableRow {
	t.Helper()
	want, limit := h.table(q), 2+h.IntN(5)
	requireRows(t, want, readTable(t, h.club, q, limit), q)

	q.Around = h.players[h.IntN(len(h.players))].Name
	if i := slices.IndexFunc(want, func(r leaderboard.TableRow) bool { return r.Player.Name == q.Around }); i >= 0 {
		requireRows(t, want[max(0, i-limit/2):], readTable(t, h.club, q, limit), q)
	} else {
		_, err := h.club.Service.Leaderboard(t.Context(), q, domain.PageRequest{Limit: &limit})
		require.Equal(t, domain.CodeNotFound, domain.CodeOf(err), "%+v", q)
	}
	return want
}
