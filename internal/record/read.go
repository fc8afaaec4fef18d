// Package record reads games from files in PSQ, REC, SGF, PlayOK's format, JSON,
// NDJSON and lists of moves, and writes them as PSQ, SGF, JSON, NDJSON and CSV.
//
// It may import domain, internal/former, internal/params, internal/sheet and internal/wire.
package record

import (
	"errors"
	"io"
	"iter"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// MaxGameBytes bounds the text of one game, as UTF-8.
	MaxGameBytes = 4 << 20
	// MaxNesting bounds how deep the variations of an SGF game may lie.
	MaxNesting = 3000

	// gomokuLength is the line length of a game that states none, in any format but JSON.
	gomokuLength = 5
	// gomokuSide is the side of the board in an SGF game or a list of moves that states none.
	gomokuSide = 15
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

// Options are what a user says about a file.
type Options struct {
	Defaults
	encoding encoding.Encoding // nil if none is stated
}

// NewOptions checks what a user gave. label is an encoding's WHATWG label, or "".
func NewOptions(winLength *int, rule, label string) (o Options, err error) {
	if o.Defaults, err = NewDefaults(winLength, rule); err != nil || label == "" {
		return o, err
	}
	// WHATWG maps the encodings that it has given up to Replacement, which decodes nothing.
	if o.encoding, err = htmlindex.Get(label); err != nil || o.encoding == encoding.Replacement {
		return o, domain.Errorf(domain.CodeInvalidValue, "encoding must be a label such as utf-8, gbk, shift_jis or windows-1251, not %.40q.", label)
	}
	return o, nil
}

// Game is a game of a file, which has passed domain.CheckImport.
type Game struct {
	*domain.Record
	// former is the game as release 725ea91 read it, if that differs: see package former.
	former *domain.Record
}

// Games yields the games of a file of any of the formats, holding one at a time, and
// adds to warnings what it doubts. The first error ends the sequence: it is the
// reader's own, or a domain.CodeInvalidRecord that names the line and the cause.
func Games(file io.Reader, options Options, warnings *Warnings) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		src := newSource(file, options.encoding, warnings)
		next := parserFor(src, options.Defaults)
		if next == nil {
			next = func() (*draft, error) { return nil, refuseHead(src) }
		}
		for games := 0; ; games++ {
			var game Game
			d, err := next()
			switch {
			case src.err != nil:
				err = src.err
			case errors.Is(err, io.EOF) && games > 0:
				return
			case errors.Is(err, io.EOF):
				err = refuse(1, "The file holds no game.")
			case err == nil:
				warnings.unreadableDate(d.badDate)
				game, err = d.game(options.Defaults)
			}
			if !yield(game, warnings.explain(err)) || err != nil {
				return
			}
		}
	}
}

// Read is Games for a caller that wants only the records.
func Read(file io.Reader, defaults Defaults) iter.Seq2[*domain.Record, error] {
	return func(yield func(*domain.Record, error) bool) {
		for game, err := range Games(file, Options{Defaults: defaults}, new(Warnings)) {
			if !yield(game.Record, err) {
				return
			}
		}
	}
}

func refuse(line int, format string, args ...any) error {
	return domain.Errorf(domain.CodeInvalidRecord, "Line %d: "+format, append([]any{line}, args...)...)
}

func tooLong(line int) error {
	return refuse(line, "The game that starts here is not closed, or is longer than the limit of %d MiB.", MaxGameBytes>>20)
}
