package terminal

import (
	"context"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/study"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const reviewing = "Looking for mistakes…"

// review judges the game as a server would.
func (g *local) review(ctx context.Context) error {
	g.sayf(reviewing)
	load := func(context.Context, string) (*domain.Record, error) {
		return &domain.Record{Setup: g.game.Created(), Log: g.log}, nil
	}
	review, err := study.NewReviews(study.NewComputer(g.engine, 1), load).Await(ctx, "")
	if err == nil {
		g.listMarked(wire.NewReview(review.Moves, g.variant).Items, g.variant)
	}
	return err
}

// review asks the server, so that it shows the same marks as the game's page.
func (m *match) review(ctx context.Context) error {
	m.sayf(reviewing)
	review, err := call[wire.List[wire.ReviewedMove]](ctx, m.online, client.Request{Path: gamePath(m.game.ID) + "/analysis"})
	switch {
	case refused(err):
		m.sayf("%v", err)
	case err != nil:
		return err
	case len(review.Items) > 0 && review.Items[0].Line == nil:
		m.sayf("This server is too old to explain mistakes.")
	default:
		m.listMarked(review.Items, variantOf(m.game))
	}
	return nil
}

func (c *Console) listMarked(moves []wire.ReviewedMove, v domain.Variant) {
	marked := false
	for _, m := range moves {
		if cell := domain.Cell(m.Cell); m.Judgement != "" && v.Contains(cell) {
			c.sayf("Move %d, %s at %s (%s): %s.", m.Ply, m.Player, params.CellName(cell, v), m.Judgement, m.Comment)
			marked = true
		}
	}
	if !marked {
		c.sayf("The computer found no mistake.")
	}
}
