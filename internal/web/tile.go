package web

import "github.com/tictactoe/tictactoe/domain"

// tile is a game in a list, as one of its players sees it or else as a bystander does.
type tile struct {
	*domain.Game
	Thumbnail thumbnail
	// Side is the mark of the player whose list this is, if they play.
	Side domain.Mark
	// Path leads to the game. WentOn is its move from the position that a search asked for.
	Path, WentOn string
	visit        *visit
}

func (v *visit) tiles(games []*domain.Game, whose domain.Player) []tile {
	tiles := make([]tile, len(games))
	for i, g := range games {
		tiles[i] = tile{Game: g, Thumbnail: v.Display().newThumbnail(g.Board, g.First), Side: g.MarkOf(whose), Path: gamePath(g.ID), visit: v}
	}
	return tiles
}

// Opponent is who plays against the list's player.
func (t tile) Opponent() domain.Player { return t.Seat(t.Side.Other()) }

// MyTurn reports whether the game waits for the list's player.
func (t tile) MyTurn() bool { return t.Status == domain.Active && t.NextTurn() == t.Side }

// Bank returns a side's clock, if the game is under way and has banks of time.
func (t tile) Bank(side domain.Mark) *clockFace {
	if t.Clock.Initial == 0 || t.Status != domain.Active {
		return nil
	}
	return t.visit.face(t.Game, side)
}

// Pauses lists what stops the game's time now.
func (t tile) Pauses() []pause { return t.visit.Pauses(t.Game) }

// badge is how a game stands in a word, and its class in the style sheet.
type badge struct{ Text, Class string }

// Badge says at a glance how the game stands.
func (t tile) Badge() badge {
	switch {
	case t.Status == domain.Waiting && t.Invited.Key != 0:
		return badge{"Challenge", ""}
	case t.Status == domain.Waiting:
		return badge{"Open", ""}
	case t.Status == domain.Active:
		return badge{"Playing", "playing"}
	case t.Status == domain.Aborted:
		return badge{"Aborted", ""}
	case t.Winner == "":
		return badge{"Draw", ""}
	case t.Winner == t.Side:
		return badge{"Won", "win"}
	case t.Side != "":
		return badge{"Lost", "loss"}
	case t.Winner == t.First:
		return badge{"1–0", "decided"}
	}
	return badge{"0–1", "decided"}
}

// newest returns the first games of a list.
func (s *Site) newest(v *visit, filter domain.GameFilter, limit int) ([]*domain.Game, error) {
	filter.AnyRules = true
	page, err := s.service.Games(v.ctx, filter, domain.PageRequest{Limit: &limit})
	return page.Items, err
}
