package gomocup

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// minSwap2Side is the shortest side of a board for Swap2.
const minSwap2Side = 9

// swap2 answers SWAP2BOARD: with an opening to no marks, and with SWAP or a move to three or five.
func (b *brain) swap2(ctx context.Context, received time.Time) (answer string, err error) {
	old := b.marks
	defer func() {
		if err != nil {
			b.marks = old
		}
	}()
	// The first mark is the other side's, since whoever chooses is next to move.
	if err := b.readMarks(func(line string) error { return b.place(line, [...]domain.Mark{other, own}[len(b.marks)%2]) }); err != nil {
		return "", err
	}
	board, err := b.board()
	switch n := len(b.marks); {
	case err != nil:
		return "", err
	case min(b.rows, b.cols) < minSwap2Side:
		return "", fmt.Errorf("the board must have sides of %d or more for Swap2", minSwap2Side)
	case n == 0:
		return b.open(ctx, board, received)
	case n != 3 && n != 5:
		return "", fmt.Errorf("SWAP2BOARD takes 0, 3 or 5 cells, not %d", n)
	}
	swaps, err := b.Swaps(ctx, board, b.timeLeft(received))
	if err != nil {
		return "", err
	}
	if !swaps {
		return b.move(ctx, received)
	}
	for cell, mark := range b.marks {
		b.marks[cell] = mark.Other()
	}
	b.settings.spend(time.Since(received))
	return "SWAP", nil
}

// open places three marks, and keeps the first side until a board says otherwise.
func (b *brain) open(ctx context.Context, empty *domain.Board, received time.Time) (string, error) {
	cells, err := b.Opening(ctx, empty, b.timeLeft(received))
	if err != nil {
		return "", err
	}
	var texts []string
	for i, cell := range cells {
		b.marks[cell] = [...]domain.Mark{own, other}[i%2]
		texts = append(texts, CellText(cell))
	}
	b.settings.spend(time.Since(received))
	return strings.Join(texts, " "), nil
}
