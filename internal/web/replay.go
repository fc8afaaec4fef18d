package web

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
)

// turnedGame is a game as a page shows it: as it was played, or else rotated or mirrored to
// match a position that was searched for.
type turnedGame struct {
	record *domain.Record
	game   *domain.Game
	// symmetry is that of Variant.Reflect, and 0 for a game that is not turned.
	symmetry int
}

// turnedGame reads the game in the address. Only one that is over follows the parameter "turn".
func (s *Site) turnedGame(v *visit) (turnedGame, error) {
	record, game, err := s.service.Record(v.ctx, v.c.Param("id"))
	if err != nil {
		return turnedGame{}, err
	}
	symmetry, _ := strconv.Atoi(v.Field("turn")) // What is no symmetry turns nothing.
	if !game.Over() || symmetry <= 0 || symmetry >= game.Variant.Symmetries() {
		return turnedGame{record, game, 0}, nil
	}
	t := turnedGame{new(*record), new(*game), symmetry}
	t.record.Log = slices.Clone(record.Log)
	for i, entry := range record.Log {
		if entry.Kind == domain.KindPlace {
			t.record.Log[i].Cell = game.Variant.Reflect(entry.Cell, symmetry)
		}
	}
	t.game.Board, err = line(t.record.Moves()).playOut(game.Variant, game.First)
	return t, err
}

// turn returns cells of the stored game as they are shown.
func (t turnedGame) turn(cells ...domain.Cell) (turned line) {
	for _, cell := range cells {
		turned = append(turned, t.game.Variant.Reflect(cell, t.symmetry))
	}
	return turned
}

// link is the address of the game's page or of one below it, turned in the same way. The
// parameters are given as names and values.
func (t turnedGame) link(below string, parameters ...string) string {
	query := url.Values{}
	if t.symmetry != 0 {
		query.Set("turn", strconv.Itoa(t.symmetry))
	}
	return link(gamePath(t.game.ID)+below, query, parameters...)
}

// lineFrom lists a line that leaves the game after a ply. Its steps lead to the analysis board.
func (t turnedGame) lineFrom(ply int, moves line) []lineStep {
	then := moves[:min(len(moves), maxShownLine)].spelt(t.game.Variant)
	return moves.steps(t.game.Variant, ply, func(n int) string {
		return t.link("/analyse", "ply", strconv.Itoa(ply), "then", then, "step", strconv.Itoa(n))
	})
}

// At is the address of the replay at a ply.
func (p gamePage) At(ply int) string { return p.shown.link("", "ply", strconv.Itoa(ply)) }

// Turn is the symmetry by which the replay is turned, or 0.
func (p gamePage) Turn() int { return p.shown.symmetry }

// Analyse leads to the analysis board at the ply that is shown. It is "" while people play the game.
func (p gamePage) Analyse() string {
	if !p.Replay || !mayAnalyse(p.Game) {
		return ""
	}
	return p.shown.link("/analyse", "ply", strconv.Itoa(p.Ply))
}

// Search lists the games that reached the position that is shown.
func (p gamePage) Search() string {
	return link("/games", positionQuery(p.Game.Variant, p.shown.record.Moves()[:p.Ply]))
}
