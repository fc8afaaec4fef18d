package record

import (
	"io"
	"regexp"
	"strings"
	"unicode"
)

// sgfScanner walks the tree of one game, and hands its main line to a sgfGame.
type sgfScanner struct {
	src   *source
	game  *sgfGame
	start int64
	// aside is set once the main line has ended: the rest is variations.
	aside bool
	value []byte
}

var (
	// sgfOpening finds the start of a game within a line of other text.
	sgfOpening = regexp.MustCompile(`\(\s*;`)
	// sgfRemark is text in round brackets that is no game, such as "(from Ada)".
	sgfRemark = regexp.MustCompile(`^\(\s*[^\s;()\[][^;(\[]*\)`)
)

// skipToSGF skips the text before a game, such as a title, and returns io.EOF if no
// game follows. It refuses text that looks like a piece of a game.
func skipToSGF(src *source) error {
	const lookAhead = 256
	for {
		first, ok := src.skipSpace()
		if !ok {
			return io.EOF
		}
		if first == '(' && !sgfRemark.Match(src.peek(lookAhead)) {
			return nil
		}
		line := src.line
		var text []byte
		for b, ok := src.next(); ok && b != '\n' && len(text) < maxLine; b, ok = src.next() {
			if text = append(text, b); string(src.peek(2)) == "(;" {
				break
			}
		}
		if gameText.Match(text) || sgfOpening.Match(text) {
			return refuse(line, `%.40q stands outside any game, which in SGF starts with "(;".`, text)
		}
	}
}

func nextSGF(src *source, defaults Defaults) (*draft, error) {
	if err := skipToSGF(src); err != nil {
		return nil, err
	}
	s := &sgfScanner{src: src, game: newSGFGame(src.line), start: src.offset}
	if err := s.tree(); err != nil {
		return nil, err
	}
	return s.game.draft(defaults)
}

func (s *sgfScanner) tree() error {
	for depth := 0; ; {
		r, ok := s.src.skipSpace()
		switch {
		case s.src.offset-s.start > MaxGameBytes:
			return tooLong(s.game.line)
		case !ok:
			return refuse(s.game.line, `The game that starts here is not closed with ")".`)
		case isLetter(r):
			if err := s.property(); err != nil {
				return err
			}
			continue
		case r == '(':
			if depth++; depth > MaxNesting {
				return refuse(s.src.line, "Variations are nested deeper than the limit of %d.", MaxNesting)
			}
		case r == ')':
			depth, s.aside = depth-1, true
		case r != ';':
			return refuse(s.src.line, "%q stands where SGF has a property, such as B[hh].", r)
		}
		s.src.next()
		if s.game.endNode(); depth == 0 {
			return nil
		}
	}
}

func isLetter(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }

func (s *sgfScanner) property() error {
	const longestName = 64
	line := s.src.line
	var letters []byte
	r, _ := s.src.skipSpace()
	for ; isLetter(r) && len(letters) < longestName; r, _ = s.src.skipSpace() {
		s.src.next()
		letters = append(letters, byte(r))
	}
	if r != '[' {
		return refuse(line, "The property %.20q has no value in brackets.", letters)
	}
	for name := propertyName(string(letters)); r == '['; r, _ = s.src.skipSpace() {
		line = s.src.line
		if err := s.scanValue(); err != nil {
			return err
		}
		if !s.aside {
			s.game.set(name, s.value, line)
		}
	}
	return nil
}

// propertyName reads a name in any letter case, and in the long form of early
// SGF, where "AddBlack" is AB.
func propertyName(text string) string {
	upper := strings.ToUpper(text)
	capitals := strings.Map(func(r rune) rune {
		if unicode.IsLower(r) {
			return -1
		}
		return r
	}, text)
	if len(text) <= 2 || capitals == "" || upper == sgfWinLength || upper == sgfCreated {
		return upper
	}
	return capitals
}

// scanValue reads from "[" to "]", and undoes the escapes.
func (s *sgfScanner) scanValue() error {
	line := s.src.line
	s.src.next()
	s.value = s.value[:0]
	for escaped := false; s.src.offset-s.start <= MaxGameBytes; {
		b, ok := s.src.next()
		switch {
		case !ok:
			return refuse(line, `The value that starts here is not closed with "]".`)
		case !escaped && b == ']':
			return nil
		case !escaped && b == '\\':
			escaped = true
			continue
		case !escaped || b != '\n':
			s.value = append(s.value, b)
		}
		escaped = false
	}
	return tooLong(s.game.line)
}
