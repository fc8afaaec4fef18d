package httpapi_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestOnlyNamedOriginsMayReadTheAPIAndNeverWithCookies(t *testing.T) {
	t.Parallel()
	const club, allowed = "https://club.example.test", "Access-Control-Allow-Origin"
	closed := apitest.Start(t)
	open := closed.Second(func(c *app.Config) { c.CORSOrigins = []string{club} })
	ask := func(s *apitest.Server, origin, method, path string) http.Header {
		req, err := http.NewRequestWithContext(t.Context(), method, s.URL()+path, nil)
		require.NoError(t, err)
		if req.Header.Set("Origin", origin); method == http.MethodOptions {
			req.Header.Set("Access-Control-Request-Method", http.MethodPatch)
			req.Header.Set("Access-Control-Request-Headers", "authorization,content-type,idempotency-key")
		}
		res, err := http.DefaultClient.Do(req)
		require.NoError(t, err)
		require.NoError(t, res.Body.Close())
		assert.Empty(t, res.Header.Get("Access-Control-Allow-Credentials"))
		return res.Header
	}
	for _, method := range []string{http.MethodGet, http.MethodOptions} {
		for _, path := range []string{"/v1/leaderboard", "/v1/me", "/openapi.json"} {
			assert.Equal(t, club, ask(open, club, method, path).Get(allowed), path)
			assert.Empty(t, ask(open, club+".other.test", method, path).Get(allowed), path)
			assert.Empty(t, ask(closed, club, method, path).Get(allowed), path)
		}
		for _, path := range []string{"/leaderboard", "/account", "/metrics"} {
			assert.Empty(t, ask(open, club, method, path).Get(allowed), path)
		}
	}
	assert.Contains(t, ask(open, club, http.MethodGet, "/v1/me").Get("Access-Control-Expose-Headers"), "Retry-After")
}
