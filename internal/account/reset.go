package account

import (
	"context"
	"strings"

	"github.com/tictactoe/tictactoe/domain/game"
)

// NewResetCode returns a code that sets a new password, and the form in which it is stored.
func NewResetCode() (string, Digest) {
	id := NewID()
	code := strings.Join([]string{id[:4], id[4:8], id[8:12], id[12:]}, "-")
	return code, resetDigest(code)
}

// resetDigest ignores letter case, spaces and dashes, since people copy codes by hand.
func resetDigest(code string) Digest {
	return DigestOf("reset", strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(code, "-", " "))), ""))
}

// ToReset finds the account for which a visitor asks for a reset code. It finds none for a
// banned player, or past the limits on log-ins, and fails only if the store does.
func (s *Service) ToReset(ctx context.Context, name, address string) (player game.Player, found bool, err error) {
	_, key, _ := ParseName(name)
	// A name cannot hold a line break, so this takes none of the name's own log-ins.
	if err = s.rates.LogIn("reset\n"+key, address); err == nil {
		player, err = s.Player(ctx, name)
	}
	if code := game.CodeOf(err); code == game.CodeNotFound || code == game.CodeRateLimited {
		return player, false, nil
	}
	return player, err == nil && !player.Banned, err
}
