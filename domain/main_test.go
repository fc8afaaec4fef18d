package domain_test

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var (
	at  = servicetest.At
	ids = servicetest.IDs
)

// start opens a club with two players, in parallel with the other tests.
func start(t *testing.T, options ...func(*app.Config)) (c *servicetest.Club, ann, bob domain.Player) {
	t.Helper()
	t.Parallel()
	c = servicetest.Start(t, options...)
	return c, c.Register("ann"), c.Register("bob")
}

// story tells a game's log as "X place".
func story(c *servicetest.Club, id string) (rows []string) {
	for _, entry := range c.Log(id) {
		rows = append(rows, fmt.Sprint(entry.Mark, " ", entry.Kind))
	}
	return rows
}

// outcomes counts answers as "fresh", as "repeat", or by the code of their refusal.
func outcomes(answers []servicetest.Answer) map[string]int {
	counts := map[string]int{}
	for _, answer := range answers {
		switch {
		case answer.Err != nil:
			counts[string(domain.CodeOf(answer.Err))]++
		case answer.Repeat:
			counts["repeat"]++
		default:
			counts["fresh"]++
		}
	}
	return counts
}

func board(rows, cols, winLength int, rule domain.Rule) domain.VariantRequest {
	return domain.VariantRequest{Rows: &rows, Cols: &cols, WinLength: &winLength, Rule: rule}
}
