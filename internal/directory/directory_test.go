package directory_test

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/directory"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// start runs a server, and opens its database a second time.
func start(t *testing.T) (*apitest.Server, directory.Store, *domain.Service) {
	t.Helper()
	t.Parallel()
	s := apitest.Start(t)
	db := s.Store()
	return s, db.Directory(), app.NewService(db, app.Config{})
}

func TestNames(t *testing.T) {
	s, store, games := start(t)
	for _, name := range []string{"Anna", "ann lee", "ann", "Ao", "anger", "Cora", "ΟΔΥΣΣΕΥΣ", "Zoë", "Zoë😀", "50%", "500", "..x"} {
		s.Register(name)
	}
	require.NoError(t, games.SetBanned(t.Context(), "anger", true))
	require.Equal(t, http.StatusNoContent, s.Do(apitest.Request{Method: http.MethodDelete, Path: "/v1/me", Token: s.Register("anon").Token}).Status)
	var pupils []string
	for i := range 12 {
		pupils = append(pupils, s.Register(fmt.Sprintf("pupil %02d", i)).Name)
	}
	for prefix, want := range map[string][]string{
		"an": {"ann", "ann lee", "Anna"}, "ＡNN  L": {"ann lee"}, "co": {"Cora"}, "ΟΔΥΣ": {"ΟΔΥΣΣΕΥΣ"}, "zoe\u0308": {"Zoë", "Zoë😀"},
		"50%": {"50%"}, ".": {"..x"}, "p": pupils[:10], "": nil, "_": nil, "[": nil, "a\x00": nil, "\xff": nil,
	} {
		names, err := directory.New(store).Names(t.Context(), prefix)
		require.NoError(t, err, prefix)
		assert.Equal(t, want, append([]string(nil), names...), prefix)
	}
}

func boards(t *testing.T, d *directory.Service) (lines []string) {
	t.Helper()
	played, err := d.Variants(t.Context())
	require.NoError(t, err)
	for _, p := range played {
		lines = append(lines, fmt.Sprint(p.Variant, " ", p.Games, " ", p.Rated))
	}
	return lines
}

func TestASmallServersBoardsAreCountedAtOnce(t *testing.T) {
	s, store, _ := start(t)
	d, ann, bob := directory.New(store), s.Register("ann"), s.Register("bob")
	assert.Empty(t, boards(t, d))
	s.Win(ann, bob, `"rows":4,"win_length":3`)
	s.Win(ann, bob, `"rows":4,"win_length":3,"rated":false`)
	s.Create(ann, bob, `"rows":4,"win_length":3`)
	s.Resign(ann, s.Create(ann, bob).ID)
	require.Equal(t, http.StatusCreated, s.Do(apitest.Request{
		Method: http.MethodPost, Path: "/v1/import", Token: ann.Token, Body: "(;GM[4]SZ[15];B[hh];W[ii])", Malformed: true,
	}).Status)
	assert.Equal(t, []string{"4x4x3 3 1", "15x15x5 1 0", "3x3x3 1 0"}, boards(t, d))

	s.Exec(`INSERT INTO results (game_id, finished_at, rated, aborted, variant)
		SELECT -r * 100 - c, now(), false, true, r || 'x' || c || 'x3' FROM generate_series(20, 30) AS r, generate_series(20, 30) AS c`)
	assert.Len(t, boards(t, d), 100)
}

// watchedStore tells how often the games were counted.
type watchedStore struct {
	directory.Store
	counts atomic.Int32
}

func (w *watchedStore) CountVariants(ctx context.Context, limit int) ([]directory.Played, error) {
	w.counts.Add(1)
	return w.Store.CountVariants(ctx, limit)
}

// addResults makes the server look as if it held so many games.
func addResults(s *apitest.Server, n int) {
	s.Exec(`INSERT INTO results (game_id, finished_at, rated, aborted, variant)
		SELECT -n, now(), true, false, '9x9x5' FROM generate_series(1, $1::integer) AS n`, n)
}

func TestALargeServerShowsNewBoardsWithoutCountingAgain(t *testing.T) {
	s, store, _ := start(t)
	watched, ann, bob := &watchedStore{Store: store}, s.Register("ann"), s.Register("bob")
	d := directory.New(watched)
	addResults(s, 100_000)
	assert.Equal(t, []string{"9x9x5 100000 100000"}, boards(t, d))
	s.Win(ann, bob)
	s.Create(ann, bob, `"rows":4`)
	time.Sleep(1100 * time.Millisecond)
	assert.Equal(t, []string{"9x9x5 100000 100000", "3x3x3 1 0", "4x4x4 1 0"}, boards(t, d))
	assert.EqualValues(t, 1, watched.counts.Load())
}

func TestAKeptCountIsRenewed(t *testing.T) {
	s, store, _ := start(t)
	d := directory.New(store)
	addResults(s, 1000)
	assert.Equal(t, []string{"9x9x5 1000 1000"}, boards(t, d))
	s.Exec(`UPDATE results SET aborted = true WHERE game_id = -1`)
	for began := time.Now(); boards(t, d)[0] != "9x9x5 1000 999"; time.Sleep(20 * time.Millisecond) {
		require.Less(t, time.Since(began), apitest.Patience)
	}
}

func TestRatings(t *testing.T) {
	s, store, games := start(t)
	ann, bob := s.Register("ann"), s.Register("bob")
	ratings := func(g apitest.Game) [2]directory.Rating {
		game, err := games.Game(t.Context(), g.ID)
		require.NoError(t, err)
		x, o, err := directory.New(store).Ratings(t.Context(), game)
		require.NoError(t, err)
		return [2]directory.Rating{x, o}
	}
	present := func(name string) directory.Rating {
		profile, err := games.Profile(t.Context(), name)
		require.NoError(t, err)
		return directory.Rating{Known: true, Value: profile.Variants[0].Rating, Deviation: profile.Variants[0].Deviation}
	}
	since := func(before float64, r directory.Rating) directory.Rating {
		r.Changed, r.Change = true, r.Value-before
		return r
	}
	unfinished := s.Create(ann, bob)
	assert.Zero(t, ratings(unfinished))
	first := s.Win(ann, bob)
	ann1, bob1 := present("ann"), present("bob")
	casual := s.Win(ann, bob, `"rated":false`)
	second := s.Win(bob, ann)
	ann2, bob2 := present("ann"), present("bob")

	assert.Equal(t, [2]directory.Rating{since(1500, ann1), since(1500, bob1)}, ratings(first))
	assert.Equal(t, [2]directory.Rating{since(bob1.Value, bob2), since(ann1.Value, ann2)}, ratings(second))
	assert.Equal(t, [2]directory.Rating{ann2, bob2}, ratings(unfinished))
	assert.Equal(t, [2]directory.Rating{ann2, bob2}, ratings(casual))
	assert.Equal(t, [2]directory.Rating{ann2}, ratings(s.Create(ann, apitest.Player{Name: "computer"})))
	assert.Equal(t, [2]directory.Rating{ann2}, ratings(s.Post(ann, "/v1/games", "{}").Game(http.StatusCreated)))
	assert.Zero(t, ratings(s.Create(ann, bob, `"rows":4`)))

	_, err := games.Void(t.Context(), first.ID)
	require.NoError(t, err)
	assert.Equal(t, [2]directory.Rating{present("ann"), present("bob")}, ratings(first))
	assert.Equal(t, since(1500, present("bob")), ratings(second)[0])
}
