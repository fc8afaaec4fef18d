// Package record reads and writes games as files: PSQ, SGF, JSON, NDJSON and CSV.
package record

import (
	"errors"
	"io"
	"iter"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// MaxGameBytes bounds the text of one game, as UTF-8.
	MaxGameBytes = 4 << 20
	// MaxNesting bounds how deep the variations of an SGF game may lie.
	MaxNesting = 3000

	// gomokuLength is the line length of a PSQ or SGF game that states none.
	gomokuLength = 5
	// maxRows is more than any legal log has.
	maxRows = 2 * domain.MaxSide * domain.MaxSide
)

// Defaults stand in for what a file does not state. Either may be zero.
type Defaults struct {
	WinLength int
	Rule      domain.Rule
}

// NewDefaults checks what a user gave; winLength may be nil.
func NewDefaults(winLength *int, rule string) (d Defaults, err error) {
	if winLength != nil {
		if d.WinLength = *winLength; d.WinLength < domain.MinSide || d.WinLength > domain.MaxSide {
			return d, domain.Errorf(domain.CodeInvalidValue, "win_length must be from %d to %d.", domain.MinSide, domain.MaxSide)
		}
	}
	if rule != "" {
		d.Rule, err = domain.ParseRule(rule)
	}
	return d, err
}

// parser returns a file's next game, or io.EOF.
type parser func() (*draft, error)

// Read yields the games of a file of any of the formats, holding one at a time.
// Each has passed domain.CheckImport. The first error ends the sequence: it is the
// reader's own, or a domain.CodeInvalidRecord that names the line and the cause.
func Read(file io.Reader, defaults Defaults) iter.Seq2[*domain.Record, error] {
	return func(yield func(*domain.Record, error) bool) {
		src := newSource(file)
		next := parserFor(src, defaults)
		for games := 0; ; games++ {
			var record *domain.Record
			game, err := next()
			switch {
			case src.err != nil:
				err = src.err
			case errors.Is(err, io.EOF) && games > 0:
				return
			case errors.Is(err, io.EOF):
				err = refuse(1, "The file holds no game.")
			case err == nil:
				record, err = game.finish(defaults)
			}
			if !yield(record, err) || err != nil {
				return
			}
		}
	}
}

func parserFor(src *source, defaults Defaults) parser {
	first, _ := src.skipSpace()
	switch first {
	case '{', '[':
		return (&jsonParser{src: src}).next
	case '(':
		return func() (*draft, error) { return nextSGF(src, defaults) }
	}
	return (&psqParser{src: src}).next
}

func refuse(line int, format string, args ...any) error {
	return domain.Errorf(domain.CodeInvalidRecord, "Line %d: "+format, append([]any{line}, args...)...)
}

func tooLong(line int) error {
	return refuse(line, "The game that starts here is not closed, or is longer than the limit of %d MiB.", MaxGameBytes>>20)
}
