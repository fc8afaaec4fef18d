package store

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/backup"
)

// Source is what pg_dump must know of a database.
type Source struct {
	// Conninfo is a connection string for libpq. It holds no secret.
	Conninfo, Password string
	// Major is PostgreSQL's version. Schema is ours, or 0 if there is none.
	Major  int
	Schema int64
	// Pooled says that a connection pooler stands before the database.
	Pooled bool
	// Home is where in the database the store's tables are, or would be.
	Home backup.Home
}

// Source describes the database. It needs no Migrate, and changes nothing.
func (s *Store) Source(ctx context.Context) (Source, error) {
	cfg := s.pool.Config().ConnConfig
	source := Source{Conninfo: conninfo(cfg), Password: cfg.Password, Pooled: !s.direct}
	err := s.transact(ctx, func(tx pgx.Tx) (err error) {
		if source.Schema, err = schemaVersion(ctx, tx); err != nil {
			return err
		}
		if source.Home, err = describeHome(ctx, tx); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `SELECT current_setting('server_version_num')::integer / 10000`).Scan(&source.Major)
	})
	return source, err
}

// libpqSettings are passed on as they were given. libpq refuses those that only pgx knows.
var libpqSettings = []string{
	"sslmode", "sslcert", "sslkey", "sslrootcert", "sslsni", "sslnegotiation", "channel_binding", "require_auth",
	"krbsrvname", "options", "service", "target_session_attrs", "sslcertmode", "gssencmode", "hostaddr",
	"ssl_min_protocol_version", "ssl_max_protocol_version",
	"keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout",
}

func conninfo(cfg *pgx.ConnConfig) string {
	var hosts, ports, seen, pairs []string
	for _, at := range attempts(&cfg.Config) {
		if port := strconv.Itoa(int(at.Port)); !slices.Contains(seen, at.Host+":"+port) {
			hosts, ports, seen = append(hosts, at.Host), append(ports, port), append(seen, at.Host+":"+port)
		}
	}
	add := func(key, value string) {
		if value != "" {
			pairs = append(pairs, fmt.Sprintf("%s='%s'", key, strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(value)))
		}
	}
	add("host", strings.Join(hosts, ","))
	add("port", strings.Join(ports, ","))
	add("user", cfg.User)
	add("dbname", cfg.Database)
	add("connect_timeout", strconv.Itoa(int(cfg.ConnectTimeout.Seconds())))
	given := givenSettings(cfg.ConnString())
	if len(hosts) > 1 && !given.Has("target_session_attrs") {
		add("target_session_attrs", "read-write")
	}
	for _, key := range libpqSettings {
		add(key, given.Get(key))
	}
	return strings.Join(pairs, " ")
}

var (
	keywordPair = regexp.MustCompile(`(\w+)\s*=\s*(?:'((?:\\.|[^\\'])*)'|((?:\\.|[^\\\s])*))`)
	escaped     = regexp.MustCompile(`\\(.)`)
)

// givenSettings reads the query of a URL, or the pairs of a keyword string, that pgx has accepted.
func givenSettings(connString string) url.Values {
	if strings.HasPrefix(connString, "postgres://") || strings.HasPrefix(connString, "postgresql://") {
		_, query, _ := strings.Cut(connString, "?")
		given, _ := url.ParseQuery(query)
		return given
	}
	given := url.Values{}
	for _, pair := range keywordPair.FindAllStringSubmatch(connString, -1) {
		given.Set(pair[1], escaped.ReplaceAllString(pair[2]+pair[3], "$1"))
	}
	return given
}
