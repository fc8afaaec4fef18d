package main

import (
	"cmp"
	"fmt"
	"log"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

var gomoku = must(domain.ParseVariant("gomoku"))

// book is the opening that each game of gomoku follows for a while: half as many go on with each further move.
var book = []domain.Cell{{Row: 7, Col: 7}, {Row: 6, Col: 8}, {Row: 6, Col: 6}, {Row: 8, Col: 8}, {Row: 7, Col: 8}, {Row: 7, Col: 6}, {Row: 5, Col: 7}, {Row: 8, Col: 7}}

// searches each get the {deep} position of a random game, an {absent} one, a {player}, a {day} and a {cursor}.
var searches = [][2]string{
	{"every game (h8)", "/v1/games?" + positionQuery(book[:1])},
	{"a later page of those", "/v1/games?cursor={cursor}&" + positionQuery(book[:1])},
	{"one game in 8", "/v1/games?" + positionQuery(book[:4])},
	{"one game in 128", "/v1/games?" + positionQuery(book)},
	{"one game, at ply 20", "/v1/games?{deep}"},
	{"no game", "/v1/games?{absent}"},
	{"h8 and player=", "/v1/games?player={player}&" + positionQuery(book[:1])},
	{"h8 and to=", "/v1/games?to={day}&" + positionQuery(book[:1])},
	{"h8 and a filter that no game passes", "/v1/games?ending=timeout&" + positionQuery(book[:1])},
	{"the explorer at ply 20", "/v1/explorer?{deep}"},
}

func positionQuery(moves []domain.Cell) string {
	var query strings.Builder
	query.WriteString("variant=" + gomoku.String())
	for _, cell := range moves {
		fmt.Fprintf(&query, "&move=%d,%d", cell.Row, cell.Col)
	}
	return query.String()
}

func (b *bench) positions() {
	sizes := [2]int{b.searched / 10, b.searched}
	var databases [2]string
	for i, games := range sizes {
		databases[i] = b.fill(fmt.Sprint("gomoku_", games), games, (*filler).gomokuRecord)
	}
	small := b.newSearcher(databases[0], sizes[0])
	defer small.server.stop()
	large := b.newSearcher(databases[1], sizes[1])
	defer large.server.stop()
	type reading struct {
		name              string
		get, small, large time.Duration
	}
	var readings []reading
	for _, search := range searches {
		// The requests alternate, so that all meet the same machine.
		var gets, smaller, larger timings
		for sample := range samples {
			gets = append(gets, large.time("/v1/games/{game}", sample))
			smaller, larger = append(smaller, small.time(search[1], sample)), append(larger, large.time(search[1], sample))
		}
		r := reading{search[0], gets.percentile(50), smaller.percentile(50), larger.percentile(50)}
		log.Printf("%-36s %s, then %s; a GET %s", r.name, ms(r.small), ms(r.large), ms(r.get))
		readings = append(readings, r)
	}
	growing := slices.MaxFunc(readings, func(a, b reading) int {
		return cmp.Compare(float64(a.large)/float64(a.small), float64(b.large)/float64(b.small))
	})
	slowest := slices.MaxFunc(readings, func(a, b reading) int { return cmp.Compare(a.large, b.large) })
	// A GET between two searches finds cold caches, so the base is the best of the medians.
	get := slices.MinFunc(readings, func(a, b reading) int { return cmp.Compare(a.get, b.get) }).get
	b.ratioAtMost("The slowest search ("+slowest.name+") ÷ the GET of a game", slowest.large, get, 20)
	b.ratioAtMost("The search that grows most with ten times the games ("+growing.name+")", growing.large, growing.small, 2)
	for i, database := range databases {
		bytes := queryValue[float64](b, database, `SELECT (pg_total_relation_size('positions') + pg_total_relation_size('position_queue'))::float8
			/ (SELECT count(*) FROM moves WHERE kind = 'place')`)
		b.atMost("Bytes of the index of positions for each move", bytes, 50, fmt.Sprintf("%d games", sizes[i]))
	}
	b.verify(databases[0], 0)
}

// newSearcher is newReader with the values that searches need.
func (b *bench) newSearcher(database string, games int) reader {
	r, random := b.warmReader(database, games), seeded(1)
	for _, line := range queryValue[[]string](b, database, fmt.Sprintf(`SELECT array_agg(concat_ws(' ', public_id, 'p' || x_id,
			(SELECT string_agg('&move=' || "row" || ',' || col, '' ORDER BY seq) FROM moves WHERE game_id = id AND seq <= 20 AND kind = 'place')))
		FROM (SELECT * FROM games ORDER BY random() LIMIT %d) AS g`, samples)) {
		words, day := strings.Fields(line), yearStart.AddDate(0, 0, 10+random.IntN(350)).Format(time.DateOnly)
		absent := randomGame(gomoku, random)[:8]
		r.values = append(r.values, strings.NewReplacer("{game}", words[0], "{player}", words[1], "{deep}", positionQuery(nil)+words[2],
			"{absent}", positionQuery(absent), "{day}", day, "{cursor}", field(r.get("/v1/games?limit=1&to="+day), "next_cursor")))
	}
	return r
}

// gomokuRecord makes a rated game of up to 40 moves, in a random orientation. After the
// book, each move is near an earlier one.
func (f *filler) gomokuRecord(key int) *domain.Record {
	r := f.newRecord(key, gomoku)
	r.FinishedAt = r.CreatedAt.Add(time.Second)
	board, moves := domain.NewBoard(gomoku, domain.X), []domain.Cell{}
	symmetry, length, inBook := f.random.IntN(gomoku.Symmetries()), 20+f.random.IntN(21), true
	for len(moves) < length && !board.Over() {
		var cell domain.Cell
		if inBook = len(moves) == 0 || inBook && len(moves) < len(book) && f.random.IntN(2) == 0; inBook {
			cell = gomoku.Reflect(book[len(moves)], symmetry)
		} else {
			near := moves[f.random.IntN(len(moves))]
			cell = domain.Cell{Row: near.Row + f.random.IntN(5) - 2, Col: near.Col + f.random.IntN(5) - 2}
		}
		if mark := board.Next(); board.Place(mark, cell) == nil {
			moves = append(moves, cell)
			r.Log = append(r.Log, domain.Entry{Kind: domain.KindPlace, Mark: mark, Cell: cell, At: r.FinishedAt})
		}
	}
	if !board.Over() {
		r.Log = append(r.Log, domain.Entry{Kind: domain.KindResign, Mark: board.Next(), At: r.FinishedAt})
	}
	return r
}
