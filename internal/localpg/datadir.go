package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// DefaultDataDir returns the folder "tictactoe" in the user's data directory:
// ~/Library/Application Support on macOS, elsewhere $XDG_DATA_HOME or
// ~/.local/share. It creates nothing.
func DefaultDataDir() (string, error) {
	if xdg := os.Getenv("XDG_DATA_HOME"); runtime.GOOS != "darwin" && filepath.IsAbs(xdg) {
		return filepath.Join(xdg, name), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot choose a data directory (%w): give one with --data-dir", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", name), nil
	}
	return filepath.Join(home, ".local", "share", name), nil
}

// dataDir is the absolute path of a data directory.
type dataDir string

func (d dataDir) path(file string) string { return filepath.Join(string(d), file) }
func (d dataDir) cluster() string         { return d.path("postgres") }
func (d dataDir) staging() string         { return d.path("postgres.initdb") }
func (d dataDir) logFile() string         { return d.path("postgres.log") }
func (d dataDir) versionFile() string     { return filepath.Join(d.cluster(), "PG_VERSION") }
func (d dataDir) pidFile() string         { return filepath.Join(d.cluster(), "postmaster.pid") }

// openDataDir creates the directory if it is missing. It changes the
// permissions of no folder that exists.
func openDataDir(path string) (dataDir, error) {
	path, err := Resolve(path)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return "", fmt.Errorf("cannot create the data directory: %w", err)
	}
	dir := dataDir(path)
	if _, err := os.Stat(dir.path("PG_VERSION")); err == nil {
		return "", fmt.Errorf("%q is PostgreSQL's own folder: --data-dir takes the folder above it, or a new one", dir)
	}
	return dir, nil
}

// Resolve makes path absolute. It expands a leading ~, which shells leave alone
// in --data-dir=~/games.
func Resolve(path string) (string, error) {
	var err error
	switch {
	case path == "":
		path, err = DefaultDataDir()
	case path == "~" || strings.HasPrefix(path, "~/"):
		var home string
		home, err = os.UserHomeDir()
		path = home + path[1:]
	}
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// major returns the PostgreSQL major version of the data, or 0 if there is none.
func (d dataDir) major() (int, error) {
	text, err := os.ReadFile(d.versionFile())
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Join(d.cluster(), "docker-volume")); err == nil {
			return 0, fmt.Errorf("the database of %q is in a Docker volume: start it with `make run`, or give another --data-dir", string(d))
		}
		if files, _ := os.ReadDir(d.cluster()); len(files) > 0 {
			return 0, fmt.Errorf("%q holds files but no PG_VERSION, so it is damaged or not a database: restore it, move it away, or give another --data-dir", d.cluster())
		}
		return 0, nil
	}
	if err != nil {
		return 0, fmt.Errorf("cannot read the private database: %w", err)
	}
	first, _, _ := strings.Cut(strings.TrimSpace(string(text)), ".")
	major, err := strconv.Atoi(first)
	if err != nil || major <= 0 {
		return 0, fmt.Errorf("%q is damaged: it names no PostgreSQL version", d.versionFile())
	}
	return major, nil
}

// openFile opens or creates one of the launcher's own files. A file that root
// creates goes to the directory's owner, who could otherwise not start again.
func (d dataDir) openFile(path string, flag int) (*os.File, error) {
	f, err := os.OpenFile(path, flag|os.O_CREATE|noFollow, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot use the data directory: %w", err)
	}
	if os.Geteuid() == 0 {
		if owner, err := ownerOf(string(d)); err == nil {
			_ = f.Chown(int(owner.Uid), int(owner.Gid)) // Root itself can use it either way.
		}
	}
	return f, nil
}
