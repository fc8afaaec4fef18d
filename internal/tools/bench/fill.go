package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// yearStart is when the filled databases' year of games begins.
var yearStart = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)

const (
	year        = 365 * 24 * time.Hour
	rareVariant = "4x4x3"
)

func (b *bench) sizes() [2]int { return [2]int{b.games / 10, b.games} }

// filled returns a database with a year of games, and a tenth as many players.
// Playing them would take a quarter of an hour, so they are copied in.
func (b *bench) filled(games int) string {
	return b.fill(fmt.Sprint("games_", games), games, (*filler).record)
}

// fill is filled for the games that record makes.
func (b *bench) fill(name string, games int, record func(*filler, int) *domain.Record) string {
	database := b.database(name, false)
	if queryValue[bool](b, database, `SELECT to_regclass('filled') IS NOT NULL`) {
		return database
	}
	log.Printf("filling a database with %d games", games)
	b.database(name, true)
	s := b.serve(database) // It migrates, and adds the games to the explorer and the index of positions.
	defer s.stop()
	f := filler{conn: must(pgx.Connect(b.ctx, database)), random: seeded(games), games: games, tables: map[string][][]any{}, standings: map[seat]domain.Standing{}}
	defer f.conn.Close(b.ctx)
	must(f.conn.Exec(b.ctx, fmt.Sprintf(`SET session_replication_role = replica; -- Spares the checks of foreign keys.
		INSERT INTO players (public_id, name, name_key) SELECT 'id' || n, 'p' || n, 'p' || n FROM generate_series(2, %d) AS n;
		SELECT setval(pg_get_serial_sequence('games', 'id'), %d)`, games/10+1, games)))
	for key := 1; key <= games; key += atOnce {
		if f.addGames(key, min(key+atOnce, games+1), record); len(f.tables["games"]) > 5000 {
			f.flush(b)
		}
	}
	for at, standing := range f.standings {
		f.add("standings", standing.LastGame, standing.Rating, standing.Deviation, standing.Volatility, at.player, standing.Score(),
			standing.Wins, standing.Draws, standing.Losses, standing.Streak, standing.BestStreak, at.variant)
	}
	f.flush(b)
	for queryValue[bool](b, database, `SELECT EXISTS (TABLE explorer_queue) OR EXISTS (TABLE position_queue)`) {
		time.Sleep(time.Second)
	}
	b.exec(database, `VACUUM ANALYZE`, `CHECKPOINT`, `CREATE TABLE filled ()`)
	return database
}

type seat struct {
	player  int32
	variant string
}

// columns names what the filler writes to each table, in the order of a row's values.
var columns = map[string]string{
	"games":          "id created_at created_by x_id o_id opening_plies rated imported first_mark free_seat public_id variant",
	"moves":          "game_id at finished_at seq kind row col mark",
	"open_games":     "game_id created_at x_id o_id rated waiting variant",
	"results":        "game_id finished_at x_id o_id imported_by ending rated aborted winner variant",
	"player_results": "game_id finished_at rating deviation volatility player_id opponent_id wins draws losses streak best_streak result rated variant",
	"standings":      "last_game rating deviation volatility player_id score wins draws losses streak best_streak variant",
	"explorer_queue": "game_id result weight",
	"position_queue": "game_id finished_at",
}

// filler gathers rows, and copies them into their tables.
type filler struct {
	conn      *pgx.Conn
	random    *rand.Rand
	games     int
	tables    map[string][][]any
	standings map[seat]domain.Standing
}

func (f *filler) add(table string, row ...any) { f.tables[table] = append(f.tables[table], row) }

func (f *filler) flush(b *bench) {
	// The queues come last, since the server takes games from them meanwhile.
	for _, table := range []string{"games", "moves", "open_games", "results", "player_results", "standings", "explorer_queue", "position_queue"} {
		must(f.conn.CopyFrom(b.ctx, pgx.Identifier{table}, strings.Fields(columns[table]), pgx.CopyFromRows(f.tables[table])))
	}
	clear(f.tables)
}

// addGames adds games that are played side by side, so that their moves lie mixed.
func (f *filler) addGames(from, to int, record func(*filler, int) *domain.Record) {
	var records []*domain.Record
	longest := 0
	for key := from; key < to; key++ {
		r := record(f, key)
		records, longest = append(records, r), max(longest, len(r.Log))
	}
	for seq := 1; seq <= longest; seq++ {
		for _, r := range records {
			if seq > len(r.Log) {
				continue
			}
			e := r.Log[seq-1]
			f.add("moves", r.Key, e.At, nullUnless(seq == len(r.Log) && !r.FinishedAt.IsZero(), r.FinishedAt), seq, string(e.Kind),
				nullUnless(e.Kind == domain.KindPlace, e.Cell.Row), nullUnless(e.Kind == domain.KindPlace, e.Cell.Col), string(e.Mark))
		}
	}
	for _, r := range records {
		f.addGame(must(domain.Replay(r)))
	}
}

