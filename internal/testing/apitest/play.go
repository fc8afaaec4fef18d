package apitest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/stretchr/testify/require"
)

// Quote returns text as a JSON string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

// Register signs a player up.
func (s *Server) Register(name string) Player {
	s.t.Helper()
	return Decode[Player](s.Post(Player{}, "/v1/players", `{"name":`+Quote(name)+`}`), http.StatusCreated)
}

// Profile reads a player by name.
func (s *Server) Profile(name string) Profile {
	s.t.Helper()
	return Decode[Profile](s.Get("/v1/players/"+url.PathEscape(name)), http.StatusOK)
}

// Create starts a game between two players. Each setting is a JSON member, such as `"rows":5`.
func (s *Server) Create(creator, opponent Player, settings ...string) Game {
	s.t.Helper()
	members := append([]string{`"opponent":` + Quote(opponent.Name)}, settings...)
	return s.Post(creator, "/v1/games", "{"+strings.Join(members, ",")+"}").Game(http.StatusCreated)
}

// Game reads a game as it is now.
func (s *Server) Game(id string) Game {
	s.t.Helper()
	return s.Get("/v1/games/" + id).Game(http.StatusOK)
}

// Moves reads a game's log.
func (s *Server) Moves(id string) []LogRow {
	s.t.Helper()
	return Decode[List[LogRow]](s.Get("/v1/games/"+id+"/moves"), http.StatusOK).Items
}

// Move sends a move with no ply.
func (s *Server) Move(as Player, id string, cell Cell) Reply {
	s.t.Helper()
	return s.Post(as, "/v1/games/"+id+"/moves", fmt.Sprintf(`{"row":%d,"col":%d}`, cell[0], cell[1]))
}

// MoveAt sends a move with its ply.
func (s *Server) MoveAt(as Player, id string, cell Cell, ply int) Reply {
	s.t.Helper()
	return s.Post(as, "/v1/games/"+id+"/moves", fmt.Sprintf(`{"row":%d,"col":%d,"ply":%d}`, cell[0], cell[1], ply))
}

// Resign sends a resignation.
func (s *Server) Resign(as Player, id string) Reply {
	s.t.Helper()
	return s.Post(as, "/v1/games/"+id+"/resign", "")
}

// Play makes the moves in turn, starting with next, and returns the game after the last.
func (s *Server) Play(id string, next, other Player, cells ...Cell) Game {
	s.t.Helper()
	var game Game
	for _, cell := range cells {
		game = s.Move(next, id, cell).Game(http.StatusCreated)
		next, other = other, next
	}
	return game
}

// Win plays a whole game in which winner, as X, fills the first three cells of
// the top row. The settings must leave the win length at 3.
func (s *Server) Win(winner, loser Player, settings ...string) Game {
	s.t.Helper()
	game := s.Play(s.Create(winner, loser, settings...).ID, winner, loser,
		Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{0, 2})
	require.Equal(s.t, "X", game.Winner)
	return game
}

// Tie plays a whole 3x3 game that nobody wins.
func (s *Server) Tie(x, o Player, settings ...string) Game {
	s.t.Helper()
	game := s.Play(s.Create(x, o, settings...).ID, x, o,
		Cell{0, 0}, Cell{0, 1}, Cell{0, 2}, Cell{1, 0}, Cell{1, 2}, Cell{1, 1}, Cell{2, 0}, Cell{2, 2}, Cell{2, 1})
	require.Equal(s.t, "board_full", game.Ending)
	return game
}

// All follows a list's cursor to its end and returns the items of all pages.
func All[T any](s *Server, path string) []T {
	s.t.Helper()
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	page := Decode[List[T]](s.Get(path), http.StatusOK)
	items, seen := page.Items, map[string]bool{}
	for page.NextCursor != "" {
		require.False(s.t, seen[page.NextCursor], "the cursor goes round in a circle")
		seen[page.NextCursor] = true
		page = Decode[List[T]](s.Get(path+separator+"cursor="+url.QueryEscape(page.NextCursor)), http.StatusOK)
		items = append(items, page.Items...)
	}
	return items
}
