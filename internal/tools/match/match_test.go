package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	computer "github.com/tictactoe/tictactoe/internal/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/record"
)

// TestMain lets the test binary act as an engine of any level, or as one that plays onto a taken cell.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "brain" {
		os.Exit(m.Run())
	}
	err := gomocup.Serve(context.Background(), os.Stdin, os.Stdout, gomocup.Config{
		Move: func(ctx context.Context, b *domain.Board, within time.Duration) (domain.Cell, error) {
			fmt.Println("MESSAGE thinking")
			if os.Args[2] == "cheat" {
				return domain.Cell{Row: 7, Col: 3}, nil
			}
			return computer.Engine{ThinkTime: within, Seed: 1}.Move(ctx, b, domain.Level(os.Args[2]))
		},
	})
	if err != nil {
		panic(err)
	}
}

func playMatch(t *testing.T, opponent string) (string, []*domain.Game) {
	t.Helper()
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	dir := t.TempDir()
	m := match{
		engines:  [2][]string{{os.Args[0], "brain", "medium"}, {os.Args[0], "brain", opponent}},
		openings: filepath.Join(dir, "openings.ndjson"), sgf: filepath.Join(dir, "games.sgf"),
		games: 4, parallel: 1, turn: 20 * time.Second,
	}
	require.NoError(t, os.WriteFile(m.openings, []byte(`{"rows":15,"cols":15,"win_length":5,"moves":[[7,3],[6,8],[9,9]]}
		{"rows":15,"cols":15,"win_length":5,"moves":[[8,8],[7,3]]}`), 0o600))
	var out strings.Builder
	require.NoError(t, m.run(t.Context(), &out))
	file, err := os.Open(m.sgf)
	require.NoError(t, err)
	defer file.Close()
	var games []*domain.Game
	for saved, err := range record.Read(file, record.Defaults{}) {
		require.NoError(t, err)
		assert.Contains(t, saved.Moves()[:2], domain.Cell{Row: 7, Col: 3})
		game, err := domain.CheckImport(saved)
		require.NoError(t, err)
		games = append(games, game)
	}
	require.Len(t, games, m.games)
	return out.String(), games
}

func TestAMatchIsPlayedWithBothColoursAndSaved(t *testing.T) {
	out, games := playMatch(t, "random")
	assert.Contains(t, out, "100.0%, likely 51.0 to 100.0 (4 wins, 0 draws, 0 losses; 4 different games, 0 forfeits)")
	for i, game := range games {
		assert.Equal(t, marks[i%2], game.Winner)
		assert.Equal(t, "tictactoe", game.Seat(game.Winner).Name)
		assert.Equal(t, domain.EndingLine, game.Ending)
	}
}

func TestAnOpeningThatTheRuleForbidsIsReported(t *testing.T) {
	m := match{openings: filepath.Join(t.TempDir(), "openings.ndjson"), rule: "renju"}
	require.NoError(t, os.WriteFile(m.openings, []byte(`{"rows":15,"cols":15,"win_length":5,"moves":[[7,3]]}
		{"rows":15,"cols":15,"win_length":5,"moves":[[7,5],[0,0],[7,6],[0,2],[5,7],[0,4],[6,7],[0,6],[7,7]]}`), 0o600))
	_, err := m.readOpenings()
	require.ErrorContains(t, err, "opening 2 ends in a forfeit or an illegal move")
}

func TestTheComputerPlaysItselfFromItsOwnOpening(t *testing.T) {
	var out strings.Builder
	require.NoError(t, match{games: 1, turn: time.Millisecond}.playItself(t.Context(), "9x9x5-renju", &out))
	assert.Regexp(t, `X scored (0.0%.* O 100|50.0%.* O 50|100.0%.* O 0).0%`, out.String())
}

func TestAnIllegalMoveForfeits(t *testing.T) {
	out, games := playMatch(t, "cheat")
	assert.Contains(t, out, "by forfeit: Position already taken.")
	assert.Contains(t, out, "4 forfeits")
	assert.Equal(t, domain.EndingForfeit, games[0].Ending)
}

func TestTheIntervalAllowsForGamesThatAreAlike(t *testing.T) {
	for name, c := range map[string]struct {
		different        int
		wins             func(game int) bool
		share, low, high float64
	}{
		"independent games":    {100, func(i int) bool { return i%2 == 0 }, 0.5, 0.4038, 0.5962},
		"openings that decide": {100, func(i int) bool { return i < 50 }, 0.5, 0.2266, 0.7734},
		"every game won":       {100, func(int) bool { return true }, 1, 0.9630, 1},
		"repeated games":       {10, func(int) bool { return true }, 1, 0.7225, 1},
	} {
		var all results
		for i := range 100 {
			r := result{opening: i / 10, ours: domain.X, game: &domain.Game{Winner: domain.O}, record: &domain.Record{}}
			r.record.Log = []domain.Entry{{Kind: domain.KindPlace, Cell: domain.Cell{Row: i % c.different}}}
			if c.wins(i) {
				r.game.Winner = domain.X
			}
			all = append(all, r)
		}
		share, low, high := all.score()
		assert.InDeltaSlice(t, []float64{c.share, c.low, c.high}, []float64{share, low, high}, 1e-4, name)
	}
}
