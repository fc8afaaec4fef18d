// Package pgtest gives each test a real PostgreSQL database of its own.
//
// A package that uses it runs its tests through Main:
//
//	func TestMain(m *testing.M) { pgtest.Main(m) }
//
// It may import any package, and no part of the product imports it.
package pgtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const statementTimeout = 2 * time.Minute

// shared is the one server of this test binary.
var shared struct {
	inMain bool
	once   sync.Once
	server *Server
	err    error
}

// Main runs the tests, stops the server if one was started, and exits.
func Main(m *testing.M) {
	shared.inMain = true
	code := m.Run()
	if shared.server != nil {
		if err := shared.server.Stop(); err != nil {
			fmt.Fprintln(os.Stderr, "pgtest:", err)
			code = max(code, 1)
		}
	}
	os.Exit(code)
}

// NewDatabase returns the postgres:// URL of a new, empty database, which is
// dropped when the test ends. The first call starts the server. It is safe in
// parallel tests, and fails the test, never skips it, if there is no PostgreSQL.
func NewDatabase(t testing.TB) string {
	t.Helper()
	if !shared.inMain {
		t.Fatal("pgtest: this package needs func TestMain(m *testing.M) { pgtest.Main(m) }")
	}
	shared.once.Do(func() { shared.server, shared.err = Start(context.Background(), os.Stderr) })
	if shared.err != nil {
		t.Fatalf("pgtest: %v", shared.err)
	}

	name := "test_" + strings.ToLower(rand.Text())
	if err := shared.server.exec("CREATE DATABASE " + name + " TEMPLATE template0 ENCODING 'UTF8'"); err != nil {
		t.Fatalf("pgtest: creating a database: %v", err)
	}
	t.Cleanup(func() {
		if err := shared.server.exec("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)"); err != nil {
			t.Errorf("pgtest: dropping %s: %v", name, err)
		}
	})
	return withDatabase(*shared.server.url, name)
}

func (s *Server) exec(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), statementTimeout)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.URL())
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, statement)
	return err
}

// withDatabase points u at another database. It edits the query as text, since
// encoding it again would turn %20 into a + that libpq does not decode.
func withDatabase(u url.URL, name string) string {
	u.Path, u.RawPath = "/"+name, ""
	u.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(param string) bool {
		return strings.HasPrefix(param, "dbname=") || strings.HasPrefix(param, "database=")
	}), "&")
	return u.String()
}
