package certificate_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

const (
	domain   = "games.example.test"
	site     = "https://" + domain
	patience = 40 * time.Second
	days90   = 90 * 24 * 3600
)

// server is the whole program, with a client that reaches it under any name.
type server struct {
	*app.Server
	t                   *testing.T
	secure, redirecting string
	client              *http.Client
	roots               *x509.CertPool
	stop                func()
}

func (a *authority) config(database string) app.Config {
	return app.Config{
		Listen: "127.0.0.1:0", DatabaseURL: database, DatabaseTimeout: servicetest.DatabaseTimeout,
		Logger: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError})),
		HTTPS:  app.HTTPS{Domain: domain, Directory: a.directory, Listen: "127.0.0.1:0", RedirectListen: "127.0.0.1:0"},
	}
}

func (a *authority) start(t *testing.T, database string) *server {
	running, err := app.Start(t.Context(), a.config(database))
	require.NoError(t, err)
	s := &server{Server: running, t: t, roots: a.roots}
	s.secure, s.redirecting = running.DomainPorts()
	s.client = &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			TLSClientConfig: &tls.Config{RootCAs: a.roots}, ForceAttemptHTTP2: true,
			DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
				_, port, _ := net.SplitHostPort(address)
				if local, ok := map[string]string{"443": s.secure, "80": s.redirecting}[port]; ok {
					address = local
				}
				return new(net.Dialer).DialContext(ctx, network, address)
			},
		},
	}
	s.stop = sync.OnceFunc(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		assert.NoError(t, running.Shutdown(ctx))
	})
	t.Cleanup(s.stop)
	return s
}

func (s *server) handshake(config *tls.Config) (*x509.Certificate, error) {
	config.RootCAs = s.roots
	conn, err := (&tls.Dialer{Config: config}).DialContext(s.t.Context(), "tcp", s.secure)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return conn.(*tls.Conn).ConnectionState().PeerCertificates[0], nil
}

// certificate waits for a valid certificate other than the old one, which may be nil.
func (s *server) certificate(old *x509.Certificate) (cert *x509.Certificate) {
	s.t.Helper()
	require.EventuallyWithT(s.t, func(t *assert.CollectT) {
		var err error
		cert, err = s.handshake(&tls.Config{ServerName: domain})
		require.NoError(t, err)
		require.False(t, cert.Equal(old), "it is still the old one")
	}, patience, 100*time.Millisecond)
	return cert
}

type answer struct {
	*http.Response
	text string
}

func (s *server) open(method, url, body string, header ...string) *http.Response {
	req, err := http.NewRequestWithContext(s.t.Context(), method, url, strings.NewReader(body))
	require.NoError(s.t, err)
	for i := 0; i < len(header); i += 2 {
		req.Header.Set(header[i], header[i+1])
	}
	res, err := s.client.Do(req)
	require.NoError(s.t, err)
	return res
}

func (s *server) send(method, url, body string, header ...string) answer {
	res := s.open(method, url, body, header...)
	defer res.Body.Close()
	text, err := io.ReadAll(res.Body)
	require.NoError(s.t, err)
	return answer{res, string(text)}
}

// awaitClaim waits until a server has begun to order.
func awaitClaim(t *testing.T, database string) {
	conn, err := pgx.Connect(t.Context(), database)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	require.Eventually(t, func() (claimed bool) {
		return conn.QueryRow(t.Context(), `SELECT true FROM acme_cache WHERE claim IS NOT NULL`).Scan(&claimed) == nil
	}, patience, 20*time.Millisecond)
}

