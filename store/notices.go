package store

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// notices is the store as package notice needs it.
type notices struct{ *Store }

// Notices returns the store's way to keep notices, channels and the outbox.
func (s *Store) Notices() interface {
	notice.Store
	notice.Outbox
} {
	return notices{s}
}

func intervalSQL(d time.Duration) string { return fmt.Sprintf(`interval '%d seconds'`, seconds(d)) }

// listedSQL selects the newest $4 notices of player $1 that are later than a time, and not
// past the position ($2, $3). An ending's is its row in player_results, with the key 0. It
// leaves out games against the computer, cancelled open games, and challenges by blocked players.
func listedSQL(after string) string {
	after = `greatest(` + after + `, (SELECT clock()) - ` + intervalSQL(notice.Life) + `)`
	return `
		(SELECT created_at AS at, id AS key, kind, game_id, tournament_id, wording, NULL AS result FROM notices AS n
		WHERE player_id = $1 AND created_at > ` + after + ` AND (created_at, id) <= ($2::timestamptz, $3::bigint)
			AND (kind <> 'challenge' OR NOT EXISTS (SELECT FROM blocks
				WHERE player_id = $1 AND blocked_id = (SELECT created_by FROM games WHERE id = n.game_id)))
		ORDER BY created_at DESC, id DESC LIMIT $4::integer)
		UNION ALL
		(SELECT finished_at, 0, 'game_over', game_id, NULL, NULL, result::text FROM player_results AS p
		WHERE player_id = $1 AND finished_at > ` + after + ` AND finished_at <= $2::timestamptz
			AND coalesce(opponent_id <> (SELECT id FROM players WHERE public_id = 'computer'),
				(SELECT invited_id IS NOT NULL FROM games WHERE id = p.game_id))
		ORDER BY finished_at DESC LIMIT $4::integer)
		ORDER BY at DESC, key DESC LIMIT $4::integer`
}

const readAtSQL = `(SELECT coalesce(notices_read_at, '-infinity') FROM players WHERE id = $1)`

// listedArgs are the parameters of listedSQL.
func listedArgs(player int32, start *paging.Position, limit int) []any {
	if start == nil {
		return []any{player, time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC), int64(math.MaxInt64), limit}
	}
	return []any{player, time.UnixMicro(start.Value), start.Key, limit}
}

func (s notices) Notices(ctx context.Context, player int32, start *paging.Position, limit int) (list []notice.Notice, err error) {
	b := indexed()
	collect(b.Queue(`
		SELECT n.at, n.key, n.kind, n.at <= `+readAtSQL+`, coalesce(g.public_id, ''), coalesce(n.tournament_id, ''),
			coalesce(n.wording, ''), coalesce(g.variant, ''), g.x_id IS NOT NULL AND g.o_id IS NOT NULL, coalesce(n.result, ''),
			coalesce((SELECT ending::text FROM results WHERE game_id = g.id), ''),
			coalesce(opponent.name, ''), opponent.banned IS TRUE
		FROM (`+listedSQL(`NULL`)+`) AS n
		LEFT JOIN LATERAL (SELECT * FROM games WHERE id = n.game_id LIMIT 1) AS g ON true
		LEFT JOIN LATERAL (SELECT name, banned FROM players
			WHERE id = coalesce(nullif(g.x_id, $1), nullif(g.o_id, $1), g.invited_id) LIMIT 1) AS opponent ON true
		ORDER BY n.at DESC, n.key DESC`, listedArgs(player, start, limit)...),
		&list, func(row pgx.CollectableRow) (n notice.Notice, err error) {
			err = row.Scan(&n.CreatedAt, &n.Key, &n.Kind, &n.Read, &n.GameID, &n.TournamentID,
				&n.Wording, &n.Variant, &n.Seated, &n.Result, &n.Ending, &n.Opponent, &n.OpponentBanned)
			return n, err
		})
	err = s.send(ctx, b)
	return list, err
}

