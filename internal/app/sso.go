package app

import (
	"context"
	"log/slog"

	"github.com/tictactoe/tictactoe/internal/sso"
)

// checkProvider tells the operator at once of a provider that does not answer. The server runs without it.
func checkProvider(ctx context.Context, logins *sso.Service, logger *slog.Logger) {
	if logins == nil {
		return
	}
	if err := logins.Check(ctx); err != nil && ctx.Err() == nil {
		logger.Warn("cannot read the settings of the provider at --oidc-issuer; each log-in through it tries again", "error", err)
	}
}
