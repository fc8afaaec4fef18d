package httpapi

import (
	"cmp"
	"net/http"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// practiceGame is a game that is not stored.
type practiceGame struct {
	Variant     string        `json:"variant"`
	Moves       [][2]int      `json:"moves"`
	Board       [][]string    `json:"board"`
	Status      domain.Status `json:"status"`
	NextTurn    wire.Text     `json:"next_turn"`
	Winner      wire.Text     `json:"winner"`
	WinningLine [][2]int      `json:"winning_line"`
	Forbidden   [][2]int      `json:"forbidden"`
}

func (a *API) practise(r *request) error {
	if r.query.Text("player") != "" { // The explorer's filter has one, and this route does not.
		return malformed(`"player" is not a parameter of this route.`)
	}
	position, level := r.query.ExplorerFilter(), domain.Level(r.query.Text("level"))
	if err := r.query.Err(); err != nil {
		return err
	}
	variant := cmp.Or(position.Variant, domain.DefaultVariant())
	board, moves, err := a.parts.Practice.Play(r.ctx, variant, position.Moves, level)
	if err != nil {
		return err
	}
	game := practiceGame{
		Variant: variant.String(), Moves: wire.Map(moves, wire.Pair), Board: board.Grid(),
		Status: domain.Active, NextTurn: wire.Text(board.Next()), Winner: wire.Text(board.Winner()), Forbidden: wire.Forbidden(board.Forbidden()),
	}
	if board.Over() {
		game.Status = domain.Finished
	}
	if board.Winner() != "" {
		game.WinningLine = wire.Map(board.Line(), wire.Pair)
	}
	r.c.Header("Cache-Control", "no-store") // The computer may reply otherwise next time.
	return reply(r, http.StatusOK, game)
}

func (a *API) undo(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNewGame(a.parts.Practice.Undo(r.ctx, r.login.Player, r.c.Param("id")))
}
