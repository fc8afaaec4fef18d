package apitest

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/outside"
)

// SavedFile is a file with one game, as another program saves it.
type SavedFile struct {
	Name, Text string
	Encoding   string // to state when it is imported, or ""
	// What the game must be. The winner is first, second or none; an empty name or date is not checked.
	moves                     int
	winner, firstPlayer, date string
}

// ownSavedFiles has a file of each format that needs no outside data.
var ownSavedFiles = []SavedFile{
	{"a.rec", "ida\r\nlev\r\n0,0,1\r\n19,0,1\r\n0,1,1\r\n19,1,1\r\n0,2,1\r\n19,2,1\r\n0,3,1\r\n19,3,1\r\n0,4,1\r\n-1\r\n", "", 9, "first", "ida", ""},
	{"list.txt", "1. a1 o15 2. a2\n", "", 3, "none", "", ""},
	{"tags.txt", "[Date \"2025.01.31\"]\n[Black \"ida\"]\n[Result \"0-1\"]\n\n1. a1 b1 2. c1 black 3. -- d1 0-1\n", "", 4, "second", "ida", "2025-01-31"},
	{"a.psq", "Piskvorky 9x9, 11:11, 1\n1,1,0\n2,2,0\nlev\nhomo-ida\n0\n", "", 2, "none", "ida", ""},
	{"gbk.sgf", "(;GM[1]SZ[15]PB[\xcd\xf5]RE[W];B[aa];W[bb])", "gbk", 2, "second", "王", ""},
}

// ImportSavedFiles tests a way to import, with our own files and those of the outside data.
// send must import the file as the player, and return the warnings that it was shown.
func (s *Server) ImportSavedFiles(t *testing.T, send func(t *testing.T, as Player, file SavedFile) (warnings string)) {
	for source, files := range map[string]func(*testing.T) []SavedFile{
		"own": func(*testing.T) []SavedFile { return ownSavedFiles }, "outside": outsideSavedFiles,
	} {
		t.Run(source, func(t *testing.T) {
			s := s.For(t)
			for i, file := range files(t) {
				as := s.Register(source + strconv.Itoa(i)) // Some files hold the same game.
				assert.Empty(t, send(t, as, file), file.Name)
				games := All[Game](s, "/v1/games?imported_by="+as.Name)
				require.Len(t, games, 1, file.Name)
				file.check(t, games[0])
			}
		})
	}
}

func (f SavedFile) check(t *testing.T, game Game) {
	assert.Equal(t, f.moves, game.Ply, f.Name)
	assert.Equal(t, f.winner, map[string]string{"X": "first", "O": "second", "": "none"}[game.Winner], f.Name)
	if f.firstPlayer != "" {
		assert.Equal(t, f.firstPlayer, game.Players.X, f.Name)
	}
	if f.date != "" {
		assert.Equal(t, f.date, game.CreatedAt.UTC().Format(time.DateOnly), f.Name)
	}
}

func outsideSavedFiles(t *testing.T) (files []SavedFile) {
	folder := outside.Path(t, "saved-files")
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		return string(text)
	}
	for _, row := range strings.Split(strings.TrimRight(read("expected.tsv"), "\n"), "\n")[1:] {
		cells := strings.Split(row, "\t")
		require.Len(t, cells, 6)
		moves, err := strconv.Atoi(cells[2])
		require.NoError(t, err)
		files = append(files, SavedFile{cells[0], read(cells[0]), strings.TrimPrefix(cells[1], "encoding="), moves, cells[3], cells[4], cells[5]})
	}
	require.NotEmpty(t, files)
	return files
}
