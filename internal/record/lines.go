package record

import (
	"io"
	"strconv"
	"strings"
)

// maxLine is more than a list of every cell of the largest board takes.
const maxLine = 64 << 10

// lines reads the formats that are made of lines.
type lines struct {
	src  *source
	text string // the line that was read and not yet used; "" at the end
	line int
}

// from returns a parser that skips so many lines, and then calls next for each game.
func (l *lines) from(skip int, next func(*lines) (*draft, error)) parser {
	return func() (*draft, error) {
		for ; skip >= 0; skip-- {
			if err := l.scan(); err != nil {
				return nil, err
			}
		}
		if l.text == "" {
			return nil, io.EOF
		}
		return next(l)
	}
}

// scan reads the next line that is not blank.
func (l *lines) scan() error {
	for l.text = ""; l.text == ""; {
		if _, ok := l.src.skipSpace(); !ok {
			return nil
		}
		l.line = l.src.line
		var text []byte
		for b, ok := l.src.next(); ok && b != '\n'; b, ok = l.src.next() {
			if text = append(text, b); len(text) > maxLine {
				return refuse(l.line, "%.40q… is longer than the limit of %d KiB for a line.", text, maxLine>>10)
			}
		}
		l.text = cleanLine(text)
	}
	return nil
}

func cleanLine(text []byte) string { return strings.TrimRightFunc(string(toUTF8(text, "")), padding) }

// padding is what may follow the text of a line: a spreadsheet adds separators.
func padding(r rune) bool { return blank(r) || r == ',' || r == ';' }

// number reads digits. Too many come back as a number that is out of any range.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 31)
	return int(n)
}
