package store

import (
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// The types here mirror tables, as jsonRows. The functions that fill them are
// the one definition of what each derived row holds.

const (
	moveColumns         = `game_id, seq, kind, mark, "row", col, at, finished_at, until, writer`
	openColumns         = `game_id, created_at, check_at, x_id, o_id, rated, waiting, variant, invited_id, unlisted`
	resultColumns       = `game_id, finished_at, x_id, o_id, imported_by, ending, rated, aborted, winner, variant, opening_rule`
	playerResultColumns = `game_id, finished_at, player_id, opponent_id, result, rated, variant, ` + figureColumns
	standingColumns     = `player_id, variant, last_game, score, ` + figureColumns
	explorerColumns     = `variant, position, cell, first_wins, draws, second_wins`
	queueColumns        = `game_id, weight, result`
)

// writer is stored with each row of the log. It is the latest schema that added rules
// which earlier servers must not ignore, and a trigger refuses their rows by it.
const writer = 8

// tournamentMark stands in the place of a side in a tournament's pause.
const tournamentMark = "T"

type moveRow struct {
	GameID     int64       `json:"game_id"`
	Seq        int         `json:"seq"`
	Kind       domain.Kind `json:"kind"`
	Mark       domain.Mark `json:"mark,omitzero"`
	Row        *int        `json:"row,omitzero"`
	Col        *int        `json:"col,omitzero"`
	At         time.Time   `json:"at,omitzero"`
	FinishedAt time.Time   `json:"finished_at,omitzero"`
	Until      time.Time   `json:"until,omitzero"`
	Writer     int         `json:"writer"`
}

func newMoveRow(game int64, seq int, e domain.Entry) moveRow {
	row := moveRow{GameID: game, Seq: seq, Kind: e.Kind, Mark: e.Mark, At: e.At, Until: e.Until, Writer: writer}
	if e.ByTournament {
		row.Mark = tournamentMark
	}
	if e.Kind == domain.KindPlace {
		row.Row, row.Col = &e.Cell.Row, &e.Cell.Col
	}
	return row
}

type resultRow struct {
	GameID      int64              `json:"game_id"`
	FinishedAt  time.Time          `json:"finished_at"`
	X           int32              `json:"x_id,omitzero"`
	O           int32              `json:"o_id,omitzero"`
	ImportedBy  int32              `json:"imported_by,omitzero"`
	Ending      domain.Ending      `json:"ending,omitzero"`
	Rated       bool               `json:"rated"`
	Aborted     bool               `json:"aborted"`
	Winner      domain.Mark        `json:"winner,omitzero"`
	Variant     string             `json:"variant"`
	OpeningRule domain.OpeningRule `json:"opening_rule,omitzero"`
}

func newResultRow(g *domain.Game, finishedAt time.Time) resultRow {
	row := resultRow{
		GameID: g.Key, FinishedAt: finishedAt, X: g.X.Key, O: g.O.Key, Ending: g.Ending,
		Rated: g.Rated, Aborted: g.Status == domain.Aborted, Winner: g.Winner, Variant: g.Variant.String(), OpeningRule: g.OpeningRule,
	}
	if g.Imported {
		row.ImportedBy = g.Creator.Key
	}
	return row
}

// figures are the columns that hold a domain.Standing.
type figures struct {
	Rating     float64 `json:"rating"`
	Deviation  float64 `json:"deviation"`
	Volatility float64 `json:"volatility"`
	Wins       int     `json:"wins"`
	Draws      int     `json:"draws"`
	Losses     int     `json:"losses"`
	Streak     int     `json:"streak"`
	BestStreak int     `json:"best_streak"`
}

const (
	figureColumns   = `rating, deviation, volatility, wins, draws, losses, streak, best_streak`
	excludedFigures = `excluded.rating, excluded.deviation, excluded.volatility,
		excluded.wins, excluded.draws, excluded.losses, excluded.streak, excluded.best_streak`
)

func newFigures(s domain.Standing) *figures {
	return &figures{s.Rating, s.Deviation, s.Volatility, s.Wins, s.Draws, s.Losses, s.Streak, s.BestStreak}
}

// standingFields are the scan targets for a time and then figureColumns.
func standingFields(s *domain.Standing, first ...any) []any {
	return append(first, &s.LastGame, &s.Rating, &s.Deviation, &s.Volatility, &s.Wins, &s.Draws, &s.Losses, &s.Streak, &s.BestStreak)
}

type playerResultRow struct {
	GameID     int64         `json:"game_id"`
	FinishedAt time.Time     `json:"finished_at"`
	Player     int32         `json:"player_id"`
	Opponent   int32         `json:"opponent_id,omitzero"`
	Result     domain.Result `json:"result,omitzero"`
	Rated      bool          `json:"rated"`
	Variant    string        `json:"variant"`
	*figures
}

type standingRow struct {
	Player   int32     `json:"player_id"`
	Variant  string    `json:"variant"`
	LastGame time.Time `json:"last_game"`
	Score    int       `json:"score"`
	*figures
}

type queueRow struct {
	GameID int64         `json:"game_id"`
	Weight int           `json:"weight"`
	Result domain.Result `json:"result"`
}
