package localpg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
)

// initialSettings are written to postgresql.conf once, when the cluster is
// made. From then on the file is the operator's.
var initialSettings = []struct{ name, value string }{
	{"fsync", "on"},
	{"synchronous_commit", "on"},
	{"listen_addresses", "''"},
	{"shared_buffers", "256MB"},
	{"max_wal_size", "2GB"},
	{"random_page_cost", "1.1"},
	{"jit", "off"},
	{"log_checkpoints", "off"},
	{"timezone", "'UTC'"},
}

// initCluster builds a cluster in a staging folder and renames it into place.
// So a cluster is whole or absent, and a staging folder never held a game.
func (db *DB) initCluster(ctx context.Context, lock *os.File) error {
	db.log.Info("creating the private database", "data_dir", string(db.dir), "postgresql", db.install.major)
	staging := db.dir.staging()
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	if err := os.Mkdir(staging, 0o700); err != nil {
		return err
	}
	if err := db.account.own(staging); err != nil {
		return err
	}
	if err := db.runInitdb(ctx, staging, lock); err != nil {
		return err
	}
	if err := writeInitialSettings(filepath.Join(staging, "postgresql.conf")); err != nil {
		return err
	}
	// Rmdir removes nothing but an empty folder.
	if err := syscall.Rmdir(db.dir.cluster()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%q is in the way of the new database: %w", db.dir.cluster(), err)
	}
	if err := os.Rename(staging, db.dir.cluster()); err != nil {
		return err
	}
	return errors.Join(syncPath(string(db.dir)), syncPath(filepath.Dir(string(db.dir))))
}

func (db *DB) runInitdb(ctx context.Context, dir string, lock *os.File) error {
	// The C locale exists everywhere, and its indexes survive upgrades of libc.
	cmd := exec.CommandContext(ctx, db.install.path("initdb"),
		"--username", name, "--encoding", "UTF8", "--locale", "C", "--data-checksums",
		"--auth-local", "trust", "--auth-host", "reject")
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := db.account.start(cmd, dir, lock); err != nil {
		return fmt.Errorf("cannot run initdb: %w", err)
	}
	if err := cmd.Wait(); err != nil {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return fmt.Errorf("initdb failed in %q (%w):\n%s", dir, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return nil
}

// writeInitialSettings replaces each setting's own line. An appended line would
// silently beat an operator's later edit of that one.
func writeInitialSettings(path string) error {
	conf, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, s := range initialSettings {
		line := []byte(s.name + " = " + s.value)
		if existing := regexp.MustCompile(`(?m)^#?` + s.name + ` = \S+`); existing.Match(conf) {
			conf = existing.ReplaceAllLiteral(conf, line)
		} else {
			conf = fmt.Appendf(conf, "%s\n", line)
		}
	}
	if err := os.WriteFile(path, conf, 0o600); err != nil { //nolint:gosec // The operator chooses the folder.
		return err
	}
	return syncPath(path)
}

// syncPath flushes a file or folder, unless this user may not read it.
func syncPath(path string) error {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrPermission) {
		return nil
	}
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
