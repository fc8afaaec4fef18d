package migrations_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
	"github.com/tictactoe/tictactoe/migrations"
	"github.com/tictactoe/tictactoe/store"
)

var record = flag.Bool("record", false, "add a dump of today's schema to testdata")

const password = "correct horse"

type cell = apitest.Cell

// release is what the players of a dump know, and what the server that made it answered.
type release struct {
	Ann, Bob, Banned, Deleted apitest.Player
	// Unfinished was created with a key. Ann has two in the top row, and Bob is to move.
	Unfinished string
	Answers    map[string]json.RawMessage
}

func TestTheDataOfEveryReleaseLivesOn(t *testing.T) {
	t.Parallel()
	if *record {
		recordRelease(t)
	}
	require.FileExists(t, fmt.Sprintf("testdata/schema-%d.sql", migrations.Latest()), "a new schema needs its dump: run this test with -record")
	dumps, err := filepath.Glob("testdata/schema-*.sql")
	require.NoError(t, err)
	for _, dump := range dumps {
		t.Run(filepath.Base(dump), func(t *testing.T) { checkRelease(t, dump) })
	}
}

func checkRelease(t *testing.T, dump string) {
	var r release
	require.NoError(t, json.Unmarshal(read(t, strings.TrimSuffix(dump, ".sql")+".json"), &r))
	url := pgtest.NewDatabase(t)
	db := servicetest.OpenStore(t, url)
	require.NoError(t, db.Restore(t.Context(), bytes.NewReader(read(t, dump))))
	s := apitest.StartOn(t, url)

	require.Contains(t, r.Answers, "/v1/games/"+r.Unfinished)
	for path, answer := range r.Answers {
		var want any
		require.NoError(t, json.Unmarshal(answer, &want))
		assert.Equal(t, want, withoutNewFields(apitest.Decode[any](s.Get(path), 200), want), path)
	}

	s.AwaitExplorer()
	type explored struct{ Games int }
	games := apitest.Decode[explored](s.Get("/v1/explorer?move=0,0&move=1,0"), 200).Games
	require.Positive(t, games)
	assert.Len(t, apitest.All[apitest.Game](s, "/v1/games?status=finished&move=0,0&move=1,0"), games)

	assert.Equal(t, r.Ann.ID, apitest.Decode[apitest.Player](s.LogIn("ann", password), 201).ID)
	s.Me(r.Banned).Problem(403, "forbidden")
	s.Me(r.Deleted).Problem(401, "unauthorized")
	assert.Equal(t, r.Unfinished, createWithKey(s, r.Ann).Game(200).ID)
	type counts struct{ Imported, Duplicates int }
	assert.Equal(t, counts{0, 2}, apitest.Decode[counts](importGames(s, r.Ann), 201))
	assert.Equal(t, "X", s.Play(r.Unfinished, r.Bob, r.Ann, cell{1, 1}, cell{0, 2}).Winner)
	s.Win(s.Register("di"), r.Bob)

	found, err := db.Verify(t.Context(), store.VerifyOptions{
		Progress: func(int, int) {},
		Report:   func(d store.Difference) { t.Errorf("%+v", d) },
	})
	require.NoError(t, err)
	assert.Positive(t, found.Games)
}

// withoutNewFields drops the fields that want lacks, since a later release may add some.
func withoutNewFields(got, want any) any {
	switch got := got.(type) {
	case map[string]any:
		known, _ := want.(map[string]any)
		for name, value := range got {
			if _, ok := known[name]; ok {
				withoutNewFields(value, known[name])
			} else if known != nil {
				delete(got, name)
			}
		}
	case []any:
		known, _ := want.([]any)
		for i := range min(len(got), len(known)) {
			withoutNewFields(got[i], known[i])
		}
	}
	return got
}

func createWithKey(s *apitest.Server, as apitest.Player) apitest.Reply {
	return s.Do(apitest.Request{
		Method: "POST", Path: "/v1/games", Token: as.Token, Body: `{"opponent":"Hoàng"}`,
		Header: map[string]string{"Idempotency-Key": "the final"},
	})
}

func importGames(s *apitest.Server, as apitest.Player) apitest.Reply {
	return s.Do(apitest.Request{Method: "POST", Path: "/v1/import", Token: as.Token, Malformed: true, Body: `
		{"rows":3,"cols":3,"win_length":3,"players":{"X":"Ada","O":"Max"},"created_at":"2020-05-01","moves":[[0,0],[1,0],[0,1],[1,1],[0,2]]}
		{"rows":3,"cols":3,"win_length":3,"moves":[[1,1],[0,0],[1,1]]}`})
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return text
}
