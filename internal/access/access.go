// Package access decides who a caller is, what they may do, and when it is their turn. The
// routes and the pages both ask it, so that they cannot differ.
//
// It may import domain and internal/limit.
package access

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/limit"
)

// Need is what a route or a page asks of its caller.
type Need struct {
	login login
	cost  cost
}

type login int

const (
	optional  login = iota
	ifPrivate       // needed on a private server
	required
)

type cost int

const (
	free     cost = iota
	write         // counts against the rate limits
	read          // takes turns, and a place until its answer is sent
	download      // the same, with a place of its own, since it may last long
	stream        // takes turns, and is counted by package live
)

// The needs.
var (
	// Anyone is for health checks, and for signing up and in, which have limits of their own.
	Anyone = Need{optional, free}
	// Public reads something that shows no game and no player.
	Public = Need{optional, read}
	// Read, Download and Watch show games or players.
	Read     = Need{ifPrivate, read}
	Download = Need{ifPrivate, download}
	Watch    = Need{ifPrivate, stream}
	// ReadOwn and WatchOwn show the caller's own account and games.
	ReadOwn  = Need{required, read}
	WatchOwn = Need{required, stream}
	// Write changes something. WriteOrSignUp also lets in a visitor, who then signs up.
	Write         = Need{required, write}
	WriteOrSignUp = Need{optional, write}
	// LogOut needs a log-in, and no limit holds it back.
	LogOut = Need{required, free}
)

// Gate admits the requests of one server. It is safe for concurrent use.
type Gate struct {
	service *domain.Service
	private bool
	cookies Cookies

	turns, answers, downloads *limit.Pool
}

// NewGate returns a Gate. On a private server, every read of games and players needs a log-in.
func NewGate(service *domain.Service, private bool, cookies Cookies) *Gate {
	const busy = "The server is busy with other readers. Try again shortly."
	processors := runtime.GOMAXPROCS(0)
	return &Gate{
		service: service, private: private, cookies: cookies,
		turns:     limit.NewPool(limit.Size{Places: 2 * processors, Share: max(1, processors/2), Queue: 20_000}, busy),
		answers:   limit.NewPool(limit.Size{Places: 512, Share: 64, Queue: 2000, Patience: time.Minute}, busy),
		downloads: limit.NewPool(limit.Size{Places: 64, Share: 32, Queue: 200, Patience: 10 * time.Second}, busy),
	}
}

// Pass is one request's way through the gate. Call Close when it has been answered.
type Pass struct {
	// Login is zero for a visitor.
	Login   domain.Login
	Address string

	gate    *Gate
	ctx     context.Context
	request *limit.Request
	leave   func()
}

type passKey struct{}

// Open begins a request, which must go on under the returned context.
func (g *Gate) Open(ctx context.Context, address string) (context.Context, *Pass) {
	p := &Pass{Address: address, gate: g}
	ctx, p.request = limit.NewRequest(ctx, limit.Network(address), g.turns)
	p.ctx = context.WithValue(ctx, passKey{}, p)
	return p.ctx, p
}

// PassOf returns the Pass that Open put in a context.
func PassOf(ctx context.Context) *Pass {
	p, _ := ctx.Value(passKey{}).(*Pass)
	return p
}

// Identify finds the caller by the first of their tokens that belongs to an account here.
// If none does, or that account is banned, it returns the refusal and they stay a visitor.
func (p *Pass) Identify(tokens ...string) (err error) {
	for _, token := range tokens {
		var player domain.Player
		if player, err = p.gate.service.Authenticate(p.ctx, token); err == nil {
			p.Become(domain.Login{Player: player, Token: token})
		}
		if domain.CodeOf(err) != domain.CodeUnauthorized {
			break
		}
	}
	return err
}

// Become changes who the caller is, as when they sign up, in or out.
func (p *Pass) Become(login domain.Login) {
	p.Login, p.request.Caller = login, cmp.Or(login.Player.ID, limit.Network(p.Address))
}

// Allows reports whether the caller is logged in, or has no need to be.
func (p *Pass) Allows(need Need) bool {
	return p.Login.Token != "" || need.login == optional || need.login == ifPrivate && !p.gate.private
}

// Admit counts a write, or waits until it is a read's turn. It refuses a caller whom
// Allows does not allow.
func (p *Pass) Admit(need Need) (err error) {
	switch {
	case !p.Allows(need):
		return domain.Errorf(domain.CodeUnauthorized, "This route needs the header Authorization: Bearer TOKEN.")
	case need.cost == write && p.Login.Token != "":
		return p.gate.service.AdmitWrite(p.Login.Player, p.Address)
	case need.cost == write || need.cost == free:
		return nil
	case need.cost == read && p.leave == nil:
		p.leave, err = p.gate.answers.Enter(p.ctx)
	case need.cost == download && p.leave == nil:
		p.leave, err = p.gate.downloads.Enter(p.ctx)
	}
	if err != nil {
		return err
	}
	return limit.NextTurn(p.ctx)
}

// Failed is told why a request failed. If the database has stopped answering, the readers
// who wait behind it get the same answer at once, and not each after its own wait.
func (p *Pass) Failed(err error) {
	if errors.Is(err, limit.ErrOutage) && p.ctx.Err() == nil {
		p.gate.answers.Refuse(err)
		p.gate.turns.Refuse(err)
	}
}

// Close gives back all that the request holds.
func (p *Pass) Close() {
	limit.EndTurn(p.ctx)
	if p.leave != nil {
		p.leave()
	}
}
