package store

import (
	"bufio"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

var (
	copyLine = regexp.MustCompile(`^COPY .* FROM stdin;\r?\n$`)
	// skippedLine matches psql's own commands, a setting that servers before 17 lack, and
	// the emptying of the search path, which is the caller's to set.
	skippedLine = regexp.MustCompile(`^(\\(un)?restrict |SET transaction_timeout |SELECT pg_catalog.set_config\('search_path')`)
	schemaLine  = regexp.MustCompile(`^CREATE SCHEMA (` + identifier + `;)`)
)

// runScript runs what pg_dump writes for psql: statements, and the rows after each COPY.
// The statements go through rewrite, and the rows never do.
func runScript(ctx context.Context, conn *pgconn.PgConn, script io.Reader, rewrite func(sql string) string) error {
	lines := bufio.NewReaderSize(script, 64<<10)
	var pending strings.Builder
	flush := func() error {
		defer pending.Reset()
		return conn.Exec(ctx, rewrite(pending.String())).Close()
	}
	for {
		line, err := lines.ReadString('\n')
		switch {
		case errors.Is(err, io.EOF):
			pending.WriteString(line)
			return flush()
		case err != nil:
			return err
		case copyLine.MatchString(line):
			if err := flush(); err != nil {
				return err
			}
			if _, err := conn.CopyFrom(ctx, &copyRows{lines: lines}, rewrite(line)); err != nil {
				return err
			}
		case !skippedLine.MatchString(line):
			pending.WriteString(schemaLine.ReplaceAllString(line, "CREATE SCHEMA IF NOT EXISTS $1"))
		}
	}
}

// copyRows reads the rows of one COPY, up to the line that ends them.
type copyRows struct {
	lines *bufio.Reader
	rest  string
	ended bool
}

func (r *copyRows) Read(p []byte) (n int, err error) {
	for n < len(p) && !r.ended {
		if r.rest == "" {
			if r.rest, err = r.lines.ReadString('\n'); errors.Is(err, io.EOF) {
				return n, io.ErrUnexpectedEOF
			} else if err != nil {
				return n, err
			}
			if r.ended = strings.TrimRight(r.rest, "\r\n") == `\.`; r.ended {
				break
			}
		}
		copied := copy(p[n:], r.rest)
		n, r.rest = n+copied, r.rest[copied:]
	}
	if r.ended {
		return n, io.EOF
	}
	return n, nil
}
