package httpapi

import (
	"net/http"
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/sheet"
	"github.com/tictactoe/tictactoe/internal/wire"
)

func (a *API) profile(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	profile, err := a.service.Profile(r.ctx, r.c.Param("name"))
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewProfile(profile))
}

func (a *API) ratings(r *request) error {
	variant, page := r.query.Variant(), r.query.Page()
	if err := r.query.Err(); err != nil {
		return err
	}
	points, err := a.service.Ratings(r.ctx, r.c.Param("name"), variant, page)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewList(points, wire.NewRatingPoint))
}

func (a *API) versus(r *request) error {
	variant := r.query.Variant()
	if err := r.query.Err(); err != nil {
		return err
	}
	tally, err := a.service.Versus(r.ctx, r.c.Param("name"), r.c.Param("other"), variant)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewTally(tally))
}

func (a *API) leaderboard(r *request) error {
	filter, page, format := r.query.TableFilter(), r.query.Page(), r.query.Word("format", "json", "csv")
	club := a.clubParameter(r)
	if err := r.query.Err(); err != nil {
		return err
	}
	if format == "csv" {
		return a.leaderboardCSV(r, club, filter)
	}
	var rows domain.Page[domain.TableRow]
	var err error
	if club != "" {
		rows, err = a.parts.Clubs.Table(r.ctx, r.login.Player, club, filter, page)
	} else {
		rows, err = a.service.Leaderboard(r.ctx, filter, page)
	}
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewList(rows, wire.NewTableRow))
}

func (a *API) leaderboardCSV(r *request, club string, filter domain.TableFilter) error {
	// A whole table stays in memory until its reader has taken it.
	limit.EndTurn(r.ctx)
	leave, err := a.wholeTables.Enter(r.ctx)
	if err != nil {
		return err
	}
	defer leave()
	var rows []domain.TableRow
	if club != "" {
		rows, err = a.parts.Clubs.WholeTable(r.ctx, r.login.Player, club, filter)
	} else {
		rows, err = a.service.WholeLeaderboard(r.ctx, filter)
	}
	if err != nil {
		return err
	}
	r.attach("leaderboard.csv", sheet.ContentType)
	out := sheet.NewWriter(newStreamWriter(r), "rank", "id", "name", "score", "rating", "deviation", "games", "wins", "draws", "losses")
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	for _, line := range rows {
		row := wire.NewTableRow(line)
		err := out.Write([]string{
			strconv.Itoa(row.Rank), row.ID, sheet.Text(row.Name), number(row.Score), number(row.Rating.Rating), number(row.Deviation),
			strconv.Itoa(row.Games), strconv.Itoa(row.Wins), strconv.Itoa(row.Draws), strconv.Itoa(row.Losses),
		})
		if err != nil {
			return err
		}
	}
	return out.Close()
}

func (a *API) explorer(r *request) error {
	filter := r.query.ExplorerFilter()
	if err := r.query.Err(); err != nil {
		return err
	}
	found, err := a.service.Explore(r.ctx, filter)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewExploration(found))
}