func TestADomainIsServedOverHTTPS(t *testing.T) {
	t.Parallel()
	a, database := newAuthority(t, days90), servicetest.NewDatabase(t)
	s := a.start(t, database)
	assert.Equal(t, 200, s.send("GET", s.URL()+"/readyz", "").StatusCode, "health needs no certificate")
	a.port443.target.Store(&s.secure)
	close(a.open)
	first := s.certificate(nil)

	signUp := s.send("POST", site+"/signup", "name=ann", "Content-Type", "application/x-www-form-urlencoded")
	assert.Equal(t, "HTTP/2.0", signUp.Proto)
	require.NotEmpty(t, signUp.Cookies())
	for _, cookie := range signUp.Cookies() {
		assert.True(t, cookie.Secure, cookie.Name)
	}
	assert.Equal(t, 404, s.send("GET", site+"/metrics", "").StatusCode)
	assert.Equal(t, 200, s.send("GET", s.URL()+"/metrics", "").StatusCode)

	for _, host := range []string{domain, "other.example.test"} {
		moved := s.send("GET", "http://"+host+"/games?player=a%20b", "")
		assert.Equal(t, 301, moved.StatusCode)
		assert.Equal(t, site+"/games?player=a%20b", moved.Header.Get("Location"))
	}
	write := s.send("POST", "http://"+domain+"/v1/players", `{"name":"bob"}`)
	assert.Equal(t, 400, write.StatusCode)
	assert.Contains(t, write.text, site)
	for _, token := range []string{"unknown", "%00", domain} {
		missing := s.send("GET", "http://"+domain+"/.well-known/acme-challenge/"+token, "")
		assert.Equal(t, 404, missing.StatusCode)
		assert.Contains(t, missing.text, "cache miss")
	}

	_, err := s.handshake(&tls.Config{ServerName: "other.example.test"})
	require.ErrorContains(t, err, "remote error")
	_, err = s.handshake(&tls.Config{ServerName: domain, MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}})
	require.ErrorContains(t, err, "remote error")
	typed, err := s.handshake(&tls.Config{ServerName: strings.ToUpper(domain)})
	require.NoError(t, err)
	assert.True(t, first.Equal(typed))

	// A stream arrives as it is written, and holds up no shutdown.
	var game struct{ ID string }
	created := s.send("POST", site+"/v1/games", `{"opponent":"computer","level":"easy"}`, "Authorization", "Bearer "+signUp.Cookies()[0].Value)
	require.NoError(t, json.Unmarshal([]byte(created.text), &game))
	stream := s.open("GET", site+"/v1/games/"+game.ID+"/events", "")
	defer stream.Body.Close()
	require.Equal(t, 200, stream.StatusCode)
	_, err = bufio.NewReader(stream.Body).ReadString('\n')
	require.NoError(t, err)
	s.stop()

	assert.True(t, first.Equal(a.start(t, database).certificate(nil)), "after a restart")
	assert.EqualValues(t, 1, a.issued.Load())
}

func TestOneServerOrdersAndAnotherAnswersTheChallenge(t *testing.T) {
	t.Parallel()
	for name, lead := range map[string]func(*authority, *server){
		"on port 443": func(a *authority, s *server) { a.port443.target.Store(&s.secure) },
		"on port 80":  func(a *authority, s *server) { a.port80.target.Store(&s.redirecting) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, database := newAuthority(t, days90), servicetest.NewDatabase(t)
			ordering := a.start(t, database)
			awaitClaim(t, database)
			answering := a.start(t, database)
			lead(a, answering)
			close(a.open)
			assert.True(t, ordering.certificate(nil).Equal(answering.certificate(nil)))
			assert.EqualValues(t, 1, a.issued.Load())
		})
	}
}

func TestOneServerRenewsForAll(t *testing.T) {
	t.Parallel()
	a, database := newAuthority(t, 15), servicetest.NewDatabase(t)
	one, other := a.start(t, database), a.start(t, database)
	a.port443.target.Store(&other.secure)
	close(a.open)
	first := one.certificate(nil)
	require.True(t, first.Equal(other.certificate(nil)))

	renewed := one.certificate(first)
	assert.True(t, renewed.Equal(other.certificate(first)))
	assert.True(t, renewed.NotAfter.After(first.NotAfter))
	assert.EqualValues(t, 2, a.issued.Load())
}

func TestAnotherAuthorityGivesAnotherCertificate(t *testing.T) {
	t.Parallel()
	database := servicetest.NewDatabase(t)
	for range 2 {
		a := newAuthority(t, days90)
		s := a.start(t, database)
		a.port443.target.Store(&s.secure)
		close(a.open)
		s.certificate(nil) // Its client trusts only this authority.
		s.stop()
	}
}

func TestAPortThatIsTakenIsNamed(t *testing.T) {
	t.Parallel()
	cfg := newAuthority(t, days90).config(servicetest.NewDatabase(t))
	cfg.HTTPS.RedirectListen = listen(t).Addr().String()
	_, err := app.Start(t.Context(), cfg)
	assert.ErrorContains(t, err, "cannot listen on "+cfg.HTTPS.RedirectListen+" for --domain (stop the program that has the port, or choose another address with --redirect-listen")
}
