package leaderboard_test

import (
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	oneDay  = 24 * time.Hour
	oneWeek = 7 * oneDay
)

var (
	unrated = domain.GameRequest{Unrated: true}
	exact   = domain.GameRequest{Variant: domain.VariantRequest{Rule: domain.Exact}}
)

// start opens a club with two players, in parallel with the other tests.
func start(t *testing.T) (c *servicetest.Club, ann, bob domain.Player) {
	t.Helper()
	t.Parallel()
	c = servicetest.Start(t)
	return c, c.Register("ann"), c.Register("bob")
}

// variantOf returns the 3x3 variant with a rule.
func variantOf(rule domain.Rule) domain.Variant {
	return domain.Variant{Rows: 3, Cols: 3, WinLength: 3, Rule: rule}
}

// readTable reads a table to its end, in pages of the given size.
func readTable(t *testing.T, c *servicetest.Club, filter leaderboard.TableFilter, limit int) []leaderboard.TableRow {
	t.Helper()
	return servicetest.All(t, limit, func(page domain.PageRequest) (domain.Page[leaderboard.TableRow], error) {
		return c.Service.Leaderboard(t.Context(), filter, page)
	})
}
