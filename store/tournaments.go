package store

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/audit"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// tournaments is the store as package tournament needs it.
type tournaments struct{ *Store }

// Tournaments returns the store's way to keep tournaments.
func (s *Store) Tournaments() tournament.Store { return tournaments{s} }

// asJSON returns a parameter for $n::text::jsonb, which pgx can send in any of its query modes.
func asJSON[T tournament.Settings | tournament.Progress](value T) string {
	text, _ := json.Marshal(value) // They hold nothing that JSON cannot.
	return string(text)
}

func (s tournaments) Create(ctx context.Context, n tournament.Draft) (id string, request uint64, err error) {
	var hash int64
	err = s.quick(ctx, func(ctx context.Context) error {
		return s.transact(ctx, func(tx pgx.Tx) error {
			var key, club int32
			b := indexed()
			lockEach(b, challengeLocks, []int32{n.Row.Actor})
			each(b.Queue(`
				INSERT INTO tournaments (public_id, created_by, created_at, once_key, request_hash, club_id, due_at, status, settings, progress)
				SELECT $1, $2::integer, $3, nullif($4, '')::uuid, $5, (SELECT id FROM clubs WHERE public_id = $6), $7, 'open', $8::text::jsonb, $9::text::jsonb
				WHERE (SELECT count(*) FROM tournaments WHERE created_by = $2::integer AND status IN ('open', 'running')) < $10::integer
				ON CONFLICT (once_key) DO NOTHING RETURNING id, coalesce(club_id, 0)`,
				n.ID, n.Row.Actor, n.Row.At, onceKey(n.Once), int64(n.Request), n.Club, nullIfZero(n.Row.Settings.StartsAt),
				asJSON(*n.Row.Settings), asJSON(tournament.Progress{Status: tournament.Open}), n.MaxUnfinished), func() {}, &key, &club)
			each(b.Queue(`SELECT public_id, request_hash FROM tournaments WHERE public_id = $1 OR once_key = nullif($2, '')::uuid`,
				n.ID, onceKey(n.Once)), func() {}, &id, &hash)
			if err := b.send(ctx, tx); err != nil || key == 0 {
				return err
			}
			b = &batch{}
			appendTournamentRows(b, key, 0, []tournament.Row{n.Row})
			recordTournamentAct(b, n.ID, club, tournament.Act{Actor: n.Row.Actor, Name: "create"})
			return b.send(ctx, tx)
		})
	})
	return id, uint64(hash), err
}

func recordTournamentAct(b *batch, id string, club int32, a tournament.Act) {
	recordAct(b, audit.Act{
		By: domain.Player{Key: a.Actor}, Player: domain.Player{Key: a.Player}, Club: club, TournamentID: id, Action: a.Name + "_tournament", Detail: a.Detail,
	})
}

func (s tournaments) Heads(ctx context.Context, ids []string) (heads []tournament.Head, err error) {
	b := indexed()
	collect(b.Queue(`SELECT public_id, version, (due_at <= (SELECT clock())) IS TRUE OR EXISTS (SELECT FROM tournament_steps WHERE tournament_id = t.id)
		FROM tournaments AS t WHERE public_id = ANY($1::text[])`, ids), &heads, pgx.RowToStructByPos[tournament.Head])
	err = s.send(ctx, b)
	return heads, err
}

func (s tournaments) Read(ctx context.Context, id string, known tournament.Known) (news tournament.News, err error) {
	b := indexed()
	readTournament(b, id, known, &news)
	err = s.watched(ctx, stepTimeout, func(ctx context.Context) error { return b.send(ctx, s.pool) })
	return news, err
}

// readTournament queues the reading of a tournament's news. Its version is read first, so the
// rows are never older than that, and its people last, so none is missing.
func readTournament(b *batch, id string, known tournament.Known, news *tournament.News) {
	const head = `WITH head AS (
		SELECT t.*, coalesce((SELECT seq FROM tournament_log WHERE tournament_id = t.id AND seq = $2::integer AND at = $3::timestamptz), 0) AS known
		FROM tournaments AS t WHERE public_id = $1) `
	const tail = `tournament_log WHERE tournament_id = (SELECT id FROM head) AND seq > (SELECT known FROM head)`
	each(b.Queue(head+`SELECT id, public_id, created_by, created_at, version, known,
			coalesce((SELECT public_id FROM clubs WHERE id = club_id), '') FROM head`, id, known.Seq, known.At),
		func() {}, &news.Key, &news.ID, &news.Creator, &news.CreatedAt, &news.Version, &news.After, &news.Club)
	collect(b.Queue(head+`SELECT kind, at, coalesce(actor_id, 0), coalesce(player_id, 0), detail::text FROM `+tail+` ORDER BY seq`, id, known.Seq, known.At),
		&news.Rows, func(row pgx.CollectableRow) (r tournament.Row, err error) {
			var detail []byte
			if err := row.Scan((*string)(&r.Kind), &r.At, &r.Actor, &r.Player, &detail); err != nil {
				return r, err
			}
			r.At = r.At.UTC()
			return r, json.Unmarshal(detail, &r.Detail)
		})
	collect(b.Queue(head+`SELECT `+playerColumns+` FROM players WHERE id = ANY(ARRAY(
			SELECT unnest($4::integer[]) UNION SELECT created_by FROM head UNION SELECT unnest(ARRAY[actor_id, player_id]) FROM `+tail+`))`,
		id, known.Seq, known.At, known.People), &news.People, pgx.RowToStructByPos[domain.Player])
}

