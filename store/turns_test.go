package store_test

import (
	"cmp"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

// randomClub plays random games, and keeps each as the rules last saw it.
type randomClub struct {
	*servicetest.Club
	*rand.Rand
	t       *testing.T
	players []domain.Player
	games   []*domain.Game
	// played holds the games that were moved in since they began, whose check may be early.
	played map[string]bool
}

func (c *randomClub) create() {
	pair := c.Perm(len(c.players))
	req := domain.GameRequest{
		Opponent: []string{"", c.players[pair[1]].Name, c.players[pair[1]].Name, domain.ComputerName}[c.IntN(4)],
		Mark:     []string{"X", "O"}[c.IntN(2)], First: []string{"me", "opponent"}[c.IntN(2)],
		// No line can be made here in the moves that this test makes, so the computer's choices change nothing.
		Variant: domain.VariantRequest{Rows: new(12)}, Level: domain.LevelRandom,
		Opening: []domain.Cell{{Row: 1}, {Row: 2}, {Row: 3}}[:max(0, c.IntN(6)-2)],
	}
	if req.Opponent != domain.ComputerName && c.IntN(4) > 0 {
		req.TimeLimitSeconds = new(c.IntN(4)*3600 + 7200)
	}
	c.games = append(c.games, c.Ask(c.players[pair[0]], req).Fresh())
}

// act adds a row of any kind to a game that lasts.
func (c *randomClub) act(g *domain.Game) *domain.Game {
	mover := g.Seat(g.NextTurn())
	anyone := g.Seat([]domain.Mark{domain.X, domain.O}[c.IntN(2)])
	if g.Level != "" {
		anyone = mover
	}
	switch choice := c.IntN(10); {
	case g.Status == domain.Waiting:
		guest := c.players[(slices.Index(c.players, g.Seat(g.FreeSeat.Other()))+1)%len(c.players)]
		return c.Join(guest, g.ID).Game()
	case choice == 0:
		return c.Resign(anyone, g.ID).Game()
	case choice <= 3 && g.DrawOffer == "":
		return c.OfferDraw(anyone, g.ID, nil).Game()
	case choice <= 5 && g.DrawOffer != "":
		return c.DeclineDraw(g.Seat(g.DrawOffer.Other()), g.ID, nil).Game()
	}
	c.played[g.ID] = true
	for i := 0; ; i++ {
		if cell := servicetest.At(i/12, i%12); g.Board.At(cell) == "" {
			return c.Move(mover, g.ID, cell).Fresh()
		}
	}
}

// awaiting returns the games in which it is a player's turn by the rules, most urgent first.
func (c *randomClub) awaiting(player domain.Player) []string {
	games := slices.DeleteFunc(slices.Clone(c.games), func(g *domain.Game) bool {
		return g.Status != domain.Active || g.MarkOf(player) != g.NextTurn()
	})
	deadline := func(g *domain.Game) time.Time { return cmp.Or(g.Deadline(), time.Unix(1<<40, 0)) }
	// The rules tell when a turn began only through its deadline.
	began := func(g *domain.Game) time.Time {
		timed := g.Clone()
		timed.TimeLimit = time.Hour
		return timed.Deadline()
	}
	slices.SortStableFunc(games, func(a, b *domain.Game) int {
		return cmp.Or(deadline(a).Compare(deadline(b)), began(a).Compare(began(b)))
	})
	return servicetest.IDs(games...)
}

func (c *randomClub) requireTurns() {
	agenda := catalog.NewAgenda(c.Store.Catalog(), slog.Default())
	for _, player := range c.players {
		want := c.awaiting(player)
		require.ElementsMatch(c.t, want, c.Listed(domain.GameFilter{Turn: player.Name}), player.Name)
		urgent, total, err := agenda.MostUrgent(c.t.Context(), player, len(c.games))
		require.NoError(c.t, err)
		require.Equal(c.t, want, servicetest.IDs(urgent...), player.Name)
		require.Equal(c.t, len(want), total)
	}
}

// requireChecks holds that a check is at the game's deadline, or after a move is no later.
func (c *randomClub) requireChecks() {
	checks := servicetest.Value[map[int64]time.Time](c.Club,
		`SELECT coalesce(jsonb_object_agg(game_id, check_at), '{}') FROM open_games WHERE check_at IS NOT NULL`)
	for _, g := range c.games {
		check, deadline := checks[g.Key], g.Deadline()
		require.Equal(c.t, deadline.IsZero(), check.IsZero(), "check at %v, deadline %v", check, deadline)
		require.True(c.t, check.Equal(deadline) || c.played[g.ID] && check.Before(deadline), "check at %v, deadline %v", check, deadline)
	}
}

// wait lets time pass, and reads the games that the rules hold overdue, which ends them.
// A whole number of hours never passes, so no deadline falls while a step runs.
func (c *randomClub) wait() (timeouts int) {
	c.Advance(47 * time.Minute)
	due, now, err := c.Store.DueGames(c.t.Context(), len(c.games))
	require.NoError(c.t, err)
	for i, g := range c.games {
		if _, overdue := g.Due(now); overdue {
			require.True(c.t, slices.ContainsFunc(due, func(d domain.DueGame) bool { return d.Record.ID == g.ID }), "the sweeper would miss a game")
			c.games[i] = c.Game(g.ID)
			require.True(c.t, c.games[i].Over())
			timeouts++
		}
	}
	return timeouts
}

func TestTurnsAndDeadlinesInSQLEqualTheRules(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c := &randomClub{Club: servicetest.Start(t), Rand: rand.New(rand.NewPCG(seed, 0)), t: t, played: map[string]bool{}}
			c.players = []domain.Player{c.Register("ann"), c.Register("bob"), c.Register("cy")}
			timeouts := 0
			for range 20 {
				c.create()
				c.create()
				for i, g := range c.games {
					if !g.Over() && c.IntN(3) == 0 {
						c.games[i] = c.act(g)
					}
				}
				timeouts += c.wait()
				c.requireTurns()
				c.requireChecks()
			}
			require.Positive(t, timeouts, "no game ran out of time")
		})
	}
}
