// Package roster reads a class list: pasted names, CSV or xlsx. It is pure.
//
// It may import domain/game.
package roster

import (
	"bytes"
	"fmt"

	"github.com/tictactoe/tictactoe/domain/game"
)

// The limits of a list.
const (
	// MaxBytes bounds the file. A caller need read no more than one byte beyond it.
	MaxBytes = 1 << 20
	// MaxPeople bounds the people in it.
	MaxPeople = 1000
	// MaxNameLength bounds a real name, in characters.
	MaxNameLength = 100

	// maxRows bounds the rows that are not blank, and maxColumns the cells of a row.
	maxRows    = 5000
	maxColumns = 500
	// maxTextBytes bounds the text of all cells, once it is unpacked and decoded.
	maxTextBytes = 3 << 20
)

// Person is a row of a list.
type Person struct {
	// RealName has the given name first, where the list tells the two apart.
	RealName string
	// Username is what a column headed "username" holds, unchecked, or "".
	Username string
	// Line is the line of the file or the row of the sheet, from 1.
	Line int
}

// List is what was understood of a file.
type List struct {
	// People are in the file's order. A name that stands twice is two people.
	People []Person
	// Notes are sentences for the organiser: which columns were read, and what was left out.
	Notes []string
}

// Read reads a list. encoding is the WHATWG label of a text file's encoding, or "" for
// UTF-8. Every error is a *game.Error that names the cause. Errors and notes can quote real
// names, so they are for the organiser and never for a log.
func Read(file []byte, encoding string) (List, error) {
	var (
		t   table
		err error
	)
	switch {
	case len(file) > MaxBytes:
		err = game.Errorf(game.CodeTooLarge, "A class list may have at most %d MiB.", MaxBytes>>20)
	case bytes.HasPrefix(file, []byte("PK\x03\x04")):
		t, err = readWorkbook(file)
	case bytes.HasPrefix(file, []byte("\xd0\xcf\x11\xe0")):
		err = unclear("This is an old Excel or Word file, or one with a password. %s", saveAs)
	case bytes.HasPrefix(file, []byte("%PDF")):
		err = unclear("This is a PDF. Copy the names from it, and paste them.")
	default:
		t, err = readText(file, encoding)
	}
	if err != nil {
		return List{}, err
	}
	return t.list()
}

const saveAs = "Save it as xlsx or CSV, or paste the names."

func unclear(format string, args ...any) error {
	return game.Errorf(game.CodeInvalidValue, format, args...)
}

// list reads the people of a table.
func (t table) list() (List, error) {
	if len(t.rows) == 0 {
		return List{}, errNoNames
	}
	l, err := t.layout()
	if err != nil {
		return List{}, err
	}
	list := List{Notes: append(t.notes, l.note)}
	var leftOut []row
	for i, r := range t.rows {
		name := l.name(r)
		switch {
		case l.isHeader(r):
			continue
		case i < l.start || !isName(name) || r.isFurniture():
			leftOut = append(leftOut, r)
			continue
		case l.header != nil && t.separator == ',' && len(r.cells) > l.header.width:
			return List{}, unclear("Line %d has more cells than the header. Put a name that holds a comma in double quotes.", r.line)
		case len(list.People) == MaxPeople:
			return List{}, game.Errorf(game.CodeTooLarge, "A class list may name at most %d people.", MaxPeople)
		}
		if name, err = CleanName(name); err != nil {
			return List{}, unclear("Line %d: %v", r.line, err)
		}
		list.People = append(list.People, Person{RealName: name, Username: r.cell(l.columns[username]), Line: r.line})
	}
	if len(list.People) == 0 {
		return List{}, errNoNames
	}
	list.Notes = append(list.Notes, notesOn(leftOut)...)
	return list, nil
}

var errNoNames = unclear("The list holds no names. Give one name a line, or a table with a column headed Name.")

// notesOn quotes the first few rows that were left out, and counts the rest.
func notesOn(leftOut []row) (notes []string) {
	const quoted = 5
	for _, r := range leftOut[:min(len(leftOut), quoted)] {
		notes = append(notes, fmt.Sprintf("Line %d was not read as a person: “%.60s”.", r.line, r))
	}
	if len(leftOut) > quoted {
		notes = append(notes, fmt.Sprintf("In all, %d lines were not read as people.", len(leftOut)))
	}
	return notes
}
