package pgtest

import (
	"errors"
	"sync"
	"testing"
)

// Template is a database that a test binary prepares once, and copies for its tests.
type Template struct {
	// Prepare fills an empty database, and leaves no connection to it open.
	Prepare func(url string) error

	once sync.Once
	name string
	err  error
}

// templates are the names of the templates that Main must drop.
var templates struct {
	sync.Mutex
	names []string
}

// Copy is NewDatabase for a database that holds what Prepare stored.
func (p *Template) Copy(t testing.TB) string {
	t.Helper()
	server := sharedServer(t)
	p.once.Do(func() { p.err = p.create(server) })
	if p.err != nil {
		t.Fatalf("pgtest: preparing a template: %v", p.err)
	}
	return server.copyOf(t, p.name)
}

func (p *Template) create(server *Server) (err error) {
	if p.name, err = server.create("template0"); err != nil {
		return err
	}
	templates.Lock()
	templates.names = append(templates.names, p.name)
	templates.Unlock()
	if err := p.Prepare(withDatabase(*server.url, p.name)); err != nil {
		return err
	}
	// A pooler keeps its connections, and a database that has one cannot be copied.
	return server.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '" + p.name + "'")
}

func dropTemplates(server *Server) (err error) {
	for _, name := range templates.names {
		err = errors.Join(err, server.drop(name))
	}
	return err
}
