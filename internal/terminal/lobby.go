package terminal

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// maxOpenGames is how many of other players' open games are listed, newest first.
const maxOpenGames = 20

// errLobby leaves a game, or a question, for the list of games.
var errLobby = errors.New("back to the list of games")

// online is a session on a server.
type online struct {
	*Console
	server   *client.Client
	settings Settings
	engine   domain.Engine
	me       wire.Player
}

// PlayOnline is Play on a server. The settings are for the games that the user
// starts, and the engine gives hints against the computer.
func PlayOnline(ctx context.Context, c *Console, s Settings, engine domain.Engine, server *client.Client) error {
	o := &online{Console: c, server: server, settings: s, engine: engine}
	if err := o.identify(ctx); err != nil {
		return c.finish(ctx, err)
	}
	o.sayf("You are %s on %s.", o.me.Name, server.URL())
	for {
		games, err := o.list(ctx)
		if err != nil {
			return c.finish(ctx, err)
		}
		game, err := o.choose(ctx, games)
		for err == nil {
			game, err = o.play(ctx, game)
		}
		if refused(err) {
			o.sayf("%v", err)
		} else if !errors.Is(err, errLobby) {
			return c.finish(ctx, err)
		}
	}
}

// refused reports whether the server turned down one request, and the session can go on.
func refused(err error) bool { return !transient(err) && domain.CodeOf(err) != domain.CodeUnauthorized }

// markIn returns the user's side in a game, or "".
func (o *online) markIn(g wire.Game) domain.Mark {
	switch wire.Text(o.me.ID) {
	case g.PlayerIDs.X:
		return domain.X
	case g.PlayerIDs.O:
		return domain.O
	}
	return ""
}

func (o *online) myTurn(g wire.Game) bool {
	return g.Status == domain.Active && domain.Mark(g.NextTurn) == o.markIn(g)
}

// list prints the games that the user can enter, numbered from 1, and returns them. The
// most urgent comes first.
func (o *online) list(ctx context.Context) ([]wire.Game, error) {
	active, err := o.mine(ctx, domain.Active)
	if err != nil {
		return nil, err
	}
	waiting, err := o.mine(ctx, domain.Waiting)
	if err != nil {
		return nil, err
	}
	query := url.Values{"status": {string(domain.Waiting)}, "limit": {"200"}}
	page, err := call[wire.List[wire.Game]](ctx, o, client.Request{Path: "/v1/games", Query: query})
	if err != nil {
		return nil, err
	}
	open := slices.DeleteFunc(page.Items, func(g wire.Game) bool { return o.markIn(g) != "" })
	slices.SortStableFunc(active, byUrgency)
	due := slices.DeleteFunc(slices.Clone(active), func(g wire.Game) bool { return !o.myTurn(g) })
	o.sayf("")
	if len(due) == 0 {
		o.sayf("No game waits for your move.")
	}
	games := o.section(nil, "Waiting for your move:", due)
	games = o.section(games, "Your other games:", append(slices.DeleteFunc(active, o.myTurn), waiting...))
	return o.section(games, "Open games to join:", open[:min(len(open), maxOpenGames)]), nil
}

// mine returns all of the user's games in one status.
func (o *online) mine(ctx context.Context, status domain.Status) (games []wire.Game, err error) {
	query := url.Values{"player": {o.me.Name}, "status": {string(status)}, "limit": {"200"}}
	for {
		page, err := call[wire.List[wire.Game]](ctx, o, client.Request{Path: "/v1/games", Query: query})
		if games = append(games, page.Items...); err != nil || page.NextCursor == "" {
			return games, err
		}
		query.Set("cursor", string(page.NextCursor))
	}
}

func (o *online) section(listed []wire.Game, title string, games []wire.Game) []wire.Game {
	if len(games) > 0 {
		o.sayf("%s", title)
	}
	for i, g := range games {
		o.sayf("%3d  %s", len(listed)+i+1, o.summary(g))
	}
	return append(listed, games...)
}

// choose returns the game that the user resumes, joins or starts.
func (o *online) choose(ctx context.Context, games []wire.Game) (wire.Game, error) {
	choice := "computer"
	if len(games) > 0 && o.myTurn(games[0]) {
		choice = "1"
	}
	o.sayf("Type a game's number, or: computer, challenge NAME, open (to all), help, quit.")
	err := o.ask(ctx, "Which game?", choice, func(word string) error {
		choice = word
		n, _ := strconv.Atoi(word)
		if n >= 1 && n <= len(games) || asksForHelp(word) || strings.HasPrefix(word, "challenge ") ||
			slices.Contains([]string{"computer", "challenge", "open", "games"}, word) {
			return nil
		}
		return refusef("%.40q is neither a listed game nor one of those words.", word)
	})
	if err != nil {
		return wire.Game{}, err
	}
	if asksForHelp(choice) {
		o.listOptions(lobbyOptions)
		return o.choose(ctx, games)
	}
	switch verb, name, _ := strings.Cut(choice, " "); verb {
	case "games":
		return wire.Game{}, errLobby
	case "computer":
		return o.start(ctx, domain.ComputerName)
	case "open":
		return o.start(ctx, "")
	case "challenge":
		return o.challenge(ctx, name)
	}
	n, _ := strconv.Atoi(choice) // It was accepted above.
	request := client.Request{Path: gamePath(games[n-1].ID)}
	if o.markIn(games[n-1]) == "" {
		request = client.Request{Method: http.MethodPost, Path: request.Path + "/join"}
	}
	return call[wire.Game](ctx, o, request)
}

// challenge checks the name before it asks for the settings.
func (o *online) challenge(ctx context.Context, name string) (_ wire.Game, err error) {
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
	return o.start(ctx, opponent.Name)
}

func (o *online) start(ctx context.Context, opponent string) (wire.Game, error) {
	s, err := o.settings.complete(ctx, o.Console)
	if err != nil {
		return wire.Game{}, err
	}
	body, _ := json.Marshal(struct { // Strings and numbers always marshal.
		Opponent  string       `json:"opponent,omitempty"`
		Rows      int          `json:"rows"`
		Cols      int          `json:"cols"`
		WinLength int          `json:"win_length"`
		Rule      domain.Rule  `json:"rule"`
		Mark      domain.Mark  `json:"mark"`
		First     string       `json:"first"`
		Level     domain.Level `json:"level"`
	}{opponent, s.variant.Rows, s.variant.Cols, s.variant.WinLength, s.variant.Rule, s.mark, s.first, s.level})
	return call[wire.Game](ctx, o, client.Request{Method: http.MethodPost, Path: "/v1/games", Body: body, IdempotencyKey: rand.Text()})
}
