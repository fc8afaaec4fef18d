package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/tictactoe/tictactoe/internal/wire"
)

// LogIn gets a token, uses it from now on, and remembers it for this server in a
// file that only the user can read. It returns the player's name and that file.
func (c *Client) LogIn(ctx context.Context, name, password string) (player, file string, err error) {
	return c.enter(ctx, "/v1/tokens", map[string]string{"name": name, "password": password})
}

// SignUp is LogIn for a new account. The invite code may be empty.
func (c *Client) SignUp(ctx context.Context, name, password, inviteCode string) (player, file string, err error) {
	return c.enter(ctx, "/v1/players", map[string]string{"name": name, "password": password, "invite_code": inviteCode})
}

func (c *Client) enter(ctx context.Context, path string, fields map[string]string) (player, file string, err error) {
	if file, err = tokenFile(c.URL()); err != nil {
		return "", "", fmt.Errorf("there is no place to keep a token: %w", err)
	}
	body, _ := json.Marshal(fields) // Strings always marshal.
	login, err := Call[wire.Login](ctx, c, Request{Method: http.MethodPost, Path: path, Body: body})
	if err != nil {
		return "", "", err
	}
	c.cfg.Token = login.Token
	return login.Name, file, remember(file, login.Token)
}

func tokenFile(server string) (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "tictactoe", "tokens", url.QueryEscape(server)), err
}

func remember(file, token string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(file), ".new-*") // Its mode is 0600.
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.WriteString(token + "\n")
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), file)
}

// recall returns the server's token, or "" if none is remembered.
func recall(server string) (string, error) {
	file, err := tokenFile(server)
	if err != nil {
		return "", nil //nolint:nilerr // A user with no home has remembered nothing.
	}
	token, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return "", nil
	}
	return strings.TrimSpace(string(token)), err
}
