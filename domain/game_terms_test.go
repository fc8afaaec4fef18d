package domain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestMarkAndFirstMove(t *testing.T) {
	c, ann, bob := start(t)
	for _, tc := range []struct {
		terms     domain.GameRequest
		x, first  domain.Player
		firstMark domain.Mark
	}{
		{domain.GameRequest{Mark: "X", First: "me"}, ann, ann, domain.X},
		{domain.GameRequest{Mark: "O"}, bob, ann, domain.O},
		{domain.GameRequest{First: "opponent"}, ann, bob, domain.O},
		{domain.GameRequest{Mark: "O", First: "opponent"}, bob, bob, domain.X},
	} {
		game := c.Create(ann, bob, tc.terms)
		assert.Equal(t, tc.x, game.X, tc.terms)
		assert.Equal(t, []domain.Mark{tc.firstMark, tc.firstMark}, []domain.Mark{game.First, game.NextTurn()}, tc.terms)
		assert.Equal(t, tc.firstMark, c.Move(tc.first, game.ID, at(0, 0)).Fresh().Board.At(at(0, 0)))
	}
}

func TestRandomMarkAndFirstMoveGiveEverySeating(t *testing.T) {
	c, ann, bob := start(t)
	seen := map[string]bool{}
	for try := 0; try < 200 && len(seen) < 4; try++ {
		game := c.Create(ann, bob, domain.GameRequest{Mark: "random", First: "random"})
		seen[game.X.Name+string(game.First)] = true
		c.Resign(ann, game.ID).Game() // Unanswered challenges are capped.
	}
	assert.Len(t, seen, 4)
}

func TestIdempotencyKeyInParallelOverTwoServers(t *testing.T) {
	c, ann, _ := start(t)
	servers := []*servicetest.Club{c, c.Second()}
	answers := servicetest.Together(20, func(i int) servicetest.Answer {
		return servers[i%2].Ask(ann, domain.GameRequest{Opponent: "bob", Mark: "random", First: "random", IdempotencyKey: "key"})
	})
	require.Equal(t, map[string]int{"fresh": 1, "repeat": 19}, outcomes(answers))
	for _, answer := range answers {
		assert.Equal(t, answers[0].Game(), answer.Game())
	}
	assert.Len(t, c.Listed(domain.GameFilter{}), 1)
}

func TestAnOpponentIsCheckedAtEveryChallenge(t *testing.T) {
	t.Parallel()
	for name, limit := range map[string]int{"with limits": domain.DefaultRateLimit, "with a rate limit of 0": 0} {
		t.Run(name, func(t *testing.T) {
			c, ann, bob := start(t, func(cfg *app.Config) { cfg.RateLimit = limit })
			challenge := func(as domain.Player, key string) servicetest.Answer {
				return c.Ask(as, domain.GameRequest{Opponent: "bob", IdempotencyKey: key})
			}
			first := challenge(ann, "first").Fresh()
			assert.Equal(t, first.ID, challenge(ann, "first").Repeated().ID)
			assert.Contains(t, challenge(bob, "own").Refused(domain.CodeInvalidValue), "other than you")

			c.Exec(`UPDATE players SET banned = true WHERE name = 'bob'`)
			assert.Contains(t, challenge(ann, "").Refused(domain.CodeInvalidValue), "banned")
			assert.Contains(t, challenge(ann, "second").Refused(domain.CodeInvalidValue), "banned")
			assert.Equal(t, first.ID, challenge(ann, "first").Repeated().ID)
			c.Exec(`UPDATE players SET banned = false`)
			challenge(ann, "second").Fresh()

			other := c.Second()
			require.NoError(t, other.Service.DeleteAccount(t.Context(), bob))
			assert.Contains(t, challenge(ann, "third").Refused(domain.CodeInvalidValue), "no player")
			heir := other.Register("BOB")
			c.Play(challenge(ann, "third").Fresh().ID, ann, heir, at(0, 0), at(1, 1))
			assert.Equal(t, 3, servicetest.Value[int](c, `SELECT count(*) FROM games`))
		})
	}
}
