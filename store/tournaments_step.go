package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// stepTimeout bounds one step of a tournament, which may pair a thousand players.
const stepTimeout = 30 * time.Second

// tournamentTx is a transaction that holds one tournament's row.
type tournamentTx struct {
	tx        pgx.Tx
	id        string
	key, club int32
	version   int64
	queued    bool
}

func (s tournaments) Step(ctx context.Context, id string, wait bool, run func(context.Context, tournament.Tx) error) error {
	lock := `SELECT id, coalesce(club_id, 0), version FROM tournaments WHERE public_id = $1 FOR NO KEY UPDATE`
	if !wait {
		lock += ` SKIP LOCKED`
	}
	t := &tournamentTx{id: id}
	err := s.watched(ctx, stepTimeout, func(ctx context.Context) error {
		return s.transact(ctx, func(tx pgx.Tx) error {
			b := indexed()
			each(b.Queue(lock, id), func() {}, &t.key, &t.club, &t.version)
			if err := b.send(ctx, tx); err != nil || t.key == 0 {
				return err
			}
			t.tx = tx
			return run(ctx, t)
		})
	})
	if t.queued {
		s.wakeOutbox()
	}
	return err
}

func (t *tournamentTx) Take(ctx context.Context) (tournament.Taken, error) {
	taken := tournament.Taken{Version: t.version}
	var games []int64
	b := &batch{}
	each(b.Queue(`SELECT clock()`), func() {}, &taken.Now)
	collect(b.Queue(`DELETE FROM tournament_steps WHERE tournament_id = $1 RETURNING coalesce(game_id, 0)`, t.key), &games, pgx.RowTo[int64])
	if err := b.send(ctx, t.tx); err != nil || len(games) == 0 {
		return taken, err
	}
	taken.People, b = slices.Contains(games, 0), &batch{}
	collect(b.Queue(`SELECT `+recordColumns+` FROM (SELECT DISTINCT unnest($1::bigint[])) AS page(id)`+pageJoins, games), &taken.Games, scanRecord)
	err := b.send(ctx, t.tx)
	slices.SortFunc(taken.Games, func(a, b *domain.Record) int { return a.FinishedAt.Compare(b.FinishedAt) })
	return taken, err
}

func (t *tournamentTx) Read(ctx context.Context, known tournament.Known) (news tournament.News, err error) {
	b := &batch{}
	readTournament(b, t.id, known, &news)
	err = b.send(ctx, t.tx)
	return news, err
}

func (t *tournamentTx) Ratings(ctx context.Context, players []int32, variant domain.Variant) (map[int32]float64, error) {
	ratings := map[int32]float64{}
	var player int32
	var rating float64
	b := &batch{}
	each(b.Queue(`SELECT id, rating FROM unnest($1::integer[]) AS id,
			LATERAL (SELECT rating FROM standings WHERE player_id = id AND variant = $2 LIMIT 1) AS s`, players, variant.String()),
		func() { ratings[player] = rating }, &player, &rating)
	return ratings, b.send(ctx, t.tx)
}

func (t *tournamentTx) Present(ctx context.Context) (players []int32, err error) {
	b := &batch{}
	collect(b.Queue(`SELECT player_id FROM tournament_presence WHERE tournament_id = $1 AND until > (SELECT clock())`, t.key), &players, pgx.RowTo[int32])
	err = b.send(ctx, t.tx)
	return players, err
}

func (t *tournamentTx) Save(ctx context.Context, c tournament.Change) error {
	b := &batch{}
	appendTournamentRows(b, t.key, c.After, c.Rows)
	if c.Summary != nil {
		saveSummary(b, t.key, *c.Summary)
	}
	b.Queue(`UPDATE tournaments SET due_at = $2::timestamptz WHERE id = $1 AND due_at IS DISTINCT FROM $2::timestamptz`, t.key, nullIfZero(c.DueAt))
	if p := c.Pause; p != nil {
		b.Queue(`UPDATE tournaments SET paused_from = $2, pause_set_at = $3, paused_until = $4 WHERE id = $1`, t.key, p.From, p.SetAt, p.Until)
		b.Queue(checkNowSQL(`game_id = ANY(ARRAY(SELECT id FROM games WHERE tournament_id = $1))`), t.key)
	}
	for _, act := range c.Acts {
		recordTournamentAct(b, t.id, t.club, act)
	}
	queueNotices(b, c.Notices, &t.queued)
	if err := b.send(ctx, t.tx); err != nil || len(c.Games) == 0 {
		return err
	}
	return t.createGames(ctx, c.Games)
}

