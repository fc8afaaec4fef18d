// Package gomocup plays five in a row over the Gomocup protocol: one command a
// line, and cells as x,y, column first and from 0.
//
// It may import only domain.
package gomocup

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// WinLength is the protocol's only line length.
const WinLength = 5

// The brain's marks are X, whoever began.
const own, other = domain.X, domain.O

// Config is what a brain plays with.
type Config struct {
	// Move chooses a move within the given time.
	Move func(ctx context.Context, board *domain.Board, within time.Duration) (domain.Cell, error)
	// Swap2 chooses three cells for an empty board, and otherwise a move, or none to swap.
	Swap2   func(ctx context.Context, board *domain.Board, within time.Duration) ([]domain.Cell, error)
	Version string
}

type brain struct {
	Config
	lines      *bufio.Scanner
	settings   settings
	rows, cols int
	marks      map[domain.Cell]domain.Mark
}

// Serve answers commands until END or the end of input.
func Serve(ctx context.Context, in io.Reader, out io.Writer, cfg Config) error {
	b := &brain{Config: cfg, lines: bufio.NewScanner(in), settings: defaultSettings()}
	b.lines.Split(anyLineEnd)
	for line, ok := b.next(); ok; line, ok = b.next() {
		command, argument, _ := strings.Cut(line, " ")
		if command = strings.ToUpper(command); command == "END" {
			return nil
		}
		answer, err := b.obey(ctx, command, argument)
		if err != nil {
			answer = "ERROR " + err.Error()
		}
		if answer == "" {
			continue
		}
		if _, err := fmt.Fprintln(out, answer); err != nil {
			return err
		}
	}
	if errors.Is(b.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a command is longer than %d KiB", bufio.MaxScanTokenSize>>10)
	}
	return b.lines.Err()
}

func anyLineEnd(data []byte, atEOF bool) (int, []byte, error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// next returns the next line that is not blank, with single spaces between its words.
func (b *brain) next() (string, bool) {
	for b.lines.Scan() {
		if words := strings.Fields(strings.TrimPrefix(b.lines.Text(), "\ufeff")); len(words) > 0 {
			return strings.Join(words, " "), true
		}
	}
	return "", false
}

func (b *brain) obey(ctx context.Context, command, argument string) (string, error) {
	received := time.Now()
	var err error
	switch command {
	case "INFO":
		b.settings.set(argument)
		return "", nil
	case "ABOUT":
		return fmt.Sprintf(`name="tictactoe", version=%q`, b.Version), nil
	case "START", "RECTSTART":
		return "OK", b.start(argument)
	case "RESTART":
		return "OK", b.restart()
	case "TAKEBACK":
		return "OK", b.takeBack(argument)
	case "BEGIN":
	case "TURN":
		err = b.place(argument, other)
	case "BOARD":
		err = b.readMarks(b.placeOwned)
	case "SWAP2BOARD":
		return b.swap2(ctx, received)
	default:
		return fmt.Sprintf("UNKNOWN %.40q is not a command of this brain", command), nil
	}
	if err != nil {
		return "", err
	}
	return b.move(ctx, received)
}

var errNotStarted = errors.New("no game is started: send START first")

// start takes the side of a square board, or a width and a height.
func (b *brain) start(size string) error {
	n, ok := numbers(size, 2)
	if !ok {
		n, ok = numbers(size+","+size, 2)
	}
	if !ok || min(n[0], n[1]) < domain.MinSide || max(n[0], n[1]) < WinLength || max(n[0], n[1]) > domain.MaxSide {
		return fmt.Errorf("the board must have sides of %d to %d, and room for a line of %d", domain.MinSide, domain.MaxSide, WinLength)
	}
	b.cols, b.rows = n[0], n[1]
	return b.restart()
}

func (b *brain) restart() error {
	if b.rows == 0 {
		return errNotStarted
	}
	b.marks = map[domain.Cell]domain.Mark{}
	b.settings.newGame()
	_, err := b.settings.rule()
	return err
}

func (b *brain) cell(text string) (domain.Cell, error) {
	cell, ok := ParseCell(text)
	switch {
	case b.rows == 0:
		return domain.Cell{}, errNotStarted
	case !ok || cell.Col < 0 || cell.Col >= b.cols || cell.Row < 0 || cell.Row >= b.rows:
		return domain.Cell{}, fmt.Errorf("%.40q is not a cell of the board, written x,y", text)
	}
	return cell, nil
}

func (b *brain) place(text string, mark domain.Mark) error {
	cell, err := b.cell(text)
	if err == nil && b.marks[cell] != "" {
		err = fmt.Errorf("%s is taken", CellText(cell))
	}
	if err == nil {
		b.marks[cell] = mark
	}
	return err
}

func (b *brain) takeBack(text string) error {
	cell, err := b.cell(text)
	if err == nil && b.marks[cell] == "" {
		return fmt.Errorf("%s is free", CellText(cell))
	}
	if err == nil {
		delete(b.marks, cell)
	}
	return err
}

// placeOwned takes a line of BOARD.
func (b *brain) placeOwned(line string) error {
	n, ok := numbers(line, 3)
	if !ok || n[2] != 1 && n[2] != 2 {
		return fmt.Errorf("%.40q is not a line of a board, written x,y,1 or x,y,2", line)
	}
	return b.place(fmt.Sprintf("%d,%d", n[0], n[1]), [...]domain.Mark{own, other}[n[2]-1])
}

// readMarks reads a whole position up to DONE. If any of it is wrong, the old one stays.
func (b *brain) readMarks(place func(line string) error) (err error) {
	old := b.marks
	b.marks = map[domain.Cell]domain.Mark{}
	line, more := b.next()
	for ; more && !strings.EqualFold(line, "DONE"); line, more = b.next() {
		if err == nil {
			err = place(line)
		}
	}
	if !more {
		err = errors.New("the board has no DONE")
	}
	if err != nil {
		b.marks = old
	}
	return err
}

// board returns the position with the brain to move.
func (b *brain) board() (*domain.Board, error) {
	rule, err := b.settings.rule()
	if b.rows == 0 {
		err = errNotStarted
	}
	if err != nil {
		return nil, err
	}
	variant := domain.Variant{Rows: b.rows, Cols: b.cols, WinLength: WinLength, Rule: rule}
	board := domain.RestoreBoard(variant, own, func(c domain.Cell) domain.Mark { return b.marks[c] })
	if board.Over() {
		return nil, errors.New("the game is over")
	}
	return board, nil
}

func (b *brain) timeLeft(received time.Time) time.Duration {
	return max(b.settings.thinkTime()-time.Since(received), time.Microsecond)
}

func (b *brain) move(ctx context.Context, received time.Time) (string, error) {
	board, err := b.board()
	if err != nil {
		return "", err
	}
	cell, err := b.Move(ctx, board, b.timeLeft(received))
	if err != nil {
		return "", err
	}
	b.marks[cell] = own
	b.settings.spend(time.Since(received))
	return CellText(cell), nil
}
