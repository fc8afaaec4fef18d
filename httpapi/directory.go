package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/directory"
	"github.com/tictactoe/tictactoe/internal/wire"
)

type namedPlayer struct {
	Name string `json:"name"`
}

func (a *API) names(r *request) error {
	prefix := r.query.Text("prefix")
	if err := r.query.Err(); err != nil {
		return err
	}
	names, err := a.parts.Directory.Names(r.ctx, prefix)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.List[namedPlayer]{Items: wire.Map(names, func(name string) namedPlayer { return namedPlayer{name} })})
}

type playedVariant struct {
	Variant string `json:"variant"`
	Games   int    `json:"games"`
	Rated   int    `json:"rated_games"`
}

func (a *API) variants(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	played, err := a.parts.Directory.Variants(r.ctx)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.List[playedVariant]{Items: wire.Map(played, func(p directory.Played) playedVariant {
		return playedVariant{p.Variant.String(), p.Games, p.Rated}
	})})
}
