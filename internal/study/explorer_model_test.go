package study_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/study"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

// with adds a game's result for its first player.
func with(tally domain.Tally, game *domain.Game) domain.Tally {
	*map[domain.Mark]*int{game.First: &tally.Wins, "": &tally.Draws, game.First.Other(): &tally.Losses}[game.Winner]++
	return tally
}

// images returns the moves under each symmetry of the board.
func images(rows, cols int, moves []cell) [][]cell {
	all := [][]cell{moves}
	flips := []func(cell) cell{
		func(c cell) cell { return at(rows-1-c.Row, c.Col) },
		func(c cell) cell { return at(c.Row, cols-1-c.Col) },
	}
	if rows == cols {
		flips = append(flips, func(c cell) cell { return at(c.Col, c.Row) })
	}
	for _, flip := range flips {
		for _, image := range all {
			flipped := make([]cell, len(image))
			for i, c := range image {
				flipped[i] = flip(c)
			}
			all = append(all, flipped)
		}
	}
	return all
}

type playedGame struct {
	*domain.Game
	moves []cell
}

// search is a plain model of the explorer: it tries each game under each symmetry.
func search(games []playedGame, position []cell) (total domain.Tally, items []study.ExploredMove) {
	byCell, n := map[cell]domain.Tally{}, len(position)
	for _, game := range games {
		matches := slices.DeleteFunc(images(game.Variant.Rows, game.Variant.Cols, game.moves), func(image []cell) bool {
			return slices.ContainsFunc(position, func(c cell) bool {
				i := slices.Index(image, c)
				return i < 0 || i >= n || i%2 != slices.Index(position, c)%2
			})
		})
		if len(matches) == 0 {
			continue
		}
		if total = with(total, game.Game); len(game.moves) > n {
			next := slices.MinFunc(matches, func(a, b []cell) int { return cmp.Or(a[n].Row-b[n].Row, a[n].Col-b[n].Col) })[n]
			byCell[next] = with(byCell[next], game.Game)
		}
	}
	for c, o := range byCell {
		items = append(items, study.ExploredMove{Cell: c, Tally: o})
	}
	return total, items
}

// playAtRandom plays the cells until the game ends, or the side to move resigns.
func playAtRandom(c *servicetest.Club, random *rand.Rand, seats []domain.Player, cells []cell, terms domain.GameRequest) playedGame {
	terms.Mark, terms.Unrated = []string{"X", "O"}[random.IntN(2)], random.IntN(2) != 0
	game, last := c.Create(seats[0], seats[1], terms), 2+random.IntN(20)
	for ply := 0; !game.Over() && ply < last; ply++ {
		game = c.Move(seats[ply%2], game.ID, cells[ply]).Fresh()
	}
	if !game.Over() {
		game = c.Resign(seats[last%2], game.ID).Game()
	}
	return playedGame{game, cells[:game.Board.Ply()]}
}

func TestExplorerEqualsASearchOfTheGames(t *testing.T) {
	t.Parallel()
	for _, size := range [][3]int{{3, 3, 3}, {3, 4, 4}, {4, 4, 4}} {
		variant := domain.Variant{Rows: size[0], Cols: size[1], WinLength: size[2], Rule: domain.Freestyle}
		t.Run(variant.String(), func(t *testing.T) {
			c, ann, bob := start(t)
			cy, random := c.Register("cy"), rand.New(rand.NewPCG(1, 0))
			terms := domain.GameRequest{Variant: board(size[0], size[1], size[2])}
			var cells []cell
			for _, i := range random.Perm(size[0] * size[1]) {
				cells = append(cells, at(i/size[1], i%size[1]))
			}
			var games, cys []playedGame
			for i := range 16 {
				// Each game is an image of the last, in another order and with two moves exchanged.
				all, a, b := images(size[0], size[1], cells), random.IntN(len(cells)), random.IntN(len(cells))
				cells = slices.Clone(all[random.IntN(len(all))])
				cells[0], cells[2] = cells[2], cells[0]
				cells[a], cells[b] = cells[b], cells[a]
				seats := [][]domain.Player{{ann, bob}, {cy, ann}, {bob, cy}}[i%3]
				if games = append(games, playAtRandom(c, random, seats, cells, terms)); i%3 > 0 {
					cys = append(cys, games[i])
				}
			}
			c.Begun(cy, ann, terms)
			c.Resign(ann, c.Play(c.Create(cy, ann, terms).ID, cy, ann, at(0, 0)).ID).Game()
			c.Win(cy, ann, domain.GameRequest{Variant: domain.VariantRequest{Rule: domain.Exact}})

			for _, game := range games {
				all := images(size[0], size[1], game.moves)
				for _, ply := range []int{random.IntN(3), random.IntN(len(game.moves)), len(game.moves)} {
					position := all[random.IntN(len(all))][:ply]
					requireExplored(t, c, study.ExplorerFilter{Variant: variant, Moves: position}, games)
					requireExplored(t, c, study.ExplorerFilter{Variant: variant, Moves: position, Player: "CY"}, cys)
				}
			}
		})
	}
}

func requireExplored(t *testing.T, c *servicetest.Club, filter study.ExplorerFilter, games []playedGame) {
	t.Helper()
	total, items := search(games, filter.Moves)
	got := c.Explore(filter)
	require.Equal(t, total, got.Tally, filter)
	require.ElementsMatch(t, items, got.Moves, filter)
	require.True(t, slices.IsSortedFunc(got.Moves, func(a, b study.ExploredMove) int { return b.Games() - a.Games() }), "most played first")

	listed := func(then *cell) int {
		position := &catalog.Position{Moves: filter.Moves, Then: then}
		found, err := c.Service.Games(t.Context(),
			domain.GameFilter{Variant: filter.Variant, Player: filter.Player, Status: domain.Finished, Position: position}, domain.PageRequest{})
		require.NoError(t, err)
		return len(found.Items)
	}
	require.Equal(t, total.Games(), listed(nil), filter)
	for _, item := range items {
		require.Equal(t, item.Games(), listed(&item.Cell), "%v then %v", filter, item.Cell)
	}
}
