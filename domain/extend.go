package domain

import (
	"context"

	"github.com/tictactoe/tictactoe/internal/extension"
)

// Extend returns the inner parts of a service, for this project's own features. Other
// programs should not use them: they may change in any release.
func Extend(s *Service) extension.Hooks {
	act := func(ctx context.Context, id string, decide extension.Judge) (*Game, bool, error) {
		return s.act(ctx, id, func(t *turn) error { return t.addAll(decide(t.game)) })
	}
	return extension.Hooks{
		Act: act, Computer: s.computer, Reviews: s.reviews, Accounts: s.accounts, Streams: s.hub, Repeat: s.repeat,
		AskRematch: func(ctx context.Context, caller Player, id string) (*Game, bool, error) {
			return s.rematch(ctx, caller, id, true)
		},
		Branch:      s.branch,
		ForgetNames: s.games.Purge,
		OnWarning:   func(w extension.Warner) { s.warner = w },
	}
}
