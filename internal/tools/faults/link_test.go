//go:build faults

package faults

import (
	"bytes"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"
)

// The states of a link.
const (
	healthy int32 = iota
	// resetting closes each connection that is used or made.
	resetting
	// silent drops all data. A connection that lost some stays dead for good.
	silent
	// cutting closes the connection in place of one in ten answers that end a transaction.
	cutting
)

// transactionEnded is PostgreSQL's ReadyForQuery message outside a transaction.
var transactionEnded = []byte("Z\x00\x00\x00\x05I")

// link is a network between servers and their database that can be broken.
type link struct {
	address, url string
	state        atomic.Int32
	cuts         atomic.Int32
}

func startLink(t *testing.T, db postgres) *link {
	t.Helper()
	cfg, err := pgconn.ParseConfig(db.URL())
	require.NoError(t, err)
	network, socket := pgconn.NetworkAddress(cfg.Host, cfg.Port)
	l := &link{address: freeAddress(t)}
	l.url = "postgres://" + cfg.User + "@" + l.address + "/" + cfg.Database + "?sslmode=disable"
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", l.address)
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer client.Close()
				if database, err := new(net.Dialer).DialContext(t.Context(), network, socket); err == nil {
					l.join(client, database)
				}
			}()
		}
	}()
	return l
}

func (l *link) join(client, database net.Conn) {
	var dead atomic.Bool
	var both sync.WaitGroup
	both.Go(func() {
		l.carry(client, database, &dead)
		_ = database.Close()
	})
	both.Go(func() {
		if l.carry(database, client, &dead); !dead.Load() {
			_ = client.Close()
		}
	})
	both.Wait()
}

// carry copies until the connection is to be closed.
func (l *link) carry(from, to net.Conn, dead *atomic.Bool) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		switch state := l.state.Load(); {
		case err != nil || state == resetting:
			return
		case state == silent || dead.Load():
			dead.Store(true)
			continue
		case state == cutting && bytes.HasSuffix(buffer[:n], transactionEnded) && rand.IntN(10) == 0:
			l.cuts.Add(1)
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
