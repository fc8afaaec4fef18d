package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/tictactoe/tictactoe/domain"
)

// write is a change on its way into the log.
type write struct {
	game    *domain.Game // after the entries
	entries []domain.Entry
	// after is the time of the row that the entries follow, or of the game's creation.
	after time.Time
	// deadline, unless zero, is the time from which the entries are refused.
	deadline time.Time
	// at, unless zero, is the entries' time. Otherwise that is now.
	at time.Time

	stamp  domain.Stamp
	stored bool
}

// Append adds all of a change's rows or none, and returns after the commit. It
// returns domain.ErrConflict if the log has moved on or the deadline has passed.
func (s *Store) Append(_ context.Context, change domain.Change) (domain.Stamp, error) {
	w := write{game: change.After, entries: change.Entries, after: change.Before.UpdatedAt, at: change.Entries[0].At}
	if w.entries[0].Kind != domain.KindTimeout {
		w.deadline = change.Before.Deadline()
	}
	lane := &s.endings
	if len(w.entries) == 1 && change.After.Status == change.Before.Status {
		lane = &s.moves
	}
	if err := lane.submit(&w); err != nil {
		return domain.Stamp{}, s.explain(err)
	}
	if !w.stored {
		return domain.Stamp{}, domain.ErrConflict
	}
	return w.stamp, nil
}

// flushMoves stores rows that change no game's status, with one INSERT.
func (s *Store) flushMoves(ctx context.Context, writes []*write) error {
	b := s.startLane(&batch{})
	claimTurns(b, onePerGame(writes))
	return b.send(ctx, s.writers)
}

// onePerGame clears what an earlier try left in the writes, and returns the
// first for each game. They are sorted, so that no two groups deadlock.
func onePerGame(writes []*write) []*write {
	for _, w := range writes {
		w.stamp, w.stored = domain.Stamp{}, false
	}
	writes = slices.Clone(writes)
	slices.SortStableFunc(writes, func(a, b *write) int { return cmp.Compare(a.game.Key, b.game.Key) })
	return slices.CompactFunc(writes, func(a, b *write) bool { return a.game.Key == b.game.Key })
}

// row returns the write's i-th row, with what is known of its times.
func (w *write) row(i int) moveRow {
	row := newMoveRow(w.game.Key, w.game.Seq-len(w.entries)+1+i, w.entries[i])
	row.At = w.stamp.At
	if i == len(w.entries)-1 {
		row.FinishedAt = w.stamp.FinishedAt
	}
	return row
}

// claimTurns queues the insert of each write's first row, and marks the writes
// that got their turn. The primary key picks one of all writers. Comparing the
// time of the row before also refuses a writer whose copy of the game comes from
// another history, as after a restore.
func claimTurns(b *batch, writes []*write) {
	claims := make(jsonRows[claim], len(writes))
	byGame := make(map[int64]*write, len(writes))
	for i, w := range writes {
		claims[i] = claim{w.row(0), w.after, w.deadline}
		byGame[w.game.Key] = w
	}
	var game int64
	var at time.Time
	each(queueClaims(b, claims), func() { byGame[game].stored, byGame[game].stamp.At = true, at }, &game, &at)
}

type claim struct {
	moveRow
	After    time.Time `json:"after"`
	Deadline time.Time `json:"deadline,omitzero"`
}

// The parts of the statement that claims turns, between which stand its rows n and
// the time that each must follow.
const (
	claimFrom = `INSERT INTO moves (game_id, seq, kind, mark, "row", col, at, finished_at)
		SELECT n.game_id, n.seq, n.kind, n.mark, n."row", n.col, coalesce(n.at, greatest(now, n.after)), n.finished_at
		FROM (SELECT clock()) AS clock(now), `
	claimAfter = ` WHERE (n.deadline IS NULL OR now < n.deadline) AND n.after = `
	claimEnd   = ` ON CONFLICT DO NOTHING RETURNING game_id, at`

	manyClaims = `json_to_recordset($1::text::json) AS n(game_id bigint, seq integer, kind move_kind, mark text,
		"row" smallint, col smallint, at timestamptz, finished_at timestamptz, after timestamptz, deadline timestamptz)`
	oneClaim = `(SELECT $1::bigint AS game_id, $2::integer AS seq, $3::text::move_kind AS kind, nullif($4::text, '') AS mark,
		$5::smallint AS "row", $6::smallint AS col, $7::timestamptz AS at, $8::timestamptz AS finished_at,
		$9::timestamptz AS after, $10::timestamptz AS deadline) AS n`

	gameTime    = `(SELECT created_at FROM games WHERE id = n.game_id)`
	lastRowTime = `(SELECT at FROM moves WHERE game_id = n.game_id AND seq = n.seq - 1)`
)

// queueClaims gives a lone claim a plainer statement, which takes less to set up.
func queueClaims(b *batch, claims jsonRows[claim]) *pgx.QueuedQuery {
	if len(claims) != 1 {
		return b.Queue(claimFrom+manyClaims+claimAfter+`CASE n.seq WHEN 1 THEN `+gameTime+` ELSE `+lastRowTime+` END`+claimEnd, claims)
	}
	c, sql := claims[0], claimFrom+oneClaim+claimAfter+lastRowTime+claimEnd
	if c.Seq == 1 {
		sql = claimFrom + oneClaim + claimAfter + gameTime + claimEnd
	}
	return b.Queue(sql, c.GameID, c.Seq, string(c.Kind), string(c.Mark), c.Row, c.Col,
		zeronull.Timestamptz(c.At), zeronull.Timestamptz(c.FinishedAt), c.After, zeronull.Timestamptz(c.Deadline))
}
