package account

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"

	"github.com/tictactoe/tictactoe/domain/game"
)

// MaxNameLength is the most characters in a name.
const MaxNameLength = 32

var errNoPlayer = game.Errorf(game.CodeNotFound, "There is no player of that name.")

// ParseName returns a name as it is shown, and the key by which it is compared,
// both as RFC 8266 has them for nicknames.
func ParseName(text string) (name, key string, err error) {
	invalid := func(reason string) (string, string, error) {
		return "", "", game.Errorf(game.CodeInvalidValue, "name %s.", reason)
	}
	const length = "must have 1 to 32 characters"
	if text = strings.TrimSpace(text); text == "" || len(text) > 32*MaxNameLength {
		return invalid(length)
	}
	if name, err = precis.Nickname.String(text); err == nil {
		key, err = precis.Nickname.CompareKey(name)
	}
	switch {
	case err != nil || strings.ContainsRune(name, utf8.RuneError):
		return invalid("holds a control, invisible or invalid character")
	case utf8.RuneCountInString(name) > MaxNameLength:
		return invalid(length)
	case strings.Contains(name, "/"):
		return invalid(`must not contain "/"`)
	case strings.Trim(name, ".") == "":
		return invalid("must not be only dots")
	}
	return name, key, nil
}

// Name is a name as it is shown, and the key by which it is compared.
type Name struct{ Shown, Key string }

// ParseNewName is ParseName for a name that an account is to get. It refuses the reserved ones.
func ParseNewName(text string) (Name, error) {
	shown, key, err := ParseName(text)
	if key == game.ComputerName || key == game.DeletedName {
		return Name{}, game.Errorf(game.CodeNameTaken, "The name %q is reserved.", shown)
	}
	return Name{shown, key}, err
}

// NameTaken returns the refusal of a name that a player has, or once had.
func NameTaken(name string) error {
	return game.Errorf(game.CodeNameTaken, "The name %q is taken.", name)
}

// Player finds an account by its name or a former one. A name that cannot exist is not found.
func (s *Service) Player(ctx context.Context, name string) (game.Player, error) {
	_, key, err := ParseName(name)
	if err != nil {
		return game.Player{}, errNoPlayer
	}
	player, err := s.players.PlayerByName(ctx, key)
	if game.CodeOf(err) == game.CodeNotFound {
		return game.Player{}, errNoPlayer
	}
	return player, err
}

// ErrNobody says that a filter names no account, so that its list is empty.
var ErrNobody = errors.New("the filter names nobody")

// KeyOf returns the key of the account that a filter names, and 0 for an empty name.
func (s *Service) KeyOf(ctx context.Context, name string) (int32, error) {
	if name == "" {
		return 0, nil
	}
	player, err := s.Player(ctx, name)
	if game.CodeOf(err) == game.CodeNotFound {
		return 0, ErrNobody
	}
	return player.Key, err
}
