package game

// Result is how a finished game went for one side.
type Result string

// The results.
const (
	Win  Result = "win"
	Draw Result = "draw"
	Loss Result = "loss"
)

// ResultOf returns a side's result in a finished game with the given winner.
func ResultOf(mark, winner Mark) Result {
	switch winner {
	case "":
		return Draw
	case mark:
		return Win
	}
	return Loss
}

// Tally counts results.
type Tally struct{ Wins, Draws, Losses int }

// Games is the sum of the results.
func (t Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// Plus returns the sum of two tallies.
func (t Tally) Plus(u Tally) Tally {
	return Tally{t.Wins + u.Wins, t.Draws + u.Draws, t.Losses + u.Losses}
}

// TallyOf counts one result n times.
func TallyOf(result Result, n int) Tally {
	switch result {
	case Win:
		return Tally{Wins: n}
	case Loss:
		return Tally{Losses: n}
	}
	return Tally{Draws: n}
}
