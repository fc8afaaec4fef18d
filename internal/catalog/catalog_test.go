package catalog_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// library is a catalog beside a running server. It notes how many logs each load asks for.
type library struct {
	*apitest.Server
	catalog.FullStore
	t        *testing.T
	catalog  *catalog.Catalog
	ann, bob apitest.Player
	loads    []int
	// meanwhile, if set, runs once, during the next load.
	meanwhile func()
}

func openLibrary(t *testing.T) *library {
	t.Parallel()
	s := apitest.Start(t)
	db := s.Store()
	l := &library{Server: s, FullStore: db.Catalog(), t: t, ann: s.Register("ann"), bob: s.Register("bob")}
	l.catalog = catalog.New(l, account.New(db, db, limit.Rates{}, ""), slog.New(slog.DiscardHandler))
	return l
}

func (l *library) LoadGames(ctx context.Context, keys []int64) ([]*game.Record, error) {
	l.loads = append(l.loads, len(keys))
	if run := l.meanwhile; run != nil {
		l.meanwhile = nil
		run()
	}
	return l.FullStore.LoadGames(ctx, keys)
}

// rows returns the first moves of a game on 50x50 that fills row after row.
func rows(n int) string {
	cells := make([]string, n)
	for i := range cells {
		cells[i] = fmt.Sprintf("[%d,%d]", i/50, i%50)
	}
	return "[" + strings.Join(cells, ",") + "]"
}

// long starts a game with a log of 80 rows, in which Ann is to move.
func (l *library) long() apitest.Game {
	g := l.Create(l.ann, l.bob, `"rows":50`)
	l.Exec(`INSERT INTO moves (game_id, seq, kind, mark, "row", col, at)
		SELECT id, i + 1, 'place', substr('XO', i % 2 + 1, 1), i / 50, i % 50, created_at FROM games, generate_series(0, 79) AS i
		WHERE public_id = $1`, g.ID)
	return g
}

func (l *library) list(page paging.Request) paging.Page[*game.Game] {
	l.loads = nil
	found, err := l.catalog.List(l.t.Context(), catalog.Filter{}, page)
	require.NoError(l.t, err)
	return found
}

func (l *library) export(each func()) (ids []string) {
	l.loads = nil
	require.NoError(l.t, l.catalog.Export(l.t.Context(), catalog.Filter{}, l.Now(), func(r *game.Record, g *game.Game) error {
		assert.Len(l.t, r.Log, g.Seq)
		ids = append(ids, g.ID)
		each()
		return nil
	}))
	return ids
}

func TestLongLogsAreLoadedAFewAtATimeAndOnlyOnce(t *testing.T) {
	l := openLibrary(t)
	var file strings.Builder
	for i := range 10 {
		fmt.Fprintf(&file, `{"rows":50,"cols":50,"win_length":50,"created_at":"2020-01-%d","moves":%s}`+"\n", 20-i, rows(i%2*2000+i+1))
	}
	imported := l.Do(apitest.Request{Method: "POST", Path: "/v1/import", Token: l.ann.Token, Body: file.String(), Malformed: true})
	require.Equal(t, 201, imported.Status, "%s", imported.Body)

	for _, loads := range [][]int{{2, 2, 1}, nil} {
		var plies []int
		for _, g := range l.list(paging.Request{}).Items {
			plies = append(plies, g.Board.Ply())
		}
		assert.Equal(t, []int{1, 2002, 3, 2004, 5, 2006, 7, 2008, 9, 2010}, plies)
		assert.Equal(t, loads, l.loads)
	}
	assert.Len(t, l.export(func() {}), 10)
	assert.Equal(t, []int{2, 2, 1}, l.loads)
}

func TestAKeptGameFollowsItsMovesAndItsPlayersNames(t *testing.T) {
	l := openLibrary(t)
	id := l.long().ID
	before := l.list(paging.Request{}).Items[0]
	l.Resign(l.ann, id).Game(200)
	after := l.list(paging.Request{}).Items[0]
	assert.Equal(t, []int{80, 81}, []int{before.Seq, after.Seq})
	assert.Equal(t, game.O, after.Winner)

	l.Exec(`UPDATE players SET deleted = true, name = '[deleted]', name_key = NULL WHERE name = 'bob'`)
	assert.Equal(t, game.DeletedName, l.list(paging.Request{}).Items[0].O.Name)
	assert.Empty(t, l.loads)
	assert.Equal(t, "bob", after.O.Name, "a game that was handed out does not change")
}

func TestPagesExportsAndTheAgendaGoPastUnreadableGames(t *testing.T) {
	l := openLibrary(t)
	oldest, unknown, damaged, long, newest := l.Create(l.ann, l.bob), l.Create(l.ann, l.bob), l.Create(l.ann, l.bob), l.long(), l.long()
	l.Exec(`UPDATE games SET variant = '15x15x5-later' WHERE public_id = $1`, unknown.ID)
	l.Exec(`ALTER TYPE move_kind ADD VALUE 'later'`)
	l.Exec(`INSERT INTO moves (game_id, seq, kind, mark, at) SELECT id, 1 + (SELECT count(*) FROM moves WHERE game_id = id), 'later', 'X', clock()
		FROM games WHERE public_id IN ($1, $2)`, damaged.ID, long.ID)
	want := []string{newest.ID, oldest.ID}

	var listed []string
	for request, more := (paging.Request{Limit: new(2)}), true; more; more = request.Cursor != "" {
		page := l.list(request)
		for _, g := range page.Items {
			listed = append(listed, g.ID)
		}
		request.Cursor = page.NextCursor
	}
	assert.Equal(t, want, listed)
	assert.Equal(t, want, l.export(func() {}))

	ann := game.Player{Key: apitest.Value[int32](l.Server, `SELECT id FROM players WHERE name = 'ann'`)}
	next, err := catalog.NewAgenda(l, slog.New(slog.DiscardHandler)).Next(t.Context(), ann, oldest.ID)
	require.NoError(t, err)
	assert.Equal(t, newest.ID, next)
}

func TestAnExportHasEachGameOnceThoughSomeEndMeanwhile(t *testing.T) {
	l := openLibrary(t)
	var ids []string
	for i := range paging.MaxSize + 5 {
		ids = append(ids, l.Create(l.ann, l.Register(fmt.Sprint("player", i))).ID)
	}
	visits := 0
	assert.ElementsMatch(t, ids, l.export(func() {
		if visits++; visits == 10 { // One of these has been visited, and one is on the next page.
			l.Resign(l.ann, ids[len(ids)-1]).Game(200)
			l.Resign(l.ann, ids[0]).Game(200)
		}
	}))
}

func TestAListLoadsNoGameThatAnotherReaderHasLoadedMeanwhile(t *testing.T) {
	l := openLibrary(t)
	for i := range 70 {
		if i%20 == 0 {
			l.bob = l.Register(fmt.Sprint("opponent", i))
		}
		l.long()
	}
	all := paging.Request{Limit: new(200)}
	l.meanwhile = func() {
		l.list(all)
		assert.Equal(t, []int{62, 8}, l.loads)
		l.loads = nil
	}
	assert.Len(t, l.list(all).Items, 70)
	assert.Empty(t, l.loads)
}
