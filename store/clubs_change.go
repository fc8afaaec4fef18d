package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/club"
)

func (s clubs) Change(ctx context.Context, id string, caller domain.Player, decide func(club.State, *club.Change) error) error {
	return s.inTransaction(ctx, func(ctx context.Context, tx pgx.Tx) error {
		now, err := lockClub(ctx, tx, id, caller.Key)
		if err != nil {
			return err
		}
		var change club.Change
		if err := decide(now, &change); err != nil {
			return err
		}
		b := &batch{}
		changeMember(b, now.Key, change)
		changeAccounts(b, now.Key, change)
		changeClub(b, now.Key, change)
		for _, act := range change.Acts {
			act.By, act.Club = caller, now.Key
			recordAct(b, act)
		}
		return b.send(ctx, tx)
	})
}

func lockClub(ctx context.Context, tx pgx.Tx, id string, caller int32) (now club.State, err error) {
	b := indexed()
	b.Queue(`SELECT FROM clubs WHERE public_id = $1 FOR NO KEY UPDATE`, id)
	queueClub(b, id, caller, &now.Club)
	if err := b.send(ctx, tx); err != nil {
		return now, err
	}
	b = &batch{}
	queueMembers(b, now.Key, caller, &now.Roll)
	each(b.Queue(`SELECT EXISTS (SELECT FROM club_removals WHERE club_id = $1 AND player_id = $2),
		(SELECT count(*) FROM club_members WHERE player_id = $2)`, now.Key, caller), func() {}, &now.Removed, &now.Clubs)
	err = b.send(ctx, tx)
	return now, err
}

func changeClub(b *batch, key int32, c club.Change) {
	if c.Club != nil {
		b.Queue(`UPDATE clubs SET name = $2, join_code = nullif($3, '') WHERE id = $1`, key, c.Club.Name, c.Club.JoinCode)
	}
	if len(c.Add) > 0 {
		b.Queue(`DELETE FROM club_removals WHERE club_id = $1 AND player_id = ANY($2::integer[])`, key, c.Add)
		b.Queue(`INSERT INTO club_members (club_id, player_id, organiser)
			SELECT $1, id, false FROM players WHERE id = ANY($2::integer[]) AND NOT deleted FOR SHARE`, key, c.Add)
	}
	if c.Delete {
		b.Queue(releaseSQL(`managed_by = $1`), key)
		b.Queue(`DELETE FROM club_members WHERE club_id = $1`, key)
		b.Queue(`DELETE FROM club_removals WHERE club_id = $1`, key)
		b.Queue(`UPDATE clubs SET deleted_at = clock(), join_code = NULL WHERE id = $1`, key)
	}
}

// releaseSQL makes ordinary accounts of the managed ones that match, and erases their real names in every club.
func releaseSQL(condition string) string {
	return `WITH released AS (UPDATE players SET managed_by = NULL WHERE ` + condition + ` RETURNING id)
		UPDATE club_members SET real_name = NULL WHERE player_id IN (TABLE released)`
}

func changeMember(b *batch, key int32, c club.Change) {
	if c.Name != nil {
		rename(b, c.Subject, *c.Name)
	}
	if c.Role != "" {
		b.Queue(`UPDATE club_members SET organiser = $3 WHERE club_id = $1 AND player_id = $2`, key, c.Subject, c.Role == club.Organiser)
	}
	if c.RealName != nil {
		b.Queue(`UPDATE club_members SET real_name = nullif($3, '') WHERE club_id = $1 AND player_id = $2`, key, c.Subject, *c.RealName)
	}
	if c.Remove {
		b.Queue(releaseSQL(`managed_by = $1 AND id = $2`), key, c.Subject)
		b.Queue(`DELETE FROM club_members WHERE club_id = $1 AND player_id = $2`, key, c.Subject)
	}
	if c.Bar {
		b.Queue(`INSERT INTO club_removals (club_id, player_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, key, c.Subject)
	}
}

type pupilRow struct {
	ID           string `json:"public_id"`
	Name         string `json:"name"`
	NameKey      string `json:"name_key"`
	PasswordHash string `json:"password_hash"`
	RealName     string `json:"real_name,omitzero"`
}

func changeAccounts(b *batch, key int32, c club.Change) {
	for player, hash := range c.Passwords {
		b.Queue(`UPDATE players SET password_hash = $2, reset_hash = NULL, reset_expires = NULL WHERE id = $1`, player, hash)
		revokeAll(b, player)
	}
	if len(c.Accounts) == 0 {
		return
	}
	rows := make(jsonRows[pupilRow], len(c.Accounts))
	for i, a := range c.Accounts {
		rows[i] = pupilRow{a.ID, a.Name.Shown, a.Name.Key, a.PasswordHash, a.RealName}
	}
	expectRows(b.Queue(`
		WITH n AS (SELECT * FROM json_to_recordset($2::text::json) AS n(public_id text, name text, name_key text, password_hash text, real_name text)),
		made AS (
			INSERT INTO players (public_id, name, name_key, password_hash, managed_by)
			SELECT public_id, name, name_key, password_hash, $1 FROM n ON CONFLICT (name_key) DO NOTHING RETURNING id, public_id)
		INSERT INTO club_members (club_id, player_id, organiser, real_name)
		SELECT $1, made.id, false, n.real_name FROM made JOIN n USING (public_id) RETURNING player_id`, key, rows), len(rows))
}
