package apitest

import (
	"net/http"
	"time"

	"github.com/stretchr/testify/require"
)

// revocationTime is how long a revoked token may go on working on another server.
const revocationTime = time.Second

// RegisterWithPassword signs a player up with a password.
func (s *Server) RegisterWithPassword(name, password string) Player {
	s.t.Helper()
	body := `{"name":` + Quote(name) + `,"password":` + Quote(password) + `}`
	return Decode[Player](s.Post(Player{}, "/v1/players", body), http.StatusCreated)
}

// LogIn asks for a token.
func (s *Server) LogIn(name, password string) Reply {
	s.t.Helper()
	return s.Post(Player{}, "/v1/tokens", `{"name":`+Quote(name)+`,"password":`+Quote(password)+`}`)
}

// Me reads the account of a player's token.
func (s *Server) Me(as Player) Reply {
	s.t.Helper()
	return s.Do(Request{Method: http.MethodGet, Path: "/v1/me", Token: as.Token})
}

// AwaitRefusal returns the reply to a token that was just revoked. It fails if a
// request that is sent more than a second later still succeeds, so a slow machine
// cannot fail it.
func (s *Server) AwaitRefusal(as Player) Reply {
	s.t.Helper()
	for revoked := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		late := time.Since(revoked) > revocationTime
		if reply := s.Me(as); reply.Status != http.StatusOK {
			return reply
		}
		require.False(s.t, late, "the token still works")
	}
}
