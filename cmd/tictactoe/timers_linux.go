package main

import (
	"runtime"
	"syscall"
	"time"
)

const (
	timerSlack = 500 * time.Microsecond
	fewCores   = 4
)

// relaxTimers lets the kernel fire this process's timers a little late. Under load, Go's
// monitor thread otherwise wakes 10,000 times a second, and on a small machine
// each waking interrupts a request or the database.
func relaxTimers() {
	if runtime.NumCPU() <= fewCores {
		// A build with cgo refuses, and is only slower for it.
		_, _, _ = syscall.AllThreadsSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, uintptr(timerSlack), 0)
	}
}
