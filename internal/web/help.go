package web

import (
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/params"
)

// helpPage holds the pictures of the rules.
type helpPage struct{ Win, Draw, Gomoku, Overline, Opening, Threes, Blocked thumbnail }

func (s *Site) help(v *visit) error {
	picture := func(variant domain.Variant, moves string) thumbnail {
		position := domain.NewBoard(variant, domain.X)
		for name := range strings.FieldsSeq(moves) {
			cell, _ := params.ParseCellName(name, variant)
			_ = position.Place(position.Next(), cell) // A test counts the marks.
		}
		return v.Display().newThumbnail(position, domain.X)
	}
	under := func(rule domain.Rule) domain.Variant {
		return domain.Variant{Rows: 9, Cols: 9, WinLength: 5, Rule: rule}
	}
	return render(v, "help", "Rules and help", helpPage{
		Win:      picture(domain.DefaultVariant(), "b2 b3 a1 a2 c3"),
		Draw:     picture(domain.DefaultVariant(), "b2 a3 c3 a1 a2 c2 b3 b1 c1"),
		Gomoku:   picture(under(domain.Freestyle), "e5 e6 f6 f5 d4 d7 g4 c8 g7 h8 c3"),
		Overline: picture(under(domain.Exact), "b5 c6 c5 d4 d5 e6 f5 f4 g5 g7 e5"),
		Opening:  picture(under(domain.Exact), "e5 f6 c7"),
		Threes:   picture(under(domain.Renju), "c5 b8 d5 h8 e6 h2 e7 b2"),
		Blocked:  picture(under(domain.Caro), "c5 b5 d5 h5 e5 e6 f5 d4 g5"),
	})
}
