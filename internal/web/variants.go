package web

import (
	"slices"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/directory"
)

func variantName(v domain.Variant) string { return v.Title() }

// boardChoices lists the boards that were played by name, most played first, and then
// those of gomoku, renju and caro. The chosen one is always among them.
func boardChoices(played []directory.Played, chosen domain.Variant) (choices []option) {
	var boards []domain.Variant
	for _, p := range played {
		boards = append(boards, p.Variant)
	}
	for _, v := range []domain.Variant{chosen, gomoku.Variant, renju.Variant, caro.Variant} {
		if v != (domain.Variant{}) && !slices.Contains(boards, v) {
			boards = append(boards, v)
		}
	}
	for _, v := range boards {
		choices = append(choices, option{v.String(), variantName(v), v == chosen})
	}
	return choices
}

// mostRated returns the board with the most rated games.
func mostRated(played []directory.Played) domain.Variant {
	most := directory.Played{Variant: domain.DefaultVariant()}
	for _, p := range played {
		if p.Rated > most.Rated {
			most = p
		}
	}
	return most.Variant
}
