package send

import (
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/tictactoe/tictactoe/internal/notice"
)

const (
	// pushRecordSize is what each message is padded to. Firefox on Android refuses the library's 4,096.
	pushRecordSize = 2048
	// pushLife is how many seconds a push service keeps a message for a device that is off.
	pushLife = 3 * 24 * 60 * 60
)

// pushBody is what the pages' service worker shows. A message replaces an earlier one with its tag.
type pushBody struct {
	Kind  notice.Kind `json:"kind"`
	Title string      `json:"title"`
	Body  string      `json:"body"`
	URL   string      `json:"url"`
	Tag   string      `json:"tag"`
}

// PushKey returns the key that browsers subscribe with.
func (s *Sender) PushKey(ctx context.Context) (string, error) {
	keys, err := s.store.PushKeys(ctx, newPushKeys)
	return keys.Public, err
}

func newPushKeys() (keys notice.PushKeys, err error) {
	keys.Private, keys.Public, err = webpush.GenerateVAPIDKeys()
	return keys, err
}

func checkPushKeys(c notice.Channel) error {
	point, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(c.P256DH, "="))
	if _, notOnCurve := ecdh.P256().NewPublicKey(point); err != nil || notOnCurve != nil {
		return invalid("subscription.keys.p256dh must be a P-256 public key in base64url.")
	}
	if auth, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(c.Auth, "=")); err != nil || len(auth) != 16 {
		return invalid("subscription.keys.auth must be 16 bytes in base64url.")
	}
	return nil
}

func (s *Sender) push(ctx context.Context, c notice.Channel, m notice.Message) error {
	keys, err := s.store.PushKeys(ctx, newPushKeys)
	if err != nil {
		return err
	}
	body, err := json.Marshal(pushBody{Kind: m.Kind, Title: m.Text(), Body: detail(c, m), URL: pagePath(m), Tag: pagePath(m)})
	if err != nil {
		return err
	}
	urgency := webpush.UrgencyNormal
	if m.Kind == notice.DeadlineNear {
		urgency = webpush.UrgencyHigh
	}
	subscription := webpush.Subscription{Endpoint: c.Target, Keys: webpush.Keys{P256dh: c.P256DH, Auth: c.Auth}}
	res, err := webpush.SendNotificationWithContext(ctx, body, &subscription, &webpush.Options{ //nolint:bodyclose // Do has closed it.
		HTTPClient: s.web, RecordSize: pushRecordSize, TTL: pushLife, Urgency: urgency, Topic: m.GameID,
		Subscriber: s.contact(), VAPIDPublicKey: keys.Public, VAPIDPrivateKey: keys.Private,
	})
	if res != nil && res.StatusCode == http.StatusNotFound {
		return failure{err.Error(), notice.ErrGone}
	}
	return err
}

// contact tells a push service whose server this is. The library puts mailto: before an address.
func (s *Sender) contact() string {
	switch {
	case s.site.Scheme == "https":
		return s.site.String()
	case s.smtp != nil:
		return s.smtp.from.Address
	}
	return "postmaster@" + s.site.Hostname()
}
