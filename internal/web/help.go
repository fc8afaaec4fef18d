package web

import (
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// helpPage holds the pictures of the rules.
type helpPage struct{ Win, Draw, Gomoku, Overline thumbnail }

func (s *Site) help(v *visit) error {
	picture := func(variant domain.Variant, moves string) thumbnail {
		position := domain.NewBoard(variant, domain.X)
		for name := range strings.FieldsSeq(moves) {
			cell, _ := params.ParseCellName(name, variant)
			_ = position.Place(position.Next(), cell) // A test counts the marks.
		}
		return v.Display().newThumbnail(position, domain.X)
	}
	five := domain.Variant{Rows: 9, Cols: 9, WinLength: 5, Rule: domain.Freestyle}
	exact := domain.Variant{Rows: 9, Cols: 9, WinLength: 5, Rule: domain.Exact}
	return render(v, "help", "Rules and help", helpPage{
		Win:      picture(domain.DefaultVariant(), "b2 b3 a1 a2 c3"),
		Draw:     picture(domain.DefaultVariant(), "b2 a3 c3 a1 a2 c2 b3 b1 c1"),
		Gomoku:   picture(five, "e5 e6 f6 f5 d4 d7 g4 c8 g7 h8 c3"),
		Overline: picture(exact, "b5 c6 c5 d4 d5 e6 f5 f4 g5 g7 e5"),
	})
}
