package admin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestOnlyTheOperatorMayAct(t *testing.T) {
	ctx := t.Context()
	db := servicetest.OpenStore(t, servicetest.NewDatabase(t))
	games := app.NewService(db, app.Config{RateLimit: domain.DefaultRateLimit})
	ann, err := games.Register(ctx, domain.SignUp{Name: "ann"})
	require.NoError(t, err)
	game, _, err := games.CreateGame(ctx, ann.Player, domain.GameRequest{Opponent: domain.ComputerName})
	require.NoError(t, err)

	service := app.NewAdmin(db, games)
	for _, actor := range []access.Actor{{}, {Player: ann.Player}} {
		_, reset := service.Reset(ctx, actor, "ann")
		_, decide := service.Decide(ctx, actor, game.ID, "ann")
		_, abort := service.Abort(ctx, actor, game.ID)
		_, void := service.Void(ctx, actor, game.ID)
		_, voidPlayer := service.VoidPlayer(ctx, actor, "ann")
		for _, err := range []error{reset, decide, abort, void, voidPlayer, service.SetBanned(ctx, actor, "ann", true)} {
			assert.Equal(t, domain.CodeForbidden, domain.CodeOf(err))
		}
	}
	_, err = games.Authenticate(ctx, ann.Token)
	require.NoError(t, err)

	decided, err := service.Decide(ctx, access.Operator, game.ID, "ann")
	require.NoError(t, err)
	assert.Equal(t, domain.X, decided.Winner)
}
