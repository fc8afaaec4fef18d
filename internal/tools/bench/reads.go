package main

import (
	"cmp"
	"fmt"
	"log"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

const samples = 300

// quickReads are the reads that must not slow down as a database grows. Each
// request gets a random {game}, its {player} and {opponent}, a {day} and a {cursor}.
var quickReads = [][2]string{
	{"resume", "/v1/games/{game}"},
	{"replay", "/v1/games/{game}/moves"},
	{"a past ply", "/v1/games/{game}?ply=2"},
	{"my turn", "/v1/games?turn={player}"},
	{"profile", "/v1/players/{player}"},
	{"head to head", "/v1/players/{player}/versus/{opponent}"},
	{"explorer", "/v1/explorer?variant=3x3x3&move=1,1"},
	{"the rating table's top", "/v1/leaderboard"},
	{"history", "/v1/games"},
	{"deep history", "/v1/games?cursor={cursor}"},
	{"player=", "/v1/games?player={player}"},
	{"opponent=", "/v1/games?opponent={opponent}"},
	{"result=", "/v1/games?player={player}&result=win"},
	{"status=waiting", "/v1/games?status=waiting"},
	{"status=active", "/v1/games?status=active"},
	{"status=finished", "/v1/games?status=finished"},
	{"status=aborted", "/v1/games?status=aborted"},
	{"variant=", "/v1/games?variant=" + rareVariant},
	{"rated=false", "/v1/games?rated=false"},
	{"ending=resignation", "/v1/games?ending=resignation"},
	{"ending=timeout", "/v1/games?ending=timeout"},
	{"imported_by=", "/v1/games?imported_by=p2"},
	{"from=", "/v1/games?from={day}"},
	{"to=", "/v1/games?to={day}"},
}

var slowReads = [][2]string{
	{"The points table of a month", "/v1/leaderboard?by=points&from=2025-06-01&to=2025-06-30"},
	{"The points table of eleven months", "/v1/leaderboard?by=points&from=2025-01-16&to=2025-12-15"},
	{"A past day's rating table", "/v1/leaderboard?to=2025-07-01"},
}

// reader asks one server, alone.
type reader struct {
	*client
	server *server
	values []*strings.Replacer
}

// warmReader returns a reader with no values yet, on a server whose database is in memory.
func (b *bench) warmReader(database string, games int) reader {
	s := b.serve(database)
	b.exec(s.database, `CREATE EXTENSION IF NOT EXISTS pg_prewarm`,
		`SELECT pg_prewarm(oid) FROM pg_class WHERE relkind IN ('r', 'i') AND relnamespace = 'public'::regnamespace`)
	r, random := reader{client: s.dial(), server: s}, seeded(1)
	// A new database process takes a page fault for each page that it first touches.
	for end := time.Now().Add(2 * b.span); time.Now().Before(end); {
		r.get(fmt.Sprint("/v1/games?player=p", 2+random.IntN(games/10)))
	}
	return r
}

func (b *bench) newReader(database string, games int) reader {
	r, random := b.warmReader(database, games), seeded(1)
	for _, line := range queryValue[[]string](b, database, fmt.Sprintf(`SELECT array_agg(public_id || ' p' || x_id || ' p' || o_id ORDER BY public_id) FROM (
		SELECT * FROM games JOIN (SELECT game_id AS id FROM results WHERE rated AND NOT aborted ORDER BY random() LIMIT %d) AS r USING (id)) AS g`, 2*samples)) {
		words, day := strings.Fields(line), yearStart.AddDate(0, 0, 1+random.IntN(360)).Format(time.DateOnly)
		cursor := field(r.get("/v1/games?limit=1&to="+day), "next_cursor")
		r.values = append(r.values, strings.NewReplacer("{game}", words[0], "{player}", words[1], "{opponent}", words[2], "{day}", day, "{cursor}", cursor))
	}
	return r
}

func (r reader) time(path string, sample int) time.Duration {
	path, began := r.values[sample%len(r.values)].Replace(path), time.Now()
	r.get(path)
	return time.Since(began)
}

// p95 asks the readers in turn, after some other requests that are not counted.
func p95(path string, n int, readers ...reader) []time.Duration {
	all := make([]timings, len(readers))
	for i := range readers {
		for sample := range n / 2 {
			readers[i].time(path, n+sample)
		}
	}
	for first := 0; first < n; first += 30 {
		for i, r := range readers {
			for sample := first; sample < min(first+30, n); sample++ {
				all[i] = append(all[i], r.time(path, sample))
			}
		}
	}
	results := make([]time.Duration, len(readers))
	for i, t := range all {
		results[i] = t.percentile(95)
	}
	return results
}

func (b *bench) reads() {
	for _, games := range b.sizes() {
		b.filled(games) // First, since a server would close a reader's connection meanwhile.
	}
	small := b.newReader(b.filled(b.sizes()[0]), b.sizes()[0])
	defer small.server.stop()
	large := b.newReader(b.filled(b.sizes()[1]), b.sizes()[1])
	defer large.server.stop()
	type reading struct {
		name         string
		small, large time.Duration
	}
	var readings []reading
	for _, read := range quickReads {
		t := p95(read[1], samples, small, large)
		log.Printf("%-24s %s, then %s", read[0], ms(t[0]), ms(t[1]))
		readings = append(readings, reading{read[0], t[0], t[1]})
	}
	var lone timings
	for sample := range samples {
		lone = append(lone, large.time(quickReads[0][1], sample))
	}
	get := lone.percentile(50)
	growing := slices.MaxFunc(readings, func(a, b reading) int {
		return cmp.Compare(float64(a.large)/float64(a.small), float64(b.large)/float64(b.small))
	})
	slowest := slices.MaxFunc(readings, func(a, b reading) int { return cmp.Compare(a.large, b.large) })
	b.ratioAtMost(fmt.Sprintf("Of %d reads, the one that grows most with ten times the data (%s), p95", len(readings), growing.name), growing.large, growing.small, 2)
	b.ratioAtMost("The slowest of them ("+slowest.name+"), p95 ÷ the median GET of a game", slowest.large, get, 20)

	middle := queryValue[string](b, large.server.database, `SELECT 'p' || player_id FROM standings WHERE variant = '3x3x3' AND last_game > '2025-12-01'
		ORDER BY abs(score - (SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY score) FROM standings WHERE variant = '3x3x3')) LIMIT 1`)
	b.ratioAtMost("A middle player's rank ÷ that GET", p95("/v1/leaderboard?around="+middle, 60, large)[0], get, 100)
	for _, read := range slowReads {
		b.ratioAtMost(read[0]+" ÷ that GET", b.computing(large, read[1]), get, 5000)
		b.ratioAtMost(read[0]+", any page asked again, p95 ÷ that GET", large.paging(read[1]), get, 20)
	}
	b.disk(large.server.database)
	b.movesBesideReports(small.server)
}

// outdateTablesSQL makes servers compute their tables anew, as any new result does.
const outdateTablesSQL = `INSERT INTO table_changes DEFAULT VALUES`

// computing returns the longest of five times that a table takes when the server must compute it.
func (b *bench) computing(r reader, table string) time.Duration {
	var took timings
	for range 7 {
		b.exec(r.server.database, outdateTablesSQL)
		took = append(took, r.time(table, 0))
	}
	return took[2:].percentile(100)
}

// paging returns the p95 of a computed table's pages: in turn the next one, and the one around a random player.
func (r reader) paging(table string) time.Duration {
	var took timings
	for sample, cursor := 0, ""; sample < samples; sample++ {
		took = append(took, r.time(table+"&cursor="+cursor, sample))
		cursor = field(r.body.Bytes(), "next_cursor")
		path, began := r.values[sample].Replace(table+"&around={player}"), time.Now()
		// The player may have no game in the period.
		if status, answer := r.try("GET", path, "", ""); status == http.StatusOK {
			took = append(took, time.Since(began))
		} else if status != http.StatusNotFound {
			panic(fmt.Sprintf("%s: %d %s", path, status, answer))
		}
	}
	return took.percentile(95)
}

func (b *bench) disk(database string) {
	bytes := queryValue[float64](b, database, `SELECT sum(pg_total_relation_size(oid))::float8 / (SELECT count(*) FROM results WHERE NOT aborted)
		FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace`)
	b.atMost("Bytes on disk for each finished game", bytes, 2200, "all tables and indexes")
}

// movesBesideReports plays, on a copy, while far more reports are asked for than the pool has connections.
func (b *bench) movesBesideReports(original *server) {
	original.stop()
	database := b.database("reports", true)
	b.exec(b.db.URL(), `DROP DATABASE reports`, fmt.Sprintf(`CREATE DATABASE reports TEMPLATE games_%d`, b.sizes()[0]))
	s := b.serve(database)
	defer s.stop()
	pairs := together(s, 1, func(_ int, c *client) []pair { return []pair{c.signUp("player")} })
	var played atomic.Bool
	moves := together(s, 1+2*atOnce, func(i int, c *client) []time.Duration {
		for i > 0 && !played.Load() {
			c.insist("GET", slowReads[1][1], "", "")
		}
		if i > 0 {
			return nil
		}
		defer played.Store(true)
		return timingsOf(s.play(pairs, false, b.span), nil)
	})
	b.atMost("The slowest move beside 64 such reports at once, seconds", timings(moves).percentile(100).Seconds(), 1, fmt.Sprintf("%d moves, none refused", len(moves)))
}
