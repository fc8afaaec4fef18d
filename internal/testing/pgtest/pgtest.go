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
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const statementTimeout = 2 * time.Minute

// shared is the one server of this test binary.
var shared struct {
	inMain bool
	once   sync.Once
	server *Server
	err    error
}

// Main runs the tests, stops the server if one was started, and exits. It takes
// a *testing.M, or a wrapper that has something of its own to set up and remove.
func Main(m interface{ Run() int }) {
	shared.inMain = true
	code := m.Run()
	if shared.server != nil {
		if err := errors.Join(dropTemplates(shared.server), shared.server.Stop()); err != nil {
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
	return sharedServer(t).copyOf(t, "template0")
}

func sharedServer(t testing.TB) *Server {
	t.Helper()
	if !shared.inMain {
		t.Fatal("pgtest: this package needs func TestMain(m *testing.M) { pgtest.Main(m) }")
	}
	shared.once.Do(func() { shared.server, shared.err = Start(context.Background(), os.Stderr) })
	if shared.err != nil {
		t.Fatalf("pgtest: %v", shared.err)
	}
	return shared.server
}

// copyOf returns the URL of a copy of a database, which is dropped when the test ends.
func (s *Server) copyOf(t testing.TB, template string) string {
	t.Helper()
	name, err := s.create(template)
	if err != nil {
		t.Fatalf("pgtest: creating a database: %v", err)
	}
	t.Cleanup(func() {
		if err := s.drop(name); err != nil {
			t.Errorf("pgtest: dropping %s: %v", name, err)
		}
	})
	return withDatabase(*s.url, name)
}

func (s *Server) create(template string) (name string, err error) {
	name = "test_" + strings.ToLower(rand.Text())
	// Copying files is quicker than the default, and keeps the catalog's cache.
	return name, s.execute("CREATE DATABASE " + name + " TEMPLATE " + template + " ENCODING 'UTF8' STRATEGY FILE_COPY")
}

func (s *Server) drop(name string) error {
	return s.execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)")
}

func (s *Server) execute(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), statementTimeout)
	defer cancel()
	_, err := s.admin.Exec(ctx, statement)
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
