package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// jsonGame is what is read of a game. Other fields are ignored, so that the
// exports of later versions can be read.
type jsonGame struct {
	Rows         *integer     `json:"rows"`
	Cols         *integer     `json:"cols"`
	WinLength    *integer     `json:"win_length"`
	Rule         string       `json:"rule,omitzero"`
	OpeningRule  jsonOpening  `json:"opening_rule,omitzero"`
	First        string       `json:"player1,omitzero"`
	Players      jsonPlayers  `json:"players,omitzero"`
	TimeLimit    integer      `json:"move_time_limit_seconds,omitzero"`
	Clock        jsonClock    `json:"clock,omitzero"`
	OpeningPlies integer      `json:"opening_plies,omitzero"`
	CreatedAt    string       `json:"created_at,omitzero"`
	FinishedAt   string       `json:"finished_at,omitzero"`
	Status       string       `json:"status,omitzero"`
	Ending       string       `json:"ending,omitzero"`
	Winner       string       `json:"winner,omitzero"`
	Moves        [][]*integer `json:"moves,omitzero"`
	Log          []jsonRow    `json:"log,omitzero"`
	// Former is how Restate passes on a Game's former reading.
	Former *jsonGame `json:"former_reading,omitzero"`
}

// jsonPlayers are the seats at the end of the log.
type jsonPlayers struct{ X, O string }

// across returns the seats at the other end of a log, whose swaps change them.
func (p jsonPlayers) across(log []domain.Entry) jsonPlayers {
	for _, e := range log {
		if e.Kind == domain.KindSwap {
			p.X, p.O = p.O, p.X
		}
	}
	return p
}

type jsonOpening domain.OpeningRule

// UnmarshalJSON passes over other programs' opening rules, whose games are plain moves.
func (o *jsonOpening) UnmarshalJSON(text []byte) error {
	rule, _ := domain.ParseOpeningRule(strings.Trim(string(text), `"`))
	*o = jsonOpening(rule)
	return nil
}

type jsonRow struct {
	Kind   string   `json:"kind"`
	Player string   `json:"player,omitzero"`
	At     string   `json:"at,omitzero"`
	Row    *integer `json:"row,omitzero"`
	Col    *integer `json:"col,omitzero"`
	Until  string   `json:"until,omitzero"`

	ByTournament bool `json:"by_tournament,omitzero"`
}

type jsonClock struct {
	Initial   integer `json:"initial_seconds"`
	Increment integer `json:"increment_seconds"`
	Max       integer `json:"max_seconds,omitzero"`
}

// UnmarshalJSON passes over what other programs call a clock, such as "5+3".
func (c *jsonClock) UnmarshalJSON(text []byte) error {
	type fields jsonClock
	if text[0] != '{' {
		return nil
	}
	return json.Unmarshal(text, (*fields)(c))
}

func (n integer) seconds() time.Duration { return time.Duration(n) * time.Second }

// integer is a whole number, also as spreadsheets and data frames write it: "3" or 3.0.
type integer int

func (n *integer) UnmarshalJSON(text []byte) error {
	digits := bytes.TrimSuffix(bytes.Trim(text, `" `), []byte(".0"))
	value, err := strconv.ParseInt(string(digits), 10, 32)
	if errors.Is(err, strconv.ErrSyntax) && string(text) != "null" {
		return &json.UnmarshalTypeError{Type: reflect.TypeFor[int]()}
	}
	*n = integer(value)
	return nil
}

func decodeGame(text []byte, line int) (*draft, error) {
	var g jsonGame
	err := json.Unmarshal(text, &g)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, refuse(line+linesBefore(text, syntax.Offset-1), "This is not valid JSON: %v.", err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, refuse(line+linesBefore(text, wrong.Offset), "%s must be %s.", wrong.Field, describe(wrong))
	}
	if err != nil {
		return nil, refuse(line, "%v", err)
	}
	d, err := g.draft(text, line)
	if err == nil && g.Former != nil {
		d.former, err = g.Former.draft(text, line)
	}
	return d, err
}

func (g *jsonGame) draft(text []byte, line int) (*draft, error) {
	field := "moves"
	if g.Log != nil {
		field = "log"
	}
	d := &draft{line: line, lineOf: func(row int) int { return line + linesBeforeItem(text, field, row) }}
	err := g.readSetup(d)
	if err == nil {
		d.result, err = g.result()
	}
	if err != nil {
		return nil, refuse(line, "%v", err)
	}
	if err := g.readLog(d); err != nil {
		return nil, err
	}
	created := g.Players.across(d.Log)
	d.X.Name, d.O.Name = created.X, created.O
	if d.OpeningRule != "" {
		d.formerly().OpeningRule = "" // It was one of the fields that are ignored.
	}
	return d, nil
}

func describe(wrong *json.UnmarshalTypeError) string {
	switch {
	case wrong.Field == "moves":
		return "a list of [row, col] pairs of whole numbers"
	case wrong.Field == "log":
		return "a list of objects"
	case wrong.Field == "players":
		return `an object such as {"X": "ann", "O": "bob"}`
	case wrong.Type.Kind() == reflect.Bool:
		return "true or false"
	case wrong.Type.Kind() == reflect.String:
		return "a string"
	}
	return "a whole number"
}

