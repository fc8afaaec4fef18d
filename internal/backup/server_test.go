package backup_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/backup"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func backupsIn(folder string) apitest.Option { return func(c *app.Config) { c.BackupDir = folder } }

func TestEveryServerKnowsTheAgeOfTheBackup(t *testing.T) {
	t.Parallel()
	s, folder := apitest.Start(t), t.TempDir()
	assert.Contains(t, string(s.Get("/metrics").Body), "\ntictactoe_backup_age_seconds +Inf\n")
	s.Second(backupsIn(folder))
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Regexp(c, `\ntictactoe_backup_age_seconds \d`, string(s.Get("/metrics").Body))
	}, apitest.Patience, 200*time.Millisecond)

	files, err := filepath.Glob(folder + "/*.dump")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	file, err := backup.Open(files[0])
	require.NoError(t, err)
	require.NoError(t, file.Close())
}

func TestAFolderThatTakesNoBackupStopsTheStart(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	require.ErrorContains(t, apitest.New(t, servicetest.NewDatabase(t), backupsIn(file)).Up(), "--backup-dir: cannot create the folder")
}
