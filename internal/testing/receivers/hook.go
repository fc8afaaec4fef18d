package receivers

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Call is a webhook request whose signature was right.
type Call struct {
	ID   string `json:"-"`
	Type string
	Data struct {
		Text       string
		Player     struct{ Name string }
		Tournament struct{ ID string }
		Game       struct {
			ID, Status string
			Ply        int
		}
	}
}

// Hook receives webhooks, and checks them with the Standard Webhooks library.
type Hook struct {
	Inbox[Call]
	URL string
	// Status is its answer, unless that is 0.
	Status   atomic.Int32
	verifier atomic.Pointer[standardwebhooks.Webhook]
}

// NewHook starts a Hook. Call Trust before anything is sent to it.
func NewHook(t testing.TB) *Hook {
	h := &Hook{Inbox: newInbox[Call](t)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil { // Its sender was killed.
			return
		}
		call, status := Call{ID: r.Header.Get("webhook-id")}, cmp.Or(int(h.Status.Load()), http.StatusNoContent)
		if assert.NoError(t, h.verifier.Load().Verify(body, r.Header)) && assert.NoError(t, json.Unmarshal(body, &call)) {
			h.items <- call
		}
		w.WriteHeader(status)
	}))
	t.Cleanup(server.Close)
	h.URL = server.URL
	return h
}

// Trust sets the secret that requests must be signed with.
func (h *Hook) Trust(secret string) {
	verifier, err := standardwebhooks.NewWebhook(secret)
	require.NoError(h.t, err)
	h.verifier.Store(verifier)
}
