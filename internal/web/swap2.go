package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// guide leads the players through a Swap2 opening, for the template of that name.
type guide struct {
	Phase domain.Phase
	// Acts says that the game waits for the visitor, and Actor names for whom it waits.
	Acts  bool
	Actor string
	// First and Second name the sides as the board shows them.
	First, Second string
	// Placing says that the board collects stones. Stones holds those chosen so far,
	// which only the page's address keeps until the last is chosen.
	Placing bool
	Stones  []domain.Cell

	game *domain.Game
}

// newGuide returns nil unless a game is under way and in its opening.
func (v *visit) newGuide(g *domain.Game, mine domain.Mark) *guide {
	if g.Status != domain.Active || g.Phase() == "" {
		return nil
	}
	side := func(mark domain.Mark) string { return v.Display().side(g.Variant, g.First, mark) }
	d := guide{Phase: g.Phase(), Acts: g.NextTurn() == mine, Actor: nameOf(g, g.NextTurn()), First: side(g.First), Second: side(g.First.Other()), game: g}
	d.Placing = d.Acts && (d.Phase == domain.PhaseOpening || d.Phase == domain.PhaseChoice && v.has("stones"))
	if d.Placing {
		d.Stones = chosenStones(g, v.Field("stones"))
	}
	return &d
}

// chosenStones reads cells such as "h8-i9". It leaves out those that are not free, and any that would be the last.
func chosenStones(g *domain.Game, names string) (stones []domain.Cell) {
	for name := range strings.SplitSeq(names, "-") {
		cell, ok := params.ParseCellName(name, g.Variant)
		if ok && g.Variant.Contains(cell) && g.Board.At(cell) == "" && !slices.Contains(stones, cell) && len(stones)+1 < g.Phase().Stones() {
			stones = append(stones, cell)
		}
	}
	return stones
}

func stoneNames(g *domain.Game, stones []domain.Cell) string {
	names := make([]string, len(stones))
	for i, cell := range stones {
		names[i] = params.CellName(cell, g.Variant)
	}
	return strings.Join(names, "-")
}

func placingPath(g *domain.Game, stones []domain.Cell) string {
	return gamePath(g.ID) + "?stones=" + stoneNames(g, stones)
}

// Chosen is the stones so far, as the form sends them.
func (d guide) Chosen() string { return stoneNames(d.game, d.Stones) }

// position is the game's board with the chosen stones on it.
func (d guide) position() *domain.Board {
	b := d.game.Board.Clone()
	for _, cell := range d.Stones {
		_ = b.Place(b.Next(), cell) // They are free, and too few to make a line or a forbidden shape.
	}
	return b
}

// Headline says in a few words what the game waits for.
func (d guide) Headline() string {
	switch {
	case d.Placing && d.Phase == domain.PhaseOpening:
		return "Place three stones"
	case d.Placing:
		return "Add two stones"
	case d.Acts:
		return "Choose your side"
	case d.Phase == domain.PhaseOpening:
		return d.Actor + " places three stones"
	}
	return d.Actor + " chooses a side"
}

// Advice explains the phase to the visitor.
func (d guide) Advice() string {
	switch {
	case d.Placing && d.Phase == domain.PhaseOpening:
		return fmt.Sprintf("Place %s, %s and %[1]s anywhere. Your opponent then chooses a side, so keep the position even.", d.First, d.Second)
	case d.Placing:
		return fmt.Sprintf("Place %s and then %s. Your opponent then chooses a side, so keep the position even.", d.Second, d.First)
	case d.Acts && d.Phase == domain.PhaseChoice:
		return fmt.Sprintf("Your opponent has placed three stones, and %s moves next. Play on, swap, or add two stones.", d.Second)
	case d.Acts:
		return fmt.Sprintf("Your opponent has added two stones, and %s moves next. Play on or swap: this choice is final.", d.Second)
	case d.Phase == domain.PhaseOpening:
		return "The sides are not settled yet. After these stones, the other player chooses one."
	case d.Phase == domain.PhaseChoice:
		return fmt.Sprintf("They may play on as %s, swap and take %s, or add two stones and hand the choice back.", d.Second, d.First)
	}
	return fmt.Sprintf("Two stones were added. They may now play on as %s, or swap and take %s.", d.Second, d.First)
}

// Step says which stone comes next, while the board collects them.
func (d guide) Step() string {
	if !d.Placing {
		return ""
	}
	n, due := len(d.Stones)+1, d.Phase.Stones()
	step := fmt.Sprintf("Stone %d of %d is %s.", n, due, [2]string{d.First, d.Second}[(d.game.Board.Ply()+len(d.Stones))%2])
	if n == due {
		step += " It ends your turn."
	}
	return step
}

// spoken is the guide for a screen reader, which hears the advice only once.
func (d guide) spoken() string {
	if len(d.Stones) > 0 {
		return d.Step()
	}
	return d.Advice() + " " + d.Step()
}

// swap2 does what a player asks for in a Swap2 opening: swap, begin to add stones, take one back, or place one.
func (s *Site) swap2(v *visit) error {
	id, form := v.c.Param("id"), v.form()
	action, seq := form.Word("action", "place", "swap", "add", "back"), form.Int("seq")
	if err := form.Failure(); err != nil {
		return err
	}
	if action == "swap" {
		game, err := s.service.Swap(v.ctx, v.Me(), id, seq)
		return v.openGame(game, false, err)
	}
	game, err := s.service.Game(v.ctx, id)
	if err != nil {
		return err
	}
	stones := chosenStones(game, form.Text("stones"))
	switch {
	case action == "back" && len(stones) == 0:
		return v.redirect(gamePath(id))
	case action == "back":
		stones = stones[:len(stones)-1]
	case action == "place":
		cell, ok := params.ParseCell(form.Text("cell"))
		if !ok || !game.Variant.Contains(cell) {
			return errNoCell
		}
		if stones = append(stones, cell); len(stones) >= game.Phase().Stones() && !slices.Contains(stones[:len(stones)-1], cell) {
			game, err = s.service.PlaceStones(v.ctx, v.Me(), id, stones, seq)
			return v.openGame(game, false, err)
		}
	}
	return v.redirect(placingPath(game, stones))
}

// openingNotes tells who did what in a Swap2 opening, by the ply that each note follows.
func openingNotes(record *domain.Record, side func(domain.Mark) string) (map[int]string, error) {
	notes := map[int]string{}
	g, err := domain.ReplayTo(record, 0)
	for err == nil && g.Phase() != "" && g.Seq < len(record.Log) {
		phase, actor, ply, kind := g.Phase(), nameOf(g, g.NextTurn()), g.Board.Ply(), record.Log[g.Seq].Kind
		if err = g.Advance(record); g.Phase() == phase {
			continue
		}
		var deed string
		switch {
		case g.Phase() == domain.PhaseChoice:
			deed, ply = "placed three stones", g.Board.Ply()
		case g.Phase() == domain.PhaseFinalChoice:
			deed, ply = "added two stones", g.Board.Ply()
		case kind == domain.KindSwap:
			deed = "swapped and took " + side(g.First)
		case kind == domain.KindPlace:
			deed = "played on as " + side(g.First.Other())
		default:
			continue
		}
		notes[ply] = strings.TrimSpace(notes[ply] + " " + actor + " " + deed + ".")
	}
	return notes, err
}
