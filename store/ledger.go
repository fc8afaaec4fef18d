package store

import (
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// standingKey names one player's standing in one variant.
type standingKey struct {
	player  int32
	variant string
}

// ledger holds standings while games are rated, in the order of their endings.
type ledger map[standingKey]domain.Standing

// enter rates a game that is over, if it counts, and returns its players' rows.
func (l ledger) enter(r resultRow) []playerResultRow {
	x, o := standingKey{r.X, r.Variant}, standingKey{r.O, r.Variant}
	counts := r.Rated && !r.Aborted
	if counts {
		l[x], l[o] = domain.Rate(l[x], l[o], r.Winner, r.FinishedAt)
	}
	rows := make([]playerResultRow, 0, 2)
	add := func(mark domain.Mark, player, opponent standingKey) {
		if player.player == 0 {
			return
		}
		row := playerResultRow{
			GameID: r.GameID, FinishedAt: r.FinishedAt, Player: player.player, Opponent: opponent.player,
			Rated: r.Rated, Variant: r.Variant,
		}
		if !r.Aborted {
			row.Result = domain.ResultOf(mark, r.Winner)
		}
		if counts {
			row.figures = newFigures(l[player])
		}
		rows = append(rows, row)
	}
	add(domain.X, x, o)
	add(domain.O, o, x)
	return rows
}

func (l ledger) row(key standingKey) standingRow {
	s := l[key]
	return standingRow{Player: key.player, Variant: key.variant, LastGame: s.LastGame, Score: s.Score(), figures: newFigures(s)}
}

// derived collects the rows that follow from games that are over.
type derived struct {
	results       []resultRow
	playerResults []playerResultRow
	queue         []queueRow
	rated         map[standingKey]bool
}

func (d *derived) add(g *domain.Game, finishedAt time.Time, standings ledger) {
	result := newResultRow(g, finishedAt)
	d.results = append(d.results, result)
	d.playerResults = append(d.playerResults, standings.enter(result)...)
	if g.Status == domain.Finished {
		d.queue = append(d.queue, queueRow{GameID: g.Key, Weight: 1, Result: domain.ResultOf(g.First, g.Winner)})
	}
	if g.Counts() {
		if d.rated == nil {
			d.rated = map[standingKey]bool{}
		}
		d.rated[standingKey{result.X, result.Variant}] = true
		d.rated[standingKey{result.O, result.Variant}] = true
	}
}

func (d *derived) save(b *batch, standings ledger) {
	insert(b, "results", resultColumns, d.results)
	insert(b, "player_results", playerResultColumns, d.playerResults)
	insert(b, "explorer_queue", queueColumns, d.queue)
	rows := make([]standingRow, 0, len(d.rated))
	for key := range d.rated {
		rows = append(rows, standings.row(key))
	}
	saveStandings(b, rows)
}

func saveStandings(b *batch, rows []standingRow) {
	if len(rows) > 0 {
		b.Queue(insertSQL("standings", standingColumns)+`
			ON CONFLICT (player_id, variant) DO UPDATE SET (last_game, score, `+figureColumns+`) =
				(excluded.last_game, excluded.score, `+excludedFigures+`)`, jsonRows[standingRow](rows))
	}
}
