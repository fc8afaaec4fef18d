package httpapi

import (
	"cmp"
	"embed"
	"net/http"
	"sync"

	"github.com/goccy/go-yaml"

	"github.com/tictactoe/tictactoe/internal/club"
	"github.com/tictactoe/tictactoe/internal/roster"
	"github.com/tictactoe/tictactoe/internal/wire"
)

//go:embed openapi.yaml openapi/*.yaml
var documentFiles embed.FS

var document = sync.OnceValues(func() ([]byte, error) {
	text, err := wire.JoinDocument(documentFiles)
	if err != nil {
		return nil, err
	}
	return yaml.YAMLToJSON(text)
})

// Document returns the OpenAPI document as JSON. Do not change it.
func Document() ([]byte, error) { return document() }

type healthReply struct {
	Status string `json:"status"`
}

func (a *API) health(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	return reply(r, http.StatusOK, healthReply{"ok"})
}

func (a *API) ready(r *request) error {
	if err := a.cfg.Ready(r.ctx); err != nil {
		return err
	}
	return a.health(r)
}

func (a *API) openAPI(r *request) error {
	text, err := document()
	if err = cmp.Or(r.query.Err(), err); err == nil {
		r.c.Data(http.StatusOK, "application/json; charset=utf-8", text)
	}
	return err
}

func (a *API) metrics(r *request) error {
	err := r.query.Err()
	if err == nil {
		a.cfg.Metrics.ServeHTTP(r.c.Writer, r.c.Request)
	}
	return err
}

type infoReply struct {
	Version string         `json:"version"`
	Limits  map[string]int `json:"limits"`
}

func (a *API) info(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	limits := a.service.Limits()
	limits["max_body_bytes"] = maxBodyBytes
	limits["max_import_bytes"] = maxImportBytes
	limits["max_roster_bytes"] = roster.MaxBytes
	limits["max_club_members"] = club.MaxMembers
	limits["max_clubs"] = club.MaxClubs
	limits["max_cards"] = club.MaxCards
	return reply(r, http.StatusOK, infoReply{Version: a.cfg.Version, Limits: limits})
}
