package access

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// holders knows the tokens "ann", "bob" and "banned", and fails for "down".
type holders struct{ domain.PlayerStore }

func (holders) PlayerByToken(_ context.Context, token domain.Digest) (domain.Player, error) {
	for _, name := range []string{"ann", "bob", "banned"} {
		if token == account.TokenDigest(name) {
			return domain.Player{ID: name, Banned: name == "banned"}, nil
		}
	}
	if token == account.TokenDigest("down") {
		return domain.Player{}, errDown
	}
	return domain.Player{}, domain.Errorf(domain.CodeNotFound, "Not found.")
}

var errDown = &domain.Error{Code: domain.CodeUnavailable, Detail: "down", Cause: limit.ErrOutage}

func newGate(private bool) *Gate {
	return NewGate(domain.NewService(domain.Config{Players: holders{}, RateLimit: 100}), private, Cookies{Instance: "here"})
}

func open(t *testing.T, g *Gate, tokens ...string) *Pass {
	_, p := g.Open(t.Context(), "192.0.2.1")
	require.NoError(t, p.Identify(tokens...))
	return p
}

// held counts the turns, the places for answers and those for downloads that are taken.
func held(g *Gate) (places [3]int) {
	for i, pool := range []*limit.Pool{g.turns, g.answers, g.downloads} {
		places[i], _ = pool.Jobs()
	}
	return places
}

func TestWhomEachNeedAdmitsAndWhatItHolds(t *testing.T) {
	for name, c := range map[string]struct {
		need                     Need
		visitor, visitorIfClosed bool
		holds                    [3]int
	}{
		"Anyone":        {Anyone, true, true, [3]int{}},
		"Public":        {Public, true, true, [3]int{1, 1, 0}},
		"Read":          {Read, true, false, [3]int{1, 1, 0}},
		"Download":      {Download, true, false, [3]int{1, 0, 1}},
		"Watch":         {Watch, true, false, [3]int{1, 0, 0}},
		"ReadOwn":       {ReadOwn, false, false, [3]int{1, 1, 0}},
		"WatchOwn":      {WatchOwn, false, false, [3]int{1, 0, 0}},
		"Write":         {Write, false, false, [3]int{}},
		"WriteOrSignUp": {WriteOrSignUp, true, true, [3]int{}},
		"LogOut":        {LogOut, false, false, [3]int{}},
	} {
		for private, admitted := range map[bool]bool{false: c.visitor, true: c.visitorIfClosed} {
			g := newGate(private)
			visitor, player := open(t, g), open(t, g, "ann")
			assert.Equal(t, !admitted, domain.CodeOf(visitor.Admit(c.need)) == domain.CodeUnauthorized, name)
			visitor.Close()
			for range 2 { // A refused form is admitted again, to show its page.
				require.NoError(t, player.Admit(c.need), name)
				assert.Equal(t, c.holds, held(g), name)
			}
			player.Close()
			assert.Zero(t, held(g), name)
		}
	}
}

func TestWritesAreCountedAndLoggingOutIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, newGate(false), "ann")
		for range 100 {
			require.NoError(t, p.Admit(Write))
		}
		assert.Equal(t, domain.CodeRateLimited, domain.CodeOf(p.Admit(WriteOrSignUp)))
		assert.NoError(t, p.Admit(LogOut))
	})
}

func TestTheFirstKnownTokenNamesTheCaller(t *testing.T) {
	for _, c := range []struct {
		tokens       []string
		caller, code string
	}{
		{nil, "192.0.2.1", ""},
		{[]string{"stale", "bob", "ann"}, "bob", ""},
		{[]string{"stale"}, "192.0.2.1", "unauthorized"},
		{[]string{"banned", "ann"}, "192.0.2.1", "forbidden"},
		{[]string{"down", "ann"}, "192.0.2.1", "unavailable"},
	} {
		ctx, p := newGate(false).Open(t.Context(), "192.0.2.1")
		assert.EqualValues(t, c.code, domain.CodeOf(p.Identify(c.tokens...)), c.tokens)
		assert.Equal(t, c.caller, limit.Caller(ctx), c.tokens)
	}
}

func TestOnlyAnOutageIsPassedToWaitingReaders(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(false)
		g.turns = limit.NewPool(limit.Size{Places: 1, Share: 1, Queue: 10}, "busy")
		reader, waiting, answer := open(t, g), open(t, g, "ann"), make(chan error, 1)
		require.NoError(t, reader.Admit(Read))
		go func() { answer <- waiting.Admit(Read) }()
		synctest.Wait()
		reader.Failed(domain.Errorf(domain.CodeUnavailable, "busy"))
		reader.Failed(&domain.Error{Code: domain.CodeUnavailable, Cause: context.DeadlineExceeded})
		synctest.Wait()
		assert.Empty(t, answer)
		reader.Failed(errDown)
		assert.Equal(t, errDown, <-answer)
		reader.Close()
		waiting.Close()
		assert.Zero(t, held(g))
	})
}
