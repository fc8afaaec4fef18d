package account

import (
	"context"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/domain/game"
)

// CodeManaged refuses what a managed account cannot do.
const CodeManaged game.Code = "managed_account"

// Role is what sets an account apart. A managed account is one that a club made for a pupil.
type Role struct{ Admin, Managed bool }

// RoleStore knows admins and clubs. A Service finds it through the method Roles of its
// Store. Without it, every account is an ordinary one.
type RoleStore interface {
	Role(ctx context.Context, player int32) (Role, error)
	// Invites reports whether a join code is that of a club that an admin founded.
	Invites(ctx context.Context, joinCode string) (bool, error)
}

// Role returns a player's role, as it is now.
func (s *Service) Role(ctx context.Context, player game.Player) (Role, error) {
	if s.roles == nil || player.Key == 0 {
		return Role{}, nil
	}
	return s.roles.Role(ctx, player.Key)
}

// ManagedCannot returns the refusal of a deed, such as "found a club".
func ManagedCannot(deed string) error {
	return game.Errorf(CodeManaged, "An account that a club manages cannot %s.", deed)
}

// RefuseManaged refuses a deed to a managed account.
func (s *Service) RefuseManaged(ctx context.Context, player game.Player, deed string) error {
	role, err := s.Role(ctx, player)
	if role.Managed {
		return ManagedCannot(deed)
	}
	return err
}

// JoinCode writes a club's code as it is stored and shown, in groups of four. It ignores
// letter case, spaces and punctuation, since people copy codes by hand.
func JoinCode(typed string) string {
	var code strings.Builder
	for _, r := range strings.ToLower(typed) {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			continue
		}
		if code.Len()%5 == 4 {
			code.WriteByte('-')
		}
		code.WriteRune(r)
	}
	return code.String()
}

// NeedsInvite reports whether sign-up needs an invite code.
func (s *Service) NeedsInvite() bool { return s.inviteCode != "" }

// checkInvite refuses a sign-up that has neither the invite code nor a join code that stands in for it.
func (s *Service) checkInvite(ctx context.Context, code string) error {
	// Digests are compared, so the time taken tells nothing of the code.
	if !s.NeedsInvite() || DigestOf(strings.TrimSpace(code)) == DigestOf(s.inviteCode) {
		return nil
	}
	if s.roles != nil {
		if invites, err := s.roles.Invites(ctx, JoinCode(code)); invites || err != nil {
			return err
		}
	}
	return game.Errorf(game.CodeForbidden, "Sign-up needs the right invite code (invite_code). Ask whoever runs this server.")
}

// AdmitSignUps counts a roster's accounts against an address's limit on sign-ups: all, or none.
func (s *Service) AdmitSignUps(address string, n int) error { return s.rates.SignUps(address, n) }

// HashPassword hashes a managed account's password. Each call waits its turn among the server's log-ins.
func (s *Service) HashPassword(ctx context.Context, password string) (string, error) {
	return s.hasher.Hash(ctx, password)
}
