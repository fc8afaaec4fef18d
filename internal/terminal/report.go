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
// stream, so one that is not newer is dropped. So is one between the rows of a turn.
func (m *match) update(ctx context.Context, game wire.Game) error {
	before, shown := m.game, m.board
	if shown != nil && (game.Seq <= before.Seq || midTurn(game)) {
		return nil
	}
	board, err := boardOf(game)
	if err != nil {
		return err
	}
	m.game, m.board, m.mark = game, board, m.markIn(game)
	if before.Status == domain.Waiting && game.Status == domain.Active {
		m.sayf("%s has joined.", nameOf(game, m.mark.Other()))
	}
	if shown == nil || game.Ply != before.Ply {
		if err := m.findLast(ctx, shown); err != nil {
			return err
		}
		m.show(board, m.last)
	}
	m.reportPhase(before)
	if now := pauses(game); shown != nil && !over(game) && !slices.Equal(now, pauses(before)) {
		m.sayf("%s.", cmp.Or(strings.Join(now, ", and "), "The time runs again"))
	}
	if over(game) {
		m.announce()
	} else if game.DrawOffer != before.DrawOffer {
		m.reportOffer()
	}
	return nil
}

// midTurn reports whether only some of the marks that a side placed at once are on the board,
// or their swap is still to come.
func midTurn(g wire.Game) bool {
	phase := domain.Phase(g.Phase)
	return phase == domain.PhaseOpening && g.Ply > 0 || phase == domain.PhaseChoice && g.Ply > domain.PhaseOpening.Stones()
}

// reportPhase says what has become of the start of a Swap2 game.
func (m *match) reportPhase(before wire.Game) {
	switch {
	case m.game.Status != domain.Active, m.game.Phase == before.Phase && before.Status == domain.Active:
	case m.game.Phase != "":
		m.guideMyTurn()
	case before.Phase != "":
		m.settled(m.mark)
	}
}

func (m *match) guideMyTurn() {
	if m.myTurn(m.game) {
		m.guide(domain.Phase(m.game.Phase), m.board)
	}
}

func (m *match) reportOffer() {
	switch offer := domain.Mark(m.game.DrawOffer); {
	case offer == m.mark:
		m.sayf("You have offered a draw.")
	case offer != "":
		m.sayf("%s offers a draw. Type draw to accept, or decline.", nameOf(m.game, offer))
	default:
		m.sayf("The draw is declined.")
	}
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
	phase := domain.Phase(m.game.Phase)
	switch {
	case m.game.Status == domain.Waiting && m.game.Invited != "":
		return fmt.Sprintf("Waiting for %s to accept (resign cancels)...", m.game.Invited)
	case m.game.Status == domain.Waiting:
		return "Waiting for someone to join (resign cancels)..."
	case !m.myTurn(m.game) && phase == domain.PhaseOpening:
		return fmt.Sprintf("Waiting for %s to place the first three marks...", nameOf(m.game, m.mark.Other()))
	case !m.myTurn(m.game) && phase != "":
		return fmt.Sprintf("Waiting for %s to choose a side...", nameOf(m.game, m.mark.Other()))
	case !m.myTurn(m.game):
		return fmt.Sprintf("Waiting for %s...", nameOf(m.game, m.mark.Other()))
	case !m.game.Deadline.IsZero() && m.game.Clock == nil:
		return fmt.Sprintf("You have %s, until %s. %s", timeLeft(m.game), m.game.Deadline.Local().Format(time.Stamp), actionPrompt(m.mark, phase))
	}
	return actionPrompt(m.mark, phase)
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
	text += fmt.Sprintf(" on %s, move %d", describe(variantOf(g), domain.OpeningRule(g.OpeningRule)), g.Ply+1)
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
	next := g.Player1 // Unlike next_turn, this tells who moved first even once the game is over.
	if g.Ply%2 == 1 {
		next = next.Other()
	}
	return domain.RestoreBoard(v, next, func(c domain.Cell) domain.Mark {
		if mark := domain.Mark(g.Board[c.Row][c.Col]); mark == domain.X || mark == domain.O {
			return mark
		}
		return ""
	}), nil
}
