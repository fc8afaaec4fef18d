package receivers

import (
	"bytes"
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var base64url = base64.RawURLEncoding

// Push is a decrypted push message.
type Push struct {
	Kind, Title, Body, URL, Tag string
	// ServerKey is the key whose signature the request bore.
	ServerKey string `json:"-"`
}

// Device is a push service and the one browser that has subscribed to it.
type Device struct {
	Inbox[Push]
	// Subscription is a PushSubscription as JSON.
	Subscription string
	// Status is its answer, unless that is 0.
	Status atomic.Int32
	key    *ecdh.PrivateKey
	auth   []byte
}

// NewDevice starts a Device.
func NewDevice(t testing.TB) *Device {
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	require.NoError(t, err)
	d := &Device{Inbox: newInbox[Push](t), key: key, auth: []byte(rand.Text()[:16])}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status := cmp.Or(int(d.Status.Load()), http.StatusCreated)
		assert.Equal(t, "aes128gcm", r.Header.Get("Content-Encoding"))
		assert.NotEqual(t, "0", r.Header.Get("TTL"))
		if push, err := d.read(r); assert.NoError(t, err) {
			d.items <- push
		}
		w.WriteHeader(status)
	}))
	t.Cleanup(server.Close)
	d.Subscription = fmt.Sprintf(`{"endpoint":%q,"expirationTime":null,"keys":{"p256dh":%q,"auth":%q}}`,
		server.URL+"/device", base64url.EncodeToString(key.PublicKey().Bytes()), base64url.EncodeToString(d.auth))
	return d
}

func (d *Device) read(r *http.Request) (push Push, err error) {
	if push.ServerKey, err = signer(r); err != nil {
		return push, err
	}
	body, err := io.ReadAll(r.Body)
	if err == nil {
		body, err = d.decrypt(body)
	}
	if err == nil {
		err = json.Unmarshal(body, &push)
	}
	return push, err
}

// signer checks a request's token as RFC 8292 says, and returns its key.
func signer(r *http.Request) (string, error) {
	token, key, _ := strings.Cut(strings.TrimPrefix(r.Header.Get("Authorization"), "vapid t="), ", k=")
	point, _ := base64url.DecodeString(key)
	public, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point)
	parts := strings.Split(token, ".")
	if err != nil || len(parts) != 3 {
		return "", errors.New("the request has no VAPID token")
	}
	claims, _ := base64url.DecodeString(parts[1])
	signature, _ := base64url.DecodeString(parts[2])
	digest := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	if len(signature) != 64 || !bytes.Contains(claims, []byte(`"aud":"http://`+r.Host+`"`)) ||
		!ecdsa.Verify(public, digest[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])) {
		return "", errors.New("the VAPID token is not signed for this service")
	}
	return key, nil
}

// decrypt opens a message of one record, as RFC 8291 says.
func (d *Device) decrypt(body []byte) ([]byte, error) {
	const header, most = 16 + 4 + 1 + 65, 3000
	if len(body) < header || len(body) > most {
		return nil, fmt.Errorf("a message of %d bytes", len(body))
	}
	salt, point := body[:16], body[21:header]
	sender, err := ecdh.P256().NewPublicKey(point)
	if err != nil {
		return nil, err
	}
	// With keys of these sizes, only the last step can fail.
	shared, _ := d.key.ECDH(sender)
	secret, _ := hkdf.Key(sha256.New, shared, d.auth, "WebPush: info\x00"+string(d.key.PublicKey().Bytes())+string(point), 32)
	key, _ := hkdf.Key(sha256.New, secret, salt, "Content-Encoding: aes128gcm\x00", 16)
	nonce, _ := hkdf.Key(sha256.New, secret, salt, "Content-Encoding: nonce\x00", 12)
	block, _ := aes.NewCipher(key)
	gcm, _ := cipher.NewGCM(block)
	plain, err := gcm.Open(nil, nonce, body[header:], nil)
	return bytes.TrimSuffix(bytes.TrimRight(plain, "\x00"), []byte{2}), err
}
