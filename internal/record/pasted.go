package record

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

var (
	// sideLabel is "X:" or "Black:" before a move.
	sideLabel = regexp.MustCompile(`\b(x|o|b|w|black|white)\s*:`)
	// dashBeforeCell joins moves, as in "h8-i9", and is no part of a result such as 1-0.
	dashBeforeCell = regexp.MustCompile(`[-–—]\s*([a-z])`)
	// ornament is what people write around moves: quotes, brackets, arrows and the signs of a judgement.
	ornament = regexp.MustCompile(`->|["'“”‘’\[\]()→>?!|\s]`)

	// wideCell is a cell beyond column z.
	wideCell = regexp.MustCompile(`^[a-z]{2}\d+`)

	pairList   = regexp.MustCompile(`^[\d\s,;.:]+$`)
	pairNumber = regexp.MustCompile(`(^|\s)\d+[.:]`)
	pair       = regexp.MustCompile(`^[\s,;.]*(\d+\s*[\s,;]\s*\d+)`)
	// triple is a move of a PSQ file, whose third number is a time.
	triple = regexp.MustCompile(`(^|\s)\d+,\d+,\d+(\s|$)`)
)

// Pasted is a game's moves as somebody pasted them, and the board that they are for.
type Pasted struct {
	Variant domain.Variant
	First   domain.Mark
	Moves   []domain.Cell
}

// ReadPasted reads a list of moves for the board v, or else the first game of a file, which
// states its own size. A list that starts outside a smaller board is taken for gomoku.
func ReadPasted(text string, v domain.Variant) (Pasted, error) {
	list := tidyList(text)
	if pairList.MatchString(list) || moveListOpening.MatchString(list) || !HasFormat(strings.NewReader(text), Options{}) {
		moves, err := ReadMoves(text, v)
		if len(moves) > 0 && !v.Contains(moves[0]) && max(v.Rows, v.Cols) < gomokuSide {
			v = domain.Variant{Rows: gomokuSide, Cols: gomokuSide, WinLength: gomokuLength, Rule: v.Rule}
			moves, err = ReadMoves(text, v)
		}
		return Pasted{v, domain.X, moves}, err
	}
	var defaults Defaults
	if v != domain.DefaultVariant() { // That one is what a form holds when nothing was chosen.
		defaults = Defaults{WinLength: v.WinLength, Rule: v.Rule}
	}
	for game, err := range Read(strings.NewReader(text), defaults) {
		if err != nil {
			return Pasted{}, err
		}
		return Pasted{game.Variant, game.First, game.Moves()}, nil
	}
	return Pasted{}, refuse(1, "The text holds no game.")
}

// ReadMoves reads moves as people write them: "1. h8 i9 2. j10", "h8i9j10", "H8-I9", or
// rows and columns from 0, as in "7,7 6,8". It does not check that they are legal.
func ReadMoves(text string, v domain.Variant) ([]domain.Cell, error) {
	list := tidyList(text)
	if pairList.MatchString(list) {
		return readPairs(list)
	}
	var m moveList
	m.draft, m.place = newGomoku(1)
	m.Variant = v
	for rest := list; ; {
		if rest = strings.TrimLeft(rest, listSeparators); rest == "" || m.ended {
			return m.Moves(), nil
		}
		word := wideCell.FindString(rest)
		if cell, ok := params.ParseCellName(word, v); ok && v.Contains(cell) {
			m.place(turn(domain.X, len(m.Log)), cell, 1)
		} else if word = m.readWord(rest, 1); word == "" {
			return nil, refuseWord(rest)
		}
		rest = rest[len(word):]
	}
}

// tidyList returns a list on one line, in lower case and without its ornaments.
func tidyList(text string) string {
	text = sideLabel.ReplaceAllString(strings.ToLower(norm.NFKC.String(text)), " ")
	return strings.TrimFunc(dashBeforeCell.ReplaceAllString(ornament.ReplaceAllString(text, " "), " $1"), blank)
}

func readPairs(list string) (moves []domain.Cell, err error) {
	if three := triple.FindString(list); three != "" {
		return nil, refuseWord(three)
	}
	for rest := pairNumber.ReplaceAllString(list, " "); strings.Trim(rest, " ,;.") != ""; {
		parts := pair.FindStringSubmatch(rest)
		if parts == nil {
			return nil, refuseWord(strings.TrimLeft(rest, " ,;."))
		}
		cell, _ := params.ParseCell(parts[1]) // The pattern admits nothing else.
		moves, rest = append(moves, cell), rest[len(parts[0]):]
	}
	return moves, nil
}

func refuseWord(rest string) error {
	word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return domain.Errorf(domain.CodeInvalidValue, "%.20q is not a move. Write moves as h8 i9, or as rows and columns from 0, such as 7,7 6,8.", word)
}
