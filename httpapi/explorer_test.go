package httpapi_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

type outcomes struct {
	Games, Draws int
	FirstWins    int `json:"first_wins"`
	SecondWins   int `json:"second_wins"`
}

type exploredMove struct {
	Row, Col int
	outcomes
}

type exploration struct {
	outcomes
	Items []exploredMove
}

func (o outcomes) with(game apitest.Game) outcomes {
	o.Games++
	*map[string]*int{game.Player1: &o.FirstWins, "": &o.Draws, game.Player2: &o.SecondWins}[game.Winner]++
	return o
}

func explore(s *apitest.Server, query string, moves ...cell) exploration {
	for _, move := range moves {
		query += fmt.Sprintf("&move=%d,%d", move[0], move[1])
	}
	return apitest.Decode[exploration](s.Get("/v1/explorer?"+query), 200)
}

// images returns the moves under each symmetry of the board.
func images(rows, cols int, moves []cell) [][]cell {
	all := [][]cell{moves}
	flips := []func(cell) cell{
		func(c cell) cell { return cell{rows - 1 - c[0], c[1]} },
		func(c cell) cell { return cell{c[0], cols - 1 - c[1]} },
	}
	if rows == cols {
		flips = append(flips, func(c cell) cell { return cell{c[1], c[0]} })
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
	apitest.Game
	moves []cell
}

// search is a plain model of the explorer: it tries each game under each symmetry.
func search(games []playedGame, position []cell) (total outcomes, items []exploredMove) {
	byCell, n := map[cell]outcomes{}, len(position)
	for _, game := range games {
		matches := slices.DeleteFunc(images(game.Rows, game.Cols, game.moves), func(image []cell) bool {
			return slices.ContainsFunc(position, func(c cell) bool {
				i := slices.Index(image, c)
				return i < 0 || i >= n || i%2 != slices.Index(position, c)%2
			})
		})
		if len(matches) == 0 {
			continue
		}
		if total = total.with(game.Game); len(game.moves) > n {
			next := slices.MinFunc(matches, func(a, b []cell) int { return slices.Compare(a[n][:], b[n][:]) })[n]
			byCell[next] = byCell[next].with(game.Game)
		}
	}
	for c, o := range byCell {
		items = append(items, exploredMove{c[0], c[1], o})
	}
	return total, items
}

// playAtRandom plays the cells until the game ends, or the side to move resigns.
func playAtRandom(s *apitest.Server, random *rand.Rand, seats []apitest.Player, cells []cell, settings ...string) playedGame {
	settings = append(settings, []string{`"mark":"X"`, `"mark":"O"`}[random.IntN(2)], fmt.Sprintf(`"rated":%t`, random.IntN(2) == 0))
	game, last := s.Create(seats[0], seats[1], settings...), 2+random.IntN(20)
	for game.Status == "active" && game.Ply < last {
		game = s.Move(seats[game.Ply%2], game.ID, cells[game.Ply]).Game(201)
	}
	if game.Status == "active" {
		game = s.Resign(seats[game.Ply%2], game.ID).Game(200)
	}
	return playedGame{game, cells[:game.Ply]}
}

func TestExplorerEqualsASearchOfTheGames(t *testing.T) {
	t.Parallel()
	for _, size := range [][3]int{{3, 3, 3}, {3, 4, 4}, {4, 4, 4}} {
		variant := fmt.Sprintf("%dx%dx%d", size[0], size[1], size[2])
		t.Run(variant, func(t *testing.T) {
			s, ann, bob := start(t)
			cy, random := s.Register("cy"), rand.New(rand.NewPCG(1, 0))
			settings := fmt.Sprintf(`"rows":%d,"cols":%d,"win_length":%d`, size[0], size[1], size[2])
			var cells []cell
			for _, i := range random.Perm(size[0] * size[1]) {
				cells = append(cells, cell{i / size[1], i % size[1]})
			}
			var games, cys []playedGame
			for i := range 16 {
				// Each game is an image of the last, in another order and with two moves exchanged.
				all, a, b := images(size[0], size[1], cells), random.IntN(len(cells)), random.IntN(len(cells))
				cells = slices.Clone(all[random.IntN(len(all))])
				cells[0], cells[2] = cells[2], cells[0]
				cells[a], cells[b] = cells[b], cells[a]
				seats := [][]apitest.Player{{ann, bob}, {cy, ann}, {bob, cy}}[i%3]
				if games = append(games, playAtRandom(s, random, seats, cells, settings)); i%3 > 0 {
					cys = append(cys, games[i])
				}
			}
			begun(s, cy, ann, settings)
			s.Resign(ann, s.Play(s.Create(cy, ann, settings).ID, cy, ann, cell{0, 0}).ID).Game(200)
			s.Win(cy, ann, `"rule":"exact"`)
			s.AwaitExplorer()

			for _, game := range games {
				all := images(size[0], size[1], game.moves)
				for _, ply := range []int{random.IntN(3), random.IntN(game.Ply), game.Ply} {
					position := all[random.IntN(len(all))][:min(ply, 9)]
					requireExplored(t, s, "variant="+variant, games, position)
					requireExplored(t, s, "player=CY&variant="+variant, cys, position)
				}
			}
		})
	}
}

func requireExplored(t *testing.T, s *apitest.Server, query string, games []playedGame, position []cell) {
	t.Helper()
	total, items := search(games, position)
	got := explore(s, query, position...)
	require.Equal(t, total, got.outcomes, "%s %v", query, position)
	require.ElementsMatch(t, items, got.Items, "%s %v", query, position)
	require.True(t, slices.IsSortedFunc(got.Items, func(a, b exploredMove) int { return b.Games - a.Games }), "most played first")
}

func TestExplorerJoinsMoveOrdersAndMirrors(t *testing.T) {
	s, ann, bob := start(t)
	resignAfter := func(loser apitest.Player, moves ...cell) {
		s.Resign(loser, s.Play(s.Create(ann, bob).ID, ann, bob, moves...).ID).Game(200)
	}
	resignAfter(bob, cell{0, 0}, cell{1, 1}, cell{2, 2}, cell{2, 1})
	resignAfter(ann, cell{2, 0}, cell{1, 1}, cell{0, 2}, cell{1, 2})
	resignAfter(bob, cell{2, 2}, cell{1, 1}, cell{0, 0})
	s.AwaitExplorer()
	want := exploration{outcomes{Games: 3, FirstWins: 2, SecondWins: 1}, []exploredMove{{0, 1, outcomes{Games: 2, FirstWins: 1, SecondWins: 1}}}}
	assert.Equal(t, want, explore(s, "", cell{0, 2}, cell{1, 1}, cell{2, 0}))
	assert.Equal(t, want, explore(s, "move=0+0&move=(1,+1)&move=+2,2"))
	assert.Zero(t, explore(s, "player=nobody").Games)
	assert.Zero(t, explore(s, "variant=50x50x5", cell{49, 49}).Games)
}

func TestBadExplorerParameters(t *testing.T) {
	s, _, _ := start(t)
	refuse(t, s, getting("/v1/explorer?"), []refusal{
		{"move=1", malformed, "row,col"},
		{"move=a,b", malformed, "row,col"},
		{"move=3,0", badValue, "out of range"},
		{"move=-1,0", badValue, "out of range"},
		{"move=0," + huge, badValue, "out of range"},
		{"move=1,1&move=1,1", badValue, "move 2"},
		{"move=0,0&move=1,0&move=0,1&move=1,1&move=0,2&move=2,2", badValue, "over"},
		{strings.Repeat("move=0,0&", 10), badValue, "at most 9"},
		{"variant=51x3x3", badValue, "rows"},
		{"player=ann&player=bob", malformed, "player"},
		{"moves=1,1", malformed, "moves"},
	})
}