func (s notices) Unread(ctx context.Context, player int32) (count int, err error) {
	b := indexed()
	each(b.Queue(`SELECT count(*) FROM (`+listedSQL(readAtSQL)+`) AS n`, listedArgs(player, nil, notice.MaxUnread)...), func() {}, &count)
	err = s.send(ctx, b)
	return count, err
}

// MarkRead goes by the newest notice rather than the clock, since a timeout is dated before it is stored.
func (s notices) MarkRead(ctx context.Context, player int32) error {
	b := indexed()
	b.Queue(`UPDATE players SET notices_read_at = greatest(notices_read_at, newest.at)
		FROM (`+listedSQL(readAtSQL)+`) AS newest WHERE id = $1`, listedArgs(player, nil, 1)...)
	return s.send(ctx, b)
}

func (s notices) Queue(ctx context.Context, events []notice.Event) error {
	b := indexed()
	queueNotices(b, events, nil)
	defer s.wakeOutbox()
	return s.lookUp(ctx, b)
}

// outboxSQL puts each row of a table e in the outbox of the channels that want it. For a
// player with no channel it writes nothing.
var outboxSQL = `
	INSERT INTO outbox (channel_id, created_at, due_at, kind, game_id, seq, tournament_id, wording)
	SELECT c.id, now, CASE WHEN e.kind = 'your_turn' AND c.medium <> 'webhook' THEN now + ` + intervalSQL(notice.TurnDelay) + ` ELSE now END,
		e.kind, e.game_id, e.seq, e.tournament_id, e.wording
	FROM e, LATERAL (
		SELECT id, medium, (SELECT clock()) AS now FROM channels
		WHERE player_id = e.player_id AND confirmed AND NOT dead AND (kinds IS NULL OR e.kind = ANY(kinds))
			AND (medium = 'webhook' OR NOT e.webhooks_only) OFFSET 0) AS c`

var queueNoticesSQL = `
	WITH n AS (
		SELECT n.*, g.id AS game_id FROM json_to_recordset($1::text::json) AS n(player_id integer, kind text, game text,
			seq integer, tournament_id text, wording text, once text, webhooks_only boolean)
		LEFT JOIN LATERAL (SELECT id FROM games WHERE public_id = n.game LIMIT 1) AS g ON true
		WHERE n.game IS NULL OR g.id IS NOT NULL),
	listed AS (
		INSERT INTO notices (created_at, player_id, kind, once, game_id, tournament_id, wording)
		SELECT clock(), player_id, kind, once, game_id, tournament_id, wording FROM n WHERE once IS NOT NULL
		ORDER BY player_id, once ON CONFLICT DO NOTHING RETURNING player_id, once),
	e AS (SELECT * FROM n WHERE once IS NULL OR (player_id, once) IN (TABLE listed))` + outboxSQL + ` RETURNING true`

type eventRow struct {
	Player       int32       `json:"player_id"`
	Kind         notice.Kind `json:"kind"`
	GameID       string      `json:"game,omitzero"`
	Seq          int         `json:"seq"`
	TournamentID string      `json:"tournament_id,omitzero"`
	Wording      string      `json:"wording,omitzero"`
	Once         string      `json:"once,omitzero"`
	WebhooksOnly bool        `json:"webhooks_only"`
}

// queueNotices adds events to a batch, so that they are listed and sent only if its transaction
// commits. It drops those about a game that is not stored. Unless queued is nil, it is
// set if anything is to be sent, and the caller may then call wakeOutbox after the commit.
func queueNotices(b *batch, events []notice.Event, queued *bool) {
	if len(events) == 0 {
		return
	}
	rows := make(jsonRows[eventRow], len(events))
	for i, e := range events {
		rows[i] = eventRow(e)
	}
	if q := b.Queue(queueNoticesSQL, rows); queued != nil {
		each(q, func() {}, queued)
	}
}

// wakeOutbox spares this server's worker the wait for its next poll.
func (s *Store) wakeOutbox() {
	select {
	case s.queued <- struct{}{}:
	default:
	}
}
