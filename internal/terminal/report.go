package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// update shows what has changed. A state comes twice, as an answer and on the
// stream, so one that is not newer is dropped.
func (m *match) update(ctx context.Context, game wire.Game) error {
	before, shown := m.game, m.board
	if shown != nil && game.Seq <= before.Seq {
		return nil
	}
	board, err := boardOf(game)
	if err != nil {
		return err
	}
	m.game, m.board = game, board
	if before.Status == domain.Waiting && game.Status == domain.Active {
		m.sayf("%s has joined.", nameOf(game, m.mark.Other()))
	}
	if shown == nil || game.Ply != before.Ply {
		if err := m.findLast(ctx, shown); err != nil {
			return err
		}
		m.show(board, m.last)
	}
	if now := pauses(game); shown != nil && !over(game) && !slices.Equal(now, pauses(before)) {
		m.sayf("%s.", cmp.Or(strings.Join(now, ", and "), "The time runs again"))
	}
	switch offer := domain.Mark(game.DrawOffer); {
	case over(game):
		m.announce()
	case game.DrawOffer == before.DrawOffer:
	case offer == m.mark:
		m.sayf("You have offered a draw.")
	case offer != "":
		m.sayf("%s offers a draw. Type draw to accept, or decline.", nameOf(game, offer))
	default:
		m.sayf("The draw is declined.")
	}
	return nil
}

// findLast compares the boards where that tells the last move, or else reads the log.
func (m *match) findLast(ctx context.Context, before *domain.Board) error {
	if before != nil && before.Variant() == m.board.Variant() && m.game.Ply-before.Ply() <= 2 {
		mover := m.game.Player1
		if m.game.Ply%2 == 0 {
			mover = mover.Other()
		}
		for i := range m.game.Rows * m.game.Cols {
			if cell := (domain.Cell{Row: i / m.game.Cols, Col: i % m.game.Cols}); before.At(cell) == "" && m.board.At(cell) == mover {
				m.last = &cell
				return nil
			}
		}
	}
	moves, err := m.placed(ctx, m.game)
	if len(moves) > 0 {
		m.last = &moves[len(moves)-1]
	}
	return err
}

func (m *match) announce() {
	if m.game.Invited != "" {
		m.sayf("The challenge to %s has ended unaccepted.", m.game.Invited)
		return
	}
	if m.game.Status == domain.Aborted {
		m.sayf("The game is aborted, and counts nowhere.")
		return
	}
	switch loser := nameOf(m.game, domain.Mark(m.game.Winner).Other()); domain.Ending(m.game.Ending) {
	case domain.EndingResignation:
		m.sayf("%s resigned.", loser)
	case domain.EndingTimeout:
		m.sayf("%s ran out of time.", loser)
	case domain.EndingAgreement:
		m.sayf("A draw is agreed.")
	case domain.EndingDecision:
		m.sayf("The operator decided the game.")
	}
	m.sayf("%s", m.game.Message)
}

func (m *match) question() string {
	switch {
	case m.game.Status == domain.Waiting && m.game.Invited != "":
		return fmt.Sprintf("Waiting for %s to accept (resign cancels)...", m.game.Invited)
	case m.game.Status == domain.Waiting:
		return "Waiting for someone to join (resign cancels)..."
	case !m.myTurn(m.game):
		return fmt.Sprintf("Waiting for %s...", nameOf(m.game, m.mark.Other()))
	case !m.game.Deadline.IsZero() && m.game.Clock == nil:
		return fmt.Sprintf("You have %s, until %s. %s", timeLeft(m.game), m.game.Deadline.Local().Format(time.Stamp), movePrompt(m.mark))
	}
	return movePrompt(m.mark)
}

// summary says a game in one line, from the user's side or the free one.
func (o *online) summary(g wire.Game) string {
	mark := o.markIn(g)
	if mark == "" {
		if mark = domain.X; g.Players.X != "" {
			mark = domain.O
		}
	}
	text := fmt.Sprintf("%s against %s", mark, nameOf(g, mark.Other()))
	if g.Level != "" {
		text += fmt.Sprintf(" (%s)", g.Level)
	}
	text += fmt.Sprintf(" on %s, move %d", describe(variantOf(g)), g.Ply+1)
	if g.TimeLimit != nil {
		text += fmt.Sprintf(", %s a move", inWords(time.Duration(*g.TimeLimit)*time.Second))
	}
	if c := g.Clock; c != nil {
		text += ", " + describeClock(time.Duration(c.Initial)*time.Second, time.Duration(c.Increment)*time.Second)
	}
	if !g.Deadline.IsZero() {
		text += ", " + timeLeft(g)
	}
	for _, pause := range pauses(g) {
		text += ", " + pause
	}
	if g.Invited != "" && o.markIn(g) != "" {
		text += ", not accepted yet"
	}
	if domain.Mark(g.DrawOffer) == mark.Other() {
		text += ", draw offered"
	}
	return text
}

func nameOf(g wire.Game, mark domain.Mark) wire.Text {
	return cmp.Or(g.Players.Of(mark), g.Invited, "anyone")
}

func variantOf(g wire.Game) domain.Variant {
	return domain.Variant{Rows: g.Rows, Cols: g.Cols, WinLength: g.WinLength, Rule: g.Rule}
}

// boardOf takes nothing from the server's grid but X and O.
func boardOf(g wire.Game) (*domain.Board, error) {
	v := variantOf(g)
	if v.Validate() != nil || len(g.Board) != v.Rows || slices.ContainsFunc(g.Board, func(row []string) bool { return len(row) != v.Cols }) {
		return nil, errors.New("the server sent a board that cannot be read")
	}
	return domain.RestoreBoard(v, domain.Mark(g.NextTurn), func(c domain.Cell) domain.Mark {
		if mark := domain.Mark(g.Board[c.Row][c.Col]); mark == domain.X || mark == domain.O {
			return mark
		}
		return ""
	}), nil
}
