package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// ifNotices refuses a route on the server of another program, which keeps no notices.
func (a *API) ifNotices(handle func(*request) error) func(*request) error {
	if a.parts.Notices != nil {
		return handle
	}
	return func(*request) error { return domain.Errorf(domain.CodeNotFound, "This server keeps no notices.") }
}

type noticeReply struct {
	ID           string      `json:"id"`
	Kind         notice.Kind `json:"kind"`
	Text         string      `json:"text"`
	GameID       wire.Text   `json:"game_id"`
	TournamentID wire.Text   `json:"tournament_id"`
	CreatedAt    wire.Time   `json:"created_at"`
	Read         bool        `json:"read"`
}

type noticesReply struct {
	wire.List[noticeReply]
	Unread int `json:"unread"`
}

func (a *API) notices(r *request) error {
	page := r.query.Page()
	if err := r.query.Err(); err != nil {
		return err
	}
	notices, err := a.parts.Notices.List(r.ctx, r.login.Player, page)
	if err != nil {
		return err
	}
	unread, err := a.parts.Notices.Unread(r.ctx, r.login.Player)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, noticesReply{wire.NewList(notices, func(n notice.Notice) noticeReply {
		return noticeReply{n.ID(), n.Kind, n.Text(), wire.Text(n.GameID), wire.Text(n.TournamentID), wire.Time{Time: n.CreatedAt}, n.Read}
	}), unread})
}

func (a *API) readNotices(r *request) error {
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	return r.replyNothing(a.parts.Notices.MarkRead(r.ctx, r.login.Player))
}

func (a *API) askReset(r *request) error {
	body, err := readBody[struct {
		Name *string `json:"name"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Name == nil:
		return missing("name")
	}
	if err = a.parts.Notices.AskReset(r.ctx, *body.Name, r.c.ClientIP()); err == nil {
		r.c.Status(http.StatusAccepted)
	}
	return err
}

// linkBody holds the token of a link in a mail.
type linkBody struct {
	Token *string `json:"token"`
}

func readLink(r *request) (string, error) {
	body, err := readBody[linkBody](r)
	switch {
	case err != nil:
		return "", err
	case body.Token == nil:
		return "", missing("token")
	}
	return *body.Token, nil
}

func (a *API) confirmMail(r *request) error {
	token, err := readLink(r)
	if err == nil {
		_, err = a.parts.Notices.Confirm(r.ctx, token)
	}
	return r.replyNothing(err)
}

func (a *API) unsubscribe(r *request) error {
	token, err := readLink(r)
	if err == nil {
		err = a.parts.Notices.Unsubscribe(r.ctx, token)
	}
	return r.replyNothing(err)
}
