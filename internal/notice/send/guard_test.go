package send

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCauseOfAFailureLeavesOutTheURL(t *testing.T) {
	receiver := httptest.NewServer(http.NotFoundHandler())
	defer receiver.Close()
	client, err := newGuardedClient(nil)
	require.NoError(t, err)
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, receiver.URL+"/secret", http.NoBody)
	require.NoError(t, err)
	_, err = client.Do(req) //nolint:bodyclose // There is no answer.
	require.ErrorIs(t, err, errPrivate)
	assert.NotContains(t, errors.Unwrap(err).Error(), "secret")
}
