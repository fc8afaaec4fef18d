package gomocup

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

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
	case min(b.rows, b.cols) < domain.MinSwap2Side:
		return "", fmt.Errorf("the board must have sides of %d or more for Swap2", domain.MinSwap2Side)
	case n != 0 && n != 3 && n != 5:
		return "", fmt.Errorf("SWAP2BOARD takes 0, 3 or 5 cells, not %d", n)
	}
	cells, err := b.Swap2(ctx, board, b.timeLeft(received))
	if err != nil {
		return "", err
	}
	b.settings.spend(time.Since(received))
	return b.take(cells), nil
}

// take makes a choice on the brain's board, and words it. After its own opening the
// brain has the first side, until a board says otherwise.
func (b *brain) take(cells []domain.Cell) string {
	if len(cells) == 0 {
		for cell, mark := range b.marks {
			b.marks[cell] = mark.Other()
		}
		return "SWAP"
	}
	var texts []string
	for i, cell := range cells {
		b.marks[cell] = [...]domain.Mark{own, other}[i%2]
		texts = append(texts, CellText(cell))
	}
	return strings.Join(texts, " ")
}
