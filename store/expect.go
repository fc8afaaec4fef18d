package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	replayBatch = 250
	// heldSteps is how many of the explorer's rows are summed in memory at a time.
	heldSteps = 50_000
)

type openRow struct {
	GameID    int64     `json:"game_id"`
	CreatedAt time.Time `json:"created_at"`
	CheckAt   time.Time `json:"check_at,omitzero"`
	X         int32     `json:"x_id,omitzero"`
	O         int32     `json:"o_id,omitzero"`
	Rated     bool      `json:"rated"`
	Waiting   bool      `json:"waiting"`
	Variant   string    `json:"variant"`
	Invited   int32     `json:"invited_id,omitzero"`
	Unlisted  bool      `json:"unlisted,omitzero"`
}

// newOpenRow has the latest check that the game may have.
func newOpenRow(g *domain.Game) openRow {
	waiting := g.Status == domain.Waiting
	return openRow{g.Key, g.CreatedAt, g.Expiry(), g.X.Key, g.O.Key, g.Rated, waiting, g.Variant.String(), g.Challenged().Key, waiting && g.Unlisted}
}

// expectation replays the log into temporary tables, want_NAME for each derived
// table. They are in the database, so its own memory does not grow with the log.
type expectation struct {
	tx      pgx.Tx
	options VerifyOptions
	steps   stepCounts
	games   int
	damaged int
	// positions is nil during a repair, which leaves the index to repairPositions.
	positions *positionCheck
	// tournaments are the ids of those that differ.
	tournaments []string
}

func (e *expectation) build(ctx context.Context) error {
	var total int
	b := bulk()
	for _, table := range derivedTables {
		b.Queue(`CREATE TEMPORARY TABLE want_` + table.name + ` ON COMMIT DROP AS SELECT ` + table.columns + ` FROM ` + table.name + ` WITH NO DATA`)
	}
	each(b.Queue(`SELECT count(*) FROM games WHERE deleted_at IS NULL`), func() {}, &total)
	var id string
	each(b.Queue(`SELECT coalesce((SELECT public_id FROM games WHERE id = game_id), game_id::text) FROM moves
		GROUP BY game_id HAVING max(seq) <> count(*)`), func() { e.damage(id, "its log has a gap") }, &id)
	// What is still queued is not in the explorer yet.
	e.steps = stepCounts{}
	e.steps.addQueued(b, `TABLE explorer_queue`, -1, func(string, bool) {})
	if err := b.send(ctx, e.tx); err != nil {
		return err
	}
	for after := int64(0); ; {
		var records []*domain.Record
		b := indexed()
		collect(b.Queue(`SELECT `+recordColumns+` FROM (SELECT * FROM games WHERE id > $1 AND deleted_at IS NULL ORDER BY id LIMIT $2::integer) AS g`+
			recordJoins+` ORDER BY g.id`, after, replayBatch), &records, scanAnyRecord)
		if err := b.send(ctx, e.tx); err != nil {
			return err
		}
		if err := e.replay(records).send(ctx, e.tx); err != nil {
			return err
		}
		if len(records) == 0 {
			return e.rate(ctx)
		}
		after, e.games = records[len(records)-1].Key, e.games+len(records)
		e.options.Progress(e.games, total)
	}
}

// replay returns the inserts for some games, or with none, for what is still held.
func (e *expectation) replay(records []*domain.Record) *batch {
	var open []openRow
	var results []resultRow
	for _, record := range records {
		if unreadable(record) {
			e.damageIn(record, errUnreadable.Error())
			continue
		}
		g, err := domain.Replay(record)
		switch {
		case err != nil:
			e.damageIn(record, err.Error())
		case g.Over() && g.FinishedAt.IsZero():
			e.damageIn(record, "its ending has no finished_at")
		case g.Over():
			results = append(results, newResultRow(g, g.FinishedAt))
			if e.positions != nil {
				e.positions.expect(g, record.Moves())
			}
		default:
			open = append(open, newOpenRow(g))
		}
		if g.Status == domain.Finished {
			e.steps.add(g.Variant, record.Moves(), domain.ResultOf(g.First, g.Winner), 1)
		}
	}
	b := &batch{}
	insert(b, "want_open_games", openColumns, open)
	insert(b, "want_results", resultColumns, results)
	if len(records) == 0 || len(e.steps) > heldSteps {
		insert(b, "want_explorer", explorerColumns, e.steps.rows())
		clear(e.steps)
	}
	return b
}

func (e *expectation) damageIn(record *domain.Record, cause string) {
	if e.damage(record.ID, cause); e.positions != nil {
		e.positions.excuse(record.Key)
	}
}

func (e *expectation) damage(id, cause string) {
	e.damaged++
	e.options.Report(Difference{Table: "moves", Game: id, Found: cause})
}

// rate goes through the expected results in order. It holds one variant's standings at a time.
func (e *expectation) rate(ctx context.Context) error {
	standings, variant := ledger{}, ""
	err := eachResult(ctx, e.tx, `want_results WHERE imported_by IS NULL`, nil, func(results []resultRow) error {
		var rows []playerResultRow
		for _, result := range results {
			if result.Variant != variant {
				if err := e.moveStandings(ctx, standings); err != nil {
					return err
				}
				variant = result.Variant
			}
			rows = append(rows, standings.enter(result)...)
		}
		b := &batch{}
		insert(b, "want_player_results", playerResultColumns, rows)
		return b.send(ctx, e.tx)
	})
	if err != nil {
		return err
	}
	return e.moveStandings(ctx, standings)
}

// moveStandings empties a ledger into the expected table, a part at a time.
func (e *expectation) moveStandings(ctx context.Context, standings ledger) error {
	var rows []standingRow
	for key := range standings {
		rows = append(rows, standings.row(key))
		if delete(standings, key); len(rows) < 2000 && len(standings) > 0 {
			continue
		}
		b := &batch{}
		insert(b, "want_standings", standingColumns, rows)
		if err := b.send(ctx, e.tx); err != nil {
			return err
		}
		rows = nil
	}
	return nil
}
