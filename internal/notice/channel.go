package notice

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

// Medium is a channel's kind.
type Medium string

// The media.
const (
	Webhook Medium = "webhook"
	Push    Medium = "push"
	Email   Medium = "email"
)

const (
	// MaxChannels is how many channels a player may have.
	MaxChannels       = 10
	maxIdempotencyKey = 255
	testsAnHour       = 20
)

// Channel is a way to reach a player.
type Channel struct {
	Key    int64 // sequential, and never shown
	ID     string
	Player game.Player
	// Zone is the name of the player's time zone.
	Zone   string
	Medium Medium
	// Target is a webhook's URL, a push endpoint or a mail address.
	Target string
	// Secret signs a webhook's requests, and the links in mails.
	Secret string
	// P256DH and Auth are the keys of a push subscription. It ends with the token that added it.
	P256DH, Auth string
	Token        account.Digest
	// Kinds are the notices that it gets. None stands for all.
	Kinds []Kind
	// Once and Request are digests of the idempotency key and of the request that added it.
	Once, Request account.Digest

	// Confirmed is false for an address whose link nobody has followed. Off says that it was found dead.
	Confirmed, Off           bool
	CreatedAt                time.Time
	LastSuccess, LastFailure time.Time
	Failure                  string // why it last failed
	// Failures counts those since the last success. MailedAt is when notices were last mailed.
	Failures int
	MailedAt time.Time
}

// Status is "active", "unconfirmed" or "off".
func (c Channel) Status() string {
	switch {
	case !c.Confirmed:
		return "unconfirmed"
	case c.Off:
		return "off"
	}
	return "active"
}

// AddedWith reports whether this is the push channel of the device that holds a token.
func (c Channel) AddedWith(token string) bool { return c.Token == account.TokenDigest(token) }

// ChannelRequest asks for a channel.
type ChannelRequest struct {
	Medium string
	// Target is a webhook's URL, a push endpoint or a mail address.
	Target       string
	P256DH, Auth string
	// Kinds narrows what the channel gets. Nil is all.
	Kinds []string
	// Current is the caller's password, which an address needs if one is set.
	Current        string
	Address        string // the client's, for rate limits
	IdempotencyKey string
}

var errNoChannel = game.Errorf(game.CodeNotFound, "You have no such channel.")

// OffersMail reports whether the operator has set an SMTP server.
func (s *Service) OffersMail() bool { return s.Sender.OffersMail() }

// PushKey returns the applicationServerKey that a browser subscribes with, in base64url.
func (s *Service) PushKey(ctx context.Context) (string, error) { return s.Sender.PushKey(ctx) }

// Channels returns the caller's channels, oldest first.
func (s *Service) Channels(ctx context.Context, caller game.Player) ([]Channel, error) {
	return s.Store.Channels(ctx, caller.Key)
}

// AddChannel adds a channel, and reports whether it is new. If the caller has one with that
// target, it gets the request's kinds and is switched on, or is asked again to confirm.
func (s *Service) AddChannel(ctx context.Context, caller account.Login, req ChannelRequest) (Channel, bool, error) {
	if err := s.Accounts.RefuseManaged(ctx, caller.Player, "add a channel"); err != nil {
		return Channel{}, false, err
	}
	c, err := newChannel(caller, req)
	if err == nil {
		c.Target, err = s.Sender.Check(ctx, c)
	}
	if err != nil {
		return Channel{}, false, err
	}
	c.Request = account.DigestOf(string(c.Medium), c.Target, c.P256DH, c.Auth, fmt.Sprint(c.Kinds))
	others, err := s.Store.Channels(ctx, caller.Player.Key)
	if err != nil {
		return Channel{}, false, err
	}
	for _, other := range others {
		switch repeat := req.IdempotencyKey != "" && other.Once == c.Once; {
		case repeat && other.Request != c.Request:
			return Channel{}, false, game.Errorf(game.CodeIdempotencyConflict, "This Idempotency-Key was used with another body.")
		case repeat:
			return other, false, nil
		case other.Medium == c.Medium && other.Target == c.Target:
			c.Confirmed = other.Confirmed
		}
	}
	if c.Medium == Email {
		if err := s.admitAddress(ctx, c, req); err != nil {
			return Channel{}, false, err
		}
	}
	saved, err := s.Store.SaveChannel(ctx, c, MaxChannels)
	if errors.Is(err, game.ErrConflict) {
		err = game.Errorf(game.CodeInvalidValue, "You can have %d channels. Delete one first.", MaxChannels)
	}
	return saved, saved.ID == c.ID, err
}

