package httpapi

import (
	"cmp"
	"math"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/wire"
)

type tournamentReply struct {
	ID              string            `json:"id"`
	Name            string            `json:"name"`
	Format          tournament.Format `json:"format"`
	Club            wire.Text         `json:"club"`
	Entry           tournament.Entry  `json:"entry"`
	Game            wire.Terms        `json:"game"`
	GamesPerPairing int               `json:"games_per_pairing"`
	Rounds          *int              `json:"rounds"`
	DurationSeconds *int              `json:"duration_seconds"`
	StartsAt        wire.Time         `json:"starts_at"`
	Pace            tournament.Pace   `json:"pace"`
	RoundSeconds    *int              `json:"round_seconds"`
	Holidays        bool              `json:"holidays"`
	Status          tournament.Status `json:"status"`
	Round           int               `json:"round"`
	Players         int               `json:"players"`
	Winners         []string          `json:"winners"`
	CreatedBy       string            `json:"created_by"`
	CreatedAt       wire.Time         `json:"created_at"`
	StartedAt       wire.Time         `json:"started_at"`
	FinishedAt      wire.Time         `json:"finished_at"`
	EndsAt          wire.Time         `json:"ends_at"`
	NextRoundAt     wire.Time         `json:"next_round_at"`
	PausedUntil     wire.Time         `json:"paused_until"`
}

func nullIfZero(n int) *int {
	if n == 0 {
		return nil
	}
	return &n
}

func newTournamentReply(t tournament.Tournament) tournamentReply {
	return tournamentReply{
		ID: t.ID, Name: t.Name, Format: t.Format, Club: wire.Text(t.Club), Entry: t.Entry, Game: wire.NewTerms(t.Terms()),
		GamesPerPairing: t.GamesPerPairing, Rounds: nullIfZero(cmp.Or(t.TotalRounds, t.Rounds)), DurationSeconds: nullIfZero(t.DurationSeconds),
		StartsAt: wire.Time{Time: t.StartsAt}, Pace: t.Pace, RoundSeconds: nullIfZero(t.RoundSeconds), Holidays: t.Holidays,
		Status: t.Status, Round: t.Round, Players: t.Players, Winners: wire.Map(t.Winners, func(p domain.Player) string { return p.Name }),
		CreatedBy: t.Creator.Name, CreatedAt: wire.Time{Time: t.CreatedAt}, StartedAt: wire.Time{Time: t.StartedAt}, FinishedAt: wire.Time{Time: t.FinishedAt},
		EndsAt: wire.Time{Time: t.EndsAt}, NextRoundAt: wire.Time{Time: t.NextRoundAt}, PausedUntil: wire.Time{Time: t.PausedUntil},
	}
}

type entrantReply struct {
	ID        string  `json:"id"`
	Name      string  `json:"name"`
	Seed      *int    `json:"seed"`
	Rating    float64 `json:"rating"`
	Invited   bool    `json:"invited"`
	Absent    bool    `json:"absent"`
	Withdrawn bool    `json:"withdrawn"`
}

func newEntrantReply(e tournament.Entrant) entrantReply {
	return entrantReply{e.ID, e.Name, nullIfZero(e.Seed), math.Round(e.Rating), e.Invited, e.Absent, e.Withdrawn}
}

type pairingReply struct {
	ID      int         `json:"id"`
	Round   int         `json:"round"`
	First   string      `json:"first"`
	Second  wire.Text   `json:"second"`
	Games   []string    `json:"games"`
	Points  *[2]float64 `json:"points"`
	Forfeit wire.Text   `json:"forfeit"`
	RuledBy wire.Text   `json:"ruled_by"`
}

func newPairingReply(p tournament.Pairing) pairingReply {
	pairing := pairingReply{
		ID: p.ID, Round: p.Round, First: p.First.Name, Second: wire.Text(p.Second.Name), Forfeit: wire.Text(p.Forfeit), RuledBy: wire.Text(p.RuledBy.Name),
		Games: wire.Map(p.Games, func(g tournament.Game) string { return g.ID }),
	}
	if p.Decided {
		pairing.Points = &p.Points
	}
	return pairing
}

type standingReply struct {
	Rank      int                `json:"rank"`
	ID        string             `json:"id"`
	Name      string             `json:"name"`
	Points    float64            `json:"points"`
	Wins      int                `json:"wins"`
	Draws     int                `json:"draws"`
	Losses    int                `json:"losses"`
	TieBreaks map[string]float64 `json:"tie_breaks"`
	// Sums holds the terms of the tie-breaks that have any.
	Sums map[string][]termReply `json:"tie_break_terms"`
}

type termReply struct {
	Round    int       `json:"round"`
	Opponent wire.Text `json:"opponent"`
	Value    float64   `json:"value"`
	Cut      bool      `json:"cut"`
}

func newStandingReply(s tournament.Standing) standingReply {
	line := standingReply{s.Rank, s.ID, s.Name, s.Points, s.Wins, s.Draws, s.Losses, map[string]float64{}, map[string][]termReply{}}
	for _, t := range s.TieBreaks {
		if line.TieBreaks[t.Name] = t.Value; len(t.Terms) > 0 {
			line.Sums[t.Name] = wire.Map(t.Terms, func(t tournament.Term) termReply {
				return termReply{t.Round, wire.Text(t.Opponent.Name), t.Value, t.Cut}
			})
		}
	}
	return line
}
