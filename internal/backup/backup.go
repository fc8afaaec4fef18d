// Package backup writes and reads backups, with PostgreSQL's pg_dump and pg_restore, and
// takes one each day.
//
// It imports nothing else of this project.
package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Source is the database to back up.
type Source struct {
	// Conninfo goes on pg_dump's command line, and Password in its environment.
	Conninfo, Password string
	// Major is PostgreSQL's version.
	Major int
	// Of a shared database, only the home's schema is saved.
	Home Home
}

// Write saves one snapshot of the database in a new file that only its owner can read.
// The file appears once it is whole and on disk, and never in the place of another.
func Write(ctx context.Context, pgDump string, from Source, path string) error {
	return write(ctx, pgDump, from, path, partials)
}

// partials is the pattern of the name that a file has until it is whole.
const partials = ".tictactoe-*.partial"

func write(ctx context.Context, pgDump string, from Source, path, pattern string) error {
	if err := requireFree(path); err != nil {
		return err
	}
	if err := requireVersion(ctx, pgDump, from.Major); err != nil {
		return err
	}
	part, err := createPartial(filepath.Dir(path), pattern)
	if err != nil {
		return err
	}
	defer func() { _, _ = part.Close(), os.Remove(part.Name()) }()
	dump := exec.CommandContext(ctx, pgDump, "--format=custom", "--no-password", "--dbname="+from.Conninfo)
	// In quotes, the pattern matches this one name.
	schema := `"` + strings.ReplaceAll(from.Home.Schema, `"`, `""`) + `"`
	// The keys for HTTPS outlive renewals, so an old backup would hold today's.
	dump.Args = append(dump.Args, "--exclude-table-data="+schema+".acme_cache")
	if from.Home.Shared {
		dump.Args = append(dump.Args, "--schema="+schema)
	}
	if from.Password != "" {
		dump.Env = append(os.Environ(), "PGPASSWORD="+from.Password)
	}
	if err := run(dump, part); err != nil {
		return errors.Join(ctx.Err(), err)
	}
	if err := part.Sync(); err != nil {
		return err
	}
	return publish(part.Name(), path)
}

func createPartial(folder, pattern string) (*os.File, error) {
	part, err := os.CreateTemp(folder, pattern)
	if err != nil {
		return nil, fmt.Errorf("cannot write in the folder %q: %w", folder, errors.Unwrap(err))
	}
	return part, nil
}

func requireFree(path string) error {
	_, err := os.Lstat(path)
	switch {
	case err == nil:
		return fmt.Errorf("%q already exists: give the name of a new file", path)
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return err
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

func requireVersion(ctx context.Context, pgDump string, server int) error {
	var out strings.Builder
	if err := run(exec.CommandContext(ctx, pgDump, "--version"), &out); err != nil {
		return err
	}
	if match := versionPattern.FindStringSubmatch(out.String()); match != nil {
		if own, _ := strconv.Atoi(match[1]); own < server {
			return fmt.Errorf("%s is from PostgreSQL %d, too old for a database on %d: install PostgreSQL %[3]d or later", pgDump, own, server)
		}
	}
	return nil
}

// publish names the file by a link, which unlike a rename cannot replace anything.
func publish(part, path string) error {
	if os.Link(part, path) != nil {
		// The name is taken, or the file system has no links.
		if err := requireFree(path); err != nil {
			return err
		}
		if err := os.Rename(part, path); err != nil {
			return err
		}
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close() // Not every file system can sync a folder.
	}
	return nil
}

// run puts what a failing program said into the error.
func run(cmd *exec.Cmd, out io.Writer) error {
	var said bytes.Buffer
	cmd.Stdout, cmd.Stderr = out, &said
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s failed (%w): %s", filepath.Base(cmd.Path), err, bytes.TrimSpace(said.Bytes()))
	}
	return nil
}
