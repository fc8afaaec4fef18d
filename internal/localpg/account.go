package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// nobody is the customary id of the account that owns nothing.
const nobody = 65534

// account is who PostgreSQL runs as. It refuses to run as root, so root borrows
// another account; anyone else is themselves, which is the zero value.
type account struct{ borrowed *syscall.Credential }

// accountFor gives root the owner of the existing cluster, else an unprivileged
// account. A cluster that root owns, as after cp -r, is handed to that account.
func accountFor(dir dataDir) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	if runtime.GOOS != "linux" {
		return account{}, errors.New("PostgreSQL does not run as root on this system: run this as an ordinary user, or give a --database-url")
	}
	owner, err := ownerOf(dir.cluster())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return unprivilegedAccount(dir), nil
	case err != nil:
		return account{}, err
	case owner.Uid != 0:
		return account{owner}, nil
	}
	a := unprivilegedAccount(dir)
	return a, a.own(dir.cluster())
}

// unprivilegedAccount is the data directory's owner, who must stay able to use
// it, else postgres, else nobody. initdb refuses an account with no name.
func unprivilegedAccount(dir dataDir) account {
	if owner, err := ownerOf(string(dir)); err == nil && owner.Uid != 0 {
		if _, err := user.LookupId(fmt.Sprint(owner.Uid)); err == nil {
			return account{owner}
		}
	}
	if u, err := user.Lookup("postgres"); err == nil {
		uid, uidErr := strconv.ParseUint(u.Uid, 10, 32)
		gid, gidErr := strconv.ParseUint(u.Gid, 10, 32)
		if uidErr == nil && gidErr == nil && uid != 0 {
			return account{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
		}
	}
	return account{&syscall.Credential{Uid: nobody, Gid: nobody}}
}

func ownerOf(path string) (*syscall.Credential, error) {
	var stat syscall.Stat_t
	if err := syscall.Stat(path, &stat); err != nil {
		return nil, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}, nil
}

// own hands dir and its contents to a borrowed account. The folder itself goes
// last, so that an interrupted handover is done again.
func (a account) own(dir string) error {
	if a.borrowed == nil {
		return nil
	}
	var paths []string
	err := filepath.WalkDir(dir+"/", func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	if err != nil {
		return err
	}
	for _, path := range slices.Backward(paths) {
		if err := os.Lchown(path, int(a.borrowed.Uid), int(a.borrowed.Gid)); err != nil {
			return fmt.Errorf("PostgreSQL does not run as root, and its files cannot be given to another account: %w", err)
		}
	}
	return nil
}

// start runs cmd on the cluster in dir, under this account and in a session of
// its own, where the terminal's Ctrl-C does not reach it. The child inherits
// lock.
func (a account) start(cmd *exec.Cmd, dir string, lock *os.File) error {
	cmd.ExtraFiles = []*os.File{lock}
	if a.borrowed != nil {
		// The account may be unable to walk to dir, as under a 0700 /root. An
		// inherited descriptor takes it straight there and opens nothing else.
		folder, err := os.Open(dir)
		if err != nil {
			return err
		}
		defer func() { _ = folder.Close() }()
		cmd.ExtraFiles = append(cmd.ExtraFiles, folder)
		dir = "/proc/self/fd/4"
	}
	cmd.Args = append(cmd.Args, "-D", dir)
	cmd.Dir = "/"
	cmd.Env = cleanEnv()
	cmd.SysProcAttr = a.attributes()
	return cmd.Start()
}

func (a account) attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Credential: a.borrowed}
}

// cleanEnv keeps the caller's secrets, PG* variables and locale from PostgreSQL.
func cleanEnv() []string {
	kept := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		key, _, _ := strings.Cut(entry, "=")
		return !slices.Contains([]string{"PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"}, key)
	})
	return append(kept, "LC_ALL=C")
}
