package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// magic starts every archive in pg_dump's custom format.
const magic = "PGDMP"

// File is an open backup.
type File struct{ file *os.File }

// Open refuses at once a file that is no archive of pg_dump. The caller must call Close.
func Open(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%q is not a backup: it is a folder, a pipe or a device", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	start := make([]byte, len(magic))
	if _, err = file.ReadAt(start, 0); string(start) == magic {
		return &File{file}, nil
	}
	if err == nil || errors.Is(err, io.EOF) {
		err = fmt.Errorf("%q is not a backup: give a file as tictactoe backup wrote it, unpacked if you compressed it (exported games go to tictactoe import)", path)
	}
	return nil, errors.Join(err, file.Close())
}

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }

// Load gives load a part of the backup as SQL that names no role. If the file is damaged,
// the reader ends with an error, never with io.EOF.
func (f *File) Load(ctx context.Context, pgRestore string, part Part, load func(io.Reader) error) error {
	args := []string{"--file=-", "--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces", "--no-publications", "--no-subscriptions"}
	if !part.Whole {
		args = append(args, "--schema="+part.Schema)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	script, out := io.Pipe()
	done := make(chan error, 1)
	go func() {
		err := f.read(ctx, pgRestore, out, args...)
		_ = out.CloseWithError(err)
		done <- err
	}()
	err := load(script)
	cancel()
	_ = script.Close()
	if damage := <-done; err != nil && damage != nil && !errors.Is(damage, context.Canceled) {
		return damage // The cause, without the database's echo of it.
	}
	return err
}

func (f *File) read(ctx context.Context, pgRestore string, out io.Writer, args ...string) error {
	if _, err := f.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, pgRestore, args...)
	cmd.Stdin, cmd.Env = f.file, append(os.Environ(), "LC_ALL=C")
	err := run(cmd, out)
	switch {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case strings.Contains(err.Error(), "unsupported version"):
		return fmt.Errorf("%s is too old for %q: install the PostgreSQL that wrote it, or a later one", pgRestore, f.file.Name())
	}
	return fmt.Errorf("%q is damaged or cut short: %w", f.file.Name(), err)
}
