package sso

import (
	"context"
	"net/url"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// StartLogIn returns the provider's page to which a visitor must go.
func (s *Service) StartLogIn(ctx context.Context, trip Trip) (string, error) {
	return s.provider.destination(ctx, trip)
}

// FinishLogIn takes the query with which a visitor came back, and logs them in. If they
// have no account, it returns only a secret, with which they can sign up.
func (s *Service) FinishLogIn(ctx context.Context, trip Trip, answer url.Values) (account.Login, Secret, error) {
	person, err := s.identify(ctx, trip, answer)
	if err != nil {
		return account.Login{}, "", err
	}
	token := account.NewToken()
	player, err := s.store.LogIn(ctx, person.Identity, account.TokenDigest(token))
	switch {
	case game.CodeOf(err) == game.CodeNotFound:
		newcomer := NewSecret()
		return account.Login{}, newcomer, s.store.StartSignUp(ctx, newcomer.stored(), person)
	case err != nil:
		return account.Login{}, "", err
	case player.Banned:
		return account.Login{}, "", account.ErrBanned
	}
	return account.Login{Player: player, Token: token}, "", nil
}

func (s *Service) identify(ctx context.Context, trip Trip, answer url.Values) (Person, error) {
	code, err := trip.code(answer)
	if err != nil {
		return Person{}, err
	}
	if err := s.accounts.AdmitLogIn(trip.Address); err != nil {
		return Person{}, err
	}
	return s.provider.identify(ctx, trip, code)
}

// SuggestedName returns the name to offer a newcomer, or "". It may be taken.
func (s *Service) SuggestedName(ctx context.Context, newcomer Secret) (string, error) {
	return s.store.SuggestedName(ctx, newcomer.stored())
}

// SignUp creates a newcomer's account, under the rules and limits of any sign-up.
func (s *Service) SignUp(ctx context.Context, newcomer Secret, req account.SignUp) (account.Login, error) {
	return s.accounts.RegisterWith(ctx, req, func(ctx context.Context, player account.NewPlayer) (game.Player, error) {
		return s.store.FinishSignUp(ctx, newcomer.stored(), player)
	})
}
