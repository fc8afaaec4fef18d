// Package upload receives large request bodies onto disk, so that a file which is
// still arriving costs no memory and holds up nobody else's.
//
// It may import only domain/game and internal/limit.
package upload

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

const (
	// maxBytes is the most disk that all files take. One address may take half of it.
	maxBytes = 1 << 30
	// bytesPerSecond is how fast all files together are taken, which leaves the disk and the
	// processors to moves.
	bytesPerSecond = 64 << 20
	// flushEvery is how many bytes of a file go to the disk together. Left to itself, the system
	// writes hundreds of megabytes at once, and a database on the same disk cannot commit meanwhile.
	flushEvery = 256 << 10
	// filesPerCaller is how many files one player may be sending or having imported.
	filesPerCaller = 4
	maxFiles       = 1000
	busy           = "The server is busy with other imports, and nothing was stored. Try again shortly."
)

// Spool keeps files in the system's temporary folder. It is safe for concurrent use.
type Spool struct {
	files *limit.Pool
	pace  *rate.Limiter

	mu        sync.Mutex
	room      int64
	total     int64
	byAddress map[string]int64
}

// NewSpool returns an empty Spool.
func NewSpool() *Spool {
	size := limit.Size{Places: maxFiles, Share: filesPerCaller, Queue: maxFiles, Patience: 5 * time.Second}
	return &Spool{files: limit.NewPool(size, busy), pace: rate.NewLimiter(bytesPerSecond, 1<<20), room: maxBytes, byAddress: map[string]int64{}}
}

// File is a received file. Close it to give its room back.
type File struct {
	io.ReadSeeker
	disk    *os.File
	spool   *Spool
	address string
	size    int64
	leave   func()
}

// Receive reads a body of up to most bytes to its end, and refuses a larger one with tooLarge.
func (s *Spool) Receive(ctx context.Context, address string, body io.Reader, most int64, tooLarge error) (*File, error) {
	leave, err := s.files.Enter(ctx)
	if err != nil {
		return nil, err
	}
	disk, err := os.CreateTemp("", "tictactoe-upload-*")
	if err != nil {
		leave()
		return nil, err
	}
	f := &File{ReadSeeker: disk, disk: disk, spool: s, address: limit.Network(address), leave: leave}
	// With no name, it is gone however the process ends.
	if err = os.Remove(disk.Name()); err == nil {
		err = f.fill(body, most, tooLarge)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) fill(body io.Reader, most int64, tooLarge error) error {
	part := make([]byte, 32<<10)
	for {
		n, readErr := body.Read(part)
		if f.size+int64(n) > most {
			return tooLarge
		}
		if !f.spool.take(f.address, int64(n)) {
			return &game.Error{Code: game.CodeUnavailable, Detail: busy, RetryAfter: 5 * time.Second}
		}
		f.size += int64(n)
		time.Sleep(f.spool.pace.ReserveN(time.Now(), n).Delay())
		if _, err := f.disk.WriteAt(part[:n], f.size-int64(n)); err != nil {
			return err
		}
		if f.size%flushEvery < int64(n) {
			_ = f.disk.Sync() // The file need not outlive a crash.
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return game.Errorf(game.CodeInvalidRequest, "The body did not arrive whole.")
		}
	}
}

// Close removes the file.
func (f *File) Close() {
	_ = f.disk.Close() // Nothing in it is needed any more.
	f.spool.take(f.address, -f.size)
	f.leave()
}

// take counts n more bytes for an address, and reports false if there is no room for them.
func (s *Spool) take(address string, n int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.total+n > s.room || s.byAddress[address]+n > s.room/2 {
		return false
	}
	s.total += n
	if s.byAddress[address] += n; s.byAddress[address] == 0 {
		delete(s.byAddress, address)
	}
	return true
}
