package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/audit"
	"github.com/tictactoe/tictactoe/internal/club"
)

// clubs is the store as package club needs it.
type clubs struct{ acts }

// Clubs returns the store's way to keep clubs.
func (s *Store) Clubs() club.Store { return clubs{acts{s}} }

// clubsSQL selects the clubs c as the player $1 sees them, for scanClub.
const clubsSQL = `
	SELECT c.id, c.public_id, c.name, coalesce(c.join_code, ''), c.created_at,
		(SELECT count(*) FROM club_members WHERE club_id = c.id), c.invites,
		coalesce((SELECT ` + roleSQL + ` FROM club_members WHERE club_id = c.id AND player_id = $1), ''),
		EXISTS (SELECT FROM players WHERE id = $1 AND admin)
	FROM clubs AS c WHERE c.deleted_at IS NULL`

const roleSQL = `CASE WHEN organiser THEN 'organiser' ELSE 'member' END`

// organisesSQL holds if the player $1 may organise the club with a key.
func organisesSQL(key string) string {
	return `(EXISTS (SELECT FROM club_members WHERE club_id = ` + key + ` AND player_id = $1 AND organiser)
		OR EXISTS (SELECT FROM players WHERE id = $1 AND admin))`
}

// mayMeetSQL holds if two players may play each other outside a tournament: neither has
// a managed account, or they share a club.
func mayMeetSQL(a, b string) string {
	return `(NOT EXISTS (SELECT FROM players AS pupil WHERE pupil.id IN (` + a + `, ` + b + `) AND pupil.managed_by IS NOT NULL)
		OR EXISTS (SELECT FROM club_members AS one JOIN club_members AS other USING (club_id)
			WHERE one.player_id = ` + a + ` AND other.player_id = ` + b + `))`
}

func scanClub(row pgx.CollectableRow) (c club.Club, err error) {
	err = row.Scan(&c.Key, &c.ID, &c.Name, &c.JoinCode, &c.CreatedAt, &c.Members, &c.Invites, (*string)(&c.Role), &c.Admin)
	return c, err
}

func queueClub(b *batch, id string, caller int32, into *club.Club) {
	b.Queue(clubsSQL+` AND c.public_id = $2`, caller, id).Query(func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectOneRow(rows, scanClub)
		return err
	})
}

func (s clubs) Club(ctx context.Context, id string, caller int32) (c club.Club, err error) {
	b := indexed()
	queueClub(b, id, caller, &c)
	err = s.send(ctx, b)
	return c, err
}

func (s clubs) ByCode(ctx context.Context, code string) (id string, err error) {
	b := indexed()
	b.Queue(`SELECT public_id FROM clubs WHERE join_code = $1`, code).QueryRow(func(row pgx.Row) error { return row.Scan(&id) })
	err = s.send(ctx, b)
	return id, err
}

func (s clubs) ClubsOf(ctx context.Context, player int32) (found []club.Club, err error) {
	b := indexed()
	collect(b.Queue(clubsSQL+` AND c.id = ANY(ARRAY(SELECT club_id FROM club_members WHERE player_id = $1))
		ORDER BY lower(c.name), c.id`, player), &found, scanClub)
	err = s.send(ctx, b)
	return found, err
}

func (s clubs) Clubs(ctx context.Context, caller, from int32, limit int) (found []club.Club, err error) {
	b := indexed()
	collect(b.Queue(clubsSQL+` AND c.id >= $2 ORDER BY c.id LIMIT $3::integer`, caller, from, limit), &found, scanClub)
	err = s.send(ctx, b)
	return found, err
}

func (s clubs) DeletedBy(ctx context.Context, id string, player int32) (deleted bool, err error) {
	b := indexed()
	each(b.Queue(`SELECT EXISTS (SELECT FROM acts WHERE action = 'delete_club' AND actor_id = $2
		AND club_id = (SELECT id FROM clubs WHERE public_id = $1))`, id, player), func() {}, &deleted)
	err = s.send(ctx, b)
	return deleted, err
}

