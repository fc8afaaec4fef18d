package web

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const (
	// shownBoards is how many of a round's games are drawn.
	shownBoards = 16
	// shownIdle is how many of those who have not moved are named above a round.
	shownIdle = 30
	// boardsLast is how long all viewers share one reading of a round's games.
	boardsLast = time.Second
	// activePages bounds the reading of a tournament's unfinished games.
	activePages = 5
)

// shownRound is the pairings and boards of one round.
type shownRound struct {
	Name   string
	Tabs   []option
	Tables []table
	Pager  pager
	Boards []tile
	// Idle holds the players whose game waits for their first move, but for MoreIdle of them.
	Idle     []domain.Player
	MoreIdle int
	bracket  []bracketRound
}

// table is a pairing with its number in the round.
type table struct {
	tournament.Pairing
	Number int
	// Idle says which of the two a game waits for to make their first move.
	Idle [2]bool
}

// Result is the points of both players, or those so far while the games go on.
func (t table) Result() badge {
	if t.Bye() {
		return badge{"Bye", ""}
	}
	if t.Decided {
		return badge{score(t.Points[0]) + " – " + score(t.Points[1]), "decided"}
	}
	var first, second float64
	for _, g := range t.Games {
		first, second = first+g.Points[0], second+g.Points[1]
	}
	if first+second == 0 {
		return badge{"vs", "playing"}
	}
	return badge{score(first) + " – " + score(second), "playing"}
}

// Won reports whether a side, 0 or 1, has won the pairing.
func (t table) Won(side int) bool { return t.Decided && t.Points[side] > t.Points[1-side] }

// Seats reports whether the player is one of the two.
func (t table) Seats(p domain.Player) bool {
	return p.Key != 0 && (t.First.Key == p.Key || t.Second.Key == p.Key)
}

// showRound shows the round that the address asks for, or else the latest.
func (s *Site) showRound(v *visit, c contest) (shownRound, error) {
	round := c.Round
	if asked := v.query().Int("round"); asked != nil {
		round = min(max(*asked, 1), c.Round)
	}
	games, err := s.boards.of(s, c, round)
	if err != nil {
		return shownRound{}, err
	}
	shown := shownRound{Name: roundName(c.Tournament, round), Boards: v.tiles(games.drawn, domain.Player{}), bracket: games.bracket}
	for r := 1; r <= c.Round && c.Round > 1; r++ {
		shown.Tabs = append(shown.Tabs, option{v.tournamentLink(c, "round", strconv.Itoa(r), "boards", "") + "#round", strconv.Itoa(r), r == round})
	}
	shown.Tables, shown.Pager = paginate(v, c, "boards", games.tables, 0)
	shown.Idle = games.idle[:min(len(games.idle), shownIdle)]
	shown.MoreIdle = len(games.idle) - len(shown.Idle)
	return shown, nil
}

// roundGames is a round with the state of its games. Viewers share it, so none may change it.
type roundGames struct {
	// tables are in their order, but an arena's unfinished ones come first, and then its newest.
	tables  []table
	drawn   []*domain.Game
	idle    []domain.Player
	bracket []bracketRound
}

// sharedBoards lets the viewers of a round share one reading of its games. Its zero value is ready.
type sharedBoards struct{ readings sync.Map }

type readingKey struct {
	tournament string
	version    int64
	round      int
}

func (b *sharedBoards) of(s *Site, c contest, round int) (roundGames, error) {
	key := readingKey{c.ID, c.Version, round}
	reading, _ := b.readings.LoadOrStore(key, sync.OnceValues(func() (roundGames, error) {
		defer time.AfterFunc(boardsLast, func() { b.readings.Delete(key) })
		// The reading belongs to no one request: it must not wait for a turn that its waiting viewers hold.
		ctx, cancel := context.WithTimeout(context.Background(), stallLimit)
		defer cancel()
		return s.readRound(ctx, c.View, round)
	}))
	return reading.(func() (roundGames, error))()
}

func (s *Site) readRound(ctx context.Context, view *tournament.View, round int) (roundGames, error) {
	read := roundGames{bracket: newBracket(view)}
	active, err := s.activeGames(ctx, view)
	if err != nil {
		return read, err
	}
	for i, p := range view.InRound(round) {
		t := table{Pairing: p, Number: i + 1}
		for _, game := range p.Games {
			if g := active[game.ID]; g != nil && !g.Begun() {
				idle := g.Seat(g.NextTurn())
				read.idle = append(read.idle, idle)
				t.Idle = [2]bool{t.Idle[0] || idle.Key == p.First.Key, t.Idle[1] || idle.Key == p.Second.Key}
			}
		}
		read.tables = append(read.tables, t)
	}
	if view.Format == tournament.Arena {
		slices.Reverse(read.tables)
		read.tables = unfinishedFirst(read.tables)
	}
	for _, t := range unfinishedFirst(read.tables) {
		if len(t.Games) == 0 || len(read.drawn) == shownBoards {
			continue
		}
		id := t.Games[len(t.Games)-1].ID
		g := active[id]
		if g == nil {
			if g, err = s.service.Game(ctx, id); err != nil {
				return read, err
			}
		}
		read.drawn = append(read.drawn, g)
	}
	return read, nil
}

func unfinishedFirst(tables []table) []table {
	var unfinished, decided []table
	for _, t := range tables {
		if t.Decided {
			decided = append(decided, t)
		} else {
			unfinished = append(unfinished, t)
		}
	}
	return append(unfinished, decided...)
}

// activeGames returns a tournament's unfinished games by their ids.
func (s *Site) activeGames(ctx context.Context, view *tournament.View) (map[string]*domain.Game, error) {
	active, next := map[string]*domain.Game{}, domain.PageRequest{Limit: new(paging.MaxSize)}
	for pages := 0; pages < activePages && view.Status == tournament.Running; pages++ {
		list, err := s.service.Games(ctx, domain.GameFilter{Tournament: view.ID, Status: domain.Active}, next)
		if err != nil {
			return nil, err
		}
		for _, g := range list.Items {
			active[g.ID] = g
		}
		if next.Cursor = list.NextCursor; next.Cursor == "" {
			break
		}
	}
	return active, nil
}
