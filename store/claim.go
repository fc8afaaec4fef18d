package store

import (
	"cmp"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
)

// claimSQL inserts each row that follows the row it was judged after, and is in time.
// The primary key picks one of all writers. Comparing the time of the row before also
// refuses a writer whose copy of the game comes from another history, as after a restore.
//
// A row's age is counted back from the start of the transaction, which is before any
// wait for a lock. A row that is stored and begins a turn goes to that player's channels.
var claimSQL = `
	WITH stored AS (INSERT INTO moves (game_id, seq, kind, mark, "row", col, at, finished_at, until, writer)
	SELECT game_id, seq, kind::move_kind, nullif(mark, ''), "row", col, dated, finished_at, until, $13::smallint
	FROM (
		SELECT n.*, coalesce(at, greatest(after, coalesce(began - age, now))) AS dated
		FROM (SELECT clock(), ` + beganSQL + `) AS clock(now, began), (
			SELECT unnest($1::bigint[]), unnest($2::integer[]), unnest($3::text[]), unnest($4::text[]),
				unnest($5::smallint[]), unnest($6::smallint[]), unnest($7::timestamptz[]), unnest($8::timestamptz[]),
				unnest($9::timestamptz[]), unnest($10::timestamptz[]), unnest($11::interval[]), unnest($12::timestamptz[])
		) AS n(game_id, seq, kind, mark, "row", col, at, finished_at, after, deadline, age, until)) AS n
	WHERE (deadline IS NULL OR dated < deadline) AND after = CASE seq
		WHEN 1 THEN (SELECT created_at FROM games WHERE id = n.game_id)
		ELSE (SELECT at FROM moves WHERE game_id = n.game_id AND seq = n.seq - 1) END
	ON CONFLICT DO NOTHING RETURNING game_id, at),
	e AS (
		SELECT *, 'your_turn' AS kind, NULL AS tournament_id, NULL AS wording
		FROM (SELECT unnest($1::bigint[]), unnest($14::integer[]), unnest($15::integer[]), unnest($16::boolean[]))
			AS turn(game_id, player_id, seq, webhooks_only)
		WHERE game_id IN (SELECT game_id FROM stored)),
	queued AS (` + outboxSQL + ` RETURNING true)
	SELECT game_id, at, EXISTS (TABLE queued) FROM stored`

// beganSQL is what clock() read when the transaction began.
const beganSQL = `clock() - (clock_timestamp() - transaction_timestamp())`

// claimTurns queues the insert of each write's first row, and marks the writes that got
// their turn. Of several writes to one game it tries the first. The others lose to that
// one if it is stored, and otherwise are held for another try.
func claimTurns(b *batch, writes []*write) {
	// In one order on every server, so that no two groups deadlock.
	sorted := slices.SortedStableFunc(slices.Values(writes), func(a, b *write) int { return cmp.Compare(a.game.Key, b.game.Key) })
	byGame := make(map[int64][]*write, len(writes))
	var claims claimColumns
	for _, w := range sorted {
		if w.held = len(byGame[w.game.Key]) > 0; !w.held {
			claims.add(w)
		}
		byGame[w.game.Key] = append(byGame[w.game.Key], w)
	}
	var game int64
	var at time.Time
	var queued bool
	each(claims.queue(b), func() {
		byGame[game][0].stored, byGame[game][0].stamp.At, byGame[game][0].queued = true, at, queued
		for _, w := range byGame[game] {
			w.held = false
		}
	}, &game, &at, &queued)
}

// claimColumns are the parameters of claimSQL.
type claimColumns struct {
	games                                  []int64
	seqs                                   []int32
	kinds, marks                           []string
	rows, cols                             []pgtype.Int2
	at, finishedAt, after, deadline, until []pgtype.Timestamptz
	ages                                   []pgtype.Interval
	// These are of each write's notice.NewTurn.
	toAct, lastSeqs []int32
	webhooksOnly    []bool
}

func (c *claimColumns) add(w *write) {
	r, cell, placed := w.row(0), w.entries[0].Cell, w.is(domain.KindPlace)
	c.games, c.seqs = append(c.games, r.GameID), append(c.seqs, int32(r.Seq))
	c.kinds, c.marks = append(c.kinds, string(r.Kind)), append(c.marks, string(r.Mark))
	c.rows = append(c.rows, pgtype.Int2{Int16: int16(cell.Row), Valid: placed})
	c.cols = append(c.cols, pgtype.Int2{Int16: int16(cell.Col), Valid: placed})
	c.at, c.finishedAt = append(c.at, nullIfZero(r.At)), append(c.finishedAt, nullIfZero(r.FinishedAt))
	c.after, c.deadline = append(c.after, nullIfZero(w.after)), append(c.deadline, nullIfZero(w.deadline))
	c.until = append(c.until, nullIfZero(r.Until))
	c.ages = append(c.ages, pgtype.Interval{Microseconds: time.Since(w.received).Microseconds(), Valid: !w.received.IsZero()})
	turn := notice.NewTurn(w.before, w.game)
	c.toAct, c.lastSeqs = append(c.toAct, turn.Player), append(c.lastSeqs, int32(turn.Seq))
	c.webhooksOnly = append(c.webhooksOnly, turn.WebhooksOnly)
}

func (c *claimColumns) queue(b *batch) *pgx.QueuedQuery {
	return b.Queue(claimSQL, c.games, c.seqs, c.kinds, c.marks, c.rows, c.cols, c.at, c.finishedAt, c.after, c.deadline, c.ages, c.until, writer,
		c.toAct, c.lastSeqs, c.webhooksOnly)
}

func nullIfZero(t time.Time) pgtype.Timestamptz {
	return pgtype.Timestamptz{Time: t, Valid: !t.IsZero()}
}
