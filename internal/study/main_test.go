package study_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type cell = domain.Cell

var at = servicetest.At

// start opens a club with two players, in parallel with the other tests.
func start(t *testing.T) (c *servicetest.Club, ann, bob domain.Player) {
	t.Helper()
	t.Parallel()
	c = servicetest.Start(t)
	return c, c.Register("ann"), c.Register("bob")
}

func board(rows, cols, winLength int) domain.VariantRequest {
	return domain.VariantRequest{Rows: &rows, Cols: &cols, WinLength: &winLength}
}
