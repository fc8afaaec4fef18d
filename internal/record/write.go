package record

import (
	"bufio"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/sheet"
	"github.com/tictactoe/tictactoe/internal/wire"
)

// Format is a kind of file, and its extension.
type Format string

// The formats. A JSON or PSQ file is for one game.
const (
	JSON   Format = "json"
	NDJSON Format = "ndjson"
	SGF    Format = "sgf"
	PSQ    Format = "psq"
	CSV    Format = "csv"
)

// ContentType returns the format's media type.
func (f Format) ContentType() string {
	return map[Format]string{
		JSON: "application/json; charset=utf-8", NDJSON: "application/x-ndjson", CSV: sheet.ContentType,
		SGF: "application/x-go-sgf", PSQ: "text/plain; charset=utf-8",
	}[f]
}

// Writer writes games to a file. Nothing reaches the file before the first game,
// and not all of it before Close.
type Writer struct {
	format Format
	out    *bufio.Writer
	table  *sheet.Writer
}

// NewWriter starts a file.
func NewWriter(out io.Writer, format Format) *Writer {
	w := &Writer{format: format, out: bufio.NewWriterSize(out, 32<<10)}
	if format == CSV {
		w.table = sheet.NewWriter(w.out, "id", "variant", "x", "o", "first", "status", "ending", "winner", "winner_name",
			"rated", "ply", "created_at", "finished_at", "imported_by", "moves")
	}
	return w
}

// exported is a game as JSON and NDJSON files have it.
type exported struct {
	wire.Game
	Moves [][2]int    `json:"moves"`
	Log   []wire.Move `json:"log"`
}

// Write adds a record, of which game is the replay.
func (w *Writer) Write(r *domain.Record, game *domain.Game) (err error) {
	switch w.format {
	case CSV:
		err = w.table.Write(csvRow(r, game))
	case SGF:
		_, err = w.out.Write(appendSGF(w.out.AvailableBuffer(), r, game))
	case PSQ:
		_, err = w.out.Write(appendPSQ(w.out.AvailableBuffer(), r, game))
	default:
		file := exported{wire.NewSummary(game), wire.Map(r.Moves(), wire.Pair), wire.NewLog(r)}
		if w.format == JSON {
			file.Board = game.Board.Grid()
		}
		err = json.NewEncoder(w.out).Encode(file)
	}
	return err
}

// Close writes what is buffered.
func (w *Writer) Close() error {
	if w.table != nil {
		if err := w.table.Close(); err != nil {
			return err
		}
	}
	return w.out.Flush()
}

func csvRow(r *domain.Record, g *domain.Game) []string {
	game := wire.NewSummary(g)
	winner := ""
	if g.Winner != "" {
		winner = g.Seat(g.Winner).Name
	}
	moves, _ := json.Marshal(wire.Map(r.Moves(), wire.Pair)) // Numbers always marshal.
	return []string{
		g.ID, g.Variant.String(), sheet.Text(string(game.Players.X)), sheet.Text(string(game.Players.O)), string(g.First),
		string(g.Status), string(g.Ending), string(g.Winner), sheet.Text(winner), strconv.FormatBool(g.Rated), strconv.Itoa(game.Ply),
		game.CreatedAt.String(), game.FinishedAt.String(), sheet.Text(string(game.ImportedBy)), string(moves),
	}
}

// Restate writes a game that Games yielded as one line of NDJSON, which reads back
// as the same game under any Defaults. So a server knows a game for a duplicate
// whether it came in its own file or restated.
func Restate(out io.Writer, game Game) error {
	g := restated(game.Record)
	if game.former != nil {
		g.Former = restated(game.former)
	}
	return json.NewEncoder(out).Encode(g)
}

func restated(r *domain.Record) *jsonGame {
	whole := func(n int) *integer { return new(integer(n)) }
	g := &jsonGame{
		Rows: whole(r.Variant.Rows), Cols: whole(r.Variant.Cols), WinLength: whole(r.Variant.WinLength), Rule: string(r.Variant.Rule),
		First: string(r.First), Players: jsonPlayers{r.X.Name, r.O.Name}.across(r.Log), OpeningRule: jsonOpening(r.OpeningRule),
		TimeLimit: integer(r.TimeLimit / time.Second), OpeningPlies: integer(r.OpeningPlies),
		Clock:     jsonClock{integer(r.Clock.Initial / time.Second), integer(r.Clock.Increment / time.Second), integer(r.Clock.Max / time.Second)},
		CreatedAt: wire.Time{Time: r.CreatedAt}.String(), FinishedAt: wire.Time{Time: r.FinishedAt}.String(),
	}
	if moves := r.Moves(); slices.Equal(r.Log, placements(r.First, moves)) {
		g.Moves = wire.Map(moves, func(c domain.Cell) []*integer { return []*integer{whole(c.Row), whole(c.Col)} })
	} else {
		g.Log = wire.Map(r.Log, func(e domain.Entry) jsonRow {
			row := jsonRow{Kind: string(e.Kind), Player: string(e.Mark), At: wire.Time{Time: e.At}.String(), Until: wire.Time{Time: e.Until}.String(), ByTournament: e.ByTournament}
			if e.Kind == domain.KindPlace {
				row.Row, row.Col = whole(e.Cell.Row), whole(e.Cell.Col)
			}
			return row
		})
	}
	return g
}
