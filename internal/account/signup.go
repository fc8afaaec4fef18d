package account

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/domain/game"
)

// SignUp asks for a new account.
type SignUp struct {
	Name string
	// Password is optional. Without one, the first token is the only way in.
	Password   *string
	InviteCode string
	Address    string // the client's, for rate limits
}

// Register creates an account.
func (s *Service) Register(ctx context.Context, req SignUp) (Login, error) {
	return s.RegisterWith(ctx, req, s.players.CreatePlayer)
}

// RegisterWith is Register with another way to store the account, which answers as CreatePlayer does.
func (s *Service) RegisterWith(ctx context.Context, req SignUp, create func(context.Context, NewPlayer) (game.Player, error)) (Login, error) {
	if err := s.rates.SignUp(req.Address); err != nil {
		return Login{}, err
	}
	if err := s.checkInvite(ctx, req.InviteCode); err != nil {
		return Login{}, err
	}
	name, err := ParseNewName(req.Name)
	if err != nil {
		return Login{}, err
	}
	token := NewToken()
	account := NewPlayer{ID: NewID(), Name: name.Shown, NameKey: name.Key, Token: TokenDigest(token)}
	if req.Password != nil {
		if account.PasswordHash, err = s.hasher.Hash(ctx, *req.Password); err != nil {
			return Login{}, err
		}
	}
	player, err := create(ctx, account)
	if errors.Is(err, game.ErrConflict) {
		return Login{}, NameTaken(name.Shown)
	}
	return Login{Player: player, Token: token}, err
}

// Delete removes a player's name and tokens, and makes their unfinished games due to end.
// It refuses a managed account.
func (s *Service) Delete(ctx context.Context, player game.Player) error {
	if err := s.RefuseManaged(ctx, player, "delete itself"); err != nil {
		return err
	}
	defer s.Forget(player)
	return s.accounts.DeletePlayer(ctx, player.Key)
}
