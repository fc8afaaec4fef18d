package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// VerifyOptions says how to verify. Its functions may be nil.
type VerifyOptions struct {
	// Repair rebuilds the rows that differ. Meanwhile no game can start or end.
	Repair   bool
	Progress func(games, total int)
	Report   func(Difference)
}

// Difference is a derived row that is not what the log implies, or a damaged log.
type Difference struct {
	Table string
	Game  string // the id of the game that the row is about, if any
	// Found and Expected are the row as JSON, or "" where there is none. For a
	// damaged log, Found says what is wrong.
	Found, Expected string
}

// Verification is the outcome of Verify.
type Verification struct{ Games, Differences int }

// derivedTable says how to compare a table a with its expectation w.
type derivedTable struct {
	name, key, columns string
	// wanted and stored are the rows to compare, if not the whole tables.
	wanted, stored string
	// excused holds for a row that differs, but is right all the same.
	excused string
	game    string
}

// nearlyEqual allows for processors that round differently.
const nearlyEqual = `to_jsonb(w) - '{rating,deviation,volatility}'::text[] = to_jsonb(a) - '{rating,deviation,volatility}'::text[]
	AND abs(w.rating - a.rating) + abs(w.deviation - a.deviation) + abs(w.volatility - a.volatility) < 1e-6`

const (
	eitherGame = `coalesce(w.game_id, a.game_id)`
	anyGames   = `(first_wins, draws, second_wins) <> (0, 0, 0)`
)

// derivedTables are in the order in which writers lock them.
var derivedTables = []derivedTable{
	{
		name: "open_games", key: "game_id", columns: openColumns, game: eitherGame,
		// A game with a bank that is nearly empty rests for 200 ms between its checks.
		excused: `to_jsonb(w) - 'check_at' = to_jsonb(a) - 'check_at' AND a.check_at <= coalesce(w.check_at + interval '200 ms', 'infinity')`,
	},
	{name: "results", key: "game_id", columns: resultColumns, game: eitherGame, excused: `false`},
	{name: "player_results", key: "player_id, finished_at", columns: playerResultColumns, game: eitherGame, excused: nearlyEqual},
	{name: "standings", key: "player_id, variant", columns: standingColumns, game: `0`, excused: nearlyEqual},
	{
		name: "explorer", key: "variant, position, cell", columns: explorerColumns, game: `0`, excused: `false`,
		stored: `(SELECT ` + explorerColumns + ` FROM explorer WHERE ` + anyGames + `)`,
		wanted: `(SELECT * FROM (SELECT variant, position, cell, sum(first_wins)::bigint AS first_wins, sum(draws)::bigint AS draws,
			sum(second_wins)::bigint AS second_wins FROM want_explorer GROUP BY 1, 2, 3) AS sums WHERE ` + anyGames + `)`,
	},
}

// Verify replays every game and compares all derived data, in one snapshot and
// beside running servers. To repair what it finds, it does so again under locks.
func (s *Store) Verify(ctx context.Context, options VerifyOptions) (found Verification, err error) {
	if options.Progress == nil {
		options.Progress = func(int, int) {}
	}
	if options.Report == nil {
		options.Report = func(Difference) {}
	}
	err = s.long(ctx, operatorTimeout, func(ctx context.Context) error {
		check := &expectation{options: options}
		err := pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(tx pgx.Tx) (err error) {
			check.tx = tx
			found, err = check.compare(ctx)
			return err
		})
		switch {
		case err != nil || !options.Repair || found.Differences == 0:
			return err
		case check.damaged > 0:
			return errors.New("the log itself is damaged, so nothing was repaired: restore a backup")
		}
		if err := s.repairTournaments(ctx, check.tournaments); err != nil {
			return err
		}
		if err := s.rerate(ctx, func(tx pgx.Tx) error { return (&expectation{tx: tx, options: options}).repair(ctx) }); err != nil {
			return err
		}
		return s.repairPositions(ctx, check.positions)
	})
	return found, err
}

