package backup

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func date(month time.Month, day int) time.Time {
	return time.Date(2026, month, day, 0, 0, 5, 0, time.UTC)
}

func (f folder) add(t *testing.T, at time.Time) {
	t.Helper()
	require.NoError(t, os.WriteFile(f.file(at), nil, 0o600))
	require.NoError(t, f.prune(at))
}

func (f folder) days(t *testing.T) (days []string) {
	t.Helper()
	files, err := filepath.Glob(f.path + "/*")
	require.NoError(t, err)
	for _, file := range files {
		days = append(days, filepath.Base(file)[len("tictactoe-2026-"):][:5])
	}
	return days
}

func TestSevenDaysAndFourWeeksAreKept(t *testing.T) {
	f := folder{t.TempDir(), "0123abcd"}
	for day := 1; day <= 70; day++ {
		f.add(t, date(time.January, day))
	}
	mondays := []string{"02-09", "02-16", "02-23", "03-02"}
	assert.Equal(t, append(mondays, "03-05", "03-06", "03-07", "03-08", "03-09", "03-10", "03-11"), f.days(t))

	f.add(t, date(time.December, 1))
	assert.Equal(t, append(mondays, "03-06", "03-07", "03-08", "03-09", "03-10", "03-11", "12-01"), f.days(t), "a long gap costs one backup, as a day does")
}

func TestOnlyOurOwnFilesAreRemoved(t *testing.T) {
	f := folder{filepath.Join(t.TempDir(), "a [folder]*"), "0123abcd"}
	require.NoError(t, os.MkdirAll(f.file(date(time.January, 6)), 0o700))
	require.NoError(t, os.Symlink("notes", f.file(date(time.January, 7))))
	ours := filepath.Base(f.file(date(time.January, 8)))
	others := []string{
		"notes", "tictactoe-2026-01-08.dump", ours + ".gz", "copy of " + ours, ".tictactoe-123.partial", ".tictactoe-ffffffff-123.partial",
		filepath.Base(folder{instance: "ffffffff"}.file(date(time.January, 8))),
	}
	leftovers := []string{ours, ".tictactoe-0123abcd-123.partial"}
	for _, name := range append(leftovers, others...) {
		require.NoError(t, os.WriteFile(filepath.Join(f.path, name), nil, 0o600))
	}
	for day := 1; day <= 60; day++ {
		f.add(t, date(time.February, day))
	}
	require.NoError(t, f.removePartials())
	for _, name := range others {
		assert.FileExists(t, filepath.Join(f.path, name))
	}
	assert.DirExists(t, f.file(date(time.January, 6)))
	assert.FileExists(t, f.file(date(time.January, 7)))
	for _, name := range leftovers {
		assert.NoFileExists(t, filepath.Join(f.path, name))
	}
}

func TestAClockThatWasSetBackCostsNoNewBackup(t *testing.T) {
	f := folder{t.TempDir(), "0123abcd"}
	for day := 1; day <= 60; day++ {
		f.add(t, date(time.June, day))
	}
	f.add(t, date(time.January, 1))
	assert.Len(t, f.days(t), 12)
}