func nullUnless[T any](holds bool, value T) *T {
	if holds {
		return &value
	}
	return nil
}

// newRecord makes a rated game between two random players, with no moves yet.
func (f *filler) newRecord(key int, v domain.Variant) *domain.Record {
	players := int32(f.games / 10)
	x := f.random.Int32N(players)
	r := &domain.Record{Setup: domain.Setup{
		Key: int64(key), Variant: v, First: domain.X, Rated: true,
		X: domain.Player{Key: 2 + x}, O: domain.Player{Key: 2 + (x+1+f.random.Int32N(min(50, players-1)))%players},
		CreatedAt: yearStart.Add(year / time.Duration(f.games) * time.Duration(key)).Truncate(time.Microsecond),
	}}
	for range 16 {
		r.ID += string("abcdefghijklmnopqrstuvwxyz234567"[f.random.IntN(32)])
	}
	r.Creator = r.X
	return r
}

// record makes a rated 3x3 game, but for one in a hundred of each other kind that a filter can ask for.
func (f *filler) record(key int) *domain.Record {
	r, kind := f.newRecord(key, domain.DefaultVariant()), f.random.IntN(100)
	if kind == 0 {
		r.Variant = must(domain.ParseVariant(rareVariant))
	}
	moves, resigns := randomGame(r.Variant, f.random), kind == 1 || kind == 2
	switch kind {
	case 1, 3:
		moves = moves[:2+f.random.IntN(3)]
	case 2:
		moves = nil
	case 4:
		moves, r.O, r.FreeSeat = nil, domain.Player{}, domain.O
	case 5:
		r.Rated = false
	case 6:
		r.X, r.O, r.Creator, r.Rated, r.Imported = domain.Player{}, domain.Player{}, domain.Player{Key: 2}, false, true
	}
	r.FinishedAt = r.CreatedAt.Add(time.Second)
	for i, cell := range moves {
		r.Log = append(r.Log, domain.Entry{Kind: domain.KindPlace, Mark: [2]domain.Mark{domain.X, domain.O}[i%2], Cell: cell, At: r.FinishedAt})
	}
	if resigns {
		r.Log = append(r.Log, domain.Entry{Kind: domain.KindResign, Mark: domain.O, At: r.FinishedAt})
	}
	if kind == 3 || kind == 4 {
		r.FinishedAt = time.Time{}
	}
	return r
}

func (f *filler) addGame(g *domain.Game) {
	variant, x, o := g.Variant.String(), nullUnless(g.X.Key != 0, g.X.Key), nullUnless(g.O.Key != 0, g.O.Key)
	f.add("games", g.Key, g.CreatedAt, g.Creator.Key, x, o, 0, g.Rated, g.Imported, "X",
		nullUnless(g.FreeSeat != "", "O"), g.ID, variant)
	if !g.Over() {
		f.add("open_games", g.Key, g.CreatedAt, x, o, g.Rated, g.Status == domain.Waiting, variant)
		return
	}
	finished := g.Status == domain.Finished
	f.add("results", g.Key, g.FinishedAt, x, o, nullUnless(g.Imported, g.Creator.Key), nullUnless(finished, string(g.Ending)),
		g.Rated, !finished, nullUnless(g.Winner != "", string(g.Winner)), variant)
	f.add("position_queue", g.Key, g.FinishedAt)
	if finished {
		f.add("explorer_queue", g.Key, string(domain.ResultOf(g.First, g.Winner)), 1)
	}
	seats := [2]seat{{g.X.Key, variant}, {g.O.Key, variant}}
	if g.Counts() {
		f.standings[seats[0]], f.standings[seats[1]] = domain.Rate(f.standings[seats[0]], f.standings[seats[1]], g.Winner, g.FinishedAt)
	}
	for i, mark := range [2]domain.Mark{domain.X, domain.O} {
		if s, c := f.standings[seats[i]], g.Counts(); !g.Imported {
			f.add("player_results", g.Key, g.FinishedAt, nullUnless(c, s.Rating), nullUnless(c, s.Deviation), nullUnless(c, s.Volatility),
				seats[i].player, seats[1-i].player, nullUnless(c, s.Wins), nullUnless(c, s.Draws), nullUnless(c, s.Losses),
				nullUnless(c, s.Streak), nullUnless(c, s.BestStreak), nullUnless(finished, string(domain.ResultOf(mark, g.Winner))), g.Rated, variant)
		}
	}
}
