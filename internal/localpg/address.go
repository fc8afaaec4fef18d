package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

const (
	// port only names the socket file: nothing listens on TCP.
	port       = "5432"
	socketFile = ".s.PGSQL." + port
	// maxSocketPath is macOS's limit; Linux allows four bytes more.
	maxSocketPath = 103
)

// address is how clients reach the socket, which lies in the cluster's own
// 0700 folder. When that path cannot be a client's host, they go through a
// symbolic link in a private temporary folder.
type address struct {
	cluster string
	link    string // empty when the cluster's path serves
}

func newAddress(cluster string) (address, error) {
	if usableAsHost(cluster) {
		return address{cluster: cluster}, nil
	}
	base, err := filepath.Abs(os.TempDir())
	if err != nil || !usableAsHost(filepath.Join(base, name+"-4294967295", "db")) {
		base = "/tmp"
	}
	dir, err := os.MkdirTemp(base, name+"-")
	if err != nil {
		return address{}, fmt.Errorf("the data directory's path does not fit a socket, and no shorter one can be made: %w", err)
	}
	a := address{cluster: cluster, link: filepath.Join(dir, "db")}
	return a, os.Symlink(cluster, a.link)
}

// usableAsHost is false for a path that is too long, or that clients would
// split into several hosts.
func usableAsHost(dir string) bool {
	return len(filepath.Join(dir, socketFile)) <= maxSocketPath && !strings.Contains(dir, ",")
}

func (a address) url(database string) string {
	host := a.cluster
	if a.link != "" {
		host = a.link
	}
	// libpq does not read + as a space, and slashes are clearer left as they are.
	host = strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(host))
	return fmt.Sprintf("postgres:///%s?host=%s&port=%s&user=%s&sslmode=disable", database, host, port, name)
}

// ensure makes the link again if a cleaner of temporary files took it.
func (a address) ensure() error {
	if a.link == "" {
		return nil
	}
	if _, err := os.Lstat(a.link); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Mkdir fails on a folder that someone else has put in the place of ours.
	_ = os.Remove(filepath.Dir(a.link))
	if err := os.Mkdir(filepath.Dir(a.link), 0o700); err != nil {
		return err
	}
	return os.Symlink(a.cluster, a.link)
}

func (a address) remove() error {
	if a.link == "" {
		return nil
	}
	return os.RemoveAll(filepath.Dir(a.link))
}
