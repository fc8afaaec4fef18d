package terminal

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// seating says how a new game finds its opponent. What is unset is left out, for older servers.
type seating struct {
	Opponent  string `json:"opponent,omitzero"`
	Challenge bool   `json:"challenge,omitzero"`
	Listed    *bool  `json:"listed,omitzero"`
	Seek      bool   `json:"seek,omitzero"`
}

type newClock struct {
	Initial   int `json:"initial_seconds"`
	Increment int `json:"increment_seconds"`
	Max       int `json:"max_seconds,omitzero"`
}

// challenge checks the name before it asks for the settings. With ask, the game waits for their answer.
func (o *online) challenge(ctx context.Context, name string, ask bool) (_ wire.Game, err error) {
	if name == "" {
		if name, err = o.line(ctx, "Opponent's name:"); err != nil {
			return wire.Game{}, err
		}
	}
	if name = strings.TrimSpace(name); name == "" {
		return wire.Game{}, errLobby
	}
	opponent, err := call[wire.Player](ctx, o, client.Request{Path: "/v1/players/" + url.PathEscape(name)})
	if err != nil {
		return wire.Game{}, err
	}
	return o.start(ctx, seating{Opponent: opponent.Name, Challenge: ask})
}

// link opens an unlisted game, and shows its address.
func (o *online) link(ctx context.Context) (wire.Game, error) {
	game, err := o.start(ctx, seating{Listed: new(false)})
	if err == nil {
		o.sayf("Send your friend this link. Nobody else can find the game: %s/games/%s", o.server.URL(), game.ID)
	}
	return game, err
}

// follow opens the game of a link or an id.
func (o *online) follow(ctx context.Context, link string) (wire.Game, error) {
	if link == "" {
		return wire.Game{}, refusef("Type join and a game's link or id.")
	}
	game, err := call[wire.Game](ctx, o, client.Request{Path: gamePath(path.Base(link))})
	if err != nil {
		return game, err
	}
	return o.open(ctx, game)
}

// open returns a game as it is now, and first takes its free seat unless the user has one.
func (o *online) open(ctx context.Context, game wire.Game) (wire.Game, error) {
	request := client.Request{Path: gamePath(game.ID)}
	if o.markIn(game) == "" {
		request = client.Request{Method: http.MethodPost, Path: request.Path + "/join"}
	}
	return call[wire.Game](ctx, o, request)
}

func (o *online) start(ctx context.Context, seats seating) (wire.Game, error) {
	s := o.settings
	if seats.Seek && s.mark == "" {
		s.mark = domain.X // It is not worth a question, since whoever joins a seek takes the mark that is left.
	}
	s, err := s.complete(ctx, o.Console)
	if err != nil {
		return wire.Game{}, err
	}
	var clock newClock
	if seats.Opponent != domain.ComputerName {
		clock = newClock{int(s.clock.Initial / time.Second), int(s.clock.Increment / time.Second), int(s.clock.Max / time.Second)}
	}
	body, _ := json.Marshal(struct { // Strings and numbers always marshal.
		seating
		Rows      int          `json:"rows"`
		Cols      int          `json:"cols"`
		WinLength int          `json:"win_length"`
		Rule      domain.Rule  `json:"rule"`
		Mark      domain.Mark  `json:"mark"`
		First     string       `json:"first"`
		Level     domain.Level `json:"level"`
		Clock     newClock     `json:"clock,omitzero"`

		OpeningRule domain.OpeningRule `json:"opening_rule,omitzero"`
	}{seats, s.variant.Rows, s.variant.Cols, s.variant.WinLength, s.variant.Rule, s.mark, s.first, s.level, clock, s.opening})
	return call[wire.Game](ctx, o, client.Request{Method: http.MethodPost, Path: "/v1/games", Body: body, IdempotencyKey: rand.Text()})
}
