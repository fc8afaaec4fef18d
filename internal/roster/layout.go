package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const noColumn = -1

// layout says where a table's people are.
type layout struct {
	header *header // nil if there is none
	// start is the index of the first row that may be a person.
	start   int
	columns [roles]int
	// note tells the organiser how the names were read.
	note string
}

func (t table) layout() (layout, error) {
	l := layout{header: t.header()}
	for r := range l.columns {
		l.columns[r] = noColumn
	}
	if l.header == nil {
		return l.byContent(t.rows)
	}
	return l.byHeader()
}

// name returns the name in a row, or "".
func (l layout) name(r row) string {
	if l.columns[fullName] != noColumn {
		return givenFirst(bullet.ReplaceAllString(r.cell(l.columns[fullName]), ""))
	}
	return strings.TrimSpace(r.cell(l.columns[givenName]) + " " + r.cell(l.columns[surname]))
}

// isHeader also holds where the header is repeated, as on each page of a report.
func (l layout) isHeader(r row) bool {
	return l.header != nil && slices.Equal(r.cells, l.header.cells)
}

// byHeader prefers a given name and a surname to a full name.
func (l layout) byHeader() (layout, error) {
	h := l.header
	l.start = h.index + 1
	found := slices.DeleteFunc([]role{givenName, surname, fullName, person, username}, func(r role) bool { return h.columns[r] == nil })
	used := found[:1]
	switch {
	case len(found) > 1 && found[1] == surname:
		used = found[:2]
	case len(found) > 1 && found[1] == fullName && found[0] == givenName:
		used = []role{givenName, fullName}
	case len(found) > 1 && found[1] == fullName:
		used = []role{fullName, surname}
	}
	for _, r := range append([]role{username}, used...) {
		if same := h.columns[r]; len(same) > 1 {
			return l, unclear("Line %d has two columns for the same thing, “%s” and “%s”. Delete or rename one.", h.line, h.cells[same[0]], h.cells[same[1]])
		}
	}
	first := h.columns[used[0]][0]
	if len(used) == 1 {
		l.columns[fullName] = first
		l.note = fmt.Sprintf("Names were read from the column “%s”.", h.cells[first])
	} else {
		l.columns[givenName], l.columns[surname] = first, h.columns[used[1]][0]
		l.note = fmt.Sprintf("Names were read from the columns “%s” and “%s”.", h.cells[first], h.cells[l.columns[surname]])
	}
	if h.columns[username] != nil {
		l.columns[username] = h.columns[username][0]
	}
	return l, nil
}

// title matches a line above a list with no header that is not a name.
var title = regexp.MustCompile(`(?i):$|\b(class|klasse|classe|clase|klas|year|grade|form|group|room|period) \d|^\d+\pL?$|\b(19|20)\d\d\b` +
	`|^(class|klasse|classe) \pL$|\b(class ?list|klassenliste|roster|register|club|school|tournament)\b|^list of `)

// byContent finds the names of a table with no header: in its only column, or in the one or
// two that hold nothing but words.
func (l layout) byContent(rows []row) (layout, error) {
	wide := most(rows, func(r row) bool { return len(r.filled()) > 1 })
	isTitle := func(r row) bool { return len(r.filled()) == 1 && (wide || title.MatchString(r.String())) }
	for l.start < len(rows)-1 && isTitle(rows[l.start]) && !most(rows[l.start+1:], isTitle) {
		if l.start++; l.start == 10 {
			break
		}
	}
	rows = rows[l.start:]
	var columns []int
	for column := range maxColumns {
		if most(rows, func(r row) bool { return r.cell(column) != "" && (!wide || isWords(r.cell(column))) }) {
			columns = append(columns, column)
		}
	}
	switch {
	case len(columns) == 1:
		l.columns[fullName] = columns[0]
		l.note = "The list has no header, so each line was read as one name."
		if wide {
			l.note = fmt.Sprintf("The list has no header, so names were read from column %d.", columns[0]+1)
		}
	case len(columns) == 2 && !most(rows, func(r row) bool { return strings.Contains(r.cell(columns[0]), " ") }):
		l.columns[givenName], l.columns[surname] = columns[0], columns[1]
		l.note = fmt.Sprintf("The list has no header, so column %d was read as the first name and column %d as the last.", columns[0]+1, columns[1]+1)
	default:
		return l, unclear("It is not clear which column holds the names: line %d reads “%.80s”. Give one name a line, "+
			"or add a header with Name, or with First name and Last name.", rows[0].line, strings.Join(rows[0].filled(), " | "))
	}
	return l, nil
}

// isWords tells a name from a number, a class, a date, an address or a single letter.
func isWords(cell string) bool {
	return len(cell) > 1 && isName(cell) && !strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsDigit(r) || r == '@' })
}
