package account

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

const lookUpTime = time.Millisecond

// oneConnection looks up one token at a time, in the order of asking.
type oneConnection struct {
	PlayerStore
	busy    chan struct{}
	players map[Digest]game.Player
}

func (c oneConnection) PlayerByToken(_ context.Context, token Digest) (game.Player, error) {
	c.busy <- struct{}{}
	defer func() { <-c.busy }()
	time.Sleep(lookUpTime)
	if player, ok := c.players[token]; ok {
		return player, nil
	}
	return game.Player{}, game.Errorf(game.CodeNotFound, "Not found.")
}

func TestAFloodOfBadTokensHoldsUpNoGoodOne(t *testing.T) {
	for name, badToken := range map[string]func(int) string{
		"unknown": func(i int) string { return fmt.Sprint(i) },
		"revoked": func(int) string { return "revoked" },
		"banned":  func(int) string { return "banned" },
	} {
		synctest.Test(t, func(t *testing.T) {
			store := oneConnection{busy: make(chan struct{}, 1), players: map[Digest]game.Player{}}
			s := New(store, nil, limit.Rates{}, "")
			ask := func(address, token string) (time.Duration, error) {
				ctx, _ := limit.NewRequest(t.Context(), address, nil)
				began := time.Now()
				_, err := s.Authenticate(ctx, token)
				return time.Since(began), err
			}
			for _, token := range []string{"ann", "revoked", "banned"} {
				store.players[TokenDigest(token)] = game.Player{}
				_, err := ask("school", token)
				require.NoError(t, err)
			}
			delete(store.players, TokenDigest("revoked"))
			store.players[TokenDigest("banned")] = game.Player{Banned: true}
			store.players[TokenDigest("bob")] = game.Player{}
			time.Sleep(tokenCacheTime)
			_, err := ask("school", badToken(0))
			require.Error(t, err)

			var flood sync.WaitGroup
			for i := range 1000 {
				flood.Go(func() {
					_, refusal := ask("school", badToken(i))
					assert.Equal(t, err, refusal)
				})
			}
			synctest.Wait()
			// Ann's token has worked before, and Bob's comes from another address.
			for address, token := range map[string]string{"school": "ann", "home": "bob"} {
				took, err := ask(address, token)
				require.NoError(t, err)
				assert.LessOrEqual(t, took, 3*lookUpTime, "%s behind %s tokens", token, name)
			}
			flood.Wait()
		})
	}
}