func queueMembers(b *batch, key, caller int32, into *[]club.Member) {
	collect(b.Queue(`
		SELECT `+playerColumns+`, `+roleSQL+`, managed_by IS NOT NULL, (managed_by = $2) IS TRUE,
			coalesce(CASE WHEN `+organisesSQL(`$2`)+` THEN coalesce(m.real_name, (
				SELECT home.real_name FROM club_members AS home
				WHERE home.club_id = p.managed_by AND home.player_id = p.id AND `+organisesSQL(`home.club_id`)+`)) END, '')
		FROM club_members AS m, LATERAL (SELECT * FROM players WHERE id = m.player_id LIMIT 1) AS p
		WHERE m.club_id = $2 AND NOT p.deleted ORDER BY p.name_key`, caller, key),
		into, func(row pgx.CollectableRow) (m club.Member, err error) {
			err = row.Scan(append(playerFields(&m.Player), (*string)(&m.Role), &m.Managed, &m.MadeHere, &m.RealName)...)
			return m, err
		})
}

func (s clubs) Members(ctx context.Context, key, caller int32) (members []club.Member, err error) {
	b := indexed()
	queueMembers(b, key, caller, &members)
	err = s.send(ctx, b)
	return members, err
}

func (s clubs) Pupils(ctx context.Context, caller int32, players []int32) (pupils []int32, err error) {
	b := indexed()
	collect(b.Queue(`SELECT p.id FROM players AS p WHERE p.id = ANY($2::integer[]) AND p.managed_by IS NOT NULL
		AND `+organisesSQL(`p.managed_by`), caller, players), &pupils, pgx.RowTo[int32])
	err = s.send(ctx, b)
	return pupils, err
}

func (s clubs) Owners(ctx context.Context, keys []string) (map[string]int32, error) {
	owners := map[string]int32{}
	var key string
	var owner int32
	b := indexed()
	each(b.Queue(`SELECT wanted, coalesce((SELECT id FROM players WHERE name_key = wanted), `+formerNameSQL(`wanted`)+`, 0)
		FROM unnest($1::text[]) AS wanted`, keys), func() { owners[key] = owner }, &key, &owner)
	err := s.send(ctx, b)
	return owners, err
}

func (s clubs) Found(ctx context.Context, n club.NewClub, most int) (id string, request account.Digest, err error) {
	err = s.inTransaction(ctx, func(ctx context.Context, tx pgx.Tx) error {
		var key int32
		var hash []byte
		b := indexed()
		b.Queue(`SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE`, n.Founder.Key)
		b.Queue(`
			WITH founded AS (
				INSERT INTO clubs (created_by, invites, public_id, name, join_code, once_hash, request_hash)
				SELECT id, admin IS TRUE, $2, $3, $4, $5, $6 FROM players WHERE id = $1 AND NOT deleted
					AND (SELECT count(*) FROM club_members WHERE player_id = $1) < $7::integer
					AND (SELECT count(*) FROM clubs WHERE created_by = $1 AND deleted_at IS NULL) < $7::integer
				ON CONFLICT (once_hash) DO NOTHING RETURNING id)
			INSERT INTO club_members (club_id, player_id, organiser) SELECT id, $1, true FROM founded`,
			n.Founder.Key, n.ID, n.Name, n.JoinCode, n.Once[:], n.Request[:], most)
		each(b.Queue(`SELECT id, public_id, request_hash FROM clubs WHERE once_hash = $1`, n.Once[:]),
			func() { copy(request[:], hash) }, &key, &id, &hash)
		if err := b.send(ctx, tx); err != nil || id != n.ID {
			return err
		}
		b = &batch{}
		recordAct(b, audit.Act{By: n.Founder, Club: key, Action: "found_club"})
		return b.send(ctx, tx)
	})
	return id, request, err
}
