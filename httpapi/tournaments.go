package httpapi

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

func (a *API) addTournamentRoutes() {
	s := a.parts.Tournaments
	a.route("POST /v1/tournaments", access.Write, a.createTournament)
	a.route("GET /v1/tournaments", access.Read, a.tournaments)
	a.route("GET /v1/tournaments/:id", access.Read, a.tournament)
	a.route("PATCH /v1/tournaments/:id", access.Write, a.changeTournament)
	a.route("GET /v1/tournaments/:id/players", access.Read, a.entrants)
	a.route("POST /v1/tournaments/:id/players", access.Write, a.enter)
	a.route("PATCH /v1/tournaments/:id/players/:name", access.Write, a.setAbsent)
	a.route("DELETE /v1/tournaments/:id/players/:name", access.Write, a.withdraw)
	a.route("POST /v1/tournaments/:id/start", access.Write, tournamentAction(s.Start))
	a.route("POST /v1/tournaments/:id/next", access.Write, a.nextRound)
	a.route("POST /v1/tournaments/:id/finish", access.Write, tournamentAction(s.Finish))
	a.route("POST /v1/tournaments/:id/cancel", access.Write, tournamentAction(s.Cancel))
	a.route("POST /v1/tournaments/:id/pause", access.Write, a.pauseTournament)
	a.route("POST /v1/tournaments/:id/resume", access.Write, tournamentAction(s.Resume))
	a.route("GET /v1/tournaments/:id/pairings", access.Read, a.pairings)
	a.route("PUT /v1/tournaments/:id/pairings/:pairing/result", access.Write, a.setResult)
	a.route("GET /v1/tournaments/:id/standings", access.Read, a.tournamentStandings)
	a.route("GET /v1/tournaments/:id/events", access.Watch, a.tournamentEvents)
}

// clearable is a field that null clears, and that stays as it is if it is left out.
type clearable[T string | integer] struct {
	value *T
	null  bool
}

func (c *clearable[T]) UnmarshalJSON(text []byte) error {
	if c.value, c.null = new(T), string(text) == "null"; c.null {
		return nil
	}
	return json.Unmarshal(text, c.value)
}

// count returns a number for which 0 means none. A 0 that was written is out of range.
func count(c clearable[integer]) *int {
	if c.value != nil && *c.value == 0 && !c.null {
		return new(-1)
	}
	return (*int)(c.value)
}

type tournamentBody struct {
	Name            *string            `json:"name"`
	Format          *string            `json:"format"`
	Club            *string            `json:"club"`
	Entry           *string            `json:"entry"`
	Game            *gameBody          `json:"game"`
	GamesPerPairing *integer           `json:"games_per_pairing"`
	Rounds          clearable[integer] `json:"rounds"`
	DurationSeconds clearable[integer] `json:"duration_seconds"`
	StartsAt        clearable[string]  `json:"starts_at"`
	Pace            *string            `json:"pace"`
	RoundSeconds    clearable[integer] `json:"round_seconds"`
	Holidays        *bool              `json:"holidays"`
	Seeds           []string           `json:"seeds"`
}

func (a *API) readTournament(r *request) (req tournament.Request, err error) {
	b, err := readBody[tournamentBody](r)
	if err != nil {
		return req, err
	}
	req = tournament.Request{
		Name: b.Name, Format: b.Format, Club: b.Club, Entry: b.Entry, Pace: b.Pace, GamesPerPairing: (*int)(b.GamesPerPairing),
		Rounds: count(b.Rounds), DurationSeconds: count(b.DurationSeconds), RoundSeconds: count(b.RoundSeconds), Holidays: b.Holidays, Seeds: b.Seeds,
	}
	if b.Game != nil {
		game, err := b.Game.request()
		if req.Game = &game; err != nil {
			return req, err
		}
	}
	if b.StartsAt.value != nil {
		req.StartsAt = new(time.Time)
	}
	if b.StartsAt.value != nil && !b.StartsAt.null {
		*req.StartsAt, err = a.readTime(r, params.ParseStart, "starts_at", *b.StartsAt.value)
	}
	return req, err
}

// readTime reads a field in the caller's time zone.
func (a *API) readTime(r *request, parse func(string, string, *time.Location) (time.Time, error), field, text string) (time.Time, error) {
	calendar, err := a.parts.Holidays.Store.Calendar(r.ctx, r.login.Player.Key)
	if err != nil {
		return time.Time{}, err
	}
	zone, _ := params.ParseZone("time_zone", calendar.Zone) // It is UTC if it cannot be read.
	return parse(field, text, zone)
}

