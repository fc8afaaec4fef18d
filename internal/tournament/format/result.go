package format

// Forfeit says who forfeited a whole pairing.
type Forfeit string

// The values of Forfeit.
const (
	NoForfeit     Forfeit = ""
	FirstForfeit  Forfeit = "first"
	SecondForfeit Forfeit = "second"
	BothForfeit   Forfeit = "both"
)

func forfeitOf(first, second bool) Forfeit {
	switch {
	case first && second:
		return BothForfeit
	case first:
		return FirstForfeit
	case second:
		return SecondForfeit
	default:
		return NoForfeit
	}
}

// By reports whether a side forfeited: 0 is the pairing's First, and 1 its Second.
func (f Forfeit) By(side int) bool {
	return f == BothForfeit || f == forfeitOf(side == 0, side == 1)
}

// Tally counts games. A forfeit is a win and a loss.
type Tally struct{ Wins, Draws, Losses int }

func (t *Tally) add(more Tally) {
	t.Wins += more.Wins
	t.Draws += more.Draws
	t.Losses += more.Losses
}

// Result is what a pairing gave. Its arrays hold First's value, then Second's.
type Result struct {
	// Points are 1, ½ or 0 a game, also in an arena, whose standings convert them.
	Points [2]float64
	Games  [2]Tally
	// Forfeit makes the pairing count as neither a meeting nor a first move. On a bye, it
	// marks one that the player asked for.
	Forfeit Forfeit
	// Unplayed is true of a bye, and if every game was forfeited.
	Unplayed bool
}

// Outcome is how a game ended. "First" and "Second" are the players of its pairing,
// whoever moved first in this game.
type Outcome int

// The outcomes.
const (
	// Open is a game that has not ended, or not begun.
	Open Outcome = iota
	FirstWon
	SecondWon
	Drawn
	// FirstForfeited and SecondForfeited are games that were aborted because that player
	// resigned or never moved.
	FirstForfeited
	SecondForfeited
	// Annulled is a game that gives nothing: voided, aborted by an organiser, or ended after
	// an arena's time.
	Annulled
)

// Game is a game of a pairing.
type Game struct {
	Outcome Outcome
	// Moved says whether the pairing's First, and its Second, made a move.
	Moved [2]bool
}

// Score returns the result of a pairing from its games, or nil while one is open or there
// are fewer than gamesPerPairing.
func Score(games []Game, gamesPerPairing int) *Result {
	if len(games) < gamesPerPairing {
		return nil
	}
	var (
		won, forfeited [2]int
		moved          [2]bool
		drawn          int
	)
	for _, g := range games {
		moved = [2]bool{moved[0] || g.Moved[0], moved[1] || g.Moved[1]}
		switch g.Outcome {
		case Open:
			return nil
		case FirstWon:
			won[0]++
		case SecondWon:
			won[1]++
		case Drawn:
			drawn++
		case FirstForfeited:
			forfeited[0]++
		case SecondForfeited:
			forfeited[1]++
		}
	}
	forfeits := forfeited[0] + forfeited[1]
	whole := func(side int) bool {
		return forfeited[side] == len(games) || forfeited[side] > 0 && !moved[side]
	}
	if forfeit := forfeitOf(whole(0), whole(1)); forfeit != NoForfeit {
		return Forfeited(forfeit, won[0]+won[1]+drawn+forfeits)
	}
	r := &Result{Unplayed: forfeits == len(games)}
	for side := range 2 {
		r.Games[side] = Tally{Wins: won[side] + forfeited[1-side], Draws: drawn, Losses: won[1-side] + forfeited[side]}
		r.Points[side] = float64(r.Games[side].Wins) + float64(drawn)/2
	}
	return r
}

// Forfeited returns the result of a pairing of so many games that was forfeited whole.
func Forfeited(forfeit Forfeit, games int) *Result {
	var points [2]float64
	for side := range 2 {
		if !forfeit.By(side) {
			points[side] = float64(games)
		}
	}
	return Ruled(points, forfeit, games)
}

// Ruled returns the result that an organiser gave, which the caller has checked. Each whole
// point counts as a win, and a half as a draw.
func Ruled(points [2]float64, forfeit Forfeit, gamesPerPairing int) *Result {
	r := &Result{Points: points, Forfeit: forfeit, Unplayed: forfeit != NoForfeit}
	for side := range 2 {
		games := Tally{Wins: int(points[side]), Draws: int(2*points[side]) % 2, Losses: int(points[1-side])}
		if forfeit.By(side) {
			games.Losses = gamesPerPairing - games.Wins - games.Draws
		}
		r.Games[side] = games
	}
	return r
}

// Bye returns the result of a bye, which wins all its games in a Swiss and gives nothing in
// the other formats.
func (t Tournament) Bye() *Result {
	r := &Result{Unplayed: true}
	if t.Kind == Swiss {
		r.Points[0], r.Games[0].Wins = float64(t.GamesPerPairing), t.GamesPerPairing
	}
	return r
}