// createGames stores games in the name of the server's own account. So no block aborts them, and
// they count against nobody's cap on unanswered games.
func (t *tournamentTx) createGames(ctx context.Context, games []domain.NewGame) error {
	var server domain.Player
	if err := t.tx.QueryRow(ctx, `SELECT id FROM players WHERE public_id = 'computer'`).Scan(&server.Key); err != nil {
		return err
	}
	creations := make([]*creation, len(games))
	for i, n := range games {
		n.Game.Creator = server
		creations[i] = &creation{NewGame: n}
	}
	b := &batch{}
	for part := range slices.Chunk(creations, replayBatch) {
		insertOpenGames(b, part)
	}
	err := b.send(ctx, t.tx)
	if err == nil && slices.ContainsFunc(creations, func(c *creation) bool { return c.key == 0 }) {
		return errors.New("a pairing's game exists, and the tournament's log does not hold it")
	}
	return err
}

type tournamentRow struct {
	Tournament int32             `json:"tournament_id"`
	Seq        int               `json:"seq"`
	At         time.Time         `json:"at"`
	Kind       tournament.Kind   `json:"kind"`
	Actor      int32             `json:"actor_id,omitzero"`
	Player     int32             `json:"player_id,omitzero"`
	Detail     tournament.Detail `json:"detail"`
}

func appendTournamentRows(b *batch, key int32, after int, log []tournament.Row) {
	rows := make([]tournamentRow, len(log))
	for i, r := range log {
		rows[i] = tournamentRow{key, after + 1 + i, r.At, r.Kind, r.Actor, r.Player, r.Detail}
	}
	insert(b, "tournament_log", `tournament_id, seq, at, kind, actor_id, player_id, detail`, rows)
}

// placesSQL reads the tournament.Places in $2.
const placesSQL = `SELECT player_id, listed, rank, points, won FROM json_populate_recordset(NULL::tournament_players, $2::text::json)`

func saveSummary(b *batch, key int32, s tournament.Summary) {
	b.Queue(`UPDATE tournaments SET version = version + 1, status = $2, settings = $3::text::jsonb, progress = $4::text::jsonb WHERE id = $1`,
		key, string(s.Progress.Status), asJSON(s.Settings), asJSON(s.Progress))
	if len(s.Places) > 0 {
		b.Queue(`INSERT INTO tournament_players (tournament_id, player_id, listed, rank, points, won)
			SELECT $1::integer, * FROM (`+placesSQL+`
				EXCEPT SELECT player_id, listed, rank, points, won FROM tournament_players WHERE tournament_id = $1::integer) AS changed
			ON CONFLICT (tournament_id, player_id) DO UPDATE
			SET listed = excluded.listed, rank = excluded.rank, points = excluded.points, won = excluded.won`, key, jsonRows[tournament.Place](s.Places))
	}
	if s.Progress.Over() {
		b.Queue(`DELETE FROM tournament_presence WHERE tournament_id = $1 AND player_id = ANY(ARRAY(
			SELECT player_id FROM tournament_presence WHERE tournament_id = $1 FOR UPDATE SKIP LOCKED))`, key)
	}
}

// tellTournaments queues a row for each of some games that belongs to a tournament, whose
// next step then reads the game.
func tellTournaments(b *batch, games []int64) {
	if len(games) > 0 {
		b.Queue(`INSERT INTO tournament_steps (tournament_id, game_id)
			SELECT tournament_id, id FROM games WHERE id = ANY($1::bigint[]) AND tournament_id IS NOT NULL`, games)
	}
}
