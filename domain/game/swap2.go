package game

import "cmp"

// OpeningRule is a way to start a game fairly. The empty one is none: the sides just take turns.
type OpeningRule string

// Swap2 has one player place three marks, and the other choose a side or add two and pass the choice back.
const Swap2 OpeningRule = "swap2"

// MinSwap2Side is the shortest side of a board for Swap2.
const MinSwap2Side = 9

// ParseOpeningRule reads an opening rule in any letter case. "none" is the default.
func ParseOpeningRule(text string) (OpeningRule, error) {
	rule, err := ParseWord("opening_rule", cmp.Or(text, "none"), Swap2, "none")
	if rule != Swap2 {
		return "", err
	}
	return rule, nil
}

// Validate refuses an opening rule for a variant, or for a game that starts with so many marks.
func (r OpeningRule) Validate(v Variant, openingPlies int) error {
	switch {
	case r == "":
		return nil
	case r != Swap2:
		return Errorf(CodeInvalidValue, "opening_rule must be %q or left out.", Swap2)
	case min(v.Rows, v.Cols) < MinSwap2Side:
		return Errorf(CodeInvalidValue, "opening_rule %q needs a board of %dx%[2]d or more.", r, MinSwap2Side)
	case openingPlies > 0:
		return Errorf(CodeInvalidValue, "Give opening or opening_rule, not both.")
	}
	return nil
}

// Phase is how far a Swap2 start has come. The empty Phase is ordinary play.
type Phase string

// The phases.
const (
	// PhaseOpening has the first player place three marks.
	PhaseOpening Phase = "opening"
	// PhaseChoice has the second player move, swap, or place two marks and swap.
	PhaseChoice Phase = "choice"
	// PhaseFinalChoice has the opener, who now sits second, move or swap.
	PhaseFinalChoice Phase = "final_choice"
)

const (
	openingStones = 3
	addedStones   = 2
)

// Stones returns how many marks may be placed at once in the phase, or 0.
func (p Phase) Stones() int {
	switch p {
	case PhaseOpening:
		return openingStones
	case PhaseChoice:
		return addedStones
	default:
		return 0
	}
}

// Phase returns the phase of a Swap2 start, or "" if that or the game is over.
func (g *Game) Phase() Phase {
	if g.Over() {
		return ""
	}
	return g.phase
}

// Swapped reports whether the players sit opposite to how the game was created.
func (g *Game) Swapped() bool { return g.swapped }

// Created returns the game's Setup with the seats of its creation, as a Record has it.
func (g *Game) Created() Setup {
	if g.swapped {
		return g.otherWayRound()
	}
	return g.Setup
}

// Refresh takes names and wishes from a later reading of the game's record.
func (g *Game) Refresh(created Setup) {
	if g.Setup = created; g.swapped {
		g.Setup = created.otherWayRound()
	}
}

func (s Setup) otherWayRound() Setup {
	s.X, s.O, s.Wished.X, s.Wished.O = s.O, s.X, s.Wished.O, s.Wished.X
	if s.FreeSeat != "" {
		s.FreeSeat = s.FreeSeat.Other()
	}
	return s
}

// Stones returns the rows by which a side places several marks at once, to be applied in order and
// all or none. Each row has the mark that it places. After two marks, the last row is a swap.
func (g *Game) Stones(side Mark, cells []Cell) ([]Entry, error) {
	if err := cmp.Or(g.admit(Entry{Kind: KindSwap, Mark: side}), g.onTurn(side)); err != nil {
		return nil, err
	}
	switch n := g.phase.Stones(); {
	case n == 0 || len(cells) != n && (len(cells) == openingStones || len(cells) == addedStones):
		return nil, g.wrongPhase()
	case len(cells) != n:
		return nil, Errorf(CodeInvalidValue, "cells must hold %d cells in this phase.", n)
	}
	rows, board := make([]Entry, len(cells)), g.Board.Clone()
	for i, cell := range cells {
		rows[i] = Entry{Kind: KindPlace, Mark: board.Next(), Cell: cell, stone: true}
		if err := board.Place(rows[i].Mark, cell); err != nil {
			return nil, err
		}
	}
	if board.Over() { // Only where three in a row win.
		return nil, Errorf(CodeInvalidValue, "cells must not end the game.")
	}
	if g.phase == PhaseChoice {
		rows = append(rows, Entry{Kind: KindSwap, Mark: side})
	}
	return rows, nil
}

