package terminal

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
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
	engine   Engine
	me       wire.Player
	// listed are the games that were last listed, in the order of their numbers.
	listed []wire.Game
}

// PlayOnline is Play on a server. The settings are for the games that the user
// starts, and the engine gives hints against the computer.
func PlayOnline(ctx context.Context, c *Console, s Settings, engine Engine, server *client.Client) error {
	o := &online{Console: c, server: server, settings: s, engine: engine}
	if err := o.identify(ctx); err != nil {
		return c.finish(ctx, err)
	}
	o.sayf("You are %s on %s.", o.me.Name, server.URL())
	for {
		if err := o.list(ctx); err != nil {
			return c.finish(ctx, err)
		}
		game, err := o.choose(ctx)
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

// list prints the games that the user can enter, numbered from 1. The most urgent comes first.
func (o *online) list(ctx context.Context) error {
	active, err := o.mine(ctx, domain.Active)
	if err != nil {
		return err
	}
	waiting, err := o.mine(ctx, domain.Waiting)
	if err != nil {
		return err
	}
	challenges, err := all[wire.Game](ctx, o, "/v1/games", url.Values{"invited": {o.me.Name}})
	if err != nil && !refused(err) { // An older server knows no challenges.
		return err
	}
	open, err := o.openGames(ctx)
	if err != nil {
		return err
	}
	open = slices.DeleteFunc(open, func(g wire.Game) bool { return o.markIn(g) != "" })
	slices.SortStableFunc(active, byUrgency)
	due := slices.DeleteFunc(slices.Clone(active), func(g wire.Game) bool { return !o.myTurn(g) })
	o.sayf("")
	if len(due) == 0 {
		o.sayf("No game waits for your move.")
	}
	o.listed = nil
	o.section("Waiting for your move:", due)
	o.section("Challenges to you (type the number to accept, decline NUMBER, or block NAME):", challenges)
	o.section("Your other games:", append(slices.DeleteFunc(active, o.myTurn), waiting...))
	o.section("Open games to join:", open[:min(len(open), maxOpenGames)])
	return o.mentionNotices(ctx)
}

// openGames returns the newest games that anyone may join. A server lists those of renju,
// caro and Swap2 only under a filter, and an older one knows no such filter.
func (o *online) openGames(ctx context.Context) ([]wire.Game, error) {
	newest := func(query url.Values) ([]wire.Game, error) {
		query.Set("status", string(domain.Waiting))
		query.Set("limit", "200")
		page, err := call[wire.List[wire.Game]](ctx, o, client.Request{Path: "/v1/games", Query: query})
		return page.Items, err
	}
	plain, err := newest(url.Values{"opening_rule": {"none"}})
	if refused(err) {
		return newest(url.Values{})
	} else if err != nil {
		return nil, err
	}
	games, err := newest(url.Values{"opening_rule": {string(domain.Swap2)}})
	games = append(games, plain...)
	slices.SortStableFunc(games, func(a, b wire.Game) int { return b.CreatedAt.Compare(a.CreatedAt.Time) })
	return games, err
}

// mine returns all of the user's games in one status.
func (o *online) mine(ctx context.Context, status domain.Status) ([]wire.Game, error) {
	return all[wire.Game](ctx, o, "/v1/games", url.Values{"player": {o.me.Name}, "status": {string(status)}})
}

// all reads a list to its end.
func all[T wire.Game | wire.Player](ctx context.Context, o *online, path string, query url.Values) (items []T, err error) {
	query.Set("limit", "200")
	for {
		page, err := call[wire.List[T]](ctx, o, client.Request{Path: path, Query: query})
		if items = append(items, page.Items...); err != nil || page.NextCursor == "" {
			return items, err
		}
		query.Set("cursor", string(page.NextCursor))
	}
}

func (o *online) section(title string, games []wire.Game) {
	if len(games) > 0 {
		o.sayf("%s", title)
	}
	for _, g := range games {
		o.listed = append(o.listed, g)
		o.sayf("%3d  %s", len(o.listed), o.summary(g))
	}
}

// starters are the words of the lobby that open a game, and whether more may follow each.
var starters = map[string]bool{
	"computer": false, "open": false, "seek": false, "link": false, "games": false, "challenge": true, "invite": true, "join": true,
}

// choose runs errands until the user resumes, joins or starts a game, which it returns.
func (o *online) choose(ctx context.Context) (wire.Game, error) {
	preset := "computer"
	if len(o.listed) > 0 && o.myTurn(o.listed[0]) {
		preset = "1"
	}
	o.sayf("Type a game's number, or: computer, challenge NAME, open (to all), seek, link, clock, help, quit.")
	for {
		line, err := o.word(ctx, "Which game? ["+preset+"]")
		if err != nil {
			return wire.Game{}, err
		}
		line = cmp.Or(line, preset)
		verb, rest, _ := strings.Cut(line, " ")
		game, isListed := o.listedAt(strings.TrimPrefix(line, "accept "))
		switch takesMore, starts := starters[verb]; {
		case isListed:
			return o.open(ctx, game)
		case starts && (takesMore || rest == ""):
			return o.begin(ctx, verb, rest)
		case asksForHelp(line):
			o.listOptions(lobbyOptions)
		case errands[verb] == nil:
			o.sayf("%.40q is neither a listed game nor one of those words.", line)
		default:
			if err := errands[verb](o, ctx, rest); refused(err) {
				o.sayf("%v", err)
			} else if err != nil {
				return wire.Game{}, err
			}
		}
	}
}

// begin obeys one of the starters.
func (o *online) begin(ctx context.Context, verb, rest string) (wire.Game, error) {
	switch verb {
	case "computer":
		return o.start(ctx, seating{Opponent: domain.ComputerName})
	case "open":
		return o.start(ctx, seating{})
	case "seek":
		return o.start(ctx, seating{Seek: true})
	case "link":
		return o.link(ctx)
	case "join":
		return o.follow(ctx, rest)
	case "challenge", "invite": // Nobody's clock may start before they have agreed.
		return o.challenge(ctx, rest, verb == "invite" || o.settings.clock.Initial > 0)
	}
	return wire.Game{}, errLobby
}
