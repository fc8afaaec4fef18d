//go:build train

package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

var trainingVariant = domain.Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: domain.Freestyle}

// feature is the index of a weight, and how often it applies.
type feature struct {
	index uint16
	count int16
}

// valueSample is a quiet position and the chance that its mover wins.
type valueSample struct {
	features []feature
	chance   float64
	side     int
}

// option is the weights that rate one candidate move.
type option [14]uint8

// orderSample is the candidates in a position. The search chose the first.
type orderSample []option

type samples struct {
	values []valueSample
	orders []orderSample
}

// player is a searcher that thinks for a fixed number of nodes.
type player struct {
	searcher
	model *model
}

func newPlayer(w *weights, nodes int) *player {
	p := &player{model: newModel(w)}
	p.maxNodes = nodes
	return p
}

func (p *player) think(b *domain.Board, random *rand.Rand) (cell, score int) {
	p.load(context.Background(), b, p.model)
	return p.choose(time.Now().Add(time.Hour), random)
}

// opening scatters a few marks somewhere on the board, so that neither side is far ahead.
func (p *player) opening(random *rand.Rand) *domain.Board {
	for {
		b := domain.NewBoard(trainingVariant, domain.X)
		row, col, spread := 2+random.IntN(6)+random.IntN(6), 2+random.IntN(6)+random.IntN(6), 2+random.IntN(3)
		for plies := 3 + random.IntN(6); b.Ply() < plies; {
			// A cell that is taken or off the board is refused, and another is drawn.
			_ = b.Place(b.Next(), domain.Cell{Row: row + random.IntN(2*spread+1) - spread, Col: col + random.IntN(2*spread+1) - spread})
		}
		if _, score := p.think(b, random); max(score, -score) < scoreScale {
			return b
		}
	}
}

// playItself plays one game and adds what it teaches.
func (p *player) playItself(into *samples, random *rand.Rand) {
	b, first := p.opening(random), len(into.values)
	recent := [2]int{noCell, noCell}
	for !b.Over() && b.Ply() < 120 {
		cell, score := p.think(b, random)
		p.recent, recent = recent, [2]int{cell, recent[0]} // A board does not know its last moves, but a search does.
		if plies, _ := p.winsSoon(); plies == 0 && p.threatenedFives() == 0 {
			p.learnOrder(into, cell, score)
			p.learnValue(into, score)
			p.learnAside(into, b, random)
		}
		if err := b.Place(b.Next(), p.cellOf(cell)); err != nil {
			panic(err)
		}
	}
	for i := first; i < len(into.values); i++ {
		if v := &into.values[i]; v.side >= 0 {
			outcome := 0.5
			if b.Winner() != "" {
				outcome = float64(1 - (v.side ^ sideOf(b.Winner())))
			}
			v.chance = 0.7*v.chance + 0.3*outcome
		}
	}
}

// learnAside now and then adds the position after a second-rate move, since most
// of a search's leaves are such.
func (p *player) learnAside(into *samples, b *domain.Board, random *rand.Rand) {
	moves := p.candidates(nil)
	if len(moves) < 8 || random.IntN(3) > 0 {
		return
	}
	p.rate(moves)
	var m move
	for i := range 2 + random.IntN(6) {
		m = pick(moves[i:])
	}
	aside := b.Clone()
	if err := aside.Place(b.Next(), p.cellOf(int(m.cell))); err != nil {
		panic(err)
	}
	_, score := p.think(aside, random)
	if plies, _ := p.winsSoon(); plies == 0 && p.threatenedFives() == 0 && p.learnValue(into, score) {
		into.values[len(into.values)-1].side = -1 // The game's outcome says nothing of it.
	}
}

// learnValue adds the position if it is one that a search would evaluate.
func (p *player) learnValue(into *samples, score int) bool {
	if p.stopped, p.nodes = false, 0; p.threatenedFork() || p.winsByFours(maxFours, noCell) > 0 {
		return false
	}
	var counts [valueWeights]int16
	for role, side := range [2]int{p.side, 1 - p.side} {
		counts[2*pairs+role*presences+p.census[side].presence()]++
		for cell := range p.cells {
			if c := p.crosses[cell][side]; c != 0 {
				c.eachPair(func(pair int) { counts[role*pairs+pair]++ })
			}
		}
	}
	sample := valueSample{chance: 1 / (1 + math.Exp(-float64(score)/scoreScale)), side: p.side}
	for index, count := range counts {
		if count != 0 {
			sample.features = append(sample.features, feature{uint16(index), count})
		}
	}
	into.values = append(into.values, sample)
	return true
}

func (p *player) learnOrder(into *samples, chosen, score int) {
	moves := p.candidates(nil)
	if len(moves) < 2 || score <= -proved {
		return
	}
	sample := make(orderSample, len(moves))
	for i, m := range moves {
		cell, weights := int(m.cell), sample[i][:0]
		for role, side := range [2]int{p.side, 1 - p.side} {
			p.crosses[cell][side].eachPair(func(pair int) { weights = append(weights, uint8(role*pairs+pair)) })
			weights = append(weights, uint8(2*pairs+role*distances)+p.distance(cell, p.recent[role]))
		}
		if cell == chosen {
			sample[0], sample[i] = sample[i], sample[0]
		}
	}
	into.orders = append(into.orders, sample)
}
