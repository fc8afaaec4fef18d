package admin

import (
	"context"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/audit"
)

// GameID reads a game's id, or its address.
func GameID(text string) string {
	address, _, _ := strings.Cut(strings.TrimSpace(text), "?")
	return strings.ToLower(path.Base(address))
}

// Decide ends an unfinished game, which is given by its id or its address, as in all these
// methods. The winner is a mark, a player's name, or "" for a draw.
func (s Service) Decide(ctx context.Context, actor access.Actor, id, winner string) (*domain.Game, error) {
	if err := actor.MayAdminister(); err != nil {
		return nil, err
	}
	if _, err := domain.ParseWord("winner", winner, domain.X, domain.O, ""); err != nil {
		if player, err := s.Games.Player(ctx, winner); err == nil { // It may be a former name.
			winner = player.Name
		}
	}
	game, err := s.Games.Decide(ctx, GameID(id), winner)
	if err != nil {
		return nil, err
	}
	act := audit.Act{Action: "decide", GameID: game.ID, Detail: "draw"}
	if game.Winner != "" {
		act.Player, act.Detail = game.Seat(game.Winner), "wins"
	}
	return game, s.record(ctx, actor, act)
}

// Abort ends an unfinished game with no result.
func (s Service) Abort(ctx context.Context, actor access.Actor, id string) (*domain.Game, error) {
	if err := actor.MayAdminister(); err != nil {
		return nil, err
	}
	game, err := s.Games.Abort(ctx, GameID(id))
	if err != nil {
		return nil, err
	}
	return game, s.record(ctx, actor, audit.Act{Action: "decide", GameID: game.ID, Detail: "aborted"})
}

// Void takes a game out of every table. It reports false if the game was aborted already.
func (s Service) Void(ctx context.Context, actor access.Actor, id string) (bool, error) {
	if err := actor.MayAdminister(); err != nil {
		return false, err
	}
	if voided, err := s.Games.Void(ctx, GameID(id)); err != nil || !voided {
		return false, err
	}
	return true, s.record(ctx, actor, audit.Act{Action: "void", GameID: GameID(id)})
}

// VoidPlayer voids all of a player's games and imports, and counts them.
func (s Service) VoidPlayer(ctx context.Context, actor access.Actor, name string) (int, error) {
	player, err := s.person(ctx, actor, name)
	if err != nil {
		return 0, err
	}
	voided, err := s.Games.VoidPlayer(ctx, name)
	if voided == 0 {
		return 0, err
	}
	if failed := s.record(ctx, actor, audit.Act{Action: "void", Player: player, Detail: fmt.Sprint("games: ", voided)}); err == nil {
		err = failed
	}
	return voided, err
}

// Pause stops both sides' time in all games until a time, or to the end of a date in a zone.
func (s Service) Pause(ctx context.Context, actor access.Actor, until string, zone *time.Location) (time.Time, error) {
	end, err := s.Holidays.Pause(ctx, actor, until, zone)
	if err != nil {
		return end, err
	}
	return end, s.record(ctx, actor, audit.Act{Action: "pause", Detail: "until " + end.UTC().Format("2006-01-02 15:04 MST")})
}

// Resume ends the pause, and reports whether there was one.
func (s Service) Resume(ctx context.Context, actor access.Actor) (bool, error) {
	if paused, err := s.Holidays.Resume(ctx, actor); err != nil || !paused {
		return false, err
	}
	return true, s.record(ctx, actor, audit.Act{Action: "resume"})
}
