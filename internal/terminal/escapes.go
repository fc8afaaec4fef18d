//go:build !windows

package terminal

import "os"

// enableEscapes reports whether a terminal acts on the sequences for colour and the cursor.
func enableEscapes(*os.File) bool { return true }
