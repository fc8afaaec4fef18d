package record

import (
	"io"
	"regexp"
	"strings"
)

// parser returns a file's next game, or io.EOF.
type parser func() (*draft, error)

var (
	// bracketedWord starts a tag or a remark, and never a list in JSON.
	bracketedWord = regexp.MustCompile(`^\[\s*\pL`)
	// gameText matches a piece of a game in any format. Text around games is skipped
	// only if it has none, so that no game is dropped in silence.
	gameText = regexp.MustCompile(`(?i)\ba?[bw]\s*\[\s*[a-z]{2}\s*\]|^[)\];{]|^piskvorky\s*\d|^\d+\s*[,;\t]\s*\d+\s*($|[,;\t])|\b[a-z]\d\d?[\s,]*[a-z]\d`)
)

// HasFormat reports whether a file starts as one of the formats does.
func HasFormat(file io.Reader, options Options) bool {
	return parserFor(newSource(file, options.encoding, new(Warnings)), options.Defaults) != nil
}

// parserFor tells a file's format by its first lines. It returns nil if it knows none.
func parserFor(src *source, defaults Defaults) parser {
	sgf := func() (*draft, error) { return nextSGF(src, defaults) }
	first, _ := src.skipSpace()
	head, text := src.headLines(), &lines{src: src}
	switch {
	case len(head) == 0:
		return nil
	case first == '{', first == '[' && !bracketedWord.MatchString(head[0]):
		return (&jsonParser{src: src}).next
	case first == '(':
		return sgf
	}
	// The formats with a header may stand below a title or a mail's first lines.
	for i, line := range head {
		switch {
		case psqHeader.MatchString(line):
			return text.from(i, nextPSQ)
		case playOKTag.MatchString(line):
			return text.from(i, nextMoveList)
		case sgfOpening.MatchString(line):
			return sgf
		}
		if gameText.MatchString(line) {
			break
		}
	}
	switch {
	case startsREC(head):
		return text.from(0, nextREC)
	case moveListOpening.MatchString(head[0]):
		return text.from(0, nextMoveList)
	}
	return nil
}

// refuseHead refuses a file that has no known format, and returns io.EOF for a blank one.
func refuseHead(src *source) error {
	head := src.headLines()
	if len(head) == 0 {
		return io.EOF
	}
	return unknownFormat(src.line, head[0])
}

func unknownFormat(line int, text string) error {
	return refuse(line, `%.40q does not start a game. These formats are read: PSQ ("Piskvorky 15x15"), `+
		`REC (two names, then x,y,milliseconds), SGF ("(;"), PlayOK ("[Event …]"), a move list ("h8 h7 i8"), JSON and NDJSON ("{").`, text)
}

// headLines returns the first lines that are not blank, and leaves them unread.
func (s *source) headLines() (head []string) {
	for line := range strings.FieldsFuncSeq(string(s.peek(headBytes)), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = cleanLine([]byte(strings.TrimLeftFunc(line, blank))); line != "" {
			head = append(head, line)
		}
	}
	return head
}
