package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/audit"
)

// acts is the store as package audit needs it.
type acts struct{ *Store }

// recordAct queues an act, to be committed with what it did. Of its players, only the keys count.
func recordAct(b *batch, a audit.Act) {
	b.Queue(`INSERT INTO acts (actor_id, club_id, player_id, action, game_id, tournament_id, detail, for_admins)
		VALUES (nullif($1::integer, 0), nullif($2::integer, 0), nullif($3::integer, 0), $4, nullif($5, ''), nullif($6, ''), nullif($7, ''),
			$2 = 0 OR EXISTS (SELECT FROM players WHERE id = $1 AND admin))`,
		a.By.Key, a.Club, a.Player.Key, a.Action, a.GameID, a.TournamentID, a.Detail)
}

func (s acts) Record(ctx context.Context, act audit.Act) error {
	b := indexed()
	recordAct(b, act)
	return s.send(ctx, b)
}

func (s acts) Acts(ctx context.Context, club int32, from int64, limit int) (log []audit.Act, err error) {
	which := `club_id = $1`
	if club == 0 {
		which = `for_admins AND $1::integer = 0`
	}
	b := indexed()
	collect(b.Queue(`
		SELECT a.id, a.at, a.action, coalesce(a.club_id, 0), coalesce(c.public_id, ''),
			coalesce(a.game_id, ''), coalesce(a.tournament_id, ''), coalesce(a.detail, ''),
			coalesce(actor.id, 0), coalesce(actor.public_id, ''), coalesce(actor.name, ''), actor.banned IS TRUE, actor.deleted IS TRUE,
			coalesce(p.id, 0), coalesce(p.public_id, ''), coalesce(p.name, ''), p.banned IS TRUE, p.deleted IS TRUE
		FROM (SELECT * FROM acts WHERE `+which+` AND id <= $2::bigint ORDER BY id DESC LIMIT $3::integer) AS a
		LEFT JOIN clubs AS c ON c.id = a.club_id
		LEFT JOIN players AS actor ON actor.id = a.actor_id
		LEFT JOIN players AS p ON p.id = a.player_id
		ORDER BY a.id DESC`, club, from, limit), &log, func(row pgx.CollectableRow) (a audit.Act, err error) {
		fields := []any{&a.Key, &a.At, &a.Action, &a.Club, &a.ClubID, &a.GameID, &a.TournamentID, &a.Detail}
		err = row.Scan(append(append(fields, playerFields(&a.By)...), playerFields(&a.Player)...)...)
		return a, err
	})
	err = s.send(ctx, b)
	return log, err
}
