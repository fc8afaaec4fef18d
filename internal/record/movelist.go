package record

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

const listSeparators = " \t,;、"

var (
	playOKTag       = regexp.MustCompile(`^\[\s*([A-Za-z]\w*)\s*"(.*)"\s*\]$`)
	moveListOpening = regexp.MustCompile(`(?i)^(\d+\s*[.):]?\s*)?[a-z]\d+($|[\s,;、.]|[a-z]\d)`)

	// The words of a list. A swap of colours is no move.
	listCell   = regexp.MustCompile(`^[a-z]\d+`)
	listResult = regexp.MustCompile(`^(1-0|0-1|1/2-1/2|\*)`)
	listNumber = regexp.MustCompile(`^(\d+)\s*[.):]*`)
	listSwap   = regexp.MustCompile(`^(white|black|--|\.)`)

	listResults = map[string]result{"1-0": firstWins, "0-1": secondWins, "1/2-1/2": agreedDraw, "*": {}, "?": {}, "": {}}
)

// moveList is a game that is written as cells such as h8, which PlayOK puts tags above.
type moveList struct {
	*draft
	place  placer
	number int  // the last move number
	ended  bool // by a result after the moves
}

// nextMoveList reads a game up to its result, or to the tags or the move 1 of the next.
func nextMoveList(l *lines) (*draft, error) {
	var m moveList
	m.draft, m.place = newGomoku(l.line)
	m.Variant.Rows, m.Variant.Cols = gomokuSide, gomokuSide
	if !playOKTag.MatchString(l.text) && !moveListOpening.MatchString(l.text) {
		return nil, refuse(l.line, "%.40q stands after the end of the game.", l.text)
	}
	for start := l.src.offset; l.src.offset-start <= MaxGameBytes; {
		var err error
		switch tag := playOKTag.FindStringSubmatch(l.text); {
		case l.text == "", m.ended, len(m.Log) > 0 && (tag != nil || strings.HasPrefix(l.text, "1.") && m.number > 1):
			return m.draft, nil
		case tag == nil:
			err = m.readMoves(l.text, l.line)
		default:
			err = m.readTag(strings.ToLower(tag[1]), located{strings.TrimSpace(tag[2]), l.line})
		}
		if err = cmp.Or(err, l.scan()); err != nil {
			return nil, err
		}
	}
	return nil, tooLong(m.line)
}

func (m *moveList) readTag(name string, value located) error {
	switch name {
	case "black":
		m.X.Name = known(value.text)
	case "white":
		m.O.Name = known(value.text)
	case "date":
		m.readDate(&m.CreatedAt, value)
	case "result":
		var ok bool
		if m.result, ok = listResults[value.text]; !ok {
			m.result.unreadable = refuse(value.line, "Result must be 1-0, 0-1, 1/2-1/2 or *, not %.20q.", value.text)
		}
	case "gametype":
		if comma := strings.LastIndexByte(value.text, ','); comma >= 0 {
			side := number(strings.TrimSpace(value.text[comma+1:]))
			if side == 0 {
				return refuse(value.line, `GameType must end with the board's side, as in "61,15", not %.20q.`, value.text)
			}
			m.Variant.Rows, m.Variant.Cols = side, side
		}
	}
	return nil
}

func (m *moveList) readMoves(text string, line int) error {
	for rest := strings.ToLower(norm.NFKC.String(text)); ; {
		if rest = strings.TrimLeft(rest, listSeparators); rest == "" {
			return nil
		}
		if m.ended {
			return refuse(line, "%.20q stands after the end of the game.", rest)
		}
		word := m.readWord(rest, line)
		if word == "" {
			return refuse(line, "%.20q is not a move, which is written as h8.", rest)
		}
		rest = rest[len(word):]
	}
}

// readWord uses and returns the word that text starts with, or "" if it knows none.
func (m *moveList) readWord(text string, line int) string {
	if word := listCell.FindString(text); word != "" {
		// With no spaces, as in "1.h8h72.i8", a row runs into the next move's number.
		row, joined := strings.CutSuffix(word[1:], strconv.Itoa(m.number+1))
		if after := text[len(word):]; joined && row != "" && m.number > 0 && len(after) > 1 && after[0] == '.' {
			word = word[:1] + row
		}
		cell, ok := params.ParseCellName(word, m.Variant)
		if !ok {
			return ""
		}
		m.place(turn(domain.X, len(m.Log)), cell, line)
		return word
	}
	if word := listResult.FindString(text); word != "" {
		if m.ended = true; m.result.kind == "" {
			m.result = listResults[word]
		}
		return word
	}
	if parts := listNumber.FindStringSubmatch(text); parts != nil {
		// A number that is out of order may be a move that lost its letter.
		if n := number(parts[1]); n == m.number || n == m.number+1 || n == len(m.Log)+1 {
			m.number = n
			return parts[0]
		}
		return ""
	}
	return listSwap.FindString(text)
}
