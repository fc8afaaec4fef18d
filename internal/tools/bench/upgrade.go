package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// upgrade times both ways from the release in -against to this one: migrating its
// database in place, and restoring its backup.
func (b *bench) upgrade() {
	if b.against == "" {
		log.Print("left out: it needs an earlier release in -against")
		return
	}
	games, folder := b.games/10, must(os.MkdirTemp("", "tictactoe-upgrade"))
	defer os.RemoveAll(folder)
	file := filepath.Join(folder, "old.dump")
	took := b.command(b.against, b.filledByRelease(games), "backup", file)
	b.seconds("The earlier release's backup", took, fmt.Sprintf("%d games, %.0f MB", games, float64(must(os.Stat(file)).Size())/1e6))

	inPlace := b.database("upgraded", true)
	ownRestore := b.command(b.against, inPlace, "restore", file)
	b.seconds("Migrating its database in place", b.command(b.binary, inPlace, "migrate"), "")
	b.exec(inPlace, `INSERT INTO stale_ratings (variant, since, players)
		SELECT variant, min(finished_at), array_agg(DISTINCT player_id) FROM player_results GROUP BY variant`)
	b.seconds("What the migration adds if it must rate every game anew", b.command(b.binary, inPlace, "migrate"), "")

	restored := b.database("restored", true)
	took = b.command(b.binary, restored, "restore", file)
	b.seconds("Restoring its backup, with the migration", took, "")
	b.ratioAtMost("That ÷ the earlier release's own restore", took, ownRestore, 3)
	if queryValue[int](b, restored, `SELECT count(*) FROM games`) != games {
		panic("the restore lost games")
	}
	b.timeFirstStart(restored)
	b.seconds("Verifying the upgraded database", b.command(b.binary, restored, "verify"), "no difference")
}

// timeFirstStart times a server's first answer, and its indexing of the older games.
func (b *bench) timeFirstStart(database string) {
	game := queryValue[string](b, database, `SELECT public_id FROM games ORDER BY id LIMIT 1`)
	began := time.Now()
	s := b.serve(database)
	defer s.stop()
	c := s.dial()
	defer c.close()
	if field(c.get("/v1/games/"+game), "id") != game {
		panic("the server does not know a restored game")
	}
	b.seconds("From starting the server to its first game served", time.Since(began), "")
	for queryValue[bool](b, database, `SELECT EXISTS (TABLE position_backlog) OR EXISTS (TABLE position_queue)`) {
		time.Sleep(250 * time.Millisecond)
	}
	b.seconds("From starting it until every position is indexed", time.Since(began), "it serves meanwhile")
}

// filledByRelease returns a database of the earlier release. Only the logs are copied
// in: that release derives the results, ratings and explorer itself.
func (b *bench) filledByRelease(games int) string {
	log.Printf("filling a database of the earlier release with %d games", games)
	database := b.database("release", true)
	b.command(b.against, database, "migrate")
	f := filler{conn: must(pgx.Connect(b.ctx, database)), random: seeded(games), games: games, tables: map[string][][]any{}, standings: map[seat]domain.Standing{}}
	defer f.conn.Close(b.ctx)
	must(f.conn.Exec(b.ctx, fmt.Sprintf(`SET session_replication_role = replica; -- Spares the checks of foreign keys.
		INSERT INTO players (public_id, name, name_key) SELECT 'id' || n, 'p' || n, 'p' || n FROM generate_series(2, %d) AS n;
		SELECT setval(pg_get_serial_sequence('games', 'id'), %d)`, games/10+1, games)))
	for key := 1; key <= games; key += atOnce {
		f.addGames(key, min(key+atOnce, games+1), (*filler).record)
		for _, table := range []string{"games", "moves"} {
			must(f.conn.CopyFrom(b.ctx, pgx.Identifier{table}, strings.Fields(columns[table]), pgx.CopyFromRows(f.tables[table])))
		}
		clear(f.tables)
	}
	b.exec(database, `ANALYZE`)
	b.command(b.against, database, "verify", "--repair")
	return database
}

// command runs a binary's command on a database, and returns how long that took.
func (b *bench) command(binary, database string, args ...string) time.Duration {
	began := time.Now()
	if out, err := exec.CommandContext(b.ctx, binary, append(args, "--database-url", database)...).CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%s %s: %v\n%s", binary, args[0], err, out[max(0, len(out)-2000):]))
	}
	return time.Since(began)
}

// seconds adds a time that has no target.
func (b *bench) seconds(measure string, took time.Duration, from string) {
	b.add(row{measure: measure + ", s", from: from, value: took.Seconds(), met: true})
}
