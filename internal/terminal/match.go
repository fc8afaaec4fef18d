package terminal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// match is one game on a server, as the user last saw it.
type match struct {
	*online
	mark  domain.Mark
	game  wire.Game
	board *domain.Board
	last  *domain.Cell
	// held is a piped move that came before its turn.
	held string
	// successor is the game that undo started in place of this one.
	successor *wire.Game
}

// play runs a game to its end, and returns the one to play next.
func (o *online) play(ctx context.Context, game wire.Game) (wire.Game, error) {
	m := &match{online: o}
	o.sayf("Game %s: %s.", game.ID, o.summary(game))
	o.remind(variantOf(game), optionsIn(game))
	if err := m.run(ctx, game); err != nil {
		return wire.Game{}, err
	}
	if m.successor != nil {
		return *m.successor, nil
	}
	if m.game.Players.X == "" || m.game.Players.O == "" {
		return wire.Game{}, errLobby // Nobody joined, so there is nobody to play again.
	}
	switch lobby, err := o.playAgain(ctx, "games", m.review); {
	case err != nil:
		return wire.Game{}, err
	case lobby:
		return wire.Game{}, errLobby
	}
	return call[wire.Game](ctx, o, client.Request{Method: http.MethodPost, Path: gamePath(game.ID) + "/rematch"})
}

func optionsIn(g wire.Game) []option {
	if g.Level != "" {
		return computerOptions
	}
	return personOptions
}

func (m *match) run(ctx context.Context, game wire.Game) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	stream := watch(ctx, m.server, game)
	err := m.update(ctx, game)
	for err == nil && !over(m.game) && m.successor == nil {
		err = m.step(ctx, stream)
	}
	return err
}

// step acts on the user's next line or the server's next news, whichever is first.
func (m *match) step(ctx context.Context, stream <-chan news) error {
	if !m.prompting {
		if m.clocksRun() {
			m.sayf("%s", m.clocks())
		}
		m.prompt(m.question())
	}
	var tick <-chan time.Time
	if m.clocksRun() && m.redraws && m.typed() {
		tick = time.After(time.Second)
	}
	var line <-chan entry
	if held := m.held; held == "" {
		line = m.next()
	} else if m.myTurn(m.game) {
		m.held = ""
		return m.obey(ctx, held)
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-tick:
		m.redrawAbove(m.clocks())
		return nil
	case e := <-line:
		text, err := m.take(e)
		if err != nil {
			return err
		}
		return m.obey(ctx, text)
	case n := <-stream:
		if n.notice != "" {
			m.sayf("%s", n.notice)
			return nil
		}
		if n.err != nil {
			return n.err
		}
		return m.update(ctx, n.game)
	}
}

// obey acts on a line. A refusal is shown, and the game goes on.
func (m *match) obey(ctx context.Context, line string) error {
	word, err := command(line)
	if err == nil {
		err = m.act(ctx, word)
	}
	if !refused(err) {
		return err
	}
	m.sayf("%v", err)
	return nil
}

func (m *match) act(ctx context.Context, word string) error {
	cells, isAction := parseAction(word, m.board.Variant(), domain.OpeningRule(m.game.OpeningRule))
	switch {
	case isAction && !m.typed() && !m.myTurn(m.game):
		m.held = word
	case isAction:
		return m.send(ctx, m.requestFor(cells))
	case word == "resign":
		return m.send(ctx, client.Request{Method: http.MethodPost, Path: "/resign"})
	case word == "draw" && m.game.Level != "":
		return refusef("The computer plays on.")
	case word == "draw" && domain.Mark(m.game.DrawOffer) == m.mark:
		return refusef("Your offer stands.")
	case word == "draw":
		return m.send(ctx, client.Request{Method: http.MethodPost, Path: "/draw", Query: m.atSeq()})
	case word == "decline" && domain.Mark(m.game.DrawOffer) != m.mark.Other():
		return refusef("There is no offer to decline.")
	case word == "decline":
		return m.send(ctx, client.Request{Method: http.MethodDelete, Path: "/draw", Query: m.atSeq()})
	case (word == "hint" || word == "undo") && m.game.Level == "":
		return refusef("On a server, %s is only for games against the computer.", word)
	case word == "hint":
		return m.hint(ctx, m.engine, m.board, domain.Phase(m.game.Phase))
	case word == "undo":
		return m.undo(ctx)
	case word == "board":
		m.show(m.board, m.last)
		m.guideMyTurn()
	case word == "games":
		return errLobby
	default:
		m.explain(word, m.board, domain.OpeningRule(m.game.OpeningRule), optionsIn(m.game))
	}
	return nil
}

// atSeq ties a request to the game as the user saw it, which makes it safe to repeat.
func (m *match) atSeq() url.Values { return url.Values{"seq": {strconv.Itoa(m.game.Seq)}} }

// requestFor returns the request that swaps, moves or places several marks.
func (m *match) requestFor(cells []domain.Cell) client.Request {
	switch len(cells) {
	case 0:
		return client.Request{Method: http.MethodPost, Path: "/swap", Query: m.atSeq()}
	case 1:
		body := fmt.Appendf(nil, `{"row":%d,"col":%d,"ply":%d}`, cells[0].Row, cells[0].Col, m.game.Ply+1)
		return client.Request{Method: http.MethodPost, Path: "/moves", Body: body}
	}
	body, _ := json.Marshal(map[string][][2]int{"cells": wire.Map(cells, wire.Pair)}) // Numbers always marshal.
	return client.Request{Method: http.MethodPost, Path: "/stones", Query: m.atSeq(), Body: body}
}

// send makes a request below the game's path, and shows the game that comes back.
func (m *match) send(ctx context.Context, r client.Request) error {
	r.Path = gamePath(m.game.ID) + r.Path
	game, err := call[wire.Game](ctx, m.online, r)
	if err != nil {
		return err
	}
	return m.update(ctx, game)
}

// undo has the server abort this game, and start one from before the user's last move.
func (m *match) undo(ctx context.Context) error {
	if m.game.Ply < 2 {
		return refusef(nothingToUndo)
	}
	game, err := call[wire.Game](ctx, m.online, client.Request{Method: http.MethodPost, Path: gamePath(m.game.ID) + "/undo"})
	if domain.CodeOf(err) == domain.CodeNotFound {
		return refusef("This server is too old to take a move back.")
	}
	if err == nil {
		m.successor = &game
	}
	return err
}

// placed returns the cells that were marked up to a game's state, in order.
func (m *match) placed(ctx context.Context, game wire.Game) (cells []domain.Cell, err error) {
	log, err := call[wire.List[wire.Move]](ctx, m.online, client.Request{Path: gamePath(game.ID) + "/moves"})
	for _, move := range log.Items {
		if move.Row == nil || move.Col == nil || move.Seq > game.Seq {
			continue
		}
		cell := domain.Cell{Row: *move.Row, Col: *move.Col}
		if !variantOf(game).Contains(cell) {
			return nil, errors.New("the server sent a move that is off the board")
		}
		cells = append(cells, cell)
	}
	return cells, err
}
