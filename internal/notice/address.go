package notice

import (
	"context"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
)

const (
	day = 24 * time.Hour
	// unconfirmedLife is how long an address waits for its link to be followed.
	unconfirmedLife = 7 * day
	// These bound, for a day, the mails that someone other than an address's owner can cause.
	confirmationsToAnAddress = 3
	confirmationsByAPlayer   = 10
	resetsToAChannel         = 5
	// resetValidity lasts as long as the limit on resets, so the last code works while no other can be sent.
	resetValidity = day
)

var errBadLink = game.Errorf(game.CodeNotFound, "This link is incomplete or no longer valid.")

// admitAddress asks for the password, since an address can reset it, and counts the mail that will ask to confirm.
func (s *Service) admitAddress(ctx context.Context, c Channel, req ChannelRequest) error {
	if err := s.Accounts.CheckCurrent(ctx, c.Player, req.Current, req.Address); err != nil || c.Confirmed {
		return err
	}
	if err := s.spend(ctx, "new addresses", c.Player.ID, confirmationsByAPlayer, day); err != nil {
		return err
	}
	return s.spend(ctx, "mails to this address", mailbox(c.Target), confirmationsToAnAddress, day)
}

// mailbox is the same for the spellings that commonly reach one inbox.
func mailbox(address string) string {
	local, host, _ := strings.Cut(strings.ToLower(address), "@")
	local, _, _ = strings.Cut(local, "+")
	return strings.ReplaceAll(local, ".", "") + "@" + strings.TrimSuffix(host, ".")
}

// ConfirmToken is the secret of the link that confirms the channel's address.
func (c Channel) ConfirmToken() string { return c.linkToken("confirm") }

// UnsubscribeToken is the secret of the link that deletes the channel.
func (c Channel) UnsubscribeToken() string { return c.linkToken("unsubscribe") }

func (c Channel) linkToken(purpose string) string {
	digest := account.DigestOf(purpose, c.Secret)
	return c.ID + "-" + hex.EncodeToString(digest[:16])
}

// linked finds the channel that a link's token stands for. It returns errNoChannel if that was deleted.
func (s *Service) linked(ctx context.Context, token string, expected func(Channel) string) (Channel, error) {
	token = strings.ToLower(strings.TrimSpace(token))
	id, _, _ := strings.Cut(token, "-")
	if !account.ValidID(id) {
		return Channel{}, errBadLink
	}
	c, err := s.channel(ctx, id)
	if err == nil && (c.Medium != Email || subtle.ConstantTimeCompare([]byte(token), []byte(expected(c))) != 1) {
		return Channel{}, errBadLink
	}
	return c, err
}

// Confirm lets mail go to the address whose link holds the token. It needs no log-in.
func (s *Service) Confirm(ctx context.Context, token string) (Channel, error) {
	c, err := s.linked(ctx, token, Channel.ConfirmToken)
	if errors.Is(err, errNoChannel) {
		err = errBadLink
	}
	if err != nil {
		return Channel{}, err
	}
	c.Confirmed = true
	return c, s.Store.ConfirmChannel(ctx, c.Key)
}

// Unsubscribe deletes the channel whose link holds the token, if it is still there. It needs no log-in.
func (s *Service) Unsubscribe(ctx context.Context, token string) error {
	c, err := s.linked(ctx, token, Channel.UnsubscribeToken)
	if errors.Is(err, errNoChannel) {
		return nil
	} else if err != nil {
		return err
	}
	return s.Store.DeleteChannel(ctx, c.Player.Key, c.ID)
}

// AskReset mails a reset code to a player's confirmed addresses. Their password and tokens go on
// working. It fails only if the store does, so that it tells nobody who has an address.
func (s *Service) AskReset(ctx context.Context, name, clientAddress string) error {
	player, found, err := s.Accounts.ToReset(ctx, name, clientAddress)
	if !found || !s.OffersMail() {
		return err
	}
	channels, err := s.Store.Channels(ctx, player.Key)
	for _, c := range channels {
		if c.Medium != Email || !c.Confirmed {
			continue
		}
		if wait, err := s.Store.Spend(ctx, account.DigestOf("resets", c.ID), resetsToAChannel, day); err != nil {
			return err
		} else if wait > 0 {
			continue
		}
		if err := s.Store.QueueReset(ctx, c.Key); err != nil {
			return err
		}
	}
	return err
}
