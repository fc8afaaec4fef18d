package format

// Cell is one round of one player in the crosstable, or one game of theirs in an arena.
type Cell struct {
	Round int
	// Pairing is an index into Tournament.Pairings, or -1 for a round of a Swiss that the
	// player missed.
	Pairing int
	// Opponent is Nobody in a bye or a missed round.
	Opponent int
	// First says whether the player moved first in the first game.
	First bool
	State State
	// Points are what the player gained. In an arena they are arena points.
	Points float64
	// Doubled marks a game of an arena that followed two wins in a row.
	Doubled bool
	games   Tally
}

// State says how a player's round went.
type State string

// The states of a Cell.
const (
	Playing     State = "playing"
	Played      State = "played"
	HadBye      State = "bye"
	Missed      State = "missed" // absent, not yet entered, or a bye that they asked for
	ForfeitWin  State = "forfeit_win"
	ForfeitLoss State = "forfeit_loss"
	// Unplayed is a pairing in which each player forfeited one game.
	Unplayed State = "unplayed"
)

// met reports whether the cell counts as a meeting and as a first or second move.
func (c Cell) met() bool { return c.State == Playing || c.State == Played || c.State == Unplayed }

// givenUp reports whether the player went without a game by their own doing.
func (c Cell) givenUp() bool { return c.State == Missed || c.State == ForfeitLoss }

// row is a player's cells, in order.
type row []Cell

func (r row) points() (sum float64) {
	for _, c := range r {
		sum += c.Points
	}
	return sum
}

// crosstable returns each player's row.
func (t Tournament) crosstable() []row {
	rows := make([]row, len(t.Entrants))
	for i, p := range t.Pairings {
		rows[p.First] = append(rows[p.First], p.cell(i, 0))
		if p.Second != Nobody {
			rows[p.Second] = append(rows[p.Second], p.cell(i, 1))
		}
	}
	rounds := t.Round()
	for player, r := range rows {
		switch t.Kind {
		case Swiss:
			rows[player] = r.withMissed(rounds)
		case Arena:
			r.scoreArena()
		}
	}
	return rows
}

// cell returns the pairing as one side sees it.
func (p Pairing) cell(index, side int) Cell {
	c := Cell{Round: p.Round, Pairing: index, Opponent: [2]int{p.Second, p.First}[side], First: side == 0}
	r := p.Result
	switch {
	case r == nil:
		c.State = Playing
		return c
	case p.Second == Nobody && r.Forfeit.By(side):
		c.State = Missed
	case p.Second == Nobody:
		c.State = HadBye
	case r.Forfeit.By(side):
		c.State = ForfeitLoss
	case r.Forfeit != NoForfeit:
		c.State = ForfeitWin
	case r.Unplayed:
		c.State = Unplayed
	default:
		c.State = Played
	}
	c.Points, c.games = r.Points[side], r.Games[side]
	return c
}

// withMissed returns the row with a cell for every round.
func (r row) withMissed(rounds int) row {
	full := make(row, rounds)
	for i := range full {
		full[i] = Cell{Round: i + 1, Pairing: -1, Opponent: Nobody, State: Missed}
	}
	for _, c := range r {
		full[c.Round-1] = c
	}
	return full
}
