package httpapi_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type cell = apitest.Cell

// start runs a server with two players, in parallel with the other tests.
func start(t *testing.T) (s *apitest.Server, ann, bob apitest.Player) {
	t.Helper()
	t.Parallel()
	s = apitest.Start(t)
	return s, s.Register("ann"), s.Register("bob")
}

func ids(games ...apitest.Game) []string {
	found := []string{}
	for _, game := range games {
		found = append(found, game.ID)
	}
	return found
}

// statuses counts the replies of each status.
func statuses(replies []apitest.Reply) map[int]int {
	counts := map[int]int{}
	for _, reply := range replies {
		counts[reply.Status]++
	}
	return counts
}
