// Package send delivers notices as webhooks, Web Push and mail, and keeps the first two
// from private addresses.
//
// It may import domain, internal/notice, internal/params, internal/picture and internal/wire.
package send

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
)

// Config holds the flags of serve that have these names.
type Config struct {
	PublicURL, SMTPURL, MailFrom string
	NoticeNetworks               []string
}

// Sender is the notice.Sender of a server. It is safe for concurrent use.
type Sender struct {
	site  *url.URL
	store notice.Store
	web   *guardedClient
	smtp  *smtpServer // nil if there is none
}

// New returns a Sender, or says which setting is wrong. It keeps its push keys in the store.
func New(cfg Config, store notice.Store) (*Sender, error) {
	site, err := url.Parse(strings.TrimRight(strings.TrimSpace(cfg.PublicURL), "/"))
	if err != nil || !isWeb(site) || site.Path != "" || site.RawQuery != "" || site.Fragment != "" || site.User != nil {
		return nil, fmt.Errorf("--public-url must be like https://games.example.org, with no path, not %q", cfg.PublicURL)
	}
	s := &Sender{site: site, store: store}
	if s.web, err = newGuardedClient(cfg.NoticeNetworks); err != nil {
		return nil, err
	}
	if cfg.SMTPURL != "" {
		s.smtp, err = parseSMTP(cfg.SMTPURL, cfg.MailFrom)
	}
	return s, err
}

// Close ends the connections that are kept for later requests.
func (s *Sender) Close() { s.web.client.CloseIdleConnections() }

// OffersMail reports whether an SMTP server is set.
func (s *Sender) OffersMail() bool { return s.smtp != nil }

// Check refuses a new channel that cannot be reached, or must not be. It returns its target in clean form.
func (s *Sender) Check(ctx context.Context, c notice.Channel) (string, error) {
	switch {
	case c.Medium == notice.Webhook:
		return s.web.checkURL(ctx, "url", c.Target)
	case c.Medium == notice.Email && s.smtp == nil:
		return "", invalid("This server sends no mail, because its operator has set no SMTP server (--smtp-url).")
	case c.Medium == notice.Email:
		return checkAddress(c.Target)
	}
	if err := checkPushKeys(c); err != nil {
		return "", err
	}
	return s.web.checkURL(ctx, "subscription.endpoint", c.Target)
}

// Send delivers one request or mail.
func (s *Sender) Send(ctx context.Context, c notice.Channel, messages []notice.Message) (err error) {
	switch c.Medium {
	case notice.Webhook:
		err = s.post(ctx, c, messages[0])
	case notice.Push:
		err = s.push(ctx, c, messages[0])
	default:
		err = s.mail(ctx, c, messages)
	}
	if _, worded := errors.AsType[failure](err); err != nil && !worded {
		err = failure{"the server could not make the message", err}
	}
	return err
}

// failure words an error for a channel's owner, who must learn nothing else of the server's network.
type failure struct {
	reason string
	cause  error
}

func (f failure) Error() string { return f.reason }
func (f failure) Unwrap() error { return f.cause }

func invalid(format string, args ...any) error {
	return domain.Errorf(domain.CodeInvalidValue, format, args...)
}

// pagePath is where the pages show what a notice is about.
func pagePath(m notice.Message) string {
	switch {
	case m.GameID != "":
		return "/games/" + m.GameID
	case m.TournamentID != "":
		return "/tournaments/" + m.TournamentID
	}
	return "/notices"
}
