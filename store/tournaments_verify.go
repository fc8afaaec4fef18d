package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// tournamentCheck is one tournament as its log has it, and what the other tables say otherwise.
type tournamentCheck struct {
	view *tournament.View
	// damage is why the log cannot be replayed.
	damage error
	// stale says that its summary differs. unheard are games whose ending it neither has nor waits to hear of.
	stale   bool
	unheard []string
}

func checkTournament(ctx context.Context, tx pgx.Tx, id string) (c tournamentCheck, err error) {
	var news tournament.News
	var games []int64
	b := indexed()
	readTournament(b, id, tournament.Known{}, &news)
	collect(b.Queue(`SELECT id FROM games AS g WHERE tournament_id = (SELECT id FROM tournaments WHERE public_id = $1)
		EXCEPT SELECT game_id FROM tournament_steps`, id), &games, pgx.RowTo[int64])
	if err := b.send(ctx, tx); err != nil {
		return c, err
	}
	if c.view, c.damage = tournament.Replay(news); c.damage != nil {
		return c, nil
	}
	s := c.view.Summary()
	b = &batch{}
	each(b.Queue(`
		WITH wanted AS (`+placesSQL+`), stored AS (SELECT player_id, listed, rank, points, won FROM tournament_players WHERE tournament_id = $1)
		SELECT (status, settings, progress) <> ($3::text, $4::text::jsonb, $5::text::jsonb)
			OR EXISTS (TABLE wanted EXCEPT TABLE stored) OR EXISTS (TABLE stored EXCEPT TABLE wanted)
		FROM tournaments WHERE id = $1`, news.Key, jsonRows[tournament.Place](s.Places), string(s.Progress.Status), asJSON(s.Settings), asJSON(s.Progress)),
		func() {}, &c.stale)
	err = b.send(ctx, tx)
	for part := range slices.Chunk(games, replayBatch) {
		var records []*domain.Record
		b = &batch{}
		collect(b.Queue(`SELECT `+recordColumns+` FROM unnest($1::bigint[]) AS page(id)`+pageJoins, part), &records, scanAnyRecord)
		if err == nil {
			err = b.send(ctx, tx)
		}
		c.unheard = append(c.unheard, c.view.Unheard(slices.DeleteFunc(records, unreadable))...)
	}
	return c, err
}

// compareTournaments replays every tournament, and compares it with its summary and its games.
func (e *expectation) compareTournaments(ctx context.Context) (differences int, err error) {
	var ids []string
	b := bulk()
	collect(b.Queue(`SELECT public_id FROM tournaments ORDER BY id`), &ids, pgx.RowTo[string])
	if err := b.send(ctx, e.tx); err != nil {
		return 0, err
	}
	for _, id := range ids {
		c, err := checkTournament(ctx, e.tx, id)
		if err != nil {
			return differences, err
		}
		var found []Difference
		if c.damage != nil {
			e.damaged++
			found = append(found, Difference{Table: "tournament_log", Found: c.damage.Error()})
		}
		if c.stale {
			found = append(found, Difference{Table: "tournaments", Found: fmt.Sprintf("the summary or the players of %s", id), Expected: "what its log implies"})
		}
		for _, game := range c.unheard {
			found = append(found, Difference{Table: "tournament_steps", Game: game, Expected: "a row that tells " + id + " of its ending"})
		}
		for _, d := range found {
			e.options.Report(d)
		}
		if differences += len(found); len(found) > 0 {
			e.tournaments = append(e.tournaments, id)
		}
	}
	return differences, nil
}

// repairTournaments mends each tournament while it holds it, as a step does.
func (s *Store) repairTournaments(ctx context.Context, ids []string) (err error) {
	for i := 0; err == nil && i < len(ids); i++ {
		err = s.transact(ctx, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `UPDATE tournaments SET due_at = clock() WHERE public_id = $1`, ids[i]); err != nil {
				return err
			}
			c, err := checkTournament(ctx, tx, ids[i])
			if err != nil || c.damage != nil {
				return errors.Join(err, c.damage)
			}
			b := &batch{}
			b.Queue(`DELETE FROM tournament_players WHERE tournament_id = $1`, c.view.Key)
			saveSummary(b, c.view.Key, c.view.Summary())
			b.Queue(`INSERT INTO tournament_steps (tournament_id, game_id) SELECT tournament_id, id FROM games WHERE public_id = ANY($1::text[])`, c.unheard)
			return b.send(ctx, tx)
		})
	}
	return err
}
