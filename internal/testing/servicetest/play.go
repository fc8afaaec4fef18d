package servicetest

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

// Answer is what the service said to a request about a game. The methods that
// return one may be called from any goroutine.
type Answer struct {
	// Repeat says that a move or a new game was stored already.
	Repeat bool
	Err    error

	game *domain.Game
	t    testing.TB
}

// Game requires that the request was accepted, and returns a copy of the game. Its Creator
// is only a key, as in a game that is read from the store, so that two copies compare equal.
func (a Answer) Game() *domain.Game {
	a.t.Helper()
	require.NoError(a.t, a.Err)
	game := a.game.Clone()
	game.Creator = domain.Player{Key: game.Creator.Key}
	return game
}

// Fresh is Game for a request that must not be a repeat.
func (a Answer) Fresh() *domain.Game {
	a.t.Helper()
	game := a.Game()
	require.False(a.t, a.Repeat, "the request was taken for a repeat")
	return game
}

// Repeated is Game for a request that must be a repeat.
func (a Answer) Repeated() *domain.Game {
	a.t.Helper()
	game := a.Game()
	require.True(a.t, a.Repeat, "the request was not taken for a repeat")
	return game
}

// Refused requires a refusal with this code, and returns its detail.
func (a Answer) Refused(code domain.Code) string {
	a.t.Helper()
	require.Equal(a.t, code, domain.CodeOf(a.Err), "%v", a.Err)
	return a.Err.Error()
}

func (c *Club) answer(game *domain.Game, err error) Answer {
	return Answer{Err: err, game: game, t: c.t}
}

func (c *Club) answerOnce(game *domain.Game, fresh bool, err error) Answer {
	return Answer{Repeat: err == nil && !fresh, Err: err, game: game, t: c.t}
}

// Together makes n requests at once and returns their answers in order.
func Together(n int, request func(i int) Answer) []Answer {
	answers, start := make([]Answer, n), make(chan struct{})
	var requests sync.WaitGroup
	for i := range n {
		requests.Go(func() {
			<-start
			answers[i] = request(i)
		})
	}
	close(start)
	requests.Wait()
	return answers
}

// Ask asks for a new game.
func (c *Club) Ask(as domain.Player, req domain.GameRequest) Answer {
	return c.answerOnce(c.Service.CreateGame(c.t.Context(), as, req))
}

// Join asks for a game's free seat.
func (c *Club) Join(as domain.Player, id string) Answer {
	return c.answer(c.Service.Join(c.t.Context(), as, id))
}

// Rematch asks to play a game again.
func (c *Club) Rematch(as domain.Player, id string) Answer {
	return c.answerOnce(c.Service.Rematch(c.t.Context(), as, id))
}

// Move sends a move with no ply.
func (c *Club) Move(as domain.Player, id string, cell domain.Cell) Answer {
	return c.answerOnce(c.Service.Move(c.t.Context(), as, id, domain.MoveRequest{Cell: cell}))
}

// MoveAt sends a move with its ply.
func (c *Club) MoveAt(as domain.Player, id string, cell domain.Cell, ply int) Answer {
	return c.answerOnce(c.Service.Move(c.t.Context(), as, id, domain.MoveRequest{Cell: cell, Ply: &ply}))
}

// Resign sends a resignation.
func (c *Club) Resign(as domain.Player, id string) Answer {
	return c.answer(c.Service.Resign(c.t.Context(), as, id))
}

// OfferDraw offers or accepts a draw, at the given seq unless that is nil.
func (c *Club) OfferDraw(as domain.Player, id string, seq *int) Answer {
	return c.answer(c.Service.OfferDraw(c.t.Context(), as, id, seq))
}

// DeclineDraw declines a draw, at the given seq unless that is nil.
func (c *Club) DeclineDraw(as domain.Player, id string, seq *int) Answer {
	return c.answer(c.Service.DeclineDraw(c.t.Context(), as, id, seq))
}

// Game reads a game as it is now.
func (c *Club) Game(id string) *domain.Game {
	c.t.Helper()
	return c.answer(c.Service.Game(c.t.Context(), id)).Game()
}

// Log reads a game's log.
func (c *Club) Log(id string) []domain.Entry {
	c.t.Helper()
	record, _, err := c.Service.Record(c.t.Context(), id)
	require.NoError(c.t, err)
	return record.Log
}

// Create starts a game between two players, on the default terms unless it is given others.
func (c *Club) Create(creator, opponent domain.Player, terms ...domain.GameRequest) *domain.Game {
	c.t.Helper()
	require.LessOrEqual(c.t, len(terms), 1)
	req := append(terms, domain.GameRequest{})[0]
	req.Opponent = opponent.Name
	return c.Ask(creator, req).Fresh()
}

// At returns a cell.
func At(row, col int) domain.Cell { return domain.Cell{Row: row, Col: col} }

// Play makes the moves in turn, starting with next, and returns the game after the last.
func (c *Club) Play(id string, next, other domain.Player, cells ...domain.Cell) (game *domain.Game) {
	c.t.Helper()
	for _, cell := range cells {
		game = c.Move(next, id, cell).Fresh()
		next, other = other, next
	}
	return game
}

// Begun starts a game in which both sides have moved, and x is to move.
func (c *Club) Begun(x, o domain.Player, terms ...domain.GameRequest) *domain.Game {
	c.t.Helper()
	return c.Play(c.Create(x, o, terms...).ID, x, o, At(0, 0), At(1, 0))
}

// Win plays a whole game in which winner, as X, fills the first three cells of the top row.
func (c *Club) Win(winner, loser domain.Player, terms ...domain.GameRequest) *domain.Game {
	c.t.Helper()
	game := c.Play(c.Begun(winner, loser, terms...).ID, winner, loser, At(0, 1), At(1, 1), At(0, 2))
	require.Equal(c.t, domain.X, game.Winner)
	return game
}

// Tie plays a whole 3x3 game that nobody wins.
func (c *Club) Tie(x, o domain.Player) *domain.Game {
	c.t.Helper()
	game := c.Play(c.Create(x, o).ID, x, o, At(0, 0), At(0, 1), At(0, 2), At(1, 0), At(1, 2), At(1, 1), At(2, 0), At(2, 2), At(2, 1))
	require.Equal(c.t, domain.EndingBoardFull, game.Ending)
	return game
}
