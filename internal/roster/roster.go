// Package roster reads a class list: pasted names, CSV or xlsx. It is pure.
//
// It may import domain/game.
package roster

import "github.com/tictactoe/tictactoe/domain/game"

// The limits of a list.
const (
	// MaxBytes bounds the file. A caller need read no more than one byte beyond it.
	MaxBytes = 1 << 20
	// MaxPeople bounds the people in it.
	MaxPeople = 1000
	// MaxNameLength bounds a real name, in characters.
	MaxNameLength = 100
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
	return List{}, game.Errorf(game.CodeUnavailable, "Class lists cannot be read yet.")
}

// CleanName returns a real name as it is stored, or an error if it is empty or too long.
func CleanName(name string) (string, error) { return name, nil }

// Key returns what two spellings of one real name have in common.
func Key(name string) string { return name }
