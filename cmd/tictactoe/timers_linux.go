package main

import (
	"runtime"
	"syscall"
	"time"
)

const (
	timerSlack = 4 * time.Millisecond
	fewCores   = 4
)

// relaxTimers lets the kernel fire this process's timers a little late. Go's monitor
// thread otherwise wakes up to 10,000 times a second, and on a small machine each waking
// interrupts a request or the database. With this slack, the kernel's own tick wakes it.
func relaxTimers() {
	if runtime.NumCPU() <= fewCores {
		// A build with cgo refuses, and is only slower for it.
		_, _, _ = syscall.AllThreadsSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, uintptr(timerSlack), 0)
	}
}
