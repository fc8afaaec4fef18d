package httpapi_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestSavedFilesImportByTheRoute(t *testing.T) {
	s, _, _ := start(t)
	s.ImportSavedFiles(t, func(t *testing.T, as apitest.Player, file apitest.SavedFile) string {
		return strings.Join(mustImport(s.For(t), as, "?encoding="+file.Encoding, file.Text).Warnings, " ")
	})
}

// restated returns a file as the import command sends it.
func restated(t *testing.T, file string) string {
	var out strings.Builder
	for game, err := range record.Games(strings.NewReader(file), record.Options{}, new(record.Warnings)) {
		require.NoError(t, err)
		require.NoError(t, record.Restate(&out, game))
	}
	return out.String()
}

func TestWhatTheReleaseImportedIsStillADuplicate(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	ann := s.Register("ann")
	s.Exec(`UPDATE players SET public_id = 'ann' WHERE name = 'ann'`)
	s.Restart() // It forgets the player's other id.
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join("testdata", "imported-725ea91", name))
		require.NoError(t, err)
		return string(text)
	}
	rows := strings.Split(strings.TrimSpace(read("keys.tsv")), "\n")[1:]
	standIns := mustImport(s, ann, "", wonGames(len(rows))).Items
	for i, row := range rows {
		name, key, _ := strings.Cut(row, "\t")
		s.Exec(`UPDATE games SET once_key = $1::text::uuid, request_hash = NULL WHERE public_id = $2`, key, standIns[i].ID)
		for _, file := range []string{read(name), restated(t, read(name))} {
			done := mustImport(s, ann, "", file)
			assert.Equal(t, []int{0, 1}, []int{done.Imported, done.Duplicates}, name)
		}
	}
}

func TestGamesThatTheReleaseReadAlikeAreNoDuplicates(t *testing.T) {
	s, ann, _ := start(t)
	const psq = "Piskvorky 9x9, 11:11, %d\n1,1\nann\nbob\n"
	for _, file := range []string{fmt.Sprintf(psq, 0), fmt.Sprintf(psq, 1), "(;B[aa])", "(;DT[2025年1月1日];B[aa])", "(;DT[2025年1月2日];B[aa])"} {
		assert.Equal(t, 1, mustImport(s, ann, "", file).Imported, file)
		assert.Equal(t, 1, mustImport(s, ann, "", restated(t, file)).Duplicates, file)
	}
}

func TestAGameDatedAheadIsDatedAtItsImport(t *testing.T) {
	s, ann, _ := start(t)
	const game = `{"rows":3,"cols":3,"win_length":3,"created_at":%q,"finished_at":%q,"log":[{"kind":"place","player":"X","row":0,"col":0,"at":%q}]}`
	before := s.Now()
	soon := before.Add(23 * time.Hour).Truncate(time.Second)
	near, far := soon.Format(time.RFC3339), before.Add(25*time.Hour).Format(time.RFC3339)
	done := mustImport(s, ann, "", fmt.Sprintf(game, near, near, near))
	assert.Empty(t, done.Warnings)
	assert.Equal(t, soon, done.Items[0].CreatedAt)

	file := fmt.Sprintf(game, "9999-12-31", "", "") + fmt.Sprintf(game, near, far, near) + fmt.Sprintf(game, near, near, far)
	done = mustImport(s, ann, "", file)
	assert.Equal(t, []string{"The date 9999-12-31 lies ahead. A game dated more than a day ahead is dated at its import."}, done.Warnings)
	require.Len(t, done.Items, 3)
	for _, item := range done.Items {
		for _, at := range []time.Time{item.CreatedAt, item.UpdatedAt, *item.FinishedAt} {
			assert.WithinRange(t, at, before, s.Now())
		}
	}
	assert.Equal(t, 3, mustImport(s, ann, "", file).Duplicates)
}

func TestAnImportSucceedsThoughTheExplorerFails(t *testing.T) {
	s, ann, _ := start(t)
	s.Exec(`ALTER TABLE explorer ADD CONSTRAINT broken CHECK (false) NOT VALID`)
	assert.Equal(t, 2, mustImport(s, ann, "", wonGames(2)).Imported)
	assert.Contains(t, s.Log(), "not in the explorer yet")
	s.Exec(`ALTER TABLE explorer DROP CONSTRAINT broken`)
	s.AwaitExplorer()
	assert.Contains(t, string(s.Get("/v1/explorer?move=a3").Body), `"games":2,`)
}
