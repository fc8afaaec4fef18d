package practice_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/engine"
	"github.com/tictactoe/tictactoe/internal/practice"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
	"github.com/tictactoe/tictactoe/store"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// club is a server's services, with two players.
type club struct {
	practice.Service
	t        *testing.T
	db       *store.Store
	games    *domain.Service
	ann, bob domain.Player
}

func newClub(t *testing.T) *club {
	t.Helper()
	t.Parallel()
	db := servicetest.OpenStore(t, servicetest.NewDatabase(t))
	games := app.NewService(db, app.Config{RateLimit: domain.DefaultRateLimit})
	register := func(name string) domain.Player {
		login, err := games.Register(t.Context(), domain.SignUp{Name: name})
		require.NoError(t, err)
		return login.Player
	}
	return &club{practice.New(games), t, db, games, register("ann"), register("bob")}
}

// start begins a game of ann's.
func (c *club) start(request domain.GameRequest) *domain.Game {
	c.t.Helper()
	g, _, err := c.games.CreateGame(c.t.Context(), c.ann, request)
	require.NoError(c.t, err)
	return g
}

func (c *club) record(id string) (*domain.Record, *domain.Game) {
	c.t.Helper()
	record, g, err := c.games.Record(c.t.Context(), id)
	require.NoError(c.t, err)
	return record, g
}

// cells reads numbers of a 3x3 board, from 1 in reading order.
func cells(numbers ...int) (all []domain.Cell) {
	for _, n := range numbers {
		all = append(all, domain.Cell{Row: (n - 1) / 3, Col: (n - 1) % 3})
	}
	return all
}

func TestPlayJudgesAndRepliesWithNoStore(t *testing.T) {
	s, v := practice.New(domain.NewService(domain.Config{Engine: engine.Engine{}})), domain.DefaultVariant()
	for _, c := range []struct {
		moves, want []domain.Cell
		level       domain.Level
		winner      domain.Mark
	}{
		{cells(1, 5, 2), cells(1, 5, 2), "", ""},
		{cells(1, 5, 2), cells(1, 5, 2, 3), "Hard", ""},
		{cells(1, 4, 2, 5), cells(1, 4, 2, 5, 3), "hard", domain.X},
		{cells(1, 4, 2, 5, 9, 6), cells(1, 4, 2, 5, 9, 6), "hard", domain.O},
	} {
		board, all, err := s.Play(t.Context(), v, c.moves, c.level)
		require.NoError(t, err)
		assert.Equal(t, c.want, all)
		assert.Equal(t, len(all), board.Ply())
		assert.Equal(t, c.winner, board.Winner())
	}
	refusal := func(v domain.Variant, moves []domain.Cell, level domain.Level) error {
		_, _, err := s.Play(t.Context(), v, moves, level)
		assert.Equal(t, domain.CodeInvalidValue, domain.CodeOf(err))
		return err
	}
	assert.ErrorContains(t, refusal(v, cells(1, 1), ""), "move 2 is refused: Position already taken")
	assert.ErrorContains(t, refusal(v, cells(10), ""), "out of range")
	assert.ErrorContains(t, refusal(v, cells(1, 4, 2, 5, 3, 6), ""), "Game is over")
	assert.ErrorContains(t, refusal(v, nil, "grand"), "level must be")
	assert.ErrorContains(t, refusal(domain.Variant{}, nil, ""), "rows must be")
}

func TestPlayOnSeatsTheCallerOnTheSideToMove(t *testing.T) {
	c := newClub(t)
	source := c.start(domain.GameRequest{Opponent: "bob", Mark: "O", Opening: cells(1, 4, 2, 5)})
	_, _, err := c.games.Move(t.Context(), c.ann, source.ID, domain.MoveRequest{Cell: cells(3)[0]})
	require.NoError(t, err)
	from, _ := c.record(source.ID)
	for ply, mine := range []domain.Mark{domain.O, domain.X, domain.O, domain.X, domain.O} {
		g, err := c.PlayOn(t.Context(), c.bob, from, ply, domain.LevelEasy)
		require.NoError(t, err)
		then, err := domain.ReplayTo(from, ply)
		require.NoError(t, err)
		assert.Equal(t, then.Board, g.Board)
		assert.Equal(t, mine, g.MarkOf(c.bob))
		assert.Equal(t, domain.LevelEasy, g.Level)
	}
	for _, ply := range []int{-1, 5, 6} {
		_, err := c.PlayOn(t.Context(), c.bob, from, ply, "")
		assert.ErrorContains(t, err, "nothing to play from here")
	}
}
