package format

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/outside"
)

func lines(t *testing.T, path string) []string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

// readTRF reads a tournament report file, whose players stand in the order of their seeds.
func readTRF(t *testing.T, path string) Tournament {
	var players [][]string // each player's opponent, colour and result, round after round
	for _, line := range lines(t, path) {
		if strings.HasPrefix(line, "001") {
			players = append(players, strings.Fields(line[91:]))
		}
	}
	tour := Tournament{Kind: Swiss, GamesPerPairing: 1, SwissRounds: len(players[0]) / 3, Entrants: make([]Entrant, len(players))}
	if strings.Contains(path, "roundrobin") {
		tour.Kind = RoundRobin
	}
	points := map[string]float64{"1": 1, "+": 1, "F": 1, "=": 0.5, "H": 0.5}
	for round := range tour.SwissRounds {
		for player, cells := range players {
			number, err := strconv.Atoi(cells[3*round])
			require.NoError(t, err)
			p, result := Pairing{Round: round + 1, First: player, Second: number - 1}, cells[3*round+2]
			switch {
			case result == "U":
				p.Result = tour.Bye()
			case result == "F" || result == "H":
				p.Result = Ruled([2]float64{points[result]}, FirstForfeit, 1)
			case p.Second != Nobody && cells[3*round+1] == "w":
				theirs := players[p.Second][3*round+2]
				p.Result = Ruled([2]float64{points[result], points[theirs]}, forfeitOf(result == "-", theirs == "-"), 1)
			default:
				continue
			}
			tour.Pairings = append(tour.Pairings, p)
		}
	}
	return tour
}

func byPlayer(tour Tournament) []Standing {
	table := make([]Standing, len(tour.Entrants))
	for _, s := range tour.Standings() {
		table[s.Player] = s
	}
	return table
}

func TestPointsAndTieBreaksOfOutsideTournaments(t *testing.T) {
	dir := outside.Path(t, "tournaments")
	expected := lines(t, filepath.Join(dir, "expected.tsv"))
	var (
		file    string
		table   []Standing
		direct  []TieBreak
		checked int
	)
	columns := strings.Split(expected[0], "\t")
	for _, line := range expected[1:] {
		want := strings.Split(line, "\t")
		if want[0] != file {
			file = want[0]
			tour := readTRF(t, filepath.Join(dir, file))
			table = byPlayer(tour)
			direct = tour.directEncounters(table)
		}
		seed, err := strconv.Atoi(want[1])
		require.NoError(t, err)
		s, rank := table[seed-1], 1+direct[seed-1].behind
		for _, other := range table {
			if other.Points > s.Points {
				rank++
			}
		}
		got := map[string]float64{"points": s.Points, "rank_by_direct_encounter": float64(rank)}
		for _, tieBreak := range s.TieBreaks {
			got[string(tieBreak.Name)] = tieBreak.Value
		}
		for i := 2; i < len(want); i++ {
			if want[i] == "" {
				continue
			}
			if checked++; want[i] != strconv.FormatFloat(got[columns[i]], 'f', -1, 64) {
				t.Errorf("%s, player %d: %s is %v, not %s", file, seed, columns[i], got[columns[i]], want[i])
			}
		}
	}
	require.Positive(t, checked)
	t.Logf("%d values of %d players", checked, len(expected)-1)
}

func squaredGaps(before []Standing, round []Pairing) (total float64) {
	for _, p := range round {
		if p.Second != Nobody {
			gap := before[p.First].Points - before[p.Second].Points
			total += gap * gap
		}
	}
	return total
}

func TestSwissRoundsAreAsCloseAsOutsideOnes(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(outside.Path(t, "tournaments"), "*.trf"))
	require.NoError(t, err)
	var rounds, asClose, closer int
	for _, file := range files {
		whole := readTRF(t, file)
		for round := 1; round <= whole.SwissRounds && whole.Kind == Swiss; round++ {
			tour := whole.Through(round - 1)
			tour.Entrants = nil
			for _, r := range whole.crosstable() {
				tour.Entrants = append(tour.Entrants, Entrant{Away: r[round-1].State == Missed})
			}
			before, ours := byPlayer(tour), tour.NextRound()
			theirs := whole.Through(round).Pairings[len(tour.Pairings):]
			requireLegalSwiss(t, tour, ours)
			require.LessOrEqual(t, unfairTurns(tour, ours), unfairTurns(tour, theirs), "%s, round %d", file, round)
			rounds++
			switch a, b := squaredGaps(before, ours), squaredGaps(before, theirs); {
			case a > b:
				t.Logf("%s, round %d: %v against %v", filepath.Base(file), round, a, b)
			case a < b:
				closer++
				fallthrough
			default:
				asClose++
			}
		}
	}
	t.Logf("of %d rounds, %d are at least as close, and %d of those closer", rounds, asClose, closer)
	require.GreaterOrEqual(t, float64(asClose)/float64(rounds), 0.95)
}
