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
	assert.Contains(t, out, "100.0% ± 0.0 (4 wins, 0 draws, 0 losses; 4 different games, 0 forfeits)")
	for i, game := range games {
		assert.Equal(t, marks[i%2], game.Winner)
		assert.Equal(t, "tictactoe", game.Seat(game.Winner).Name)
		assert.Equal(t, domain.EndingLine, game.Ending)
	}
}

func TestAnIllegalMoveForfeits(t *testing.T) {
	out, games := playMatch(t, "cheat")
	assert.Contains(t, out, "by forfeit: Position already taken.")
	assert.Contains(t, out, "4 forfeits")
	assert.Equal(t, domain.EndingForfeit, games[0].Ending)
}

func TestTheMarginAllowsForOpeningsThatDecide(t *testing.T) {
	won := func(opening int, wins bool) result {
		return result{opening: opening, ours: domain.X, game: &domain.Game{Winner: map[bool]domain.Mark{true: domain.X, false: domain.O}[wins]}}
	}
	var mixed, decided results
	for i := range 100 {
		mixed, decided = append(mixed, won(i/10, i%2 == 0)), append(decided, won(i/10, i < 50))
	}
	share, margin := mixed.score()
	assert.InDelta(t, 0.5, share, 1e-9)
	assert.InDelta(t, 0.0985, margin, 1e-4)
	_, margin = decided.score()
	assert.InDelta(t, 0.3267, margin, 1e-4)
}
