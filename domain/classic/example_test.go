package classic_test

import (
	"fmt"

	"github.com/tictactoe/tictactoe/domain/classic"
)

func Example() {
	move := func(game *classic.Game, row, col int) {
		if err := classic.Move(game, classic.GetNextTurn(game), classic.Position{Row: row, Col: col}); err != nil {
			fmt.Println(err)
		}
	}
	start := func() *classic.Game {
		game := classic.StartNewGame("X", "O")
		for _, cell := range [][2]int{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {1, 1}, {2, 0}} {
			move(game, cell[0], cell[1])
		}
		return game
	}

	won := start()
	fmt.Println(classic.GetBoardAsString(won))
	move(won, 2, 1)
	fmt.Println("Winner:", classic.GetWinner(won))

	tied := start()
	move(tied, 2, 2)
	move(tied, 2, 1)
	// Output:
	// X  |  O  |  X
	// --------------
	// O  |  O  |  X
	// --------------
	// X  |  -  |  -
	// "O" wins!
	// Winner: O
	// Game is tied!
}
