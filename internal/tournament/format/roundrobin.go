package format

// bergerRounds returns the rounds of a round robin. An odd field takes one more, for the byes.
func bergerRounds(players int) int {
	if players < 2 {
		return 0
	}
	return players + players%2 - 1
}

// bergerRound returns a round of the Berger tables. The highest number keeps its seat while
// the others go round a circle; in an odd field it is the bye, which is listed last.
func (t Tournament) bergerRound(round int) []Pairing {
	circle := bergerRounds(len(t.Entrants))
	pivot := (round - 1) * (circle + 1) / 2 % circle
	var boards []Pairing
	for step := 1; step <= circle/2; step++ {
		boards = append(boards, t.pair(round, (pivot+step)%circle, (pivot-step+circle)%circle))
	}
	switch {
	case circle == len(t.Entrants):
		return append(boards, t.pair(round, pivot, Nobody))
	case round%2 == 1:
		return append([]Pairing{t.pair(round, pivot, circle)}, boards...)
	default:
		return append([]Pairing{t.pair(round, circle, pivot)}, boards...)
	}
}