func invalid(format string, args ...any) error {
	return domain.Errorf(domain.CodeInvalidRecord, format, args...)
}

func (g *jsonGame) readSetup(d *draft) error {
	switch {
	case g.Rows == nil:
		return invalid("rows is missing.")
	case g.Cols == nil:
		return invalid("cols is missing.")
	case g.Moves == nil && g.Log == nil:
		return invalid("moves is missing.")
	case g.WinLength != nil:
		d.Variant.WinLength = cmp.Or(int(*g.WinLength), -1) // 0 is out of range, and not absent.
	}
	d.Variant.Rows, d.Variant.Cols, d.First = int(*g.Rows), int(*g.Cols), domain.X
	d.OpeningRule = domain.OpeningRule(g.OpeningRule)
	d.TimeLimit, d.OpeningPlies = g.TimeLimit.seconds(), int(g.OpeningPlies)
	if c := g.Clock; c.Initial != 0 {
		d.Clock = domain.Clock{Initial: c.Initial.seconds(), Increment: c.Increment.seconds(), Max: c.Max.seconds()}
	}
	d.readDate(&d.CreatedAt, located{g.CreatedAt, d.line})
	d.readDate(&d.FinishedAt, located{g.FinishedAt, d.line})
	return cmp.Or(
		readWord(&d.Variant.Rule, "rule", g.Rule, domain.Rules()...),
		readWord(&d.First, "player1", g.First, domain.X, domain.O),
	)
}

func readWord[W ~string](into *W, field, text string, choices ...W) (err error) {
	if text != "" {
		*into, err = domain.ParseWord(field, text, choices...)
	}
	return err
}

func (g *jsonGame) result() (r result, err error) {
	var ending domain.Ending
	err = cmp.Or(
		readWord(&r.winner, "winner", g.Winner, domain.X, domain.O),
		readWord(&ending, "ending", g.Ending, domain.EndingLine, domain.EndingBoardFull, domain.EndingResignation,
			domain.EndingTimeout, domain.EndingAgreement, domain.EndingForfeit, domain.EndingDecision, domain.EndingVoid),
	)
	drawn := ending == domain.EndingAgreement || ending == domain.EndingBoardFull
	switch {
	case ending == domain.EndingVoid:
		r.kind = domain.KindVoid
	case ending == domain.EndingDecision:
		r.kind = domain.KindDecision
	case r.winner != "" && drawn:
		r.unreadable = invalid("A game that ends by %s has no winner.", ending)
	case r.winner != "" && ending == domain.EndingResignation:
		r.kind = domain.KindResign
	case r.winner != "" && ending == domain.EndingTimeout:
		r.kind = domain.KindTimeout
	case r.winner != "":
		r.kind = domain.KindForfeit
	case drawn || ending == "" && strings.EqualFold(g.Status, string(domain.Finished)):
		r.kind = domain.KindDrawAccept
	case ending != "":
		r.unreadable = invalid("winner is missing from a game that ends by %s.", ending)
	}
	return r, err
}

func (g *jsonGame) readLog(d *draft) error {
	if d.result.unreadable != nil {
		d.result.unreadable = refuse(d.line, "%v", d.result.unreadable)
	}
	moves := make([]domain.Cell, len(g.Moves))
	for i, pair := range g.Moves {
		if len(pair) != 2 || pair[0] == nil || pair[1] == nil {
			return refuse(d.lineOf(i), "Move %d must be a pair, [row, col].", i+1)
		}
		moves[i] = domain.Cell{Row: int(*pair[0]), Col: int(*pair[1])}
	}
	if g.Log == nil {
		d.Log = placements(d.First, moves)
		return nil
	}
	d.Log = make([]domain.Entry, len(g.Log))
	for i, row := range g.Log {
		if err := row.read(&d.Log[i]); err != nil {
			return refuse(d.lineOf(i), "Row %d of the log: %v", i+1, err)
		}
		d.readDate(&d.Log[i].At, located{row.At, d.line})
		if d.Log[i].Kind == domain.KindPause {
			d.Log[i].ByTournament = row.ByTournament && d.Log[i].Mark == ""
			d.readDate(&d.Log[i].Until, located{row.Until, d.line})
		}
	}
	if g.Moves != nil && !slices.Equal(moves, d.Moves()) {
		return refuse(d.line, "moves and log differ: take out the one that is wrong.")
	}
	return nil
}

func placements(first domain.Mark, moves []domain.Cell) []domain.Entry {
	log := make([]domain.Entry, len(moves))
	for i, cell := range moves {
		log[i] = domain.Entry{Kind: domain.KindPlace, Mark: turn(first, i), Cell: cell}
	}
	return log
}

func (r jsonRow) read(e *domain.Entry) error {
	if e.Kind = domain.Kind(strings.ToLower(strings.TrimSpace(r.Kind))); e.Kind == domain.KindPlace {
		if r.Row == nil || r.Col == nil {
			return invalid("row or col is missing.")
		}
		e.Cell = domain.Cell{Row: int(*r.Row), Col: int(*r.Col)}
	}
	return readWord(&e.Mark, "player", r.Player, domain.X, domain.O)
}