func (s tournaments) Due(ctx context.Context) (ids []string, err error) {
	b := indexed()
	collect(b.Queue(`SELECT public_id FROM tournaments WHERE id = ANY(ARRAY(
		SELECT tournament_id FROM tournament_steps UNION SELECT id FROM tournaments WHERE due_at <= (SELECT clock())))`), &ids, pgx.RowTo[string])
	err = s.lookUp(ctx, b)
	return ids, err
}

func (s tournaments) Attend(ctx context.Context, keys, players []int32, life time.Duration) error {
	b := indexed()
	// In one order on every server, so that two do not deadlock.
	b.Queue(`INSERT INTO tournament_presence (tournament_id, player_id, until)
		SELECT DISTINCT t, p, (SELECT clock()) + $3::interval FROM unnest($1::integer[], $2::integer[]) AS present(t, p) ORDER BY t, p
		ON CONFLICT (tournament_id, player_id) DO UPDATE SET until = excluded.until`, keys, players, life)
	return s.lookUp(ctx, b)
}

func (s tournaments) List(ctx context.Context, q tournament.Query) (list []tournament.Tournament, err error) {
	b := bulk()
	collect(b.Queue(`
		SELECT t.id, t.public_id, t.created_at, t.settings::text, t.progress::text, coalesce((SELECT public_id FROM clubs WHERE id = t.club_id), ''),
			creator.*, (SELECT coalesce(json_agg(p ORDER BY p.name), '[]')::text FROM tournament_players AS e, LATERAL (
				SELECT id AS key, public_id AS id, name, banned, deleted FROM players WHERE id = e.player_id) AS p
				WHERE t.status = 'finished' AND e.tournament_id = t.id AND e.won)
		FROM (SELECT * FROM tournaments
			WHERE ($1::text = '' OR club_id = (SELECT id FROM clubs WHERE public_id = $1::text)) AND ($2::text = '' OR status = $2::text)
				AND ($3::integer = 0 OR id = ANY(ARRAY(SELECT tournament_id FROM tournament_players WHERE player_id = $3::integer AND listed)))
				AND ($4::integer = 0 OR id = ANY(ARRAY(SELECT tournament_id FROM tournament_players WHERE player_id = $4::integer AND won)))
				AND ($5::integer = 0 OR id <= $5::integer)
			ORDER BY id DESC LIMIT $6::integer) AS t,
			LATERAL (SELECT `+playerColumns+` FROM players WHERE id = t.created_by LIMIT 1) AS creator
		ORDER BY t.id DESC`, q.Club, string(q.Status), q.Player, q.Winner, q.From, q.Limit), &list, scanTournament)
	err = s.send(ctx, b)
	return list, err
}

func scanTournament(row pgx.CollectableRow) (t tournament.Tournament, err error) {
	var settings, progress, winners []byte
	fields := append([]any{&t.Key, &t.ID, &t.CreatedAt, &settings, &progress, &t.Club}, playerFields(&t.Creator)...)
	if err := row.Scan(append(fields, &winners)...); err != nil {
		return t, err
	}
	return t, errors.Join(json.Unmarshal(settings, &t.Settings), json.Unmarshal(progress, &t.Progress), json.Unmarshal(winners, &t.Winners))
}

func (s tournaments) Rights(ctx context.Context, player int32, club string) (r tournament.Rights, err error) {
	b := indexed()
	each(b.Queue(`SELECT clock(), c.id IS NOT NULL, m.player_id IS NOT NULL, m.organiser IS TRUE, p.admin IS TRUE, p.managed_by IS NOT NULL
		FROM players AS p
		LEFT JOIN clubs AS c ON c.public_id = $2 AND c.deleted_at IS NULL
		LEFT JOIN club_members AS m ON m.club_id = c.id AND m.player_id = p.id
		WHERE p.id = $1`, player, club), func() { r.Now = r.Now.UTC() }, &r.Now, &r.ClubExists, &r.Member, &r.Organiser, &r.Admin, &r.Managed)
	err = s.send(ctx, b)
	return r, err
}

func (s tournaments) Members(ctx context.Context, club string) (members []tournament.Member, err error) {
	b := indexed()
	collect(b.Queue(`SELECT `+playerColumns+`, organiser FROM club_members JOIN players ON id = player_id
		WHERE club_id = (SELECT id FROM clubs WHERE public_id = $1) AND NOT banned AND NOT deleted ORDER BY joined_at, id`, club),
		&members, pgx.RowToStructByPos[tournament.Member])
	err = s.send(ctx, b)
	return members, err
}
