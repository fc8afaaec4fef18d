package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/wire"
)

type channelReply struct {
	ID          string        `json:"id"`
	Kind        notice.Medium `json:"kind"`
	URL         string        `json:"url,omitempty"`
	Address     string        `json:"address,omitempty"`
	Secret      string        `json:"secret,omitempty"`
	Kinds       []notice.Kind `json:"kinds"`
	Status      string        `json:"status"`
	CreatedAt   wire.Time     `json:"created_at"`
	LastSuccess wire.Time     `json:"last_success"`
	LastFailure wire.Time     `json:"last_failure"`
	LastError   wire.Text     `json:"last_error"`
}

func newChannelReply(c notice.Channel) channelReply {
	channel := channelReply{
		ID: c.ID, Kind: c.Medium, URL: c.Target, Kinds: c.Kinds, Status: c.Status(), CreatedAt: wire.Time{Time: c.CreatedAt},
		LastSuccess: wire.Time{Time: c.LastSuccess}, LastFailure: wire.Time{Time: c.LastFailure}, LastError: wire.Text(c.Failure),
	}
	if c.Medium == notice.Email {
		channel.URL, channel.Address = "", c.Target
	}
	if c.Kinds == nil {
		channel.Kinds = notice.Kinds()
	}
	return channel
}

type channelsReply struct {
	wire.List[channelReply]
	Mail    bool   `json:"mail"`
	PushKey string `json:"push_key"`
}

func (a *API) channels(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	channels, err := a.parts.Notices.Channels(r.ctx, r.login.Player)
	if err != nil {
		return err
	}
	key, err := a.parts.Notices.PushKey(r.ctx)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, channelsReply{
		wire.List[channelReply]{Items: wire.Map(channels, newChannelReply)}, a.parts.Notices.OffersMail(), key,
	})
}

type channelBody struct {
	Kind    *string `json:"kind"`
	URL     *string `json:"url"`
	Address *string `json:"address"`
	Current string  `json:"current"`
	// Subscription is a browser's PushSubscription as JSON.
	Subscription *struct {
		Endpoint       string   `json:"endpoint"`
		ExpirationTime *float64 `json:"expirationTime"`
		Keys           struct {
			P256DH string `json:"p256dh"`
			Auth   string `json:"auth"`
		} `json:"keys"`
	} `json:"subscription"`
	Kinds []string `json:"kinds"`
}

func (b channelBody) request() (notice.ChannelRequest, error) {
	if b.Kind == nil {
		return notice.ChannelRequest{}, missing("kind")
	}
	req := notice.ChannelRequest{Medium: *b.Kind, Kinds: b.Kinds, Current: b.Current}
	switch medium, err := notice.ParseMedium(*b.Kind); {
	case err != nil:
		return req, err
	case (b.URL != nil) != (medium == notice.Webhook):
		return req, malformed("url is needed for a webhook, and for no other kind.")
	case (b.Address != nil) != (medium == notice.Email):
		return req, malformed("address is needed for email, and for no other kind.")
	case (b.Subscription != nil) != (medium == notice.Push):
		return req, malformed("subscription is needed for push, and for no other kind.")
	case medium == notice.Webhook:
		req.Target = *b.URL
	case medium == notice.Email:
		req.Target = *b.Address
	default:
		req.Target, req.P256DH, req.Auth = b.Subscription.Endpoint, b.Subscription.Keys.P256DH, b.Subscription.Keys.Auth
	}
	return req, nil
}

func (a *API) addChannel(r *request) error {
	body, err := readBody[channelBody](r)
	if err != nil {
		return err
	}
	req, err := body.request()
	if err != nil {
		return err
	}
	req.Address, req.IdempotencyKey = r.c.ClientIP(), r.c.GetHeader("Idempotency-Key")
	c, created, err := a.parts.Notices.AddChannel(r.ctx, r.login, req)
	if err != nil {
		return err
	}
	channel, status := newChannelReply(c), http.StatusOK
	if c.Medium == notice.Webhook {
		channel.Secret = c.Secret
	}
	if created {
		status = http.StatusCreated
	}
	r.c.Header("Cache-Control", "no-store")
	return reply(r, status, channel)
}

func (a *API) deleteChannel(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNothing(a.parts.Notices.DeleteChannel(r.ctx, r.login.Player, r.c.Param("id")))
}

func (a *API) testChannel(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	c, err := a.parts.Notices.TestChannel(r.ctx, r.login.Player, r.c.Param("id"))
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, newChannelReply(c))
}