func newChannel(caller account.Login, req ChannelRequest) (c Channel, err error) {
	secret := make([]byte, 32)
	rand.Read(secret)
	c = Channel{ID: account.NewID(), Player: caller.Player, Target: req.Target, Secret: "whsec_" + base64.StdEncoding.EncodeToString(secret)}
	if c.Medium, err = ParseMedium(req.Medium); err != nil {
		return c, err
	}
	if c.Confirmed = c.Medium != Email; c.Medium == Push {
		c.P256DH, c.Auth, c.Token = req.P256DH, req.Auth, account.TokenDigest(caller.Token)
	}
	if len(req.IdempotencyKey) > maxIdempotencyKey {
		return c, game.Errorf(game.CodeInvalidValue, "Idempotency-Key must have at most %d bytes.", maxIdempotencyKey)
	} else if req.IdempotencyKey != "" {
		c.Once = account.DigestOf("channel", req.IdempotencyKey)
	}
	if req.Kinds != nil && len(req.Kinds) == 0 {
		return c, game.Errorf(game.CodeInvalidValue, "kinds must name at least one kind of notice.")
	}
	for _, word := range req.Kinds {
		kind, err := game.ParseWord("kinds", word, Kinds()...)
		if err != nil {
			return c, err
		}
		c.Kinds = append(c.Kinds, kind)
	}
	slices.Sort(c.Kinds)
	c.Kinds = slices.Compact(c.Kinds)
	return c, nil
}

// ParseMedium reads a channel's kind in any letter case.
func ParseMedium(text string) (Medium, error) {
	return game.ParseWord("kind", text, Webhook, Push, Email)
}

// DeleteChannel removes one of the caller's channels, if it is still there, with all that waits for it.
func (s *Service) DeleteChannel(ctx context.Context, caller game.Player, id string) error {
	c, err := s.channel(ctx, id)
	switch {
	case errors.Is(err, errNoChannel) && account.ValidID(id):
		return nil
	case err != nil:
		return err
	case c.Player.Key != caller.Key:
		return errNoChannel
	}
	return s.Store.DeleteChannel(ctx, caller.Key, id)
}

// TestChannel sends a Test at once, and returns the channel with the outcome. A success
// switches a dead channel on again.
func (s *Service) TestChannel(ctx context.Context, caller game.Player, id string) (Channel, error) {
	c, err := s.channel(ctx, id)
	switch {
	case err != nil:
		return Channel{}, err
	case c.Player.Key != caller.Key:
		return Channel{}, errNoChannel
	case !c.Confirmed:
		return Channel{}, game.Errorf(game.CodeInvalidValue, "Confirm this address first, by the link that was mailed to it.")
	}
	if err := s.spend(ctx, "tests", caller.ID, testsAnHour, time.Hour); err != nil {
		return Channel{}, err
	}
	var failure string
	test := Notice{Key: c.Key, Kind: Test, CreatedAt: time.Now(), Wording: "This is a test. Your notices will arrive here."}
	if err := send(ctx, s.Sender, c, Message{Notice: test}); err != nil {
		failure = err.Error()
	}
	if err := s.Store.NoteTest(ctx, c.Key, failure); err != nil {
		return Channel{}, err
	}
	return s.channel(ctx, id)
}

func (s *Service) channel(ctx context.Context, id string) (Channel, error) {
	if !account.ValidID(id) {
		return Channel{}, errNoChannel
	}
	c, err := s.Store.Channel(ctx, id)
	if game.CodeOf(err) == game.CodeNotFound {
		err = errNoChannel
	}
	return c, err
}

// spend counts one of the things that are named, and refuses one too many.
func (s *Service) spend(ctx context.Context, what, key string, most int, window time.Duration) error {
	wait, err := s.Store.Spend(ctx, account.DigestOf(what, key), most, window)
	if err != nil || wait <= 0 {
		return err
	}
	refusal := game.Errorf(game.CodeRateLimited, "Too many %s. Try again in %.0f minutes.", what, wait.Minutes()+0.5)
	refusal.RetryAfter = wait
	return refusal
}
