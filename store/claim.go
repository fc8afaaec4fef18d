package store

import (
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/tictactoe/tictactoe/domain"
)

// claimTurns queues the insert of each write's first row, and marks the writes
// that got their turn. The primary key picks one of all writers. Comparing the
// time of the row before also refuses a writer whose copy of the game comes from
// another history, as after a restore.
func claimTurns(b *batch, writes []*write) {
	byGame := make(map[int64]*write, len(writes))
	for _, w := range writes {
		byGame[w.game.Key] = w
	}
	var game int64
	var at time.Time
	each(queueClaims(b, writes), func() { byGame[game].stored, byGame[game].stamp.At = true, at }, &game, &at)
}

// The parts of the statement that claims turns, between which stand its rows n and
// the time that each must follow.
const (
	claimFrom = `INSERT INTO moves (game_id, seq, kind, mark, "row", col, at, finished_at)
		SELECT n.game_id, n.seq, n.kind::move_kind, nullif(n.mark, ''), n."row", n.col, coalesce(n.at, greatest(now, n.after)), n.finished_at
		FROM (SELECT clock()) AS clock(now), `
	claimAfter = ` AS n(game_id, seq, kind, mark, "row", col, at, finished_at, after, deadline)
		WHERE (n.deadline IS NULL OR now < n.deadline) AND n.after = `
	claimEnd = ` ON CONFLICT DO NOTHING RETURNING game_id, at`

	oneClaim = `(SELECT $1::bigint, $2::integer, $3::text, $4::text, $5::smallint, $6::smallint,
		$7::timestamptz, $8::timestamptz, $9::timestamptz, $10::timestamptz)`
	// Every move goes through here, and arrays take less to unpack than jsonRows.
	manyClaims = `(SELECT unnest($1::bigint[]), unnest($2::integer[]), unnest($3::text[]), unnest($4::text[]),
		unnest($5::smallint[]), unnest($6::smallint[]),
		unnest($7::timestamptz[]), unnest($8::timestamptz[]), unnest($9::timestamptz[]), unnest($10::timestamptz[]))`

	gameTime    = `(SELECT created_at FROM games WHERE id = n.game_id)`
	lastRowTime = `(SELECT at FROM moves WHERE game_id = n.game_id AND seq = n.seq - 1)`
)

// queuePlacement claims a turn for a mark that has no deadline and is dated now, as most are.
func queuePlacement(b *batch, r moveRow, after time.Time) *pgx.QueuedQuery {
	const insert = `INSERT INTO moves (game_id, seq, kind, mark, "row", col, at)
		SELECT $1::bigint, $2::integer, 'place', $3::text, $4::smallint, $5::smallint, greatest(clock(), $6::timestamptz) `
	sql := insert + `FROM moves WHERE game_id = $1 AND seq = $2 - 1 AND at = $6` + claimEnd
	if r.Seq == 1 {
		sql = insert + `FROM games WHERE id = $1 AND created_at = $6` + claimEnd
	}
	return b.Queue(sql, r.GameID, int32(r.Seq), string(r.Mark), int16(*r.Row), int16(*r.Col), after)
}

// queueClaims gives a lone claim a plainer statement, which takes less to set up.
func queueClaims(b *batch, writes []*write) *pgx.QueuedQuery {
	n := len(writes)
	if n == 1 && writes[0].deadline.IsZero() {
		if r := writes[0].row(0); r.Kind == domain.KindPlace && r.At.IsZero() && r.FinishedAt.IsZero() {
			return queuePlacement(b, r, writes[0].after)
		}
	}
	games, seqs, kinds, marks := make([]int64, n), make([]int32, n), make([]string, n), make([]string, n)
	rows, cols := make([]pgtype.Int2, n), make([]pgtype.Int2, n)
	at, finishedAt := make([]pgtype.Timestamptz, n), make([]pgtype.Timestamptz, n)
	after, deadline := make([]pgtype.Timestamptz, n), make([]pgtype.Timestamptz, n)
	for i, w := range writes {
		r := w.row(0)
		games[i], seqs[i], kinds[i], marks[i] = r.GameID, int32(r.Seq), string(r.Kind), string(r.Mark)
		if r.Row != nil {
			rows[i], cols[i] = pgtype.Int2{Int16: int16(*r.Row), Valid: true}, pgtype.Int2{Int16: int16(*r.Col), Valid: true}
		}
		at[i], finishedAt[i], after[i], deadline[i] = nullIfZero(r.At), nullIfZero(r.FinishedAt), nullIfZero(w.after), nullIfZero(w.deadline)
	}
	if n != 1 {
		return b.Queue(claimFrom+manyClaims+claimAfter+`CASE n.seq WHEN 1 THEN `+gameTime+` ELSE `+lastRowTime+` END`+claimEnd,
			games, seqs, kinds, marks, rows, cols, at, finishedAt, after, deadline)
	}
	sql := claimFrom + oneClaim + claimAfter + lastRowTime + claimEnd
	if seqs[0] == 1 {
		sql = claimFrom + oneClaim + claimAfter + gameTime + claimEnd
	}
	return b.Queue(sql, games[0], seqs[0], kinds[0], marks[0], rows[0], cols[0], at[0], finishedAt[0], after[0], deadline[0])
}

func nullIfZero(t time.Time) pgtype.Timestamptz {
	return pgtype.Timestamptz{Time: t, Valid: !t.IsZero()}
}
