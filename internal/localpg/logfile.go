package localpg

import (
	"io"
	"os"
	"strings"
)

const (
	maxLogSize = 10 << 20
	maxLogTail = 2000
)

// openLog opens PostgreSQL's log for appending and returns its size. A large
// log first becomes postgres.log.old.
func (d dataDir) openLog() (*os.File, int64, error) {
	if info, err := os.Stat(d.logFile()); err == nil && info.Size() > maxLogSize {
		if err := os.Rename(d.logFile(), d.logFile()+".old"); err != nil {
			return nil, 0, err
		}
	}
	f, err := d.openFile(d.logFile(), os.O_WRONLY|os.O_APPEND)
	if err != nil {
		return nil, 0, err
	}
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		_ = f.Close()
		return nil, 0, err
	}
	return f, size, nil
}

// logSince returns the end of what was logged after offset, for an error message.
func (d dataDir) logSince(offset int64) string {
	text, err := os.ReadFile(d.logFile())
	if err != nil {
		return err.Error()
	}
	size := int64(len(text))
	if offset >= size {
		return "(nothing was logged: is the disk full?)"
	}
	return strings.TrimSpace(string(text[max(offset, size-maxLogTail):]))
}