func (e *expectation) compare(ctx context.Context) (found Verification, err error) {
	if e.positions, err = newPositionCheck(ctx, e.tx); err != nil {
		return found, err
	}
	if err := e.build(ctx); err != nil {
		return Verification{}, err
	}
	found = Verification{Games: e.games, Differences: e.damaged}
	if err := afterReplay().send(ctx, e.tx); err != nil {
		return found, err
	}
	b := &batch{}
	report := func(table, query string) {
		d := Difference{Table: table}
		each(b.Queue(query), func() {
			found.Differences++
			e.options.Report(d)
		}, &d.Game, &d.Found, &d.Expected)
	}
	for _, table := range derivedTables {
		report(table.name, `SELECT coalesce((SELECT public_id FROM games WHERE id = `+table.game+`), ''),
			coalesce(to_json(a)::text, ''), coalesce(to_json(w)::text, '') `+table.differing())
	}
	report("club_members", clubFaultsSQL)
	// Any other wrong row of the queue shows as a difference in the explorer.
	report("explorer_queue", `SELECT '', to_json(q)::text, '' FROM explorer_queue AS q
		WHERE abs(weight::integer) <> 1 OR NOT EXISTS (SELECT FROM games WHERE id = game_id)`)
	if err := b.send(ctx, e.tx); err != nil {
		return found, err
	}
	err = e.positions.compare(ctx, e.tx, func(d Difference) {
		found.Differences++
		e.options.Report(d)
	})
	if err != nil {
		return found, err
	}
	differences, err := e.compareTournaments(ctx)
	found.Differences += differences
	return found, err
}

// afterReplay returns a batch that is planned for whole tables.
func afterReplay() *batch {
	b := bulk()
	for _, table := range derivedTables {
		b.Queue(`ANALYZE want_` + table.name)
	}
	return b
}

func (t derivedTable) differing() string {
	if t.wanted == "" {
		t.wanted, t.stored = `want_`+t.name, `(SELECT `+t.columns+` FROM `+t.name+`)`
	}
	return `FROM ` + t.wanted + ` AS w FULL JOIN ` + t.stored + ` AS a USING (` + t.key + `)
		WHERE CASE WHEN ROW(w.*) IS DISTINCT FROM ROW(a.*) THEN (` + t.excused + `) IS NOT TRUE END`
}

// repair needs no snapshot: under its locks, only moves that change no derived row go on.
// It empties the explorer's queue, which may be what is damaged, and counts its games itself.
func (e *expectation) repair(ctx context.Context) error {
	_, err := e.tx.Exec(ctx, `SELECT pg_advisory_xact_lock(`+explorerLock+`), pg_advisory_xact_lock(`+repairLock+`);
		LOCK open_games, results, player_results, explorer_queue, standings, explorer IN EXCLUSIVE MODE;
		DELETE FROM explorer_queue`)
	if err == nil {
		err = e.build(ctx)
	}
	if err != nil {
		return err
	}
	if err := afterReplay().send(ctx, e.tx); err != nil {
		return err
	}
	for _, t := range derivedTables {
		_, err := e.tx.Exec(ctx, `CREATE TEMPORARY TABLE mend AS SELECT `+t.key+`, to_json(w) AS wanted `+t.differing()+`;
			DELETE FROM `+t.name+` WHERE (`+t.key+`) IN (SELECT `+t.key+` FROM mend);
			INSERT INTO `+t.name+` (`+t.columns+`) SELECT `+t.columns+` FROM (
				SELECT r.* FROM mend, json_populate_record(NULL::`+t.name+`, wanted) AS r WHERE wanted IS NOT NULL) AS mended;
			DROP TABLE mend`)
		if err != nil {
			return err
		}
	}
	if _, err := e.tx.Exec(ctx, repairClubsSQL); err != nil {
		return err
	}
	// A mended check is at the deadline, and the sweeper knows whether it must come sooner.
	_, err = e.tx.Exec(ctx, checkNowSQL(`check_at IS NOT NULL`))
	return err
}