func (r *request) replyTournament(v *tournament.View, err error) error {
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, newTournamentReply(v.Tournament))
}

func (a *API) createTournament(r *request) error {
	req, err := a.readTournament(r)
	if err != nil {
		return err
	}
	req.IdempotencyKey = r.c.GetHeader("Idempotency-Key")
	v, created, err := a.parts.Tournaments.Create(r.ctx, r.login.Player, req)
	if err != nil || !created {
		return r.replyTournament(v, err)
	}
	r.c.Header("Location", "/v1/tournaments/"+v.ID)
	return reply(r, http.StatusCreated, newTournamentReply(v.Tournament))
}

func (a *API) changeTournament(r *request) error {
	req, err := a.readTournament(r)
	if err != nil {
		return err
	}
	return r.replyTournament(a.parts.Tournaments.Change(r.ctx, r.login.Player, r.c.Param("id"), req))
}

// tournamentAction is the route for something that an organiser does with no more said.
func tournamentAction(act func(context.Context, domain.Player, string) (*tournament.View, error)) func(*request) error {
	return func(r *request) error {
		if _, err := readBody[noBody](r); err != nil {
			return err
		}
		return r.replyTournament(act(r.ctx, r.login.Player, r.c.Param("id")))
	}
}

func (a *API) nextRound(r *request) error {
	round, force := r.query.Int("round"), r.query.Bool("force")
	if _, err := readBody[noBody](r); err != nil {
		return err
	}
	if round == nil {
		return missing("round")
	}
	return r.replyTournament(a.parts.Tournaments.Next(r.ctx, r.login.Player, r.c.Param("id"), *round, force != nil && *force))
}

func (a *API) pauseTournament(r *request) error {
	body, err := readBody[struct {
		Until string `json:"until"`
	}](r)
	if err != nil {
		return err
	}
	until, err := a.readTime(r, params.ParseEnd, "until", body.Until)
	if err != nil {
		return err
	}
	return r.replyTournament(a.parts.Tournaments.Pause(r.ctx, r.login.Player, r.c.Param("id"), until))
}

func (a *API) enter(r *request) error {
	body, err := readBody[struct {
		Names []string `json:"names"`
	}](r)
	if err != nil {
		return err
	}
	return r.replyTournament(a.parts.Tournaments.Enter(r.ctx, r.login.Player, r.c.Param("id"), body.Names))
}

func (a *API) setAbsent(r *request) error {
	body, err := readBody[struct {
		Absent *bool `json:"absent"`
	}](r)
	switch {
	case err != nil:
		return err
	case body.Absent == nil:
		return missing("absent")
	}
	v, err := a.parts.Tournaments.SetAbsent(r.ctx, r.login.Player, r.c.Param("id"), r.c.Param("name"), *body.Absent)
	if err != nil {
		return err
	}
	player, err := a.service.Player(r.ctx, r.c.Param("name"))
	if err != nil {
		return err
	}
	entrant, _ := v.Entrant(player)
	return reply(r, http.StatusOK, newEntrantReply(entrant))
}

func (a *API) withdraw(r *request) error {
	_, err := readBody[noBody](r)
	if err == nil {
		_, err = a.parts.Tournaments.Withdraw(r.ctx, r.login.Player, r.c.Param("id"), r.c.Param("name"))
	}
	return r.replyNothing(err)
}

func (a *API) setResult(r *request) error {
	body, err := readBody[struct {
		Points  json.RawMessage    `json:"points"`
		Forfeit tournament.Forfeit `json:"forfeit"`
	}](r)
	var points []*float64
	switch {
	case err != nil:
		return err
	case json.Unmarshal(body.Points, &points) != nil || len(points) != 2 || points[0] == nil || points[1] == nil:
		return malformed("points must be two numbers, the first player's and the second's.")
	}
	id, _ := strconv.Atoi(r.c.Param("pairing")) // What is no number names no pairing.
	v, err := a.parts.Tournaments.Rule(r.ctx, r.login.Player, r.c.Param("id"), id, [2]float64{*points[0], *points[1]}, body.Forfeit)
	if err != nil {
		return err
	}
	return reply(r, http.StatusOK, newPairingReply(v.Pairings[id-1]))
}