// Choose returns the rows by which the side to move swaps (no cell), moves (one) or places Stones (more).
func (g *Game) Choose(cells []Cell) ([]Entry, error) {
	switch len(cells) {
	case 0:
		return []Entry{{Kind: KindSwap, Mark: g.NextTurn()}}, nil
	case 1:
		return []Entry{{Kind: KindPlace, Mark: g.NextTurn(), Cell: cells[0]}}, nil
	}
	return g.Stones(g.NextTurn(), cells)
}

// isStone reports whether the first of the stored rows that are still to come was placed by Stones.
// A fourth mark was if a fifth and a swap follow it, since no swap may follow an ordinary move.
func (g *Game) isStone(rest []Entry) bool {
	if g.phase == PhaseChoice && !g.midTurn() {
		return len(rest) > addedStones && rest[1].Kind == KindPlace && rest[addedStones].Kind == KindSwap
	}
	return g.phase == PhaseOpening || g.midTurn()
}

// midTurn reports whether only some of the rows of Stones have been applied.
func (g *Game) midTurn() bool {
	return g.phase == PhaseOpening && g.Board.Ply() > 0 || g.phase == PhaseChoice && g.Board.Ply() > openingStones
}

// admitMark refuses a place row that the phase does not allow.
func (g *Game) admitMark(e Entry) error {
	if !e.stone && (g.phase == PhaseOpening || g.midTurn()) {
		return cmp.Or(g.onTurn(e.Mark), g.wrongPhase())
	}
	return nil
}

// passMark moves the phase past a place row.
func (g *Game) passMark(e Entry) {
	switch {
	case !e.stone:
		g.phase = ""
	case g.Board.Ply() == openingStones:
		g.phase = PhaseChoice
	}
}

// swap changes the seats. All that belongs to a person goes with them.
func (g *Game) swap(side Mark) error {
	if err := g.onTurn(side); err != nil {
		return err
	}
	switch {
	case g.phase == PhaseChoice && g.Board.Ply() == openingStones+addedStones:
		g.phase = PhaseFinalChoice
	case g.phase == PhaseChoice && !g.midTurn(), g.phase == PhaseFinalChoice:
		g.phase = ""
	default:
		return g.wrongPhase()
	}
	g.Setup, g.swapped, g.DrawOffer = g.otherWayRound(), !g.swapped, ""
	g.banks[0], g.banks[1] = g.banks[1], g.banks[0]
	g.holidays[0], g.holidays[1] = g.holidays[1], g.holidays[0]
	g.drawOffers[0], g.drawOffers[1] = g.drawOffers[1], g.drawOffers[0]
	if g.turn.side != "" {
		g.turn.side = g.turn.side.Other()
	}
	return nil
}

func (g *Game) onTurn(side Mark) error {
	if next := g.NextTurn(); side != next {
		return errNotYourTurn(next)
	}
	return nil
}

// wrongPhase says what the side to move may do instead.
func (g *Game) wrongPhase() error {
	switch g.phase {
	case PhaseOpening:
		return Errorf(CodeWrongPhase, "The game starts with three stones, placed at once.")
	case PhaseChoice:
		return Errorf(CodeWrongPhase, "The choice now is to move, to swap, or to place two stones.")
	case PhaseFinalChoice:
		return Errorf(CodeWrongPhase, "The choice now is to move or to swap.")
	default:
		return Errorf(CodeWrongPhase, "Only an ordinary move can be made now.")
	}
}
