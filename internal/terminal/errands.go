package terminal

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// maxNotices is how many of the newest notices are shown.
const maxNotices = 20

// errand is a command of the lobby that opens no game. It gets the rest of the line.
type errand func(o *online, ctx context.Context, rest string) error

var errands = map[string]errand{
	"clock": (*online).chooseClock, "decline": (*online).decline, "challenges": (*online).policy,
	"block": (*online).block, "unblock": (*online).unblock, "blocks": (*online).blocks,
	"holiday": (*online).holiday, "zone": (*online).zone, "notices": (*online).notices,
}

func (o *online) chooseClock(ctx context.Context, text string) (err error) {
	if text == "" {
		err = o.ask(ctx, "Clock: "+clockPresets+"?", "none", o.settings.setClock)
	} else {
		err = o.settings.setClock(text)
	}
	switch clock := o.settings.clock; {
	case err != nil:
	case clock.Initial == 0:
		o.sayf("Your next games have no clock.")
	default:
		o.sayf("Your next games against people have %s.", describeClock(clock.Initial, clock.Increment))
	}
	return err
}

// listedAt returns the game that has a number in the list.
func (o *online) listedAt(number string) (wire.Game, bool) {
	if n, _ := strconv.Atoi(number); n >= 1 && n <= len(o.listed) {
		return o.listed[n-1], true
	}
	return wire.Game{}, false
}

func (o *online) decline(ctx context.Context, number string) error {
	game, ok := o.listedAt(number)
	if !ok {
		return refusef("Type decline and the number of a challenge in the list.")
	}
	if _, err := call[wire.Game](ctx, o, client.Request{Method: http.MethodPost, Path: gamePath(game.ID) + "/decline"}); err != nil {
		return err
	}
	o.sayf("The challenge is declined.")
	return errLobby
}

func (o *online) block(ctx context.Context, name string) error {
	return o.changeBlock(ctx, http.MethodPut, name, "%s is blocked.")
}

func (o *online) unblock(ctx context.Context, name string) error {
	return o.changeBlock(ctx, http.MethodDelete, name, "%s is not blocked.")
}

func (o *online) changeBlock(ctx context.Context, method, name, done string) error {
	if name == "" {
		return refusef("Type the player's name after the word.")
	}
	if _, err := call[client.Nothing](ctx, o, client.Request{Method: method, Path: "/v1/me/blocks/" + url.PathEscape(name)}); err != nil {
		return err
	}
	o.sayf(done, name)
	return errLobby
}

func (o *online) blocks(ctx context.Context, _ string) error {
	players, err := all[wire.Player](ctx, o, "/v1/me/blocks", url.Values{})
	switch {
	case err != nil:
	case len(players) == 0:
		o.sayf("You have blocked nobody.")
	default:
		o.sayf("You have blocked: %s.", strings.Join(wire.Map(players, func(p wire.Player) string { return p.Name }), ", "))
	}
	return err
}

// account sets one field at a path, or with no value only reads the account.
func (o *online) account(ctx context.Context, method, path, field, value string) (wire.OwnAccount, error) {
	if value == "" {
		return call[wire.OwnAccount](ctx, o, client.Request{Path: "/v1/me"})
	}
	body, _ := json.Marshal(map[string]string{field: value}) // Strings always marshal.
	return call[wire.OwnAccount](ctx, o, client.Request{Method: method, Path: path, Body: body})
}

func (o *online) policy(ctx context.Context, word string) error {
	me, err := o.account(ctx, http.MethodPatch, "/v1/me", "challenges", word)
	if err == nil {
		o.sayf("Your setting for challenges is %s. The choices are start, ask and none.", me.Challenges)
	}
	return err
}

func (o *online) zone(ctx context.Context, name string) error {
	me, err := o.account(ctx, http.MethodPatch, "/v1/me", "time_zone", name)
	if err == nil {
		o.sayf("Your time zone is %s.", me.TimeZone)
	}
	return err
}

func (o *online) holiday(ctx context.Context, until string) (err error) {
	const path = "/v1/me/holiday"
	var me wire.OwnAccount
	if until == "end" {
		me, err = call[wire.OwnAccount](ctx, o, client.Request{Method: http.MethodDelete, Path: path})
	} else {
		me, err = o.account(ctx, http.MethodPut, path, "until", strings.ToUpper(strings.TrimPrefix(until, "until ")))
	}
	if err != nil {
		return err
	}
	state := "not on holiday"
	if end := me.Holiday.Until; !end.IsZero() {
		state = fmt.Sprintf("on holiday until %s", end.Local().Format(dayAndTime))
	}
	o.sayf("You are %s. Days left: %d.", state, me.Holiday.DaysLeft)
	return nil
}

// notice is what the terminal shows of one.
type notice struct {
	Text      string    `json:"text"`
	CreatedAt wire.Time `json:"created_at"`
	Read      bool      `json:"read"`
}

func (o *online) latestNotices(ctx context.Context) ([]notice, error) {
	page, err := call[wire.List[notice]](ctx, o, client.Request{Path: "/v1/me/notices", Query: url.Values{"limit": {strconv.Itoa(maxNotices)}}})
	return page.Items, err
}

// mentionNotices says so if some are unread. An older server has none.
func (o *online) mentionNotices(ctx context.Context) error {
	notices, err := o.latestNotices(ctx)
	if refused(err) {
		return nil
	}
	if slices.ContainsFunc(notices, func(n notice) bool { return !n.Read }) {
		o.sayf("You have new notices. Type notices to read them.")
	}
	return err
}

func (o *online) notices(ctx context.Context, _ string) error {
	notices, err := o.latestNotices(ctx)
	if err != nil {
		return err
	}
	if len(notices) == 0 {
		o.sayf("You have no notices.")
	}
	for _, n := range notices {
		flag := "new"
		if n.Read {
			flag = ""
		}
		o.sayf("%3s  %12s  %s", flag, n.CreatedAt.Local().Format(dayAndTime), n.Text)
	}
	_, err = call[client.Nothing](ctx, o, client.Request{Method: http.MethodPost, Path: "/v1/me/notices/read"})
	return err
}
