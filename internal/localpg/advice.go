package localpg

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// packageManagers give the command that installs the system's own PostgreSQL,
// and the one for a given major version.
var packageManagers = []struct{ program, current, versioned string }{
	{"apt-get", "apt-get update && apt-get install -y postgresql", "apt-get update && apt-get install -y postgresql-%d"},
	{"dnf", "dnf install -y postgresql-server", "dnf install -y postgresql%d-server"},
	{"yum", "yum install -y postgresql-server", "yum install -y postgresql%d-server"},
	{"zypper", "zypper install -y postgresql-server", "zypper install -y postgresql%d-server"},
	{"apk", "apk add postgresql", "apk add postgresql%d"},
	{"pacman", "pacman -S postgresql", ""},
	{"brew", "brew install postgresql@17", "brew install postgresql@%d"},
}

// installAdvice names the one command that installs PostgreSQL on this system:
// the given major version, or any for 0.
func installAdvice(major int) string {
	for _, m := range packageManagers {
		_, err := exec.LookPath(m.program)
		if usable := err == nil || m.program == "brew" && runtime.GOOS == "darwin"; !usable {
			continue
		}
		command := m.current
		if major != 0 {
			if m.versioned == "" {
				continue
			}
			command = fmt.Sprintf(m.versioned, major)
		}
		if m.program != "brew" && os.Geteuid() != 0 {
			command = "sudo " + strings.ReplaceAll(command, "&& ", "&& sudo ")
		}
		return "Install it with:\n  " + command
	}
	return "Install it from https://www.postgresql.org/download/ and put its bin folder on the PATH"
}
