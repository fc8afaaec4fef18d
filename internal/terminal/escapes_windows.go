package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks a console to act on the sequences for colour and the cursor, which it
// would otherwise print, and reports whether it does.
func enableEscapes(screen *os.File) bool {
	var mode uint32
	console := windows.Handle(screen.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
