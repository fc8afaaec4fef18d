package club

import (
	"context"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// WholeTable returns the leaderboard among a club's members to one of them. Those with no game stand last.
func (s Service) WholeTable(ctx context.Context, caller game.Player, id string, filter leaderboard.TableFilter) ([]leaderboard.TableRow, error) {
	members, err := s.Members(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	players := make([]game.Player, len(members))
	for i, m := range members {
		players[i] = m.Player
	}
	return s.Tables.Among(ctx, filter, players)
}

// Table returns a page of WholeTable.
func (s Service) Table(ctx context.Context, caller game.Player, id string, filter leaderboard.TableFilter, page paging.Request) (paging.Page[leaderboard.TableRow], error) {
	rows, err := s.WholeTable(ctx, caller, id, filter)
	if err != nil {
		return paging.Page[leaderboard.TableRow]{}, err
	}
	return s.Tables.PageOf(ctx, rows, filter.Around, page)
}
