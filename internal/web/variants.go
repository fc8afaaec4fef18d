package web

import (
	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/directory"
)

var gomoku = domain.Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: domain.Freestyle}

func variantName(v domain.Variant) string { return v.Title() }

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
