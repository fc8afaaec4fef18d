package web

import (
	"fmt"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/directory"
)

var gomoku = domain.Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: domain.Freestyle}

func variantName(v domain.Variant) string {
	size := fmt.Sprintf("%d×%d", v.Rows, v.Cols)
	switch {
	case v == domain.DefaultVariant():
		return "Tic-tac-toe " + size
	case v == gomoku:
		return "Gomoku " + size
	case v.Rule == domain.Exact:
		return fmt.Sprintf("%s, exactly %d in a row", size, v.WinLength)
	}
	return fmt.Sprintf("%s, %d in a row", size, v.WinLength)
}

// boardChoices lists the boards that were played by name, most played first. The chosen
// one is always among them.
func boardChoices(played []directory.Played, chosen domain.Variant) []option {
	var choices []option
	listed := chosen == domain.Variant{}
	for _, p := range played {
		choices, listed = append(choices, option{p.Variant.String(), variantName(p.Variant), p.Variant == chosen}), listed || p.Variant == chosen
	}
	if !listed {
		choices = append(choices, option{chosen.String(), variantName(chosen), true})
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
