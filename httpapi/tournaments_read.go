package httpapi

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/sheet"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/wire"
)

func (a *API) tournaments(r *request) error {
	q := r.query
	filter := tournament.Filter{Club: q.Text("club"), Player: q.Text("player"), Winner: q.Text("winner"), Status: tournament.Status(q.Text("status"))}
	page := q.Page()
	if err := q.Err(); err != nil {
		return err
	}
	found, err := a.parts.Tournaments.List(r.ctx, filter, page)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewList(found, newTournamentReply))
}

// view returns the route's tournament, once all its parameters are read.
func (a *API) view(r *request) (*tournament.View, error) {
	if err := r.query.Err(); err != nil {
		return nil, err
	}
	return a.parts.Tournaments.View(r.ctx, r.c.Param("id"))
}

func (a *API) tournament(r *request) error { return r.replyTournament(a.view(r)) }

// replyPart answers with a page of a list that is held whole.
func replyPart[From, To any](r *request, list string, page domain.PageRequest, items []From, convert func(From) To) error {
	part, err := paging.Part(list, items, page)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, wire.NewList(part, convert))
}

func (a *API) entrants(r *request) error {
	invited, page := r.query.Bool("invited"), r.query.Page()
	v, err := a.view(r)
	if err != nil {
		return err
	}
	entrants := v.Field()
	if invited != nil && *invited {
		entrants = slices.DeleteFunc(slices.Clone(v.Entrants), func(e tournament.Entrant) bool { return !e.Invited })
	}
	return replyPart(r, "entrants", page, entrants, newEntrantReply)
}

func readRound(r *request) *int {
	round := r.query.Int("round")
	if round != nil && *round < 1 {
		r.query.Fail(domain.Errorf(domain.CodeInvalidValue, "round must be 1 or more."))
	}
	return round
}

func (a *API) pairings(r *request) error {
	round, page := readRound(r), r.query.Page()
	v, err := a.view(r)
	if err != nil {
		return err
	}
	pairings := v.Pairings
	if round != nil {
		pairings = v.InRound(*round)
	}
	return replyPart(r, "pairings", page, pairings, newPairingReply)
}

func (a *API) tournamentStandings(r *request) error {
	round, page, format := readRound(r), r.query.Page(), r.query.Word("format", "json", "csv")
	v, err := a.view(r)
	if err != nil {
		return err
	}
	if round == nil {
		round = &v.Round
	}
	if format != "csv" {
		return replyPart(r, "standings", page, v.StandingsAfter(*round), newStandingReply)
	}
	r.attach("standings.csv", sheet.ContentType)
	out := sheet.NewWriter(newStreamWriter(r), append([]string{"rank", "id", "name", "points", "wins", "draws", "losses"}, tieBreakColumns(v.Format)...)...)
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	for _, s := range v.StandingsAfter(*round) {
		line := []string{strconv.Itoa(s.Rank), s.ID, sheet.Text(s.Name), number(s.Points), strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses)}
		for _, t := range s.TieBreaks {
			if t.Name != "wins" {
				line = append(line, number(t.Value))
			}
		}
		if err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Close()
}

// tieBreakColumns leaves out wins, which has its column already.
func tieBreakColumns(f tournament.Format) []string {
	return slices.DeleteFunc(f.TieBreaks(), func(name string) bool { return name == "wins" })
}

// tournamentEvents sends the tournament at once, and again whenever it has changed.
func (a *API) tournamentEvents(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	stream, err := a.parts.Tournaments.Watch(r.ctx, r.viewer(), r.c.Param("id"))
	if err != nil {
		return err
	}
	defer stream.Close()
	out := beginEvents(r)
	defer out.abandonWhen(a.stopping)()
	heartbeat := time.NewTicker(a.heartbeat)
	defer heartbeat.Stop()
	var sent int64
	for text := []byte(": open\n\n"); !stream.Done(); {
		if v := stream.View(); v.Version != sent {
			data, err := json.Marshal(newTournamentReply(v.Tournament))
			if err != nil {
				return err
			}
			text, sent = fmt.Appendf(text, "id: %d\ndata: %s\n\n", v.Version, data), v.Version
		}
		if _, err := out.Write(text); err != nil || out.control.Flush() != nil {
			return nil // The client has left.
		}
		select {
		case <-stream.Wake():
			text = nil
		case <-heartbeat.C:
			text = []byte(": alive\n\n")
		case <-r.ctx.Done():
			return nil
		case <-a.stopping.Done():
			return nil
		}
	}
	return nil
}
