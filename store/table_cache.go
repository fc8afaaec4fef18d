package store

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/jackc/pgx/v5"

	"github.com/tictactoe/tictactoe/domain"
)

// A server keeps this many computed tables, with this many lines of 20 bytes in all.
const (
	cachedTables = 64
	cachedLines  = 1_000_000
)

// tableVersionSQL selects a text that changes with each commit that may change a table's lines.
// A result adds a row to the queue, and table_changes is renewed whenever rows leave it.
const tableVersionSQL = `SELECT concat_ws(' ', (SELECT sum(number) FROM table_changes), count(*), sum(game_id)) FROM explorer_queue`

// tableLine is the part of a TableRow that is costly to compute. A page adds names and ratings.
type tableLine struct{ player, score, wins, draws, losses int32 }

// wholeTable is a table's lines, best first, and a version that was read before them.
type wholeTable struct {
	version string
	lines   []tableLine
}

// cachedPage returns a page of a table that must be computed whole, and computes it only if
// it may have changed. It is not ok if a void has meanwhile taken one of the page's players away.
func (s *Store) cachedPage(ctx context.Context, q domain.TableQuery) (rows []domain.TableRow, ok bool, err error) {
	if table, found := s.tables.get(q); found {
		rows, version, err := s.describe(ctx, q, table.page(q))
		if err != nil || version == table.version {
			return rows, true, err
		}
	}
	table, err := s.computeTable(ctx, q)
	if err != nil {
		return nil, false, err
	}
	s.tables.put(q, table)
	page := table.page(q)
	rows, _, err = s.describe(ctx, q, page)
	return rows, len(rows) == len(page), err
}

func (s *Store) computeTable(ctx context.Context, q domain.TableQuery) (table wholeTable, err error) {
	b := bulk()
	each(b.Queue(tableVersionSQL), func() {}, &table.version)
	var l tableLine
	fields := []any{&l.player, &l.score, &l.wins, &l.draws, &l.losses}
	collect(b.Queue(linesSQL(q), tableArgs(q)), &table.lines, func(row pgx.CollectableRow) (tableLine, error) {
		err := row.Scan(fields...)
		return l, err
	})
	if err := s.sendTable(ctx, q, b); err != nil {
		return wholeTable{}, err
	}
	slices.SortFunc(table.lines, func(a, b tableLine) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.player, b.player))
	})
	return table, nil
}

// page is pageSQL for a table in memory. Its rows have no names and no ratings.
func (t wholeTable) page(q domain.TableQuery) []domain.TableRow {
	// place counts the lines above a score and a player.
	place := func(score, player int64) int {
		return sort.Search(len(t.lines), func(i int) bool {
			return cmp.Or(cmp.Compare(score, int64(t.lines[i].score)), cmp.Compare(int64(t.lines[i].player), player)) >= 0
		})
	}
	first := 0
	if q.Start != nil {
		first = place(q.Start.Value/scoreHalves(q), q.Start.Key)
	} else if q.Around != 0 {
		own := slices.IndexFunc(t.lines, func(l tableLine) bool { return l.player == q.Around })
		if own < 0 {
			return nil
		}
		first = max(0, own-(q.Limit-1)/2)
	}
	var rows []domain.TableRow
	for _, l := range t.lines[first:min(first+q.Limit, len(t.lines))] {
		rows = append(rows, domain.TableRow{
			Rank: 1 + place(int64(l.score), 0), Player: domain.Player{Key: l.player}, Score: float64(int64(l.score)*scoreHalves(q)) / 2,
			Tally: domain.Tally{Wins: int(l.wins), Draws: int(l.draws), Losses: int(l.losses)},
		})
	}
	return rows
}

// describe adds names and ratings to a page, and then reads the present version. It leaves
// out a player who no longer has a rating.
func (s *Store) describe(ctx context.Context, q domain.TableQuery, page []domain.TableRow) (rows []domain.TableRow, version string, err error) {
	args, players := tableArgs(q), make([]int32, len(page))
	for i, row := range page {
		players[i] = row.Player.Key
	}
	args["page"] = players
	b := indexed()
	collect(b.Queue(`SELECT nth, p.public_id, p.name, r.rating, r.deviation
		FROM unnest(@page::integer[]) WITH ORDINALITY AS page(player_id, nth), `+detailsSQL(q)+` ORDER BY nth`, args),
		&rows, func(row pgx.CollectableRow) (r domain.TableRow, err error) {
			var nth int
			if err = row.Scan(&nth, &r.Player.ID, &r.Player.Name, &r.Rating, &r.Deviation); err == nil {
				line := page[nth-1]
				r.Rank, r.Player.Key, r.Score, r.Tally = line.Rank, line.Player.Key, line.Score, line.Tally
			}
			return r, err
		})
	each(b.Queue(tableVersionSQL), func() {}, &version)
	err = s.send(ctx, b)
	return rows, version, err
}

// tableKey is a TableQuery without its page.
type tableKey struct {
	variant              domain.Variant
	by                   domain.Order
	from, to, window     int64
	maxPerPair, minGames int
}

func newTableKey(q domain.TableQuery) tableKey {
	return tableKey{q.Variant, q.By, q.Period.From.UnixMicro(), q.Period.To.UnixMicro(), int64(q.ActiveWindow), q.MaxPerPair, q.MinGames}
}

// tableCache holds the tables that were asked for last. It is safe for concurrent use.
type tableCache struct {
	mu     sync.Mutex
	tables *simplelru.LRU[tableKey, wholeTable]
	lines  int
}

func newTableCache() *tableCache {
	c := &tableCache{}
	c.tables, _ = simplelru.NewLRU(cachedTables, func(_ tableKey, t wholeTable) { c.lines -= cap(t.lines) }) // Fails only for a size below 1.
	return c
}

func (c *tableCache) get(q domain.TableQuery) (wholeTable, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.tables.Get(newTableKey(q))
}

func (c *tableCache) put(q domain.TableQuery, t wholeTable) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := newTableKey(q)
	c.tables.Remove(key)
	c.tables.Add(key, t)
	for c.lines += cap(t.lines); c.lines > cachedLines; {
		c.tables.RemoveOldest()
	}
}
