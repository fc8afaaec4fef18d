package upload

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/limit"
)

var errLarge = errors.New("too large")

// receive sends a file a byte at a time, under a limit of 60 bytes.
func receive(t *testing.T, s *Spool, caller, address string, size int) (*File, error) {
	ctx, _ := limit.NewRequest(t.Context(), caller, nil)
	return s.Receive(ctx, address, iotest.OneByteReader(strings.NewReader(strings.Repeat("x", size))), 60, errLarge)
}

func mustReceive(t *testing.T, s *Spool, caller, address string, size int) *File {
	t.Helper()
	file, err := receive(t, s, caller, address, size)
	require.NoError(t, err)
	return file
}

func assertEmpty(t *testing.T, s *Spool) {
	t.Helper()
	running, waiting := s.files.Jobs()
	assert.Equal(t, []int{0, 0, 0, 0}, []int{running, waiting, int(s.total), len(s.byAddress)})
}

func TestAFileReadsBackWholeAndHasNoName(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	s, text := NewSpool(), strings.Repeat("0123456789", 10_000)
	file, err := s.Receive(t.Context(), "home", iotest.DataErrReader(strings.NewReader(text)), int64(len(text)), errLarge)
	require.NoError(t, err)
	assert.NoError(t, iotest.TestReader(file, []byte(text)))
	names, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Empty(t, names)
	file.Close()
	assertEmpty(t, s)
}

func TestAFileThatFailsGivesItsRoomBack(t *testing.T) {
	s := NewSpool()
	_, err := receive(t, s, "ann", "home", 61)
	assert.Equal(t, errLarge, err)
	_, err = s.Receive(t.Context(), "home", io.MultiReader(strings.NewReader("half"), iotest.ErrReader(io.ErrUnexpectedEOF)), 60, errLarge)
	assert.Equal(t, game.CodeInvalidRequest, game.CodeOf(err))
	t.Setenv("TMPDIR", t.TempDir()+"/missing")
	_, err = receive(t, s, "ann", "home", 1)
	assert.ErrorIs(t, err, os.ErrNotExist)
	assertEmpty(t, s)
}

func TestOneNetworkTakesHalfOfTheRoom(t *testing.T) {
	s := NewSpool()
	s.room = 100
	first := mustReceive(t, s, "ann", "2001:db8::1", 40)
	_, err := receive(t, s, "bob", "2001:db8::2", 11)
	assert.Equal(t, game.CodeUnavailable, game.CodeOf(err))
	second, third := mustReceive(t, s, "bob", "2001:db8::2", 10), mustReceive(t, s, "cy", "192.0.2.1", 50)
	_, err = receive(t, s, "di", "192.0.2.2", 1)
	assert.Equal(t, game.CodeUnavailable, game.CodeOf(err))
	first.Close()
	mustReceive(t, s, "di", "192.0.2.2", 40).Close()
	second.Close()
	third.Close()
	assertEmpty(t, s)
}

func TestOneCallerSendsFourFilesAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, began := NewSpool(), time.Now()
		for range 4 {
			defer mustReceive(t, s, "ann", "school", 1).Close()
		}
		mustReceive(t, s, "bob", "school", 1).Close()
		_, err := receive(t, s, "ann", "school", 1)
		assert.Equal(t, game.CodeUnavailable, game.CodeOf(err))
		assert.Equal(t, 5*time.Second, time.Since(began))
	})
}
