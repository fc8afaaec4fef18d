package format

import (
	"cmp"
	"slices"
)

// Standing is a player's line in the table.
type Standing struct {
	Player int
	// Rank counts from 1. Players who are equal in everything share it.
	Rank   int
	Points float64
	Tally
	// TieBreaks are those of Kind.TieBreaks, in that order.
	TieBreaks []TieBreak
	// Cells are the player's row of the crosstable. A Swiss and a round robin have one for
	// each round that has been paired.
	Cells []Cell
}

// Standings returns the table, best first, and by seed within a rank.
func (t Tournament) Standings() []Standing {
	rows := t.crosstable()
	table := make([]Standing, len(rows))
	for player, r := range rows {
		table[player] = Standing{Player: player, Points: r.points(), Cells: r}
		for _, c := range r {
			table[player].add(c.games)
		}
	}
	for _, name := range t.Kind.TieBreaks() {
		for player, tieBreak := range t.tieBreak(name, table) {
			tieBreak.Name = name
			table[player].TieBreaks = append(table[player].TieBreaks, tieBreak)
		}
	}
	slices.SortStableFunc(table, t.Kind.compare)
	for i := range table {
		table[i].Rank = i + 1
		if i > 0 && t.Kind.compare(table[i-1], table[i]) == 0 {
			table[i].Rank = table[i-1].Rank
		}
	}
	return table
}

// compare is negative if a stands above b.
func (k Kind) compare(a, b Standing) int {
	points := cmp.Compare(b.Points, a.Points)
	tieBreaks := slices.CompareFunc(a.TieBreaks, b.TieBreaks, func(a, b TieBreak) int {
		if a.Name == DirectEncounter {
			return cmp.Compare(a.behind, b.behind)
		}
		return cmp.Compare(b.Value, a.Value)
	})
	if k == Knockout {
		return cmp.Or(tieBreaks, points)
	}
	return cmp.Or(points, tieBreaks)
}
