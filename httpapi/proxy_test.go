package httpapi_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// nginxConfig leaves every proxy setting at its default, and keeps all files in one folder.
const nginxConfig = `daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
	access_log off;
	client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
	server { listen %s; location / { proxy_pass %s; } }
}`

func findNginx(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"nginx", "/usr/sbin/nginx"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	require.NotEqual(t, "true", os.Getenv("CI"), "nginx is not installed")
	t.Skip("nginx is not installed (apt-get install nginx-light)")
	return ""
}

// behindNginx runs nginx on loopback until the test ends, and returns the view through it.
func behindNginx(t *testing.T, nginx string, s *apitest.Server) *apitest.Server {
	t.Helper()
	for range 5 { // Another test's socket may take the port first.
		listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		require.NoError(t, err)
		require.NoError(t, listener.Close())
		if address := listener.Addr().String(); runNginx(t, nginx, address, s.URL()) {
			return s.Via("http://" + address)
		}
	}
	require.FailNow(t, "nginx does not start")
	return nil
}

// runNginx reports whether nginx came to listen, which it has once its pid file exists.
func runNginx(t *testing.T, nginx, address, upstream string) bool {
	t.Helper()
	dir := t.TempDir()
	config := filepath.Join(dir, "nginx.conf")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, nginxConfig, address, upstream), 0o600))
	cmd := exec.CommandContext(t.Context(), nginx, "-p", dir, "-c", config, "-e", "stderr")
	cmd.Stderr = t.Output()
	require.NoError(t, cmd.Start())
	exited := make(chan struct{})
	go func() {
		t.Logf("nginx ended: %v", cmd.Wait())
		close(exited)
	}()
	t.Cleanup(func() { <-exited })
	for began := time.Now(); time.Since(began) < apitest.Patience; {
		select {
		case <-exited:
			return false
		case <-time.After(20 * time.Millisecond):
			if _, err := os.Stat(filepath.Join(dir, "nginx.pid")); err == nil {
				return true
			}
		}
	}
	return false
}

// A proxy that buffered would keep each event until the stream ended, and Next would wait in vain.
func TestEventsComeThroughNginx(t *testing.T) {
	nginx := findNginx(t)
	s, ann, bob := start(t)
	proxy := behindNginx(t, nginx, s)
	assert.Contains(t, proxy.Get("/healthz").Header.Get("Server"), "nginx")
	game := s.Play(s.Create(ann, bob).ID, ann, bob, cell{0, 0})

	began := time.Now()
	stream, mine := proxy.Watch(game.ID), proxy.WatchMine(bob, "")
	assert.Equal(t, game, stream.Next().Game)
	assert.Equal(t, game, mine.Next())
	t.Logf("first events after %v", time.Since(began))
	assert.Less(t, time.Since(began), 15*time.Second, "it took a heartbeat to push the event out")

	game = proxy.Move(bob, game.ID, cell{1, 1}).Game(201)
	assert.Equal(t, game, stream.Next().Game)
	assert.Equal(t, game, mine.Next())
}
