package certificate_test

import (
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestMain(m *testing.M) {
	// Pebble is otherwise slow and unreliable on purpose.
	_ = os.Setenv("PEBBLE_VA_NOSLEEP", "1")
	_ = os.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	_ = os.Setenv("PEBBLE_AUTHZREUSE", "0")
	// All test servers have one certificate, so the program now trusts Pebble's directory and no other.
	sample := httptest.NewTLSServer(nil)
	http.DefaultTransport = sample.Client().Transport
	sample.Close()
	pgtest.Main(m)
}

// authority is Pebble on loopback. It finds every name at 127.0.0.1, where two relays stand for the ports 443 and 80.
type authority struct {
	directory       string
	roots           *x509.CertPool
	port443, port80 *relay
	issued          atomic.Int32
	// open holds back all orders until it is closed.
	open chan struct{}
}

func newAuthority(t *testing.T, validSeconds uint64) *authority {
	a := &authority{roots: x509.NewCertPool(), port443: newRelay(t), port80: newRelay(t), open: make(chan struct{})}
	quiet, memory := log.New(io.Discard, "", 0), db.NewMemoryStore()
	signer := ca.New(quiet, memory, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: validSeconds}})
	validator := va.New(quiet, a.port80.port, a.port443.port, false, startResolver(t), memory)
	front := wfe.New(quiet, memory, validator, signer, []string{"authority.test"}, false, false, 0, 0)
	handler := front.Handler()
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-a.open:
		case <-t.Context().Done():
		}
		if strings.HasPrefix(r.URL.Path, "/finalize-order/") {
			a.issued.Add(1)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	a.directory = server.URL + wfe.DirectoryPath
	a.roots.AddCert(signer.GetRootCert(0).Cert)
	return a
}

func listen(t *testing.T) net.Listener {
	port, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = port.Close() })
	return port
}

// startResolver returns the address of a name server that answers 127.0.0.1 for every name.
func startResolver(t *testing.T) string {
	port := listen(t)
	server := &dns.Server{Listener: port, Handler: dns.HandlerFunc(func(w dns.ResponseWriter, question *dns.Msg) {
		answer := new(dns.Msg).SetReply(question)
		if asked := question.Question[0]; asked.Qtype == dns.TypeA {
			answer.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: asked.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(answer)
	})}
	go func() { _ = server.ActivateAndServe() }()
	return port.Addr().String()
}

// relay passes connections on to one server, as a load balancer would. With no target it hangs up.
type relay struct {
	port   int
	target atomic.Pointer[string]
}

func newRelay(t *testing.T) *relay {
	port := listen(t)
	r := &relay{port: port.Addr().(*net.TCPAddr).Port}
	go func() {
		for in, err := port.Accept(); err == nil; in, err = port.Accept() {
			go r.pass(t, in)
		}
	}()
	return r
}

func (r *relay) pass(t *testing.T, in net.Conn) {
	defer in.Close()
	target := r.target.Load()
	if target == nil {
		return
	}
	out, err := new(net.Dialer).DialContext(t.Context(), "tcp", *target)
	if err != nil {
		return
	}
	go func() {
		defer out.Close()
		_, _ = io.Copy(out, in)
	}()
	_, _ = io.Copy(in, out)
}
