package pgtest

import (
	"fmt"
	"io"
	"os/exec"
	"syscall"
)

// onAbandon has a shell run script, with arg as $1, if this process ends before
// it calls dismiss. That cleans up after a panic, a timeout or kill -9.
func onAbandon(script, arg string) (dismiss func(), err error) {
	cmd := exec.Command("/bin/sh", "-c", "read -r _ || { "+script+"; }", "pgtest", arg) //nolint:noctx,gosec // It outlives every context, and script is a constant.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting the clean-up shell: %w", err)
	}
	return func() {
		_, _ = io.WriteString(pipe, "\n")
		_ = cmd.Wait()
	}, nil
}
