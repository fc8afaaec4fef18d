package web

import (
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// sheetLength is how many of a player's latest results an arena's standings show.
const sheetLength = 12

// lines returns the standings, or before the start the entrants in their order.
func (c contest) lines() (lines []tournament.Standing) {
	if c.Round > 0 {
		return c.Standings()
	}
	for _, e := range c.Entrants {
		if !e.Withdrawn {
			lines = append(lines, tournament.Standing{Rank: len(lines) + 1, Entrant: e})
		}
	}
	return lines
}

func indexOf(lines []tournament.Standing, p domain.Player) int {
	return slices.IndexFunc(lines, func(line tournament.Standing) bool { return line.Key == p.Key })
}

// meeting is a pairing as one of its players sees it.
type meeting struct {
	*tournament.Pairing
	side int // 0 for the pairing's First
}

// meetingsOf returns the pairings of each of these players, by the player's key.
func meetingsOf(c contest, lines []tournament.Standing) map[int32][]meeting {
	meetings := make(map[int32][]meeting, len(lines))
	for _, line := range lines {
		meetings[line.Key] = nil
	}
	for i := range c.Pairings {
		p := &c.Pairings[i]
		for side, key := range [2]int32{p.First.Key, p.Second.Key} {
			if earlier, wanted := meetings[key]; wanted {
				meetings[key] = append(earlier, meeting{p, side})
			}
		}
	}
	return meetings
}

// Opponent is zero for a bye.
func (m meeting) Opponent() domain.Player { return [2]domain.Player{m.Second, m.First}[m.side] }

// Score is the player's points, or a sign that the games go on.
func (m meeting) Score() string {
	if !m.Decided {
		return "…"
	}
	return score(m.Points[m.side])
}

// Letter is W, D or L, as an arena lists results. A game that gave nothing has a dash.
func (m meeting) Letter() string {
	switch {
	case !m.Decided:
		return "…"
	case m.Points == [2]float64{}:
		return "–"
	}
	return map[string]string{"win": "W", "": "D", "loss": "L"}[m.Class()]
}

// Class is "win", "loss" or "".
func (m meeting) Class() string {
	switch own, other := m.Points[m.side], m.Points[1-m.side]; {
	case own > other:
		return "win"
	case own < other:
		return "loss"
	}
	return ""
}

// standingsTable is some lines of the standings, for the template of that name.
type standingsTable struct {
	contest
	Lines     []tournament.Standing
	TieBreaks []term
	// Sheets holds each player's latest results in an arena, and RealNames what an organiser asked to print. Both go by key.
	Sheets    map[int32][]meeting
	RealNames map[int32]string
}

func newStandingsTable(c contest, lines []tournament.Standing) *standingsTable {
	table := &standingsTable{contest: c, Lines: lines}
	if len(lines) > 0 {
		for _, tieBreak := range lines[0].TieBreaks {
			table.TieBreaks = append(table.TieBreaks, tieBreakTerm(tieBreak.Name))
		}
	}
	if c.Format == tournament.Arena {
		table.Sheets = meetingsOf(c, lines)
		for key, all := range table.Sheets {
			table.Sheets[key] = all[max(0, len(all)-sheetLength):]
		}
	}
	return table
}

// crosstable has a column for each opponent in a round robin, and else for each round.
type crosstable struct {
	contest
	Columns []string
	Lines   []crossLine
}

type crossLine struct {
	tournament.Standing
	// Number counts the lines, since players may share a rank.
	Number int
	Cells  []crossCell
}

// crossCell is empty unless its Pairing is set. In a round's column, Against is the opponent's Number.
type crossCell struct {
	meeting
	Against int
	Self    bool
}

func newCrosstable(c contest, lines []tournament.Standing) *crosstable {
	numbers := map[int32]int{}
	for i, line := range c.Standings() {
		numbers[line.Key] = i + 1
	}
	table, byOpponent, width := &crosstable{contest: c}, c.Format == tournament.RoundRobin, c.Round
	prefix := "Round "
	if byOpponent {
		width, prefix = len(numbers), ""
	}
	for column := range width {
		table.Columns = append(table.Columns, prefix+strconv.Itoa(column+1))
	}
	meetings := meetingsOf(c, lines)
	for _, line := range lines {
		cells := make([]crossCell, width)
		for _, m := range meetings[line.Key] {
			if against := numbers[m.Opponent().Key]; !byOpponent {
				cells[m.Round-1] = crossCell{meeting: m, Against: against}
			} else if against > 0 {
				cells[against-1].meeting = m
			}
		}
		if byOpponent {
			cells[numbers[line.Key]-1].Self = true
		}
		table.Lines = append(table.Lines, crossLine{line, numbers[line.Key], cells})
	}
	return table
}

type standingsPage struct {
	*standingsTable
	// After is the round after which the standings are taken, or 0 for the present ones.
	After  int
	Rounds []option
	CSV    string
}

// wholeStandings shows every player on one page, to be printed.
func (s *Site) wholeStandings(v *visit) error {
	c, err := s.contest(v)
	if err != nil {
		return err
	}
	page, lines := standingsPage{}, c.lines()
	round := ""
	if asked := v.query().Int("round"); asked != nil && *asked >= 1 && *asked <= c.Round {
		page.After, lines, round = *asked, c.StandingsAfter(*asked), strconv.Itoa(*asked)
	}
	page.standingsTable, page.CSV = newStandingsTable(c, lines), link("/v1"+c.Path+"/standings", nil, "format", "csv", "round", round)
	for r := 1; r <= c.Round && c.Format != tournament.Arena; r++ {
		page.Rounds = append(page.Rounds, option{strconv.Itoa(r), "After round " + strconv.Itoa(r), r == page.After})
	}
	if v.Field("names") == "real" {
		if page.RealNames, err = s.realNames(v, c); err != nil {
			return err
		}
	}
	return render(v, "tournament_standings", "Standings · "+c.Name, page)
}

type scorecardPage struct {
	contest
	Line     tournament.Standing
	Meetings []meeting
	// Earlier counts the meetings that are left out.
	Earlier int
}

// longestScorecard is how many of a player's latest pairings their scorecard lists.
const longestScorecard = 200

// scorecard shows one player's results, and the sum behind each of their tie-breaks.
func (s *Site) scorecard(v *visit) error {
	c, err := s.contest(v)
	if err != nil {
		return err
	}
	lines := c.lines()
	i := slices.IndexFunc(lines, func(line tournament.Standing) bool { return line.ID == v.c.Param("player") })
	if i < 0 {
		return domain.Errorf(domain.CodeNotFound, "That player is not in this tournament.")
	}
	meetings := meetingsOf(c, lines[i:i+1])[lines[i].Key]
	earlier := max(0, len(meetings)-longestScorecard)
	return render(v, "tournament_scorecard", shownName(lines[i].Player)+" · "+c.Name, scorecardPage{c, lines[i], meetings[earlier:], earlier})
}
