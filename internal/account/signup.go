package account

import (
	"context"
	"errors"
	"strings"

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
	if err := s.rates.SignUp(req.Address); err != nil {
		return Login{}, err
	}
	// Digests are compared, so the time taken tells nothing of the code.
	if s.inviteCode != "" && DigestOf(strings.TrimSpace(req.InviteCode)) != DigestOf(s.inviteCode) {
		return Login{}, game.Errorf(game.CodeForbidden, "Sign-up needs the right invite code (invite_code). Ask whoever runs this server.")
	}
	name, key, err := ParseName(req.Name)
	if err != nil {
		return Login{}, err
	}
	if key == game.ComputerName || key == game.DeletedName {
		return Login{}, game.Errorf(game.CodeNameTaken, "The name %q is reserved.", name)
	}
	token := newToken()
	account := NewPlayer{ID: NewID(), Name: name, NameKey: key, Token: TokenDigest(token)}
	if req.Password != nil {
		if account.PasswordHash, err = s.hasher.Hash(ctx, *req.Password); err != nil {
			return Login{}, err
		}
	}
	player, err := s.players.CreatePlayer(ctx, account)
	if errors.Is(err, game.ErrConflict) {
		return Login{}, game.Errorf(game.CodeNameTaken, "The name %q is taken.", name)
	}
	return Login{Player: player, Token: token}, err
}

// Delete removes a player's name and tokens, and makes their unfinished games due to end.
func (s *Service) Delete(ctx context.Context, player game.Player) error {
	defer s.forgetTokens(player)
	return s.accounts.DeletePlayer(ctx, player.Key)
}
